"""A board's "Read the cards" switch: what the view on show makes of the cards that it can't see."""

from functools import lru_cache

from ..bots import beliefs
from ..bots.beliefs import WHOLE, Belief
from ..bots.clues import clue
from ..drawing.film import Frame
from ..drawing.reading import Reading
from ..engine.view import View


def reading_of(view: View, belief: Belief, lang: str) -> Reading:
    chances = tuple((kind, parts / WHOLE) for kind, parts in belief.chances.items())
    return Reading(belief.card.number, chances, clue(view, belief, lang))


@lru_cache(maxsize=512)
def readings(view: View, lang: str) -> tuple[Reading, ...]:
    """Every click renders every step, so each view is read only once."""
    return tuple(reading_of(view, belief, lang) for belief in beliefs.read(view))


def read(frame: Frame, lang: str) -> Frame:
    return frame._replace(marks=frame.marks._replace(read=readings(frame.view, lang)), clues=True)
