"""The widgets that notebooks use. Each is a window that opens on its first screen."""

import sys
from collections.abc import Callable, Mapping
from typing import Any

import traitlets

from ..bots.players import Bot
from ..engine.view import ALL
from ..game import Game, Seat
from ..text import set_language
from ..ui import factories, scripts
from ..ui.analyse.experiments import ExperimentScreen, TournamentScreen
from ..ui.analyse.follower import FollowerScreen
from ..ui.factories import Source
from ..ui.learn.rules_of_thumb import TipsScreen
from ..ui.teach.scorekeeper import SeatingScreen
from .window import Standing, Window, kernel_words


class Page(Standing):
    """Sets the page's language, says whether it is live, and scrolls back to its top after Run All Cells.

    Where plotly express has been imported, its charts get the course's look and the page's language.

    >>> ori.Page("en")
    <Page>
    """

    _esm = scripts.read("jupyter", "kernel.js", "page.js")
    _words = traitlets.Dict().tag(sync=True)

    def __init__(self, lang: str = "en") -> None:
        set_language(lang)
        if "plotly.express" in sys.modules:
            from . import plotly_look

            plotly_look.install(lang)
        super().__init__(_words=kernel_words(lang, "live"))
        self.lang = lang


class Stepper(Window):
    """Step through a game from one seat, present it, and play on from any decision.

    Without a game it offers a file picker. `step` can be read, set and observed.

    >>> stepper = ori.Stepper(ori.example("games/three-players"), seat="Blue")
    >>> chart = stepper.follow(ori.points_chart)
    >>> stepper.step = 40
    """

    step = traitlets.Int()

    def __init__(
        self, game: Source | None = None, seat: Seat = "table", step: int = 0, lang: str | None = None
    ) -> None:
        super().__init__(lang, factories.stepper(game, seat, step))
        self.controller.followers.append(self._keep_step)
        self._keep_step()

    def _keep_step(self) -> None:
        self.step = self.controller.screen.step

    @traitlets.validate("step")
    def _turn_to(self, proposal: Mapping[str, int]) -> int:
        steps, step = len(self.controller.frames), proposal["value"]
        return max(0, min(step + steps if step < 0 else step, steps - 1))

    @traitlets.observe("step")
    def _show_step(self, _: object) -> None:
        with self.channel.lock:
            if self.step != self.controller.screen.step:
                self.controller.screen.go(self.step)
                self.controller.screen.forget()
                self.controller.refresh()

    @property
    def game(self) -> Game | None:
        """The line on show, with any moves played on."""
        session = self.controller.screen.session
        return session.game if session else None

    @property
    def seat(self) -> str:
        """The name of the player whose view is on show, or "table" or "all"."""
        session = self.controller.screen.session
        if session is None or session.public:
            return "table"
        return "all" if session.seat == ALL else session.game.players[session.seat]

    def follow(self, draw: Callable[..., Any]) -> "Follower":
        """A widget that redraws `draw(game, seat, step)`, a chart or a DataFrame, as this stepper moves."""
        return Follower(self, draw)


class Follower(Window):
    def __init__(self, stepper: Stepper, draw: Callable[..., Any]) -> None:
        super().__init__(stepper.lang, lambda controller: FollowerScreen(controller, stepper.controller, draw))
        stepper.controller.followers.append(self._catch_up)

    def _catch_up(self) -> None:
        screen = self.controller.screen
        with self.channel.lock:
            if isinstance(screen, FollowerScreen):
                screen.follow()


class Progress(Window):
    """The course's contents with the learner's ticks, or the finish of the lesson with that number.

    >>> ori.Progress(lesson=2)
    <Progress>
    """

    def __init__(self, lesson: int | None = None, lang: str | None = None) -> None:
        super().__init__(lang, factories.progress(lesson))


class Demonstration(Window):
    """One of the course's demonstrations, with only Back and Next.

    >>> ori.Demonstration("watch-placing")
    <Demonstration>
    """

    def __init__(self, name: str, lang: str | None = None) -> None:
        super().__init__(lang, factories.demonstration(name))


class Task(Window):
    """One of the course's tasks, by its name in `data/course.toml`. Those of playing well are judged by the choice.

    >>> ori.Task("royal-decree")
    <Task>
    """

    def __init__(self, name: str, lang: str | None = None) -> None:
        super().__init__(lang, factories.task(name))


class Quiz(Window):
    """One question on each of the rules named.

    >>> ori.Quiz("archer", "lord")
    <Quiz>
    """

    def __init__(self, *rules: str, seed: int = 1, lang: str | None = None) -> None:
        super().__init__(lang, factories.quiz(*rules, seed=seed))


class Practice(Window):
    """Endless questions, more often on the rules missed. Without a seed, each session has its own.

    >>> ori.Practice()
    <Practice>
    """

    def __init__(self, seed: int | None = None, lang: str | None = None) -> None:
        super().__init__(lang, factories.practice(seed))


class RunTheTable(Window):
    """Resolve whole rows, and be corrected at each slip: the course's rows, or with `endless` ever new ones.

    The seed deals the new rows. Without one, each session has its own.

    >>> ori.RunTheTable(endless=True)
    <RunTheTable>
    """

    def __init__(self, endless: bool = False, seed: int | None = None, lang: str | None = None) -> None:
        super().__init__(lang, factories.run_the_table(endless, seed))


class Reference(Window):
    """Every rule and card, with examples to step through.

    >>> ori.Reference("ambush")
    <Reference>
    """

    def __init__(self, rule: str = "archer", lang: str | None = None) -> None:
        super().__init__(lang, factories.reference(rule))


class RulesOfThumb(Window):
    """Ten rules of thumb for playing well, each with what it gains, and a sheet of them to print.

    >>> ori.RulesOfThumb()
    <RulesOfThumb>
    """

    def __init__(self, lang: str | None = None) -> None:
        super().__init__(lang, TipsScreen)


class Drill(Window):
    """Endless questions on what a face-down card most likely is. Without a seed, each session has its own.

    >>> ori.Drill(seed=1)
    <Drill>
    """

    def __init__(self, seed: int | None = None, lang: str | None = None) -> None:
        super().__init__(lang, factories.drill(seed))


class Puzzle(Window):
    """The course's puzzles, or a position of your own. An error says why a position is no puzzle.

    A puzzle starts at the record's first `#?` note, or where its position was set up, or at its end: at the first of
    those from which the mover can force a sole win.

    >>> ori.Puzzle(ori.example("puzzles/05-bait"))
    <Puzzle>
    """

    def __init__(self, game: Source | None = None, lang: str | None = None) -> None:
        super().__init__(lang, factories.puzzle(game))


class Play(Window):
    """Play a whole game against bots. It is saved in `my-games/` as it goes. Without a seed, each deal is new.

    >>> ori.Play(seed=1)
    <Play>
    """

    def __init__(self, seed: int | None = None, lang: str | None = None) -> None:
        super().__init__(lang, factories.play(seed))


class Review(Window):
    """Review one player's decisions in a game. Without a game it offers a file picker.

    >>> ori.Review(ori.example("games/three-players"))
    <Review>
    """

    def __init__(self, game: Source | None = None, lang: str | None = None) -> None:
        super().__init__(lang, factories.review(game))


class Editor(Window):
    """Set up a position by clicking, starting from an empty table or from a game's starting position.

    >>> ori.Editor(ori.example("puzzles/05-bait"))
    <Editor>
    """

    def __init__(self, game: Source | None = None, lang: str | None = None) -> None:
        super().__init__(lang, factories.editor(game))


class Scorekeeper(Window):
    """Follow a real game. It is saved in `my-games/` after every move.

    >>> ori.Scorekeeper(lang="fi")
    <Scorekeeper>
    """

    def __init__(self, lang: str | None = None) -> None:
        super().__init__(lang, SeatingScreen)


class Experiment(Window):
    """Ask "waiting", "cards" or "fairness" afresh, with your own settings.

    >>> ori.Experiment("fairness")
    <Experiment>
    """

    def __init__(self, name: str, lang: str | None = None) -> None:
        super().__init__(lang, lambda controller: ExperimentScreen(controller, name))


class Tournament(Window):
    """Enter one or more bots, your own functions or built-in ones. Built-in opponents fill the other seats.

    It plays a function as its cell last defined it, and shows its last 40 printed lines and its traceback.

    >>> def hasty(view):
    ...     return view.legal_moves[0]
    >>> ori.Tournament(hasty, "greedy")
    <Tournament>
    """

    def __init__(self, *bots: Bot, lang: str | None = None) -> None:
        super().__init__(lang, lambda controller: TournamentScreen(controller, bots))
