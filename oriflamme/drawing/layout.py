"""Where things lie on the board. It depends on the width and on this step alone."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from ..engine.rules import Rules
from ..engine.view import View
from ..text import LANGUAGES
from ..text.catalogue import differences
from .svg import wrap

WIDE, NARROW = 820, 360
ABOVE = 7  # How far above the cards the spear runs.
FINGER = 40  # The least width and height of a target on a phone.
SEAM = 6  # Between neighbouring cards, and between panels.
_PITCH, _FOOT = 112.0, 5  # The most that a card of the usual size takes of the row, and the margin below.
_STRETCH = 20  # How much taller a card may grow without getting wider.
RULES_TYPE, RULES_LINE = 12, 15  # The size and the height of the line that tells of house rules.

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    def grown(self, by: float) -> "Box":
        return Box(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)


class Sizes(NamedTuple):
    """What differs between the two widths. A pair is for a row in one tier, and for one in several."""

    height: int  # The board is never lower, so it keeps its size through ordinary positions.
    margin: int
    header: int
    bar: int  # The coloured top of a player's panel.
    pile: int  # A line of small cards under it.
    type: int  # The smallest.
    across: tuple[int, int]  # The most places in a tier.
    band: tuple[int, int]  # Above the cards: the spear, arrows, and cards that leave.
    card: tuple[int, int]  # A card's height.
    strip: int  # What shows of a covered card.


_SIZES = {
    WIDE: Sizes(370, 8, 36, 30, 23, 11, (10, 10), (54, 40), (146, 78), 16),
    NARROW: Sizes(304, 3, 27, 26, 17, 12, (4, 5), (46, 24), (136, 56), 15),
}


@lru_cache(maxsize=64)
def rules_lines(rules: Rules, width: int, lang: str) -> list[str]:
    """How the rules differ. That is one line, unless they differ in more than fits."""
    return wrap(differences(rules, lang), RULES_TYPE, width - 24, True)


class Tier(NamedTuple):
    """Some positions side by side, hanging from the spear. A long row takes several tiers."""

    positions: range
    top: float


class Layout:
    """With `gaps`, there is room for a finger above every gap in the row."""

    def __init__(self, view: View, width: int, *, gaps: bool = False) -> None:
        self.width, self.wide, self.flipped = width, width == WIDE, view.spear == "left"
        self.sizes = sizes = _SIZES[width]
        room = width - 2 * sizes.margin

        lines = max(len(rules_lines(view.rules, width, lang)) for lang in LANGUAGES)
        self._panels_top = sizes.header + lines * RULES_LINE
        self._players = players = len(view.players)
        self._columns = players if self.wide else 2 if players == 4 else 3
        self._panel_gap = SEAM if self.wide else 3
        self.panel_width = min(230.0, (room + self._panel_gap) / self._columns - self._panel_gap)
        self.panel_height = sizes.bar + 2 * sizes.pile + 2
        y: float = (
            self._panels_top + ceil(players / self._columns) * (self.panel_height + self._panel_gap) - self._panel_gap
        )

        self._count = count = len(view.row)
        several = count > sizes.across[0]
        # The row's two ends lie beside the tiers, except that in a phone's long row each takes a card's place.
        self._inset = int(several and not self.wide)
        places = max(1, count + 2 * self._inset)
        tiers = ceil(places / sizes.across[several])
        self._across = ceil(places / tiers)
        spacing = (room - (0 if self._inset else 2 * FINGER + SEAM)) / self._across
        self.band = max(sizes.band[several], FINGER + 1 if gaps else 0)
        firsts = (tier * self._across + 1 - self._inset for tier in range(tiers))
        spans = [range(max(1, first), min(count + 1, first + self._across)) for first in firsts]
        strips = [
            max((len(view.row[position - 1]) - 1 for position in span), default=0) * sizes.strip for span in spans
        ]
        # Cards grow into the room that the board has left: as a whole where the row's width allows, and else in height.
        usual, tallest = sizes.card[several], (sizes.height - y - _FOOT - sum(strips)) / tiers - self.band
        self.zoom = 1.0 if several else max(1.0, round(min(spacing / _PITCH, tallest / usual) - 0.005, 2))
        self.pitch = min(_PITCH * self.zoom, spacing)
        self.card_width = self.pitch - SEAM
        self.card_height = max(usual * self.zoom, int(min(tallest, usual + _STRETCH)))
        self.tiers: list[Tier] = []
        for positions, covered in zip(spans, strips, strict=True):
            self.tiers.append(Tier(positions, y + self.band))
            y += self.band + self.card_height + covered
        self.height = max(sizes.height, y + _FOOT)

    def panel(self, player: int) -> Box:
        line, column = divmod(player, self._columns)
        beside = min(self._columns, self._players - line * self._columns)
        pitch = self.panel_width + self._panel_gap
        x = (self.width - beside * pitch + self._panel_gap) / 2 + column * pitch
        y = self._panels_top + line * (self.panel_height + self._panel_gap)
        return Box(x, y, self.panel_width, self.panel_height)

    def score(self, player: int) -> Point:
        x, y, width, _ = self.panel(player)
        return x + width - self.sizes.bar / 2 - 1, y + self.sizes.bar / 2

    @property
    def bank(self) -> Point:
        return self.width - self.sizes.margin - 14, self.sizes.header / 2

    @property
    def way(self) -> int:
        """1 if the row runs to the right, and -1 if to the left."""
        return -1 if self.flipped else 1

    def top(self, position: int) -> Point:
        """The middle of a position's top edge."""
        tier, column = divmod(position - 1 + self._inset, self._across)
        return self.width / 2 + self.way * (column - (self._across - 1) / 2) * self.pitch, self.tiers[tier].top

    def card(self, position: int) -> Box:
        x, y = self.top(position)
        return Box(x - self.card_width / 2, y, self.card_width, self.card_height)

    def seam(self, gap: int) -> Point:
        """The top of the gap behind a position. 0 gives the one before the first."""
        x, y = self.top(max(1, gap))
        return x + self.way * self.pitch / 2 * (1 if gap else -1), y

    def end(self, *, back: bool) -> Box:
        """The place for a card at one end of the row."""
        if self._inset:
            return self.card(self._count + 1 if back else 0)
        x, y = self.seam(max(1, self._count) if back else 0)
        x += self.way * (FINGER + SEAM - 2) / 2 * (1 if back else -1)
        return Box(x - FINGER / 2, y, FINGER, self.card_height)

    def coins(self, position: int) -> Point:
        x, y = self.top(position)
        return x + self.card_width / 2 - 12 * self.zoom, y + 12 * self.zoom
