"""A puzzle: force a sole win against the best defence."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..bots import solver
from ..drawing import picture
from ..drawing.markup import block, paragraph, select
from ..engine import turns
from ..engine.view import ALL
from ..game import Game, example
from ..records import shipped
from ..text.narration import move_label
from .opening import Opener
from .solo import Solo
from .window import Click, Screen, Window


class PuzzleTable(Solo):
    """`name` is given for a puzzle of the course. Raises an error that says why, if the game is no puzzle."""

    desk: Sequence[str] = ("tip",)

    def __init__(
        self,
        window: Window,
        game: Game,
        name: str = "",
        solved: frozenset[str] = frozenset(),
        back: Screen | None = None,
    ) -> None:
        self.solver = solver.prove(game.record.history.named)
        super().__init__(window, Game(replace(game.record, history=game.record.history.named)), self.solver.player, ALL)
        self.name = name
        self.solved = solved
        self.back = back

    def reply(self, game: Game) -> Game:
        while game.to_move is not None and turns.to_move(game.record.history.state) != self.player:
            game = game.play(self.solver.best_move(game.record.history.state))
        if self.name and game.winners == [game.players[self.player]]:
            self.solved |= {self.name}
        return game

    def _goal(self) -> str:
        return paragraph(self.say("puzzle.goal", player=self.game.players[self.player]), "goal")

    def top(self) -> str:
        if not self.name:
            return super().top() + self._goal()
        titles = {
            name: f"{number}. {example(name, self.lang).title}" + " ✓" * (name in self.solved)
            for number, name in enumerate(shipped.names("puzzles"), 1)
        }
        picker = select(self.say("puzzle.pick"), "puzzle", titles, self.name, act="puzzle")
        return block("buttons", picker, self.button("puzzle.own", "own", class_="ori-desk")) + self._goal()

    def stored(self) -> str:
        return super().top() + self._goal() + picture.still(self.view(), self.lang)

    def _slip(self) -> str:
        """Name the first of the player's moves that let the win go, if that is within the solver's budget."""
        steps = self.game.record.history.steps
        with suppress(solver.TooLarge):
            for _, step in self.past:
                if (move := steps[step + 1].move) and move not in self.solver.winning_moves(steps[step].state):
                    label = move_label(
                        self.game.view(self.seat, step), move.unnamed if self.public else move, self.lang
                    )
                    return self.say("puzzle.slip", move=label)
        return ""

    def verdict(self) -> str:
        again = self.button("solo.again", "again")
        if self.game.view().winners != (self.player,):
            return block("bad", paragraph(self.say("puzzle.failed")), paragraph(self._slip()), block("buttons", again))
        more = self.name and self.name != shipped.names("puzzles")[-1]
        onwards = self.button("puzzle.next", "next", main=True) if more else ""
        return block("good", paragraph(self.say("puzzle.solved")), block("buttons", onwards, again))

    def on_tip(self, click: Click) -> None:
        self.notice = paragraph(self.game.record.hint or self.say("puzzle.no-hint"), "box")

    def _open(self, name: str) -> None:
        puzzle = PuzzleTable(self.window, example(name, self.lang), name, self.solved)
        puzzle.seat = self.seat
        self.window.show(puzzle, -1)

    def on_puzzle(self, click: Click) -> None:
        self._open(click.fields["puzzle"])

    def on_next(self, click: Click) -> None:
        names = shipped.names("puzzles")
        self._open(names[min(names.index(self.name) + 1, len(names) - 1)])

    def on_own(self, click: Click) -> None:
        def attempt(game: Game, _: Path | None) -> None:
            self.window.show(PuzzleTable(self.window, game, back=self), -1)

        opener = Opener(self.window, attempt, back=self)
        opener.examples = ()
        self.window.show(opener)
