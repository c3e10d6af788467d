"""The screen that each widget opens on. Every host's widgets take these arguments."""

import secrets
from collections.abc import Callable
from pathlib import Path

from ..bots.players import check_seed
from ..course import questions
from ..engine.names import MIN_PLAYERS
from ..engine.view import TABLE, View
from ..game import Game, Seat, check_game, load
from ..records import files, shipped, words
from ..session.saving import Saver
from ..session.session import Session
from ..text import OriflammeError
from .analyse.review import ClaimScreen
from .board import BoardScreen
from .file_picker import OpenScreen
from .learn.contents import ContentsScreen, FinishScreen
from .learn.drill import DrillScreen
from .learn.exercise import DemonstrationScreen
from .learn.goal_task import task_screen
from .learn.play import LobbyScreen
from .learn.puzzle import PuzzleScreen, next_unsolved, puzzle_in
from .learn.quiz import PracticeScreen, QuizScreen
from .learn.reference import ReferenceScreen
from .learn.rules_of_thumb import TipsScreen
from .learn.run_the_table import CourseRunScreen, EndlessRunScreen
from .screen import Controller, Screen
from .teach.editor import DraftScreen, EditorScreen
from .teach.scorekeeper import SeatingScreen

ScreenFactory = Callable[[Controller], Screen]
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
    controller: Controller, source: Source | None, screen_of: Callable[[Game, str, Screen | None], Screen], title: str
) -> Screen:
    """`screen_of` takes the game, its file's name if it has one, and the picker if that was used."""
    if source is not None:
        game = _game_of(source)
        return screen_of(game, "" if isinstance(source, Game) else files.path_of(source).absolute().as_posix(), None)
    picker: Screen = OpenScreen(
        controller, lambda game, name: controller.show(screen_of(game, name, picker)), title, ["games"]
    )
    return picker


def stepper(game: Source | None = None, seat: Seat = "table", step: int = 0) -> ScreenFactory:
    def first(controller: Controller) -> Screen:
        def board(opened: Game, name: str, picker: Screen | None) -> Screen:
            place = (TABLE, 0) if picker else (opened.seat_index(seat), opened.step_index(step))
            return BoardScreen(controller, Session(opened, Saver(controller.host.store, name, opened), *place), picker)

        return _given_or_picked(controller, game, board, "open.heading")

    return first


def progress(lesson: int | None = None) -> ScreenFactory:
    return lambda controller: ContentsScreen(controller) if lesson is None else FinishScreen(controller, lesson)


def demonstration(name: str) -> ScreenFactory:
    return lambda controller: DemonstrationScreen(controller, name)


def task(name: str) -> ScreenFactory:
    return lambda controller: task_screen(controller, name)


def quiz(*rules: str, seed: int = 1) -> ScreenFactory:
    known = [words.rule(rule) for rule in rules] or list(questions.RULES)
    return lambda controller: QuizScreen(controller, known, check_seed(seed))


def practice(seed: int | None = None) -> ScreenFactory:
    return lambda controller: PracticeScreen(controller, _given_or_fresh(seed))


def run_the_table(endless: bool = False, seed: int | None = None) -> ScreenFactory:
    dealt = _given_or_fresh(seed)
    return lambda controller: EndlessRunScreen(controller, dealt) if endless else CourseRunScreen(controller)


def reference(rule: str = "archer") -> ScreenFactory:
    return lambda controller: ReferenceScreen(controller, words.rule(rule))


def drill(seed: int | None = None) -> ScreenFactory:
    return lambda controller: DrillScreen(controller, _given_or_fresh(seed))


def puzzle(game: Source | None = None) -> ScreenFactory:
    def first(controller: Controller) -> Screen:
        if game is not None:
            return PuzzleScreen(controller, puzzle_in(_game_of(game)))
        return PuzzleScreen(controller, next_unsolved(controller.host.store) or shipped.names("puzzles")[0])

    return first


def play(seed: int | None = None) -> ScreenFactory:
    return lambda controller: LobbyScreen(controller, _given_or_fresh(seed))


def review(game: Source | None = None) -> ScreenFactory:
    def first(controller: Controller) -> Screen:
        return _given_or_picked(
            controller, game, lambda opened, _, back: ClaimScreen(controller, opened, back), "review.heading"
        )

    return first


def editor(game: Source | None = None) -> ScreenFactory:
    def first(controller: Controller) -> Screen:
        start = Game.new(shipped.colour_names(MIN_PLAYERS, controller.lang)) if game is None else _game_of(game)
        screen: Screen = EditorScreen(controller, start.record, lambda made: controller.show(DraftScreen(screen, made)))
        return screen

    return first


BY_WIDGET: dict[str, Callable[..., ScreenFactory]] = {
    "Demonstration": demonstration,
    "Drill": drill,
    "Editor": editor,
    "Play": play,
    "Practice": practice,
    "Progress": progress,
    "Puzzle": puzzle,
    "Quiz": quiz,
    "Reference": reference,
    "Review": review,
    "RulesOfThumb": lambda: TipsScreen,
    "RunTheTable": run_the_table,
    "Scorekeeper": lambda: SeatingScreen,
    "Stepper": stepper,
    "Task": task,
}
