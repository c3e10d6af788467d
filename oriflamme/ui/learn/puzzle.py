"""A puzzle: force a sole win against the best defence."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from ...course import puzzles
from ...course.progress import progress_of
from ...course.puzzles import Defence
from ...drawing import picture
from ...drawing.markup import block, paragraph
from ...engine.view import ALL
from ...game import Game, example
from ...records import Mark, shipped
from ...session.saving import Saver, Store
from ...session.solo import Solo
from ...text import OriflammeError
from ...text.narration import move_label
from ..controls import Handler
from ..file_picker import OpenScreen
from ..screen import Controller, Screen
from .exercise import SoloScreen


def next_unsolved(store: Store, after: str = "") -> str | None:
    """The course's next puzzle that is still to solve, going round from the last to the first."""
    solved = progress_of(store).read().solved
    unsolved = [name for name in shipped.names("puzzles") if name not in solved]
    return min(unsolved, key=lambda name: (name <= after, name), default=None)


def puzzle_in(game: Game) -> Game:
    """A saved position's moves may be its solution. So the puzzle is at its first question, or else where it was set
    up, or else at its end: the first of those that is one.
    """
    record = game.record
    asked = [note.after for note in record.notes if note.mark is Mark.QUESTION][:1]
    starts = dict.fromkeys([*asked, *([0] if record.history.start.row else []), len(record.history.entries)])
    candidates = [Game(replace(record, history=record.history.named).until(entries)) for entries in starts]
    for candidate in candidates if len(candidates) > 1 else ():
        with suppress(OriflammeError):
            return Defence(candidate).puzzle
    return candidates[0]  # The screen says why it is none.


class PuzzleScreen(SoloScreen):
    """A game of the user's own, or the course's puzzle of that name. An error says why a game is no puzzle."""

    def __init__(
        self, controller: Controller, puzzle: Game | str, back: Screen | None = None, *, public: bool = False
    ) -> None:
        self.shipped = puzzle if isinstance(puzzle, str) else ""
        self.defence = Defence(example(puzzle, controller.lang) if isinstance(puzzle, str) else puzzle)
        solo = Solo(self.defence.puzzle, Saver(controller.host.store), self.defence, self.defence.player, ALL)
        super().__init__(controller, solo, back)
        self.progress_file = progress_of(controller.host.store)
        self._earned_by: Game | None = None  # While this is on show, a tick in the picker would tell how it ends.
        self._word = ""  # What the progress file had to say then.
        if public:
            solo.present()

    @property
    def done(self) -> bool:
        return self.shipped in self.progress_file.read().solved or self._is_solved()

    def extras(self) -> dict[str, Handler]:
        return {"tool.tip": self.tip}

    def _is_solved(self) -> bool:
        return self.solo.game.view().winners == (self.solo.player,)

    def handle(self, handler: Handler) -> bool:
        before = self.solo.game
        handled = super().handle(handler)
        solves = self.shipped and self.solo.game != before and self._is_solved()
        if solves and self.shipped not in self.progress_file.read().solved:
            self._earned_by, self._word = self.solo.game, self.progress_file.solve(self.shipped)(self.lang)
        return handled

    def _goal(self) -> str:
        return paragraph(self.say("puzzle.goal", player=self.solo.game.players[self.solo.player]), "goal")

    def top(self) -> str:
        if not self.shipped:
            return super().top() + self._goal()
        solved = self.progress_file.read().solved - ({self.shipped} if self.solo.game == self._earned_by else set())
        titles = {
            name: f"{number}. {example(name, self.lang).title}" + " ✓" * (name in solved)
            for number, name in enumerate(shipped.names("puzzles"), 1)
        }
        picker = self.select("puzzle.pick", "puzzle", titles, self.shipped, self.turn_to)
        return block("buttons", picker, self.button("puzzle.own", self.own, class_="ori-extra")) + self._goal()

    def stored(self) -> str:
        """Of the course's puzzles it is the first, whichever the learner has come to."""
        if self.shipped not in ("", first := shipped.names("puzzles")[0]):
            return PuzzleScreen(self.controller, first).stored()
        return super().top() + self._goal() + picture.still(self.solo.view(), self.lang)

    def _slip(self) -> str:
        """Name the first of the player's moves that let the win go, if that is within the solver's budget."""
        solo = self.solo
        steps = solo.game.record.history.steps
        with suppress(puzzles.TooLarge):
            for step in (step for step in solo.own_moves() if step >= solo.opened.steps - 1):
                if (move := steps[step + 1].move) and move not in self.defence.winning_moves(steps[step]):
                    label = move_label(
                        solo.game.view(solo.seat, step), move.unnamed if solo.public else move, self.lang
                    )
                    return self.say("puzzle.slip", move=label)
        return ""

    def verdict(self) -> str:
        if not self._is_solved():
            again = self.button("solo.again", self.again, main=True)
            return block("bad", paragraph(self.say("puzzle.failed")), paragraph(self._slip()), block("choices", again))
        following = self.shipped and next_unsolved(self.controller.host.store, self.shipped)
        onwards = self.button("puzzle.next", partial(self.turn_to, following), main=True) if following else ""
        return block(
            "good",
            paragraph(self.say("puzzle.solved")),
            paragraph(self.say("path.all-solved") if following is None else ""),
            paragraph(self._word if self.solo.game == self._earned_by else "", "small"),
            block("choices", onwards, self.button("solo.again", self.again, main=not onwards)),
        )

    def turn_to(self, name: str) -> None:
        self.controller.show(PuzzleScreen(self.controller, name, public=self.solo.public))

    def own(self) -> None:
        def attempt(game: Game, _: str) -> None:
            self.controller.show(PuzzleScreen(self.controller, puzzle_in(game), self, public=self.solo.public))

        self.controller.show(OpenScreen(self.controller, attempt, back=self))
