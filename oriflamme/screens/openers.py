"""The screen that each widget opens on. Every host's widgets take these arguments."""

import secrets
from collections.abc import Callable
from pathlib import Path

from ..bots.advice import check_seed
from ..engine.names import MIN_PLAYERS
from ..engine.view import TABLE, View
from ..game import Game, Seat, check_game, load
from ..learning import questions
from ..records import files, shipped, words
from ..sitting.saving import Saver
from ..sitting.sitting import Sitting
from ..text import OriflammeError
from .board import BoardScreen
from .learn.demonstration import DemonstrationScreen
from .learn.drill import DrillScreen
from .learn.path import ContentsScreen, FinishScreen
from .learn.play import LobbyScreen
from .learn.puzzle import PuzzleScreen, next_unsolved, puzzle_in
from .learn.quiz import PracticeScreen, QuizScreen
from .learn.reference import ReferenceScreen
from .learn.table import CourseRunScreen, EndlessRunScreen
from .learn.task import task_screen
from .learn.tips import TipsScreen
from .opening import OpenScreen
from .screen import Screen
from .stage import Stage
from .study.claim import ClaimScreen
from .teach.draft import DraftScreen
from .teach.editor import EditorScreen
from .teach.scorekeeper import SeatingScreen

Opener = Callable[[Stage], Screen]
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
    stage: Stage, source: Source | None, screen_of: Callable[[Game, str, Screen | None], Screen], title: str
) -> Screen:
    """`screen_of` takes the game, its file's name if it has one, and the picker if that was used."""
    if source is not None:
        game = _game_of(source)
        return screen_of(game, "" if isinstance(source, Game) else files.path_of(source).absolute().as_posix(), None)
    picker: Screen = OpenScreen(stage, lambda game, name: stage.show(screen_of(game, name, picker)), title, ["games"])
    return picker


def stepper(game: Source | None = None, seat: Seat = "table", step: int = 0) -> Opener:
    def first(stage: Stage) -> Screen:
        def board(opened: Game, name: str, picker: Screen | None) -> Screen:
            place = (TABLE, 0) if picker else (opened.seat_index(seat), opened.step_index(step))
            return BoardScreen(stage, Sitting(opened, Saver(stage.host.store, name, opened), *place), picker)

        return _given_or_picked(stage, game, board, "open.heading")

    return first


def progress(lesson: int | None = None) -> Opener:
    return lambda stage: ContentsScreen(stage) if lesson is None else FinishScreen(stage, lesson)


def demonstration(name: str) -> Opener:
    return lambda stage: DemonstrationScreen(stage, name)


def task(name: str) -> Opener:
    return lambda stage: task_screen(stage, name)


def quiz(*rules: str, seed: int = 1) -> Opener:
    known = [words.rule(rule) for rule in rules] or list(questions.RULES)
    return lambda stage: QuizScreen(stage, known, check_seed(seed))


def practice(seed: int | None = None) -> Opener:
    return lambda stage: PracticeScreen(stage, _given_or_fresh(seed))


def run_the_table(endless: bool = False, seed: int | None = None) -> Opener:
    dealt = _given_or_fresh(seed)
    return lambda stage: EndlessRunScreen(stage, dealt) if endless else CourseRunScreen(stage)


def reference(rule: str = "archer") -> Opener:
    return lambda stage: ReferenceScreen(stage, words.rule(rule))


def drill(seed: int | None = None) -> Opener:
    return lambda stage: DrillScreen(stage, _given_or_fresh(seed))


def puzzle(game: Source | None = None) -> Opener:
    def first(stage: Stage) -> Screen:
        if game is not None:
            return PuzzleScreen(stage, puzzle_in(_game_of(game)))
        return PuzzleScreen(stage, next_unsolved(stage.host.store) or shipped.names("puzzles")[0])

    return first


def play(seed: int | None = None) -> Opener:
    return lambda stage: LobbyScreen(stage, _given_or_fresh(seed))


def review(game: Source | None = None) -> Opener:
    def first(stage: Stage) -> Screen:
        return _given_or_picked(stage, game, lambda opened, _, back: ClaimScreen(stage, opened, back), "review.heading")

    return first


def editor(game: Source | None = None) -> Opener:
    def first(stage: Stage) -> Screen:
        start = Game.new(shipped.colour_names(MIN_PLAYERS, stage.lang)) if game is None else _game_of(game)
        screen: Screen = EditorScreen(stage, start.record, lambda made: stage.show(DraftScreen(screen, made)))
        return screen

    return first


BY_WIDGET: dict[str, Callable[..., Opener]] = {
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
