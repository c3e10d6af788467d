"""Seeded walks through every screen, by whatever it has rendered."""

import random
from dataclasses import replace

import pytest

import oriflamme as ori
from oriflamme.analysis.class_answers import SAMPLE
from oriflamme.coach import reviews
from oriflamme.coach.hints import advise
from oriflamme.engine.view import ALL, TABLE
from oriflamme.records import sharing
from oriflamme.session.saving import Autosaver
from oriflamme.ui.analyse import experiments
from oriflamme.ui.board import BoardScreen
from oriflamme.ui.dialogs import hints
from oriflamme.ui.learn.exercise import SoloScreen, TaskScreen
from oriflamme.ui.learn.run_the_table import RunScreen
from oriflamme.ui.move_picking import SessionScreen
from oriflamme.ui.screen import Screen
from oriflamme.ui.teach.task_maker import AddingScreen
from tests.support import AWKWARD, position, random_game, redealt, swept, watched
from tests.ui.user import User
from tests.web.cell import Cell

PUZZLE = ori.example("puzzles/01-cash-in")
TYPED = ["", "2", "Ann", *AWKWARD]
STARTS = {
    "stepper": lambda game: User(ori.Stepper(game, step=-2)),
    "seat": lambda game: User(ori.Stepper(game, "Blue", -1)),
    "picker": lambda game: User(ori.Stepper()).paste(game.dumps()),
    "faulty": lambda game: User(ori.Stepper()).paste(game.dumps() + "Red: dance"),
    "lobby": lambda game: User(ori.Play(1)),
    "seating": lambda game: User(ori.Scorekeeper()).fill("name1", "A").fill("name2", "B").fill("name3", "C"),
    "task": lambda game: User(ori.Task("royal-decree")),
    "choice task": lambda game: User(ori.Task("choice-first-card")),
    "demonstration": lambda game: User(ori.Demonstration("watch-placing")),
    "contents": lambda game: User(ori.Progress()),
    "finish": lambda game: User(ori.Progress(lesson=6)),
    "quiz": lambda game: User(ori.Quiz("archer", "lord")),
    "practice": lambda game: User(ori.Practice(1)),
    "table": lambda game: User(ori.RunTheTable()),
    "endless table": lambda game: User(ori.RunTheTable(endless=True, seed=1)),
    "reference": lambda game: User(ori.Reference()),
    "rules of thumb": lambda game: User(ori.RulesOfThumb()),
    "drill": lambda game: User(ori.Drill(1)),
    "puzzle": lambda game: User(ori.Puzzle()),
    "play": lambda game: User(ori.Play(1)).press("Deal"),
    "editor": lambda game: User(ori.Editor(position("row 1: Red, Spy down", "row 2: Blue, Heir up"))),
    "draft": lambda game: User(ori.Editor(PUZZLE)).press("Play on from it"),
    "scorekeeper": lambda game: User(ori.Scorekeeper()).paste(watched(game).dumps()),
    "final scores": lambda game: User(ori.Scorekeeper()).paste("result: A 3, B 3, C 1"),
    "result": lambda game: User(ori.Stepper(ori.loads("result: A 3, B 3, C 1"))),
    "scorekeeper with hands": lambda game: User(ori.Scorekeeper()).paste(game.dumps()),
    "claim": lambda game: User(ori.Review(watched(game))),
    "review": lambda game: User(ori.Review(game)).press("Blue", "Show it"),
    "retry": lambda game: User(ori.Review(position(*RETRY).play("wait"))).press("Red", "Review", "Retry"),
    "experiment": lambda game: User(ori.Experiment("fairness")),
    "house rules": lambda game: User(ori.Experiment("house-rules")),
    "play by house rules": lambda game: User(ori.Play(1, rules="rounds 2, hand 10, wait 0")).press("Deal"),
    "tournament": lambda game: User(ori.Tournament("greedy")),
    "follower": lambda game: User(ori.Stepper(game).follow(ori.scores)),
    "my games": lambda game: User(Cell("ori.Games()", {"my-games/a.ori": game.dumps()})),
    "shared link": lambda game: User(Cell(f"ori.Shared({sharing.pack(game.record, TABLE)!r})", {})),
    "mistakes": lambda game: with_a_mistake(),
    "own mistake": lambda game: with_a_mistake().press("Find my mistakes", "Practise"),
    "worksheets": lambda game: User(ori.Worksheet()),
    "worksheet": lambda game: User(ori.Worksheet("combinations")),
    "classroom": lambda game: User(ori.Classroom()),
    "sheet": lambda game: User(ori.Classroom("combinations")),
    "maker": lambda game: User(ori.Classroom("combinations")).press("Change"),
    "demonstrating": lambda game: User(ori.Stepper(game)).press("Use as a demonstration"),
    "handing out": lambda game: User(ori.Classroom("combinations")).press("Hand it out"),
    "grid": lambda game: with_answers(),
    "first answers": lambda game: with_answers().press("3"),
    "bad link": lambda game: User(Cell("ori.Shared('1')", {})),
}
RETRY = ("points Blue: 4", "row 1: Red, Conspiracy down 3")
TWINS = {"stepper": "table", "seat": "Blue", "picker": "table", "scorekeeper with hands": "table", "review": "Blue"}
# Like hints, the quick run leaves these out.
COMPILING = (
    "claim",
    "review",
    "retry",
    "mistakes",
    "own mistake",
    "classroom",
    "sheet",
    "maker",
    "experiment",
    "tournament",
)
CLICKS, QUICK = 40, 0


def with_answers():
    return User(ori.Classroom("combinations")).press("The class's answers").upload(SAMPLE.read_bytes())


def with_a_mistake():
    game = position("bot Blue: thumb", "bot Green: thumb", *RETRY).play("wait")
    return User(Cell("ori.Mistakes()", {"my-games/a.ori": game.dumps()}))


@pytest.fixture(autouse=True)
def _few_playouts(monkeypatch):
    for module in (hints, reviews):
        monkeypatch.setattr(module, "advise", lambda view, *_: advise(view, playouts=400))
    real = experiments.Run
    monkeypatch.setattr(
        experiments, "Run", lambda bot, players, rules, _, seed: real("random", players, rules, 20, seed)
    )


def an_action(user, dice, avoided):
    """Something that the page offers, as a method of `User` and its arguments. Moves and answers are likeliest."""
    rendered, buttons = user.rendered, {}
    for button in (button for button in rendered.buttons if button.act not in avoided):
        buttons.setdefault(button.act, []).append(button[1:])
    actions = [(User.click, *dice.choice(clicks)) for clicks in buttons.values()]
    actions += [action for action in actions if action[1] in ("play", "name", "confirm")] * 5
    actions += [(User.pick, dice.choice(rendered.picks))] * 2 if rendered.picks else []
    actions += [(User.go, step) for step in (-1, -1, dice.randrange(len(user.frames)))] if user.frames else []
    fields = sorted(set(rendered.values) - {"upload"})
    for field in dice.sample(fields, min(3, len(fields))):
        actions.append((User.fill, field, dice.choice(list(rendered.options.get(field, TYPED)))))
    return dice.choice(actions or [(User.send, {"serial": None})])


def check_the_file(user):
    saver = user.session and user.session.saver
    if isinstance(saver, Autosaver):
        assert not saver.problem
        saved = ori.load(saver.store.root / saver.name)
        assert (saved, saved.record.history) == (user.session.to_save(), user.game.record.history)


def check_undo_and_redo(user):
    if user.can("Undo") and not user.widget.controller.screen.forget():
        user.widget.controller.refresh()
        before = user.page, user.session and user.game
        check_the_file(user.press("Undo"))
        user.press("Cancel" if user.can("Show it") else "Redo").widget.controller.screen.forget()
        user.widget.controller.refresh()
        assert (user.page, user.session and user.game) == before


def check_other_hidden_cards(user):
    """Render the same screen on a game that differs only in what its seat can't see."""
    session, controller = user.session, user.widget.controller
    history = session and session.game.record.history
    if (
        not session
        or session.seat == ALL
        or not all(history.start.hands)
        or history.start.row
        or history.steps[-1].replaced
    ):
        return
    if ori.Card.UNKNOWN in history.names:
        return
    page, lines = user.page, session.timeline.now
    other = ori.Game(replace(session.game.record, history=redealt(session.game, session.seat, 1).record.history))
    for now in (lines._replace(**{"side" if lines.side else "recorded": other}), lines):
        session.timeline.now = now
        controller.refresh()
        assert user.page == page


def in_folder(monkeypatch, folder):
    folder.mkdir(exist_ok=True)
    monkeypatch.chdir(folder)


@pytest.mark.parametrize("name", [pytest.param(n, marks=pytest.mark.slow if n in COMPILING else ()) for n in STARTS])
@pytest.mark.parametrize("seed", [QUICK, pytest.param(2, marks=pytest.mark.slow), *map(swept, (1, 3, 4))])
def test_a_walk_shows_no_secret_saves_what_it_shows_and_can_undo_and_redo(name, seed, tmp_path, monkeypatch):
    """A twin with other hidden cards walks along until a card has been asked for."""
    dice, game = random.Random(f"{name}{seed}"), random_game(3 * seed, 8 + 4 * seed).with_note("Mine", step=1)
    in_folder(monkeypatch, tmp_path / f"twin{seed}")
    twin = name in TWINS and STARTS[name](redealt(game, TWINS[name], seed))
    in_folder(monkeypatch, tmp_path / f"user{seed}")
    user, avoided = STARTS[name](game), (None, "hint", "make-task", "edit") if seed == QUICK else (None,)
    for click in range(CLICKS):
        (action, *arguments), offered = an_action(user, dice, avoided), user.can("Show it") or not user.session
        before = user.serial
        twin = None if arguments[0] == "shown" else twin  # A handout's other view has been asked for.
        action(user, *arguments)
        assert "Something went wrong" not in user.text
        assert "did nothing" not in user.text
        if twin and offered and user.serial != before and user.widget.controller.click.act != "cancel":
            twin = None
        if twin:
            action(twin, *arguments)
            assert twin.page == user.page
            assert twin.downloads == user.downloads
        check_the_file(user)
        if click % 4 == 3:
            check_other_hidden_cards(user)
            for walker in filter(None, (user, twin)):
                check_undo_and_redo(walker)


def screens(base):
    return {base, *(screen for child in base.__subclasses__() for screen in screens(child))}


@pytest.mark.slow
def test_every_screen_is_the_start_of_a_walk():
    game = random_game(0, 8)
    started = {type(start(game).widget.controller.screen) for start in STARTS.values()}
    assert screens(Screen) - started == {
        Screen,
        SessionScreen,
        BoardScreen,
        SoloScreen,
        TaskScreen,
        AddingScreen,
        RunScreen,
        experiments.BenchScreen,
    }
