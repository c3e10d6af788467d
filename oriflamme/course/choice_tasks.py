"""A task that is judged by the choice and not by the luck: one decision, with the moves that are right."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from typing import Any, NamedTuple

from ..bots import players
from ..engine.chance import stream
from ..engine.moves import Move
from ..engine.view import View
from ..game import Game
from ..records import shipped, words
from ..records.replay import Replay
from ..text import OriflammeError
from . import outline
from .task import Task, record_of_task

MEASURED = shipped.DATA / "lessons" / "chances.json"  # Written by scripts/measure_choices.py.
STAND_IN = "instinct"  # Our rivals are taken to play like it. It moves where the record doesn't, and needs no compiler.


def names() -> list[str]:
    """The course's tasks of this kind, in order."""
    return [name for name in outline.tasks() if ChoiceTask.of(record_of_task(name, "en")).aim.right]


@cache
def measured() -> dict[str, Any]:
    return dict(json.loads(MEASURED.read_bytes()))


class Worth(NamedTuple):
    move: Move
    chance: float  # Of winning the game.


class ChoiceTask(Task):
    """The first note on the recorded move says why it is right, and any others tell how that turned out.

    Our own, which have a `name`, also have each move's measured chance to win.
    """

    @property
    def why(self) -> str:
        return "".join(self.comments[:1])

    @property
    def sequel(self) -> str:
        return " ".join(self.comments[1:])

    def has_sequel(self, game: Game) -> bool:
        """A teacher's tells it only after the recorded move, since it may give the answer away."""
        return bool(self.sequel and (self.name or self.choice(game) == self.choice(self.model)))

    @cached_property
    def view(self) -> View:
        """Where our task is to read a card, the rivals' styles are read from the play too."""
        return players.facing(self.start.view(self.player), STAND_IN if self.name and not self.read else None)

    @property
    def offered(self) -> tuple[Move, ...]:
        """The legal moves. Of a hand, a task may offer only the cards that it is about."""
        cards = self.aim.offer
        return tuple(move for move in self.view.legal_moves if not (cards and move.is_placement) or move.card in cards)

    @property
    def read(self) -> int:
        """The position of the face-down card that the choice turns on, or 0."""
        return int(outline.tasks().get(self.name, {}).get("read", 0))

    def legal(self, text: str) -> Move | None:
        with suppress(OriflammeError):
            move = words.move(text, self.view.spear, row_is_empty=False)
            return players.legal_move(move if move.is_placement else move.unnamed, self.view)
        return None

    def accepts(self, move: Move) -> bool:
        return move in map(self.legal, self.aim.right)

    def is_met(self, game: Game) -> bool:
        return any(map(self.accepts, self.moves_in(game)[:1]))

    def choice(self, game: Game) -> Move | None:
        """The move made at the decision, once there is one."""
        return next(iter(self.moves_in(game)), None)

    def worth(self, move: Move) -> Worth:
        return Worth(move, measured()["chances"][self.name][str(move)])

    def compared_with(self, move: Move) -> Worth:
        """What to set a move against: a wrong one against the best, and a right one against the tempting one."""
        others = [other for other in self.offered if self.accepts(other) != self.accepts(move)]
        tempting = [other for other in others if str(other) == outline.tasks()[self.name].get("tempting")]
        return max(map(self.worth, tempting or others), key=lambda worth: worth.chance)

    def is_over(self, game: Game) -> bool:
        return self.choice(game) is not None

    def answer(self, game: Game) -> Game:
        """Play every seat on from the choice to the end of the record, or after another move to the end of its round.

        Then they place, wait and reveal as recorded wherever they can, but pick their targets afresh.
        """
        if not (self.has_sequel(game) and (move := self.choice(game))):
            return game
        record = replace(self.model.record, notes=())
        if move == self.choice(self.model):
            return Game(record)
        replay = Replay.of(record, self.before + 1)
        last_round = max(step.state.round for step in record.history.steps if step.move)
        while game.to_move is not None and game.round <= last_round:
            view, seed = game.view(game.to_move), stream(0, len(game.record.history.entries))
            followed = replay.follow(game.record) if view.ability is None else None
            game = Game(followed[0]) if followed else game.play(players.choose(STAND_IN, view, seed))
        return game
