"""The widgets of both hosts. Each is declared here: its arguments, its help and the screen that it opens on."""

import re
import secrets
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..bots.players import Bot, check_seed
from ..course import outline, questions, worksheet_files
from ..course.rule_search import rule_named
from ..course.task import record_of_task
from ..course.worksheet import Item, Worksheet, task_of
from ..engine.view import TABLE, View
from ..game import Game, Seat, check_game, load
from ..records import files, shipped, words
from ..records.rules import Rules, RulesLike
from ..session.saving import Saver
from ..session.seating import Seating
from ..session.session import Session
from ..text import OriflammeError
from .analyse.experiments import QUESTIONS, ExperimentScreen, TournamentScreen
from .analyse.linked_chart import ChartedScreen
from .analyse.review import ClaimScreen
from .file_picker import OpenScreen
from .learn.contents import ContentsScreen, FinishScreen, WelcomeScreen
from .learn.drill import DrillScreen
from .learn.exercise import demonstration_screen, in_a_lesson
from .learn.goal_task import task_screen
from .learn.lobby import LobbyScreen
from .learn.mistakes import MistakesScreen
from .learn.puzzle import PuzzleScreen, next_unsolved, puzzle_in
from .learn.quiz import PracticeScreen, QuizScreen
from .learn.reference import Lookup, ReferenceScreen
from .learn.rules_of_thumb import TipsScreen
from .learn.run_the_table import CourseRunScreen, EndlessRunScreen
from .learn.try_house_rules import HouseRulesScreen
from .learn.worksheet import ShelfScreen, WorksheetScreen
from .screen import Controller, Screen
from .stepper import StepperScreen
from .teach.classroom import ClassroomScreen, SheetScreen
from .teach.editor import editing
from .teach.scorekeeper import SeatingScreen
from .teach.task_maker import ALL_TOOLS

ScreenFactory = Callable[[Controller], Screen]
Source = Game | str | Path
"""A game, or the path of its record."""


class Widget(NamedTuple):
    first: ScreenFactory
    lang: str | None = None  # The page's, unless it is given.


def public_name(declared: Callable[..., Widget]) -> str:
    """As a notebook spells it: `run_the_table` is `RunTheTable`."""
    return declared.__name__.title().replace("_", "")


def game_of(source: Source) -> Game:
    if isinstance(source, View):
        check_game(source)
    if not isinstance(source, Game | str | Path):
        raise OriflammeError("not-a-game", kind=type(source).__name__)
    return source if isinstance(source, Game) else load(source)


def _given_or_fresh(seed: int | None) -> int:
    return secrets.randbelow(10**9) if seed is None else check_seed(seed)


def _given_or_picked(
    controller: Controller, source: Source | None, screen_of: Callable[[Game, str, Screen | None], Screen], title: str
) -> Screen:
    """`screen_of` takes the game, its file's name if it has one, and the picker if that was used."""
    if source is not None:
        game = game_of(source)
        return screen_of(game, "" if isinstance(source, Game) else files.path_of(source).absolute().as_posix(), None)
    picker: Screen = OpenScreen(
        controller, lambda game, name: controller.show(screen_of(game, name, picker)), title, ["games"]
    )
    return picker


def stepper(
    game: Source | None = None, seat: Seat = "table", step: int = 0, lang: str | None = None, *, charts: bool = False
) -> Widget:
    """Step through a game from one seat, present it, and play on from any decision.

    Without a game it offers a file picker. `game`, `seat` and `step` are traits, to read, set, observe and link, and
    `step` also takes `jslink`. `game` is the whole line on show. While presenting, a seat set from code is the table.
    With `charts`, the board has a chart of the points under its row. A click on a mark there, or in one of our charts
    that follows the board, goes to that step.

    >>> stepper = ori.Stepper(ori.example("games/three-players"), seat="Blue")
    >>> chart = stepper.follow(ori.points_chart)
    >>> stepper.step = 40
    """

    def first(controller: Controller) -> Screen:
        def board(opened: Game, name: str, picker: Screen | None) -> Screen:
            place = (TABLE, 0) if picker else (opened.seat_index(seat), opened.step_index(step))
            session = Session(opened, Saver(controller.host.store, name, opened), *place)
            return (ChartedScreen if charts else StepperScreen)(controller, session, picker, ALL_TOOLS)

        return _given_or_picked(controller, game, board, "open.heading")

    return Widget(first, lang)


def welcome(lang: str | None = None) -> Widget:
    """The head of the start page: a round that plays by itself, Begin or Continue, and the four ways on.

    >>> ori.Welcome()
    <Welcome>
    """
    return Widget(WelcomeScreen, lang)


def progress(lesson: int | None = None, lang: str | None = None) -> Widget:
    """The course's contents with the learner's ticks, or the finish of the lesson with that number.

    >>> ori.Progress(lesson=2)
    <Progress>
    """
    return Widget(
        lambda controller: ContentsScreen(controller) if lesson is None else FinishScreen(controller, lesson), lang
    )


def demonstration(name: str, lang: str | None = None) -> Widget:
    """One of the course's demonstrations, with only Back and Next.

    >>> ori.Demonstration("watch-placing")
    <Demonstration>
    """
    return Widget(lambda controller: demonstration_screen(controller, name), lang)


def task(name: str | Path, lang: str | None = None) -> Widget:
    """One of the course's tasks by its name in `data/course.toml`, or your own by the path of a record with a goal.

    >>> ori.Task("royal-decree")
    <Task>
    """

    def first(controller: Controller) -> Screen:
        if isinstance(name, str) and (name in outline.tasks() or not re.search(r"[./\\]", name)):
            ours = task_of(record_of_task(name, controller.lang), name)
            return task_screen(controller, ours, in_a_lesson(outline.task_key(name)))
        item = Item.of("", load(name).record)
        if item.task is None:
            raise OriflammeError("task-aimless")
        return task_screen(controller, item.task, in_a_lesson(f"own/{Worksheet('', (item,)).version}"))

    return Widget(first, lang)


def worksheet(source: str | Path | None = None, lang: str | None = None) -> Widget:
    """A worksheet to answer: a folder of records, a packed file, a link, or our own "combinations".

    Without one, it offers those that are kept here, and takes a file or a link.

    >>> ori.Worksheet("combinations")
    <Worksheet>
    """

    def first(controller: Controller) -> Screen:
        if source is None:
            return ShelfScreen(controller)
        key = outline.worksheet_key(source) if source == worksheet_files.EXAMPLE else ""
        return WorksheetScreen(controller, worksheet_files.load(source, controller.lang), key=key)

    return Widget(first, lang)


def classroom(source: str | Path | None = None, lang: str | None = None) -> Widget:
    """Make worksheets, hand them out, and see the class's answers. With a `source`, it opens on a copy of that one.

    >>> ori.Classroom()
    <Classroom>
    """

    def first(controller: Controller) -> Screen:
        shelf, store = ClassroomScreen(controller), controller.host.store
        if source is None:
            return shelf
        return SheetScreen(shelf, worksheet_files.keep(store, worksheet_files.load(source, controller.lang)))

    return Widget(first, lang)


def quiz(*rules: str, seed: int = 1, lang: str | None = None) -> Widget:
    """One question on each of the rules named.

    >>> ori.Quiz("archer", "lord")
    <Quiz>
    """
    known = [words.rule(rule) for rule in rules] or list(questions.RULES)
    return Widget(lambda controller: QuizScreen(controller, known, check_seed(seed)), lang)


def practice(seed: int | None = None, lang: str | None = None) -> Widget:
    """Endless questions, more often on the rules missed. Without a seed, each session has its own.

    >>> ori.Practice()
    <Practice>
    """
    return Widget(lambda controller: PracticeScreen(controller, _given_or_fresh(seed)), lang)


def run_the_table(endless: bool = False, seed: int | None = None, lang: str | None = None) -> Widget:
    """Resolve whole rows, and be corrected at each slip: the course's rows, or with `endless` ever new ones.

    The seed deals the new rows. Without one, each session has its own.

    >>> ori.RunTheTable(endless=True)
    <RunTheTable>
    """
    dealt = _given_or_fresh(seed)
    return Widget(
        lambda controller: EndlessRunScreen(controller, dealt) if endless else CourseRunScreen(controller), lang
    )


def reference(rule: str = "archer", lang: str | None = None, *, rules: RulesLike = "2019") -> Widget:
    """Every rule and card, and how any two or three cards meet, with a search box and examples to step through.

    >>> ori.Reference("ambush")
    <Reference>
    """
    asked = Lookup(rule_named(rule), Rules(rules))
    return Widget(lambda controller: ReferenceScreen(controller, asked), lang)


def rules_of_thumb(lang: str | None = None) -> Widget:
    """Ten rules of thumb for playing well, each with what it gains, and a sheet of them to print.

    >>> ori.RulesOfThumb()
    <RulesOfThumb>
    """
    return Widget(TipsScreen, lang)


def drill(seed: int | None = None, lang: str | None = None) -> Widget:
    """Endless questions on what a face-down card most likely is. Without a seed, each session has its own.

    >>> ori.Drill(seed=1)
    <Drill>
    """
    return Widget(lambda controller: DrillScreen(controller, _given_or_fresh(seed)), lang)


def puzzle(game: Source | None = None, lang: str | None = None) -> Widget:
    """The course's puzzles, or a position of your own. An error says why a position is no puzzle.

    A puzzle starts at the record's first `#?` note, or where its position was set up, or at its end: at the first of
    those from which the mover can force a sole win.

    >>> ori.Puzzle(ori.example("puzzles/05-bait"))
    <Puzzle>
    """

    def first(controller: Controller) -> Screen:
        if game is not None:
            return PuzzleScreen(controller, puzzle_in(game_of(game)))
        return PuzzleScreen(controller, next_unsolved(controller.host.store) or shipped.names("puzzles")[0])

    return Widget(first, lang)


def play(
    seed: int | None = None, lang: str | None = None, *, rules: RulesLike = "2019", players: Seating | None = None
) -> Widget:
    """Play a whole game, against bots or with friends at one device. It is saved in `my-games/` as it goes.

    Without a seed, each deal is new. The lobby's form for house rules starts on `rules`. With `players` it deals at
    once, and saves nothing until a person has moved. Each name, in the order of play, has a built-in bot, or None for
    a person.

    >>> ori.Play(seed=1, players={"Ann": None, "Bo": None, "Cy": "beginner"})
    <Play>
    """

    def first(controller: Controller) -> Screen:
        lobby = LobbyScreen(controller, _given_or_fresh(seed), Rules(rules))
        return lobby if players is None else lobby.dealt(players, lobby.rules, waits_to_save=True)

    return Widget(first, lang)


def review(game: Source | None = None, lang: str | None = None) -> Widget:
    """Review one player's decisions in a game. Without a game it offers a file picker.

    >>> ori.Review(ori.example("games/three-players"))
    <Review>
    """

    def first(controller: Controller) -> Screen:
        return _given_or_picked(
            controller, game, lambda opened, _, back: ClaimScreen(controller, opened, back), "review.heading"
        )

    return Widget(first, lang)


def mistakes(lang: str | None = None) -> Widget:
    """The kinds of mistake that cost most in the finished games in `my-games/`, and their positions as practice.

    >>> ori.Mistakes()
    <Mistakes>
    """
    return Widget(MistakesScreen, lang)


def editor(game: Source | None = None, lang: str | None = None) -> Widget:
    """Set up a position by clicking, starting from an empty table or from a game's starting position.

    >>> ori.Editor(ori.example("puzzles/05-bait"))
    <Editor>
    """

    return Widget(lambda controller: editing(controller, None if game is None else game_of(game)), lang)


def scorekeeper(lang: str | None = None) -> Widget:
    """Follow a real game. It is saved in `my-games/` after every move.

    >>> ori.Scorekeeper(lang="fi")
    <Scorekeeper>
    """
    return Widget(SeatingScreen, lang)


def experiment(name: str, lang: str | None = None) -> Widget:
    """Ask "waiting", "cards" or "fairness" afresh, with your own settings, or try "house-rules" of your own.

    >>> ori.Experiment("fairness")
    <Experiment>
    """
    if words.pick(str(name), {known: known for known in (*QUESTIONS, "house-rules")}) == "house-rules":
        return Widget(lambda controller: HouseRulesScreen(controller, _given_or_fresh(None)), lang)
    return Widget(lambda controller: ExperimentScreen(controller, name), lang)


def tournament(*bots: Bot, lang: str | None = None) -> Widget:
    """Enter one or more bots, your own functions or built-in ones. Built-in opponents fill the other seats.

    It plays a function as its cell last defined it, and shows its last 40 printed lines and its traceback.

    >>> def hasty(view):
    ...     return view.legal_moves[0]
    >>> ori.Tournament(hasty, "greedy")
    <Tournament>
    """
    return Widget(lambda controller: TournamentScreen(controller, bots), lang)
