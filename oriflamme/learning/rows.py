"""Whole rows for a learner to resolve: the course's own, and fresh ones from seeded games."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..bots.playout import quick_move
from ..bots.workspace import Workspace
from ..engine import turns
from ..engine.chance import below, stream
from ..engine.history import History
from ..engine.moves import Move
from ..engine.names import MAX_PLAYERS, MIN_PLAYERS, ROUNDS, Phase, Rule
from ..engine.position import Position
from ..engine.state import State
from ..engine.view import TABLE, View, view_of
from ..records import shipped
from .calls import ON_CARD, Call, calls

_SHORTEST, _SPARE = 4, 3  # A fresh row has at least so many positions, and at most so many more than players.


@dataclass(frozen=True)
class Row:
    """One resolution, as a spectator sees it."""

    views: tuple[View, ...]
    calls: tuple[Call, ...]
    title: str = ""

    @staticmethod
    def last_of(history: History, lang: str, title: str = "") -> "Row":
        """The resolution with which a history ends."""
        start = len(history.steps) - 1
        while start and history.steps[start - 1].state.phase == Phase.RESOLUTION:
            start -= 1
        views = tuple(view_of(step, TABLE) for step in history.steps[start:])
        return Row(views, tuple(calls(views, lang)), title)


def course(lang: str) -> list[Row]:
    records = (shipped.load(name, lang) for name in shipped.names("lessons") if name.startswith("lessons/table-"))
    return [Row.last_of(record.history, lang, record.title) for record in records]


def _moves_through(start: Position, last_round: int, dice: State) -> list[Move] | None:
    """A game by rule of thumb to the end of a round, unless that round's row is too short or too long."""
    state, work, moves = start.state(), Workspace(), []
    state.seed = below(dice, 1 << 30)
    while state.round <= last_round and state.phase != Phase.OVER:
        placing = state.round == last_round and state.phase == Phase.PLACEMENT
        moves.append(Move.from_code(quick_move(state, work)))
        turns.play(state, moves[-1].code)
        if placing and not (state.phase == Phase.PLACEMENT or _SHORTEST <= state.length <= state.players + _SPARE):
            return None
    return moves


def _is_worth_running(asked: Sequence[Call]) -> bool:
    """A card leaves, few turns are only a wait, and every answer is among the choices."""
    turns_taken = sum(call.topic == "next" for call in asked) - 1
    waits = sum(ON_CARD in call.answer for call in asked)
    return (
        turns_taken >= _SHORTEST
        and waits * 3 <= turns_taken
        and any(call.topic == "leaving" and call.answer for call in asked)
        and all(call.answer <= call.choices.keys() for call in asked)
    )


def deal(seed: int, index: int, lang: str) -> Row:
    """A seed's `index`th fresh row."""
    dice = State(seed=stream(stream(seed, 0), index))
    players = shipped.colour_names(MIN_PLAYERS + below(dice, MAX_PLAYERS - MIN_PLAYERS + 1), lang)
    last_round, spear = 2 + below(dice, ROUNDS - 1), ("right", "left")[below(dice, 2)]
    while True:
        start = replace(Position.opening(players, below(dice, 1 << 30)), spear=spear)
        if moves := _moves_through(start, last_round, dice):
            row = Row.last_of(History.begin(start, moves), lang)
            if _is_worth_running(row.calls):
                return row


@dataclass
class Run:
    """A learner's way through a row. A wrong answer stops it until `go_on`."""

    row: Row
    at: int = 0
    slipped: bool = False
    was_right: bool = False  # The last answer was.
    slips: list[tuple[Rule, ...]] = field(default_factory=list)  # The rules behind each, the main one first.

    @property
    def is_over(self) -> bool:
        return self.at == len(self.row.calls)

    @property
    def call(self) -> Call:
        return self.row.calls[self.at]

    @property
    def settled(self) -> list[Call]:
        """The calls of this turn that have been answered, and are not on the board yet."""
        return [call for call in self.row.calls[: self.at] if call.outcome == self.call.outcome]

    def answer(self, chosen: frozenset[str]) -> None:
        self.was_right = chosen == self.call.answer
        if self.was_right:
            self.at += 1
            return
        covered = any(choice.startswith("covered") for choice in chosen)
        self.slipped = True
        self.slips.append((Rule.COVERED,) * covered + self.call.why.rules)

    def go_on(self) -> None:
        """Pass the calls that the correction has answered."""
        shown, self.slipped = self.call.outcome, False
        while not self.is_over and self.call.outcome == shown:
            self.at += 1
