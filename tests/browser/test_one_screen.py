"""Every kind of board fits a laptop's screen and a phone's, with whatever a click opens. Lessons: `test_course.py`."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

import oriflamme as ori
from oriflamme.records import shipped
from tests.browser import sight
from tests.browser.lab import Board
from tests.browser.learner import Learner, read_down
from tests.support import swept

SETTINGS = [("laptop", "fi"), ("phone", "en")]  # The course has the other two pairs.
# A phone's board may be longer than its place, and scrolls to the card whose turn it is.
ON_A_PHONE = f".ori-current, {sight.WORDS_AND_CHOICES}"
# A long list scrolls in the panel, under its heading and its first entries.
FIRST = "tr:nth-child(-n + 3), :is(.ori-rules, .ori-suspects) > :first-child"
OPENED = f".ori-asides :is(.ori-heading > *, {FIRST}), .ori-bar button"
ADVISED = f".ori-chosen, {sight.WORDS_AND_CHOICES}"  # There the board scrolls to the move that is marked.
REVIEWED = ".ori-score, .ori-chart > svg, .ori-findings > :nth-child(-n + 2)"
UNDER_THE_REVIEW = ".ori-say, .ori-bar button"


def fifteen(lang):
    """Five players, one of them a person, in round 4 with a row of 15 that has a stack."""
    game = ori.Game.new(shipped.colour_names(5, lang), seed=5)
    while (game.round, game.to_move) != (4, game.players[0]):
        moves = {str(move.unnamed): move for move in game.legal_moves}
        stacks = [move for move in game.legal_moves if move.position and game.round == 4]
        game = game.play(stacks[0] if stacks else moves.get("wait") or game.legal_moves[0])
    assert len(game.view().row) == 15
    return ori.Game(replace(game.record, bots=tuple((player, "greedy") for player in range(1, 5)), seed=5))


@pytest.fixture(params=[swept(SETTINGS[0]), SETTINGS[1]], ids="-".join)
def visit(request, pages):
    """Opens a page of the course, and gives a learner at one of its boards."""
    size, lang = request.param
    pages.page.set_viewport_size(sight.SIZES[size])

    def visit(number, index=0):
        pages.open(number if lang == "en" else f"{lang}/{number}")
        board = pages.board(index)
        if index:
            board.root.evaluate("root => root.scrollIntoView({ block: 'start' })")
        elif board[".ori-board svg"].count():
            read_down(pages, board)
        assert sight.faults(board, None) == []
        return Learner(board, ON_A_PHONE if size == "phone" else sight.EVERYTHING)

    visit.lang = lang
    return visit


def act(name):
    return f'[data-act="{name}"]'


def open_and_close(learner, tool, parts=None):
    if not learner.board[act(tool)].is_visible():
        learner.click(".ori-more summary")
        assert sight.faults(learner.board, ".ori-menu button") == []
    learner.board[act(tool)].click()
    learner.board.settle()
    expect(learner.board[".ori-asides"]).not_to_be_empty()
    assert sight.faults(learner.board, parts or learner.parts) == []
    learner.board[f".ori-asides {act('cancel')}"].click()
    learner.board.settle()


def unless_on_a_phone(learner):
    """There a long text stands above the board, and the page scrolls."""
    return None if learner.parts == ON_A_PHONE else learner.parts


def paste(learner, game):
    learner.board["summary"].last.click()
    learner.board['[data-field="text"]'].fill(game.dumps())
    learner.board[act("open-text")].click()
    learner.board.settle()


def play_first(learner):
    board = learner.board
    while not board[f".ori-options {act('play')}"].count():
        learner.click(f":is(.ori-hand, .ori-options) {act('pick')}")
    learner.click(f".ori-options {act('play')}")


@pytest.mark.parametrize("visit", SETTINGS, ids="-".join, indirect=True)
def test_a_game_of_five_with_a_row_of_15_its_hint_and_its_review(visit):
    learner = visit("21")
    board = learner.board
    paste(learner, fifteen(visit.lang))
    height = board.root.bounding_box()["height"]
    for tool, parts in (("hint", ADVISED), ("rules", OPENED), ("hand-out", None)):
        open_and_close(learner, tool, parts)
    learner.click(act("hint"))
    for page in ("show-moves", "show-advice", "show-cards", "suppose", "stop-supposing", "cancel"):
        board[act(page)].first.click()
        board.settle()
        assert sight.faults(board, OPENED) == []
    while not board[act("review")].count():
        play_first(learner)
        learner.read_on()
        assert board.root.bounding_box()["height"] == height
    learner.click(act("review"))
    expect(board[".ori-chances"]).to_be_visible()
    if learner.parts == ON_A_PHONE:  # The page scrolls, and the list doesn't.
        assert board[".ori-top"].evaluate("list => list.scrollHeight <= list.clientHeight")
        assert sight.faults(board, REVIEWED) == []
        board.root.evaluate("root => root.scrollIntoView({ block: 'end' })")
        expect(board.root.page.locator(".ori-down")).to_have_count(0)
        assert sight.faults(board, UNDER_THE_REVIEW) == []
    else:
        assert sight.faults(board, f"{REVIEWED}, {UNDER_THE_REVIEW}") == []
        assert board.root.bounding_box()["height"] == height
    board[act("retry")].first.click()
    board.settle()
    learner.click(act("answer"))
    learner.look()


def test_a_guided_game(visit):
    learner = visit("21")
    learner.board.choose("seats", value="5")
    learner.board.choose("guided", value="yes")
    learner.board[act("start")].click()
    expect(learner.board["[data-guide]"].first).to_be_visible()
    for _ in range(6):
        learner.read_on()
        play_first(learner)


def test_every_puzzle_with_its_hint(visit):
    learner = visit("25")
    for name in shipped.names("puzzles"):
        learner.board.choose("puzzle", value=name)
        learner.click(act("tip"))
        learner.look()
    while not learner.board[act("again")].count():
        play_first(learner)
        learner.read_on()


def test_practice_on_every_rule(visit):
    learner = visit("24")
    board = learner.board
    for rule in board['[data-field="only"] option'].evaluate_all("all => all.slice(1).map(({ value }) => value)"):
        board.choose("only", value=rule)
        learner.click(act("choose"))
        if board[act("check")].count():
            learner.click(act("check"))
        learner.read_on()
        learner.click(act("next"))


def test_the_reference_on_every_rule(visit):
    learner = visit("27")
    learner.parts = unless_on_a_phone(learner)
    for rule in learner.board['[data-field="rule"] option'].evaluate_all("all => all.map(({ value }) => value)"):
        learner.board.choose("rule", value=rule)
        learner.look()


def test_every_step_of_an_annotated_game(visit):
    learner = visit("26")
    learner.read_on()
    for tool in ("note", "save", "hand-out"):
        open_and_close(learner, tool)


def test_the_scorekeeper_and_its_editor(visit):
    learner = visit("34")
    board = learner.board
    for number, name in enumerate(["Aino", "Eino", "Maximiliana-Aurora", "Veera", "Bo"], 1):
        board.type(f"name{number}", name)
    board[act("start")].click()
    board.settle()
    for _ in range(5):
        learner.click('[data-pick="gap 0"]')
    learner.click(f"{act('play')}[data-arg=reveal]")
    learner.click(f"{act('name')}[data-arg='reveal Soldier']")
    learner.click(act("play"))
    learner.click(f"{act('name')}[data-arg$=Ambush]")
    learner.click(act("undo"))
    learner.click(act("correct"))
    for place in ("at 1", "player 0", "gap 0"):
        learner.click(f'[data-pick="{place}"]')
    learner.look()


@pytest.mark.parametrize(("size", "lang"), [*SETTINGS, ("phone", "fi")])
def test_every_step_of_a_handout(browser, size, lang):
    page = browser.new_page(viewport=sight.SIZES[size])
    page.goto(ori.example("games/five-players").export("game.html", lang=lang).resolve().as_uri())
    Learner(Board(page.locator(".ori")), ON_A_PHONE if size == "phone" else sight.EVERYTHING).read_on()
    assert page.locator(".ori-count").inner_text() == "116 / 116"
    page.close()
