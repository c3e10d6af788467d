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


_PAID_FOR = {
    Rule.START_POINTS: "start",
    Rule.CONSPIRACY: "conspiracy",
    Rule.HEIR: "heir",
    Rule.LORD: "lord",
    Rule.ELIMINATE: "eliminate",
    Rule.AMBUSH: "ambush",
    Rule.ROW: "corrected",
}
_STOLEN_BY = {Rule.SPY: "spy"}
_COLLECTED_AS = {Rule.REVEAL: "collected", Rule.CONSPIRACY: "doubled"}
_LOST_TO = {Rule.AMBUSH: "forfeited", Rule.ELIMINATE: "lost", Rule.CONSPIRACY: "lost", Rule.ROW: "corrected"}


def changes(events: Iterable[Event]) -> Iterator[ScoreChange]:
    """Every change to a score. A player's changes add up to that player's score."""
    for event in events:
        if not event.moves_points:
            continue
        if event.kind is EventKind.COLLECT:
            yield ScoreChange(event.round, event.player, event.card, "collected", event.amount)
        elif event.kind is EventKind.PAY:
            yield ScoreChange(event.round, event.player, event.card, _PAID_FOR[event.rule], event.amount)
        elif event.kind is EventKind.STEAL:
            yield ScoreChange(event.round, event.player, event.card, _STOLEN_BY[event.rule], event.amount)
            yield ScoreChange(event.round, event.detail, NONE, "robbed", -event.amount)
        elif event.kind not in (EventKind.DEPOSIT, EventKind.LOSE):
            raise NotImplementedError(f"The ledger has no case for {event.kind.name}")


def fate(event: Event) -> str | None:
    """What became of the points on a card, if this event took them off it."""
    if event.kind is EventKind.COLLECT:
        return _COLLECTED_AS[event.rule]
    return _LOST_TO[event.rule] if event.kind is EventKind.LOSE else None
