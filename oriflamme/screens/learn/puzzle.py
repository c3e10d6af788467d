"""A puzzle: force a sole win against the best defence."""

from contextlib import suppress
from functools import partial

from ...bots import solver
from ...drawing import picture
from ...drawing.markup import block, paragraph
from ...engine.view import ALL
from ...game import Game, example
from ...records import shipped
from ...sitting.saving import Saver
from ...sitting.solo import Defence, Solo
from ...text.narration import move_label
from ..controls import Handler
from ..opening import OpenScreen
from ..screen import Screen
from ..stage import Stage
from .solo import SoloScreen


class PuzzleScreen(SoloScreen):
    """A game of the user's own, or the course's puzzle of that name. An error says why a game is no puzzle."""

    def __init__(self, stage: Stage, puzzle: Game | str, back: Screen | None = None, *, public: bool = False) -> None:
        self.shipped = puzzle if isinstance(puzzle, str) else ""
        self.defence = Defence(example(puzzle, stage.lang) if isinstance(puzzle, str) else puzzle)
        solo = Solo(self.defence.puzzle, Saver(stage.host.store), self.defence, self.defence.player, ALL)
        super().__init__(stage, solo, back)
        self.solved: set[str] = set()
        if public:
            solo.present()

    def extras(self) -> dict[str, Handler]:
        return {"tool.tip": self.tip}

    def _is_solved(self) -> bool:
        return self.solo.game.view().winners == (self.solo.player,)

    def handle(self, handler: Handler) -> bool:
        done = super().handle(handler)
        if self._is_solved():
            self.solved.add(self.shipped)
        return done

    def _goal(self) -> str:
        return paragraph(self.say("puzzle.goal", player=self.solo.game.players[self.solo.player]), "goal")

    def top(self) -> str:
        if not self.shipped:
            return super().top() + self._goal()
        titles = {
            name: f"{number}. {example(name, self.lang).title}" + " ✓" * (name in self.solved)
            for number, name in enumerate(shipped.names("puzzles"), 1)
        }
        picker = self.select("puzzle.pick", "puzzle", titles, self.shipped, self.turn_to)
        return block("buttons", picker, self.button("puzzle.own", self.own, class_="ori-extra")) + self._goal()

    def stored(self) -> str:
        return super().top() + self._goal() + picture.still(self.solo.view(), self.lang)

    def _slip(self) -> str:
        """Name the first of the player's moves that let the win go, if that is within the solver's budget."""
        solo = self.solo
        steps = solo.game.record.history.steps
        with suppress(solver.TooLarge):
            for step in (step for step in solo.own_moves() if step >= solo.opened.steps - 1):
                if (move := steps[step + 1].move) and move not in self.defence.winning_moves(steps[step]):
                    label = move_label(
                        solo.game.view(solo.seat, step), move.unnamed if solo.public else move, self.lang
                    )
                    return self.say("puzzle.slip", move=label)
        return ""

    def verdict(self) -> str:
        again = self.button("solo.again", self.again)
        if not self._is_solved():
            return block("bad", paragraph(self.say("puzzle.failed")), paragraph(self._slip()), block("buttons", again))
        later = [name for name in shipped.names("puzzles") if self.shipped and name > self.shipped]
        onwards = self.button("puzzle.next", partial(self.turn_to, later[0]), main=True) if later else ""
        return block("good", paragraph(self.say("puzzle.solved")), block("buttons", onwards, again))

    def turn_to(self, name: str) -> None:
        puzzle = PuzzleScreen(self.stage, name, public=self.solo.public)
        puzzle.solved = self.solved
        self.stage.show(puzzle)

    def own(self) -> None:
        def attempt(game: Game, _: str) -> None:
            self.stage.show(PuzzleScreen(self.stage, game, self, public=self.solo.public))

        self.stage.show(OpenScreen(self.stage, attempt, back=self))
