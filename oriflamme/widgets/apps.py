"""The widgets that notebooks use. Each opens a window on its first screen."""

import secrets
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..bots.advice import check_seed
from ..engine.names import MIN_PLAYERS
from ..engine.view import ALL, TABLE
from ..game import Game, Seat, example, load
from ..learning import questions
from ..learning.tasks import Exercise
from ..records import shipped, words
from ..text import OriflammeError
from . import editor, lessons, puzzles, quiz, scorekeeper
from .opening import Opener
from .table import Table
from .window import Click, Window

if TYPE_CHECKING:
    from .figures import Follower

Source = Game | str | Path
"""A game, or the path of its record."""


def game_of(source: Source) -> Game:
    if not isinstance(source, Game | str | Path):
        raise OriflammeError("not-a-game", kind=type(source).__name__)
    return source if isinstance(source, Game) else load(source)


class Stepper(Window):
    """Step through a game from one seat, present it, and play on from any decision.

    Without a game it offers a file picker. `step` can be read, set and observed.
    """

    def __init__(
        self, game: Source | None = None, seat: Seat = "table", step: int = 0, lang: str | None = None
    ) -> None:
        super().__init__(lang)
        if game is None:
            opener: Opener = Opener(self, lambda opened, _: self.show(Table(self, opened, TABLE, opener)))
            self.show(opener)
        else:
            game = game_of(game)
            self.show(Table(self, game, game.seat_index(seat)), game.step_index(step))

    @property
    def game(self) -> Game | None:
        """The line on show, with any moves played on."""
        return self.screen.game if isinstance(self.screen, Table) else None

    @property
    def seat(self) -> str:
        if not isinstance(self.screen, Table) or self.screen.seat == TABLE:
            return "table"
        return "all" if self.screen.seat == ALL else self.screen.game.players[self.screen.seat]

    def follow(self, draw: Callable[..., Any]) -> "Follower":
        """A widget that redraws `draw(game, seat, step)`, a chart or a DataFrame, as this stepper moves."""
        from .figures import Follower

        return Follower(self, draw)


class Task(Window):
    """A lesson's task, by its name in `data/lessons/tasks.toml`."""

    def __init__(self, name: str, lang: str | None = None) -> None:
        super().__init__(lang)
        self.show(lessons.TaskTable(self, Exercise.named(name, self.lang)), -1)


class Quiz(Window):
    """One question on each of the rules named."""

    def __init__(self, *rules: str, seed: int = 1, lang: str | None = None) -> None:
        super().__init__(lang)
        known = [words.rule(rule) for rule in rules] or list(questions.RULES)
        self.show(quiz.Questions(self, known, check_seed(seed)))


class Practice(Window):
    """Endless questions, more often on the rules missed. Without a seed, each sitting has its own."""

    def __init__(self, seed: int | None = None, lang: str | None = None) -> None:
        super().__init__(lang)
        self.show(quiz.Drill(self, secrets.randbelow(10**9) if seed is None else check_seed(seed)))


class Reference(Window):
    """Every rule and card, with examples to step through."""

    def __init__(self, rule: str = "archer", lang: str | None = None) -> None:
        super().__init__(lang)
        book = lessons.RuleBook(self, words.rule(rule))
        self.show(book, book.first_step())


class Puzzle(Window):
    """The course's puzzles, or a position of your own. An error says why a position is no puzzle."""

    def __init__(self, game: Source | None = None, lang: str | None = None) -> None:
        super().__init__(lang)
        name = shipped.names("puzzles")[0] if game is None else ""
        self.show(puzzles.PuzzleTable(self, example(name, self.lang) if game is None else game_of(game), name), -1)


class _Draft(Table):
    """A position from the editor. The moves played from it are the record, not a side line."""

    desk: Sequence[str] = ("hint", "note", "save", "hand-out", "as-puzzle")

    def line_tools(self) -> str:
        return self.button("tool.undo", "undo", disabled=not self.past)

    def show_line(self, game: Game) -> None:
        super().show_line(game)
        self.unsaved = True

    def on_as_puzzle(self, click: Click) -> None:
        puzzle = puzzles.PuzzleTable(self.window, self.base(), back=self)
        puzzle.seat = self.seat if self.public else ALL
        self.window.show(puzzle, -1)


class Editor(Window):
    """Set up a position by clicking, starting from an empty table or from a game's starting position."""

    def __init__(self, game: Source | None = None, lang: str | None = None) -> None:
        super().__init__(lang)
        start = Game.new(shipped.colour_names(MIN_PLAYERS, self.lang)) if game is None else game_of(game)
        form: editor.Editor = editor.Editor(self, start, lambda made: self.show(_Draft(self, made, ALL, form)))
        self.show(form)


class Scorekeeper(Window):
    """Follow a real game. It is saved in `my-games/` after every move."""

    def __init__(self, lang: str | None = None) -> None:
        super().__init__(lang)
        self.show(scorekeeper.Seating(self))
