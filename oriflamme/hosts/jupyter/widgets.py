"""The widgets that notebooks use. Each is a window that opens on its first screen."""

import secrets
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import traitlets

from ...bots.advice import check_seed
from ...bots.players import Bot
from ...engine.names import MIN_PLAYERS
from ...engine.view import ALL, TABLE, View
from ...game import Game, Seat, check_game, load
from ...learning import questions
from ...records import shipped, words
from ...screens.board import BoardScreen
from ...screens.learn.demonstration import DemonstrationScreen
from ...screens.learn.drill import DrillScreen
from ...screens.learn.path import ContentsScreen, FinishScreen
from ...screens.learn.play import LobbyScreen
from ...screens.learn.puzzle import PuzzleScreen, next_unsolved
from ...screens.learn.quiz import PracticeScreen, QuizScreen
from ...screens.learn.reference import ReferenceScreen
from ...screens.learn.table import CourseRunScreen, EndlessRunScreen
from ...screens.learn.task import task_screen
from ...screens.learn.tips import TipsScreen
from ...screens.opening import OpenScreen
from ...screens.screen import Screen
from ...screens.stage import Stage
from ...screens.study.charts import FollowerScreen
from ...screens.study.claim import ClaimScreen
from ...screens.study.experiments import ExperimentScreen, TournamentScreen
from ...screens.teach.draft import DraftScreen
from ...screens.teach.editor import EditorScreen
from ...screens.teach.scorekeeper import SeatingScreen
from ...sitting.saving import Saver
from ...sitting.sitting import Sitting
from ...text import OriflammeError, set_language
from .window import Standing, Window, kernel_words, script

Source = Game | str | Path
"""A game, or the path of its record."""


def _game_of(source: Source) -> Game:
    if isinstance(source, View):
        check_game(source)
    if not isinstance(source, Game | str | Path):
        raise OriflammeError("not-a-game", kind=type(source).__name__)
    return source if isinstance(source, Game) else load(source)


def _given_or_fresh(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else check_seed(seed)


def _given_or_picked(
    stage: Stage, source: Source | None, screen_of: Callable[[Game, Screen | None], Screen], title: str
) -> Screen:
    if source is not None:
        return screen_of(_game_of(source), None)
    picker: Screen = OpenScreen(stage, lambda game, _: stage.show(screen_of(game, picker)), title, ["games"])
    return picker


class Page(Standing):
    """Sets the page's language, says whether it is live, and scrolls back to its top after Run All Cells.

    Where plotly express has been imported, its charts get the course's look and the page's language.
    """

    _esm = script("kernel.js", "page.js")
    _words = traitlets.Dict().tag(sync=True)

    def __init__(self, lang: str = "en") -> None:
        set_language(lang)
        if "plotly.express" in sys.modules:
            from . import express

            express.install(lang)
        super().__init__(_words=kernel_words(lang, "live"))
        self.lang = lang


class Stepper(Window):
    """Step through a game from one seat, present it, and play on from any decision.

    Without a game it offers a file picker. `step` can be read, set and observed.
    """

    step = traitlets.Int()

    def __init__(
        self, game: Source | None = None, seat: Seat = "table", step: int = 0, lang: str | None = None
    ) -> None:
        def first(stage: Stage) -> Screen:
            def board(opened: Game, picker: Screen | None) -> Screen:
                place = (TABLE, 0) if picker else (opened.seat_index(seat), opened.step_index(step))
                return BoardScreen(stage, Sitting(opened, Saver(stage.host.store), *place), picker)

            return _given_or_picked(stage, game, board, "open.heading")

        super().__init__(lang, first)
        self.stage.followers.append(self._keep_step)
        self._keep_step()

    def _keep_step(self) -> None:
        self.step = self.stage.screen.step

    @traitlets.validate("step")
    def _turn_to(self, proposal: Mapping[str, int]) -> int:
        steps, step = len(self.stage.frames), proposal["value"]
        return max(0, min(step + steps if step < 0 else step, steps - 1))

    @traitlets.observe("step")
    def _show_step(self, _: object) -> None:
        with self.channel.lock:
            if self.step != self.stage.screen.step:
                self.stage.screen.go(self.step)
                self.stage.screen.forget()
                self.stage.refresh()

    @property
    def game(self) -> Game | None:
        """The line on show, with any moves played on."""
        sitting = self.stage.screen.sitting
        return sitting.game if sitting else None

    @property
    def seat(self) -> str:
        sitting = self.stage.screen.sitting
        if sitting is None or sitting.public:
            return "table"
        return "all" if sitting.seat == ALL else sitting.game.players[sitting.seat]

    def follow(self, draw: Callable[..., Any]) -> "Follower":
        """A widget that redraws `draw(game, seat, step)`, a chart or a DataFrame, as this stepper moves."""
        return Follower(self, draw)


class Follower(Window):
    def __init__(self, stepper: Stepper, draw: Callable[..., Any]) -> None:
        super().__init__(stepper.lang, lambda stage: FollowerScreen(stage, stepper.stage, draw))
        stepper.stage.followers.append(self._catch_up)

    def _catch_up(self) -> None:
        screen = self.stage.screen
        with self.channel.lock:
            if isinstance(screen, FollowerScreen) and screen.is_behind():
                self.stage.run(screen.redraw)


class Progress(Window):
    """The course's contents with the learner's ticks, or the finish of the lesson with that number."""

    def __init__(self, lesson: int | None = None, lang: str | None = None) -> None:
        super().__init__(lang, lambda stage: ContentsScreen(stage) if lesson is None else FinishScreen(stage, lesson))


class Demonstration(Window):
    """One of the `watch-` records in `data/lessons/`, to step through."""

    def __init__(self, name: str, lang: str | None = None) -> None:
        super().__init__(lang, lambda stage: DemonstrationScreen(stage, name))


class Task(Window):
    """A lesson's task, by its name in `data/lessons/tasks.toml` or `dilemmas.toml`."""

    def __init__(self, name: str, lang: str | None = None) -> None:
        super().__init__(lang, lambda stage: task_screen(stage, name))


class Quiz(Window):
    """One question on each of the rules named."""

    def __init__(self, *rules: str, seed: int = 1, lang: str | None = None) -> None:
        known = [words.rule(rule) for rule in rules] or list(questions.RULES)
        super().__init__(lang, lambda stage: QuizScreen(stage, known, check_seed(seed)))


class Practice(Window):
    """Endless questions, more often on the rules missed. Without a seed, each sitting has its own."""

    def __init__(self, seed: int | None = None, lang: str | None = None) -> None:
        dealt = _given_or_fresh(seed)
        super().__init__(lang, lambda stage: PracticeScreen(stage, dealt))


class RunTheTable(Window):
    """Resolve whole rows, and be corrected at each slip: the course's rows, or with `endless` ever new ones.

    The seed deals the new rows. Without one, each sitting has its own.
    """

    def __init__(self, endless: bool = False, seed: int | None = None, lang: str | None = None) -> None:
        dealt = _given_or_fresh(seed)
        super().__init__(lang, lambda stage: EndlessRunScreen(stage, dealt) if endless else CourseRunScreen(stage))


class Reference(Window):
    """Every rule and card, with examples to step through."""

    def __init__(self, rule: str = "archer", lang: str | None = None) -> None:
        super().__init__(lang, lambda stage: ReferenceScreen(stage, words.rule(rule)))


class RulesOfThumb(Window):
    """Ten rules of thumb for playing well, each with what it gains, and a sheet of them to print."""

    def __init__(self, lang: str | None = None) -> None:
        super().__init__(lang, TipsScreen)


class Drill(Window):
    """Endless questions on what a face-down card most likely is. Without a seed, each sitting has its own."""

    def __init__(self, seed: int | None = None, lang: str | None = None) -> None:
        dealt = _given_or_fresh(seed)
        super().__init__(lang, lambda stage: DrillScreen(stage, dealt))


class Puzzle(Window):
    """The course's puzzles, or a position of your own. An error says why a position is no puzzle."""

    def __init__(self, game: Source | None = None, lang: str | None = None) -> None:
        def first(stage: Stage) -> Screen:
            if game is not None:
                return PuzzleScreen(stage, _game_of(game))
            return PuzzleScreen(stage, next_unsolved(stage.host.store) or shipped.names("puzzles")[0])

        super().__init__(lang, first)


class Play(Window):
    """Play a whole game against bots. It is saved in `my-games/` as it goes. Without a seed, each deal is new."""

    def __init__(self, seed: int | None = None, lang: str | None = None) -> None:
        super().__init__(lang, lambda stage: LobbyScreen(stage, _given_or_fresh(seed)))


class Review(Window):
    """Review one player's decisions in a game. Without a game it offers a file picker."""

    def __init__(self, game: Source | None = None, lang: str | None = None) -> None:
        def first(stage: Stage) -> Screen:
            return _given_or_picked(stage, game, lambda *opened: ClaimScreen(stage, *opened), "review.heading")

        super().__init__(lang, first)


class Editor(Window):
    """Set up a position by clicking, starting from an empty table or from a game's starting position."""

    def __init__(self, game: Source | None = None, lang: str | None = None) -> None:
        def first(stage: Stage) -> Screen:
            start = Game.new(shipped.colour_names(MIN_PLAYERS, stage.lang)) if game is None else _game_of(game)
            editor: Screen = EditorScreen(stage, start.record, lambda made: stage.show(DraftScreen(editor, made)))
            return editor

        super().__init__(lang, first)


class Scorekeeper(Window):
    """Follow a real game. It is saved in `my-games/` after every move."""

    def __init__(self, lang: str | None = None) -> None:
        super().__init__(lang, SeatingScreen)


class Experiment(Window):
    """Ask "waiting", "cards" or "fairness" afresh, with your own settings."""

    def __init__(self, name: str, lang: str | None = None) -> None:
        super().__init__(lang, lambda stage: ExperimentScreen(stage, name))


class Tournament(Window):
    """Enter one or more bots, your own functions or built-in ones. Built-in opponents fill the other seats."""

    def __init__(self, *bots: Bot, lang: str | None = None) -> None:
        super().__init__(lang, lambda stage: TournamentScreen(stage, bots))
