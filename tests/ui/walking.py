"""Where the walks start, what a walker can do, and which errors a walker may cause."""

from weakref import WeakSet

import oriflamme as ori
from oriflamme.analysis.class_answers import SAMPLE
from oriflamme.coach import reviews
from oriflamme.coach.hints import advise
from oriflamme.engine.view import TABLE
from oriflamme.records import sharing
from oriflamme.ui.analyse import experiments
from oriflamme.ui.analyse.review import ClaimScreen
from oriflamme.ui.dialogs import hints
from oriflamme.ui.screen import Screen
from oriflamme.ui.teach.editor import EditorScreen
from tests.support import AWKWARD, long_row, position, watched
from tests.ui.table_runner import answer, blunder_through, finish, run_of, slip
from tests.ui.user import User
from tests.web.cell import Cell

PUZZLE = ori.example("puzzles/01-cash-in")
TYPED = ["", "2", "Ann", *AWKWARD]
# What a press alone may be told, by the button's act: that a field is empty, or why the position won't do.
PROVOKED = {
    "add-note": "note-empty",
    "open-text": "paste-empty",
    "follow": "link-empty",
    "read": "answers-none no-decision",
    "keep-address": "site-address",
    "get-code": "sheet-name",
    "save": "score-missing",
    "hint": "no-decision not-your-decision game-over",
    "start": "seating-no-person",
    "as-puzzle": "game-over puzzle-no-win puzzle-unknown-card puzzle-unknown-hand puzzle-easy puzzle-large",
    "make-task": "task-no-decision",
    "demonstrate": "demonstration-empty",
    "try-it": "task-faulty",
}
FRIENDS = {"Ann": None, "Bo": None, "Cy": "beginner"}
CROWD = ("row 1: Red, Assassination down", *(f"row {n}: Blue, ? down" for n in range(2, 7)))
STARTS = {
    "stepper": lambda game: User(ori.Stepper(game, step=-2)),
    "charted": lambda game: User(ori.Stepper(game, step=-2, charts=True)),
    "seat": lambda game: User(ori.Stepper(game, "Blue", -1)),
    "picker": lambda game: User(ori.Stepper()).paste(game.dumps()),
    "faulty": lambda game: User(ori.Stepper()).paste(game.dumps() + "Red: dance"),
    "lobby": lambda game: User(ori.Play(1)),
    "seating": lambda game: User(ori.Scorekeeper()).fill("name1", "A").fill("name2", "B").fill("name3", "C"),
    "task": lambda game: User(ori.Task("royal-decree")),
    "choice task": lambda game: User(ori.Task("choice-first-card")),
    "demonstration": lambda game: User(ori.Demonstration("watch-placing")),
    "welcome": lambda game: User(ori.Welcome()),
    "contents": lambda game: User(ori.Progress()),
    "finish": lambda game: User(ori.Progress(lesson=6)),
    "quiz": lambda game: User(ori.Quiz("archer", "lord")),
    "practice": lambda game: User(ori.Practice(1)),
    "table": lambda game: User(ori.RunTheTable()),
    "endless table": lambda game: User(ori.RunTheTable(endless=True, seed=1)),
    "reference": lambda game: User(ori.Reference()),
    "cards meeting": lambda game: User(ori.Reference(rules="revised")).press("Spy", "Lord"),
    "rules found": lambda game: User(ori.Reference()).fill("search", "points"),
    "rules of thumb": lambda game: User(ori.RulesOfThumb()),
    "drill": lambda game: User(ori.Drill(1)),
    "puzzle": lambda game: User(ori.Puzzle()),
    "play": lambda game: User(ori.Play(1)).press("Deal"),
    "friends": lambda game: User(ori.Play(1, players=FRIENDS)),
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
    "follower": lambda game: User(ori.Stepper(game).follow(ori.scores).window),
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
# Places that a random walk seldom reaches, and from which only the tour of the buttons starts.
FAR_STARTS = {
    "picked for review": lambda game: User(ori.Review()).paste(game.dumps()),
    "game waiting": lambda game: User(ori.Play(1)).press("Deal", "Leave the game"),
    "last table": lambda game: User(ori.Play(1)).fill("seat2", "A person").press("Deal", "Leave the game"),
    "friends at the end": lambda game: played_together(User(ori.Play(1, players=FRIENDS, rules="rounds 1"))),
    "failed save": lambda game: with_a_failed_save(),
    "noted": lambda game: User(ori.Stepper(game, "all", -1)).add_note("Look").press("Note"),
    "wrong choice": lambda game: User(ori.Task("choice-archer-in-sight")).move("wait"),
    "ticked": lambda game: User(ori.Demonstration("watch-placing")).go(-1) and User(ori.Progress()),
    "scored drill": lambda game: with_a_drill_scored(),
    "reviewing": lambda game: with_a_mistake(games=3).press("Find my mistakes"),
    "played out": lambda game: played_out(User(ori.Play(1, rules="rounds 1")).press("Deal")),
    "lost puzzle": lambda game: User(ori.Puzzle(PUZZLE)).move("wait").go(-1),
    "who leaves": lambda game: up_to_a_leaving(User(ori.RunTheTable())),
    "these leave": lambda game: up_to_a_leaving(User(ori.RunTheTable())).pick("at 1"),
    "row passed": lambda game: finish(slip(User(ori.RunTheTable()))),
    "row failed": lambda game: blunder_through(User(ori.RunTheTable())),
    "table run": lambda game: finish(finish(finish(User(ori.RunTheTable())).press("Next row")).press("Next row")),
    "endless row passed": lambda game: finish(User(ori.RunTheTable(endless=True, seed=1))),
    "endless row failed": lambda game: blunder_through(User(ori.RunTheTable(endless=True, seed=1))),
    "handing in": lambda game: handed_in("Aino"),
    "many targets": lambda game: User(ori.Stepper(position(*CROWD).play("reveal"), "all", -1)),
    "four edited": lambda game: User(ori.Editor(ori.loads(long_row(6)))).pick("player 4"),
    "stack edited": lambda game: User(ori.Editor(position("row 1: Red, Spy down, Lord up", *CROWD[1:]))).pick("at 1"),
    "first answers to a question": lambda game: with_answers().press("7"),
    "codes to ask again": lambda game: with_answers().fill("text", "ORI-1-AB").press("Read the codes"),
    "another name": lambda game: handed_in("Bo").press("Back to the tasks").fill("name", "Di").press("Get my code"),
    "qr code": lambda game: STARTS["handing out"](game).fill("address", "example.org").press("Make the link"),
    "odd date": lambda game: STARTS["final scores"](game).fill("date", "2072-01-02").press("Save the result"),
}
RETRY = ("points Blue: 4", "row 1: Red, Conspiracy down 3")


def with_answers():
    return User(ori.Classroom("combinations")).press("The class's answers").upload(SAMPLE.read_bytes())


def handed_in(name):
    return User(ori.Worksheet("combinations")).fill("name", name).press("Get my code")


def thrown(points=4):
    """A game against bots that Red has lost by waiting."""
    return position("bot Blue: thumb", "bot Green: thumb", f"points Blue: {points}", RETRY[1]).play("wait")


def with_a_mistake(games=1):
    return User(Cell("ori.Mistakes()", {f"my-games/{n}.ori": thrown(4 - n).dumps() for n in range(games)}))


def played_out(user):
    while user.go(-1).game.to_move:
        user.move(user.game.legal_moves[0])
    return user


def take_turn(user, move):
    if user.go(-1).game.phase == "placement":
        user.press("I am…")
    return user.move(move).go(-1)


def played_together(user):
    while user.game.to_move:
        take_turn(user, user.game.legal_moves[0])
    return user


def with_a_failed_save():
    return User(Cell("ori.Play(1)", {}, refused=True)).press("Deal")


def with_a_drill_scored():
    user = User(ori.Drill(1))
    while not user.can("More cards"):
        user.click(*next(button for button in user.rendered.buttons if button.act in ("choose", "next"))[1:])
    return user


def up_to_a_leaving(user):
    while run_of(user).question.topic != "leaving":
        answer(user)
    return user


def hurry(monkeypatch):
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


def in_folder(monkeypatch, folder):
    folder.mkdir(exist_ok=True)
    monkeypatch.chdir(folder)


def expect_no_unprovoked_error(monkeypatch):
    """From now on a press may be refused only as PROVOKED allows, or where something was typed or edited."""
    handle, fill, typed_into = Screen.handle, User.fill, WeakSet()

    def filling(user, field, value):
        if field not in user.rendered.options:
            typed_into.add(user.widget.controller.screen)
        return fill(user, field, value)

    def handling(screen, handler):
        def watched_handler():
            try:
                handler()
            except ori.OriflammeError as error:
                click = screen.controller.click
                is_form = isinstance(screen, EditorScreen | ClaimScreen)  # Their buttons enter cards.
                is_input = is_form or screen in typed_into or click.act in ("pick", "set")
                is_provoked = is_input or error.key in PROVOKED.get(click.act, "").split()
                assert is_provoked, f"{type(screen).__name__}, {click.act} {click.arg}: {error.key}: {error}"
                raise

        return handle(screen, watched_handler)

    monkeypatch.setattr(User, "fill", filling)
    monkeypatch.setattr(Screen, "handle", handling)
