"""Our icons for the cards, and the five families' colours and crests. All are drawn on a 24 by 24 grid."""

from functools import lru_cache
from typing import NamedTuple

from ..engine.names import Card
from ..records.shipped import COLOURS, colour_names
from ..text import LANGUAGES
from . import svg

_ICONS = {
    Card.ARCHER: "M8 2c11 4 11 16 0 20L5 12zM5 12h17m-3-3 3 3-3 3",
    Card.SOLDIER: "M21 3l-1 5-9.5 9.5-4-4L16 4zM4.5 11.5l8 8M8.5 15.5 3.5 20.5",
    Card.SPY: "M2 12q10-13 20 0q-10 13-20 0zM9 12a3 3 0 1 0 6 0a3 3 0 1 0-6 0",
    Card.HEIR: "M5 17 3 7l5 4 4-7 4 7 5-4-2 10zM5 20.5h14",
    Card.SHAPESHIFTER: "M4 3q8 3 16 0v8q0 8-8 11-8-3-8-11zM7 10h3M14 10h3M9 15q3 3 6 0",
    Card.LORD: "M6 21l1-11-2-2V3h3v2h2.5V3h3v2H16V3h3v5l-2 2 1 11zM10 21v-4a2 2 0 0 1 4 0v4",
    Card.ASSASSINATION: "M8 21v-3.5a8 8 0 1 1 8 0V21zM9 10v2M15 10v2M12 18v3",
    Card.ROYAL_DECREE: "M7 17V3h13v15a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3v-1h11v1a3 3 0 0 0 3 3M11 8h5M11 12h5",
    Card.AMBUSH: "M12 1v4l-8 9a8 8 0 0 0 16 0l-8-9M8 9.5l10 10M16 9.5l-10 10M4 14l8 8 8-8",
    Card.CONSPIRACY: "".join(f"M{x} {y}a5 5 0 1 0 10 0a5 5 0 1 0-10 0" for x, y in ((7, 8), (3, 15), (11, 15))),
    Card.UNKNOWN: "M8 8a4 4 0 1 1 6 3.5q-2 1.2-2 3.5M12 19.5v.5",
}


class Family(NamedTuple):
    colour: str
    on_colour: str
    crest: str
    symbol: str  # The crest as a plotly marker.


# Shades of the Okabe-Ito palette, which stay apart under the common kinds of colour blindness.
FAMILIES = (
    Family("#c4440e", "#fff", "M12 1l9 11-9 11-9-11z", "diamond"),
    Family("#0b68ac", "#fff", "M2.5 12a9.5 9.5 0 1 0 19 0a9.5 9.5 0 1 0-19 0", "circle"),
    Family("#00825f", "#fff", "M12 2l11 19H1z", "triangle-up"),
    Family("#e6d23c", svg.CARD_INK, "M12 1l3 8h8.5l-7 5.3L19 23l-7-5-7 5 2.5-8.7L.5 9H9z", "star"),
    Family("#4a4556", "#fff", "M8.5 2h7v6.5H22v7h-6.5V22h-7v-6.5H2v-7h6.5z", "cross"),
)


@lru_cache(maxsize=64)
def families(players: tuple[str, ...]) -> tuple[Family, ...]:
    """Each player's family. A player called Blue is blue, in any language; the others take what is left."""
    named = {name.casefold(): i for lang in LANGUAGES for i, name in enumerate(colour_names(len(COLOURS), lang))}
    claims = [named.get(player.casefold()) for player in players]
    free = (index for index in range(len(FAMILIES)) if index not in claims)
    return tuple(FAMILIES[next(free) if c is None or c in claims[:seat] else c] for seat, c in enumerate(claims))


def _placed(x: float, y: float, size: float) -> str:
    return f"translate({x - size / 2:.1f} {y - size / 2:.1f}) scale({size / 24:.2f})"


def icon(card: Card, x: float, y: float, size: float, colour: str) -> str:
    """A card's icon, centred on a point."""
    return svg.stroke(_ICONS[card], colour, 1.7 if size > 24 else 2.2, transform=_placed(x, y, size))


def crest(family: Family, x: float, y: float, size: float, colour: str) -> str:
    return svg.tag("path", d=family.crest, fill=colour, transform=_placed(x, y, size))


def inline(picture: str) -> str:
    """A 24 by 24 drawing to set beside words."""
    return svg.tag("svg", picture, viewBox="0 0 24 24", class_="ori-icon", aria_hidden="true")
