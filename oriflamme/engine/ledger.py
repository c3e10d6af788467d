"""Where each point came from and went, read from events."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .events import Event
from .names import NONE, EventKind, Rule


class ScoreChange(NamedTuple):
    """A change to a player's score. `card` is the player's own card behind it, or NONE."""

    round: int
    player: int
    card: int
    source: str
    points: int


SOURCES = ("start", "collected", "conspiracy", "heir", "lord", "eliminate", "ambush", "spy", "robbed", "corrected")
_PAID_FOR = {Rule.START_POINTS: "start", Rule.ROW: "corrected"}
_LOST_TO = {Rule.AMBUSH: "forfeited", Rule.ELIMINATE: "lost", Rule.ROW: "corrected"}


def changes(events: Iterable[Event]) -> Iterator[ScoreChange]:
    """Every change to a score. A player's changes add up to that player's score."""
    for event in events:
        if not event.amount:
            continue
        if event.kind is EventKind.COLLECT:
            yield ScoreChange(event.round, event.player, event.card, "collected", event.amount)
        elif event.kind is EventKind.PAY:
            source = _PAID_FOR.get(event.rule, str(event.rule))
            yield ScoreChange(event.round, event.player, event.card, source, event.amount)
        elif event.kind is EventKind.STEAL:
            yield ScoreChange(event.round, event.player, event.card, "spy", event.amount)
            yield ScoreChange(event.round, event.detail, NONE, "robbed", -event.amount)


def fate(event: Event) -> str | None:
    """What became of the points on a card, if this event took them off it."""
    if event.kind is EventKind.COLLECT:
        return "doubled" if event.rule is Rule.CONSPIRACY else "collected"
    return _LOST_TO[event.rule] if event.kind is EventKind.LOSE else None
