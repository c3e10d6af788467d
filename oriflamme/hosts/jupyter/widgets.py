"""The widgets that notebooks use. Each is a window that opens on its first screen."""

import sys
from collections.abc import Callable, Mapping
from typing import Any

import traitlets

from ...bots.players import Bot
from ...engine.view import ALL
from ...game import Game, Seat
from ...screens import openers
from ...screens.learn.tips import TipsScreen
from ...screens.openers import Source
from ...screens.study.charts import FollowerScreen
from ...screens.study.experiments import ExperimentScreen, TournamentScreen
from ...screens.teach.scorekeeper import SeatingScreen
from ...text import set_language
from .. import scripts
from .window import Standing, Window, kernel_words


class Page(Standing):
    """Sets the page's language, says whether it is live, and scrolls back to its top after Run All Cells.

    Where plotly express has been imported, its charts get the course's look and the page's language.
    """

    _esm = scripts.read("jupyter", "kernel.js", "page.js")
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
        super().__init__(lang, openers.stepper(game, seat, step))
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
            if isinstance(screen, FollowerScreen):
                screen.follow()


class Progress(Window):
    """The course's contents with the learner's ticks, or the finish of the lesson with that number."""

    def __init__(self, lesson: int | None = None, lang: str | None = None) -> None:
        super().__init__(lang, openers.progress(lesson))


class Demonstration(Window):
    """One of the `watch-` records in `data/lessons/`, to step through."""

    def __init__(self, name: str, lang: str | None = None) -> None:
        super().__init__(lang, openers.demonstration(name))


class Task(Window):
    """A lesson's task, by its name in `data/lessons/tasks.toml` or `dilemmas.toml`."""

    def __init__(self, name: str, lang: str | None = None) -> None:
        super().__init__(lang, openers.task(name))


class Quiz(Window):
    """One question on each of the rules named."""

    def __init__(self, *rules: str, seed: int = 1, lang: str | None = None) -> None:
        super().__init__(lang, openers.quiz(*rules, seed=seed))


class Practice(Window):
    """Endless questions, more often on the rules missed. Without a seed, each sitting has its own."""

    def __init__(self, seed: int | None = None, lang: str | None = None) -> None:
        super().__init__(lang, openers.practice(seed))


class RunTheTable(Window):
    """Resolve whole rows, and be corrected at each slip: the course's rows, or with `endless` ever new ones.

    The seed deals the new rows. Without one, each sitting has its own.
    """

    def __init__(self, endless: bool = False, seed: int | None = None, lang: str | None = None) -> None:
        super().__init__(lang, openers.run_the_table(endless, seed))


class Reference(Window):
    """Every rule and card, with examples to step through."""

    def __init__(self, rule: str = "archer", lang: str | None = None) -> None:
        super().__init__(lang, openers.reference(rule))


class RulesOfThumb(Window):
    """Ten rules of thumb for playing well, each with what it gains, and a sheet of them to print."""

    def __init__(self, lang: str | None = None) -> None:
        super().__init__(lang, TipsScreen)


class Drill(Window):
    """Endless questions on what a face-down card most likely is. Without a seed, each sitting has its own."""

    def __init__(self, seed: int | None = None, lang: str | None = None) -> None:
        super().__init__(lang, openers.drill(seed))


class Puzzle(Window):
    """The course's puzzles, or a position of your own. An error says why a position is no puzzle."""

    def __init__(self, game: Source | None = None, lang: str | None = None) -> None:
        super().__init__(lang, openers.puzzle(game))


class Play(Window):
    """Play a whole game against bots. It is saved in `my-games/` as it goes. Without a seed, each deal is new."""

    def __init__(self, seed: int | None = None, lang: str | None = None) -> None:
        super().__init__(lang, openers.play(seed))


class Review(Window):
    """Review one player's decisions in a game. Without a game it offers a file picker."""

    def __init__(self, game: Source | None = None, lang: str | None = None) -> None:
        super().__init__(lang, openers.review(game))


class Editor(Window):
    """Set up a position by clicking, starting from an empty table or from a game's starting position."""

    def __init__(self, game: Source | None = None, lang: str | None = None) -> None:
        super().__init__(lang, openers.editor(game))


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
