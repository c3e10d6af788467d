"""A task that is judged by the choice and not by the luck: one decision in a game that was played from its deal."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from ..bots import players
from ..engine import turns
from ..engine.chance import stream
from ..engine.moves import Move
from ..engine.view import View
from ..game import Game
from ..records import Mark, shipped
from ..records.goal import Goal
from ..records.replay import Replay
from . import outline
from .goal_tasks import task_named

MEASURED = shipped.DATA / "lessons" / "chances.json"  # Written by scripts/measure_choices.py.
AS_GOOD, WORSE = 0.02, 0.04  # A right move costs at most so much winning chance, and a wrong one at least so much.
STAND_IN = "instinct"  # The rivals are taken to play like it. It moves where the record doesn't, and needs no compiler.


def names() -> list[str]:
    """The course's tasks of this kind, in order."""
    return [name for name in outline.tasks() if task_named(name, "en")[1].right]


@cache
def measured() -> dict[str, Any]:
    return dict(json.loads(MEASURED.read_bytes()))


class Worth(NamedTuple):
    move: Move
    chance: float  # Of winning the game.


@dataclass(frozen=True)
class ChoiceTask:
    """`model` has a question, which sets the scene, and then a right move with a note on why.

    Where it goes on from there, its last note tells how that turned out.
    """

    name: str
    model: Game
    goal: Goal

    @staticmethod
    def named(name: str, lang: str) -> "ChoiceTask":
        return ChoiceTask(name, *task_named(name, lang))

    @property
    def _before(self) -> int:
        """How many moves come before the decision."""
        return next(note.after for note in self.model.record.notes if note.mark is Mark.QUESTION)

    @property
    def setting(self) -> str:
        return self.model.record.notes[0].text

    @property
    def why(self) -> str:
        return self.model.record.notes[1].text

    @property
    def sequel(self) -> str:
        """What came of the recorded move, if the record goes on."""
        return "".join(note.text for note in self.model.record.notes[2:])

    def begin(self) -> Game:
        """The game up to the decision, without the notes."""
        return Game(replace(self.model.record.until(self._before), notes=()))

    @property
    def step(self) -> int:
        return self.begin().steps - 1

    @property
    def player(self) -> int:
        return turns.to_move(self.begin().record.history.state)

    @property
    def view(self) -> View:
        """Where the task is to read a card, the rivals' styles are read from the play too."""
        return players.facing(self.begin().view(self.player), None if self.read else STAND_IN)

    @property
    def offered(self) -> tuple[Move, ...]:
        """The legal moves. Of a hand, a task may offer only the cards that it is about."""
        cards = self.goal.offer
        return tuple(move for move in self.view.legal_moves if not cards or move.card in cards)

    @property
    def read(self) -> int:
        """The position of the face-down card that the choice turns on, or 0."""
        return int(outline.tasks()[self.name].get("read", 0))

    def accepts(self, move: Move) -> bool:
        return str(move) in self.goal.right

    def misjudged(self, chances: Mapping[str, float]) -> list[Move]:
        """The offered moves whose verdicts these winning chances don't bear out."""
        best = max(chances[str(move)] for move in self.offered)
        costs = {move: best - chances[str(move)] for move in self.offered}
        return [move for move, cost in costs.items() if (cost > AS_GOOD if self.accepts(move) else cost < WORSE)]

    def choice(self, game: Game) -> Move | None:
        """The move made at the decision, once there is one."""
        return game.record.history.steps[self.step + 1].move if game.steps > self.step + 1 else None

    def worth(self, move: Move) -> Worth:
        return Worth(move, measured()["chances"][self.name][str(move)])

    def foil(self, move: Move) -> Worth:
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
        if not (self.sequel and (move := self.choice(game))):
            return game
        record = replace(self.model.record, notes=())
        if move == self.choice(self.model):
            return Game(record)
        replay = Replay.of(record, self._before + 1)
        last_round = max(step.state.round for step in record.history.steps if step.move)
        while game.to_move is not None and game.round <= last_round:
            view, seed = game.view(game.to_move), stream(0, len(game.record.history.entries))
            followed = replay.follow(game.record) if view.ability is None else None
            game = Game(followed[0]) if followed else game.play(players.choose(STAND_IN, view, seed))
        return game
