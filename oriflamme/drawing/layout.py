"""Where things lie on the board. It depends on the width and on this step alone."""

from dataclasses import dataclass
from math import ceil

from ..engine.view import View
from . import cards

WIDE, NARROW = 1000, 400
MARGIN, HEADER, GAP = 10, 42, 8
SLOT = 40  # Room at each end of the row to place a card.

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Tier:
    """Some positions side by side. A long row takes several tiers."""

    positions: range
    top: float
    numbers: float  # The height at which the numbers and the spear run.


class Layout:
    def __init__(self, view: View, width: int) -> None:
        self.width = width
        self.flipped = view.spear == "left"
        self.wide = width == WIDE
        self._columns = len(view.players) if self.wide else 1
        self.panel_width = min(280.0 if self.wide else width, (width - 2 * MARGIN + GAP) / self._columns - GAP)
        self.panel_height = 94 if self.wide else 38  # A phone gives each player one slim line.
        self._panel_pitch = self.panel_height + (GAP if self.wide else 2)
        y = HEADER + ceil(len(view.players) / self._columns) * self._panel_pitch

        count = len(view.row)
        room = width - 2 * MARGIN - (2 * SLOT if self.wide else 0)
        tiers = max(1, ceil(count / (12 if self.wide else 5)))
        self._across = max(1, ceil(count / tiers))
        self.pitch = min(124.0, room / self._across)
        self.card_width = self.pitch - (12 if self.pitch > 96 else 7)
        self.card_height = cards.TALL if tiers == 1 and self.card_width >= 86 else cards.SHORT
        self.band = 52 if tiers == 1 else 34  # Above the cards, for arrows and cards that leave.
        self.tiers: list[Tier] = []
        for tier in range(tiers):
            positions = range(tier * self._across + 1, min(count, (tier + 1) * self._across) + 1)
            covered = max([len(view.row[p - 1]) - 1 for p in positions] + [1 if tiers == 1 else 0])
            numbers = y + self.band + self.card_height + covered * cards.STRIP + 17
            self.tiers.append(Tier(positions, y + self.band, numbers))
            y = numbers + 12
        self.height = y + 14

    def panel(self, player: int) -> Point:
        """The top left corner of a player's panel."""
        left = (self.width - self._columns * (self.panel_width + GAP) + GAP) / 2
        line, column = divmod(player, self._columns)
        return left + column * (self.panel_width + GAP), HEADER + line * self._panel_pitch

    def score(self, player: int) -> Point:
        x, y = self.panel(player)
        return x + self.panel_width - 21, y + 19

    @property
    def bank(self) -> Point:
        return self.width - 26, 21

    def top(self, position: float) -> Point:
        """The middle of a position's top edge. 2.5 gives the gap between positions 2 and 3."""
        tier = min(max(0, int((position - 0.6) // self._across)), len(self.tiers) - 1)
        offset = (position - 1 - tier * self._across - (self._across - 1) / 2) * self.pitch
        return self.width / 2 + (-offset if self.flipped else offset), self.tiers[tier].top

    def coins(self, position: float) -> Point:
        x, y = self.top(position)
        return x + self.card_width / 2 - 9, y + 9
