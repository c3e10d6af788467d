"""A page is never blank, stale or silently dead: with a slow browser, after a reload, a restart or a dead kernel."""

import re
import shutil

import nbformat
import pytest
from playwright.sync_api import expect

import oriflamme as ori
from tests.browser.lab import Lab, serve

NEXT = "Next step (→)"
GAME = ori.example("games/three-players")
# Every script that is loaded from a blob, as each widget's and plotly's are, takes 5 s to start.
SLOW_SCRIPTS = """{
    const Whole = Blob, wait = "await new Promise((done) => setTimeout(done, 5000));\\n";
    window.Blob = function (parts, options) {
        return new Whole(options?.type === "text/javascript" ? [wait, ...parts] : parts, options);
    };
    Blob.prototype = Whole.prototype;
}"""
# The board is sent to its end before any script has started.
FOLLOWED = (
    "stepper = ori.Stepper(ori.example('games/three-players'))\nstepper",
    "stepper.follow(ori.points_chart)",
    "stepper.step = -1",
)


def expect_points(lab, step, seat="table"):
    """The chart has drawn a mark for each card's ends and points, and names the players and the cards."""
    figure = ori.points_chart(GAME, seat, step)
    marks = sum(x is not None for trace in figure.data for x in trace.x)
    expect(lab.chart().locator(".scatterlayer .point")).to_have_count(marks)
    names = [re.sub("</?b>", "", heading.text) for heading in figure.layout.annotations]
    expect(lab.chart().locator(".annotation-text")).to_have_text(names)


def expect_scores(board, step):
    expect(board[".ori-score"]).to_have_text([str(score) for score in GAME.view(step=step).scores])


def expect_stored_boards(lab):
    expect(lab.page.locator(".jp-Notebook")).not_to_contain_text("widget", ignore_case=True, use_inner_text=True)
    image = lab.page.locator(".jp-OutputArea img[alt^='Round']").first
    expect(image).to_be_visible()
    assert image.evaluate("image => image.decode().then(() => image.naturalWidth)") == 820
    expect(lab.page.get_by_text("Not live yet").first).to_be_visible()


def forgive(lab, *known):
    """Drop the errors that JupyterLab and its libraries log in the trouble that a test has made."""
    lab.errors[:] = [error for error in lab.errors if not any(words in error for words in known)]


def test_boards_and_charts_come_late_but_whole_when_their_scripts_are_slow(lab):
    lab.context.add_init_script(SLOW_SCRIPTS)
    lab.write("slow", *FOLLOWED, "ori.Review(ori.example('games/three-players'))").menu("Run", "Run All Cells")
    expect(lab.page.locator(".ori-stand-in img").first).to_be_visible()
    assert lab.page.locator(".ori-live").count() == 0

    board = lab.board()
    expect_scores(board, -1)
    expect_points(lab, -1)
    expect(lab.page.locator(".ori-stand-in")).to_have_count(0)
    board["input[type=range]"].fill("40")
    expect_points(lab, 40)
    board.choose("seat", label="All cards")
    board.says("This shows every hand")

    lab.board(2).press("Red")
    expect(lab.board(2)[".ori-chances circle"].nth(10)).to_be_attached()
    assert lab.late_scripts, "The scripts were not late."


def test_keys_leave_the_notebook_alone_and_a_second_run_and_a_reload_show_the_present_board_and_chart(lab):
    board, cells = lab.open("26").board(), lab.page.locator(".jp-Cell").count()
    board.press(NEXT)
    for key in ("ArrowRight", "ArrowDown", *"abddx"):
        board.key(key)
    assert (board.step, lab.page.locator(".jp-Cell").count()) == (4, cells)
    board.to_end()
    expect_points(lab, -1)
    board = lab.run_all().board()
    expect_scores(board, 0)
    board["input[type=range]"].fill("60")
    expect_points(lab, 60)
    board.choose("seat", label="Blue's seat")
    board.press("Show it")

    lab.page.reload()
    board = lab.board()
    expect_scores(board, 60)
    expect(board['[data-field="seat"]']).to_have_value("1")
    expect_points(lab, 60, "Blue")
    board.choose("seat", label="The table")
    board.to_end()
    expect_points(lab, -1)


@pytest.mark.sweep
def test_an_experiment_runs_once_on_a_double_click_and_a_reload_shows_its_last_run(lab):
    board = lab.write("bench", "ori.Experiment('fairness')").run_all().board()
    runs = []
    lab.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: runs.append('"run"' in str(frame))))
    board.choose("bots", label="random")
    board.press("Play the games")
    expect(lab.chart().locator(".bars .point")).to_have_count(4)

    lab.save().page.reload()
    board = lab.board()
    board.choose("players", label="3")
    board.root.get_by_role("button", name="Play the games").dblclick(delay=80)
    board.says("3 players, 600 games of random")
    assert sum(runs) == 1
    lab.page.reload()
    lab.board().says("3 players, 600 games of random")
    expect(lab.chart().locator(".bars .point")).to_have_count(3)


def test_a_dead_kernel_is_told_everywhere_hides_the_cards_and_run_all_mends_it(lab):
    cells = [f"ori.Stepper(ori.example('games/three-players'), {seat!r}, 3)" for seat in ("Red", "table")]
    lab.write("dead", *cells).run_all().kill_kernel()
    lab.dismiss("Kernel Restarting")
    seated, table = lab.board(0), lab.board(1)
    expect(lab.page.get_by_text("This page is live")).to_have_count(0)
    seated.press("Hint")
    expect(seated[".ori-alert"]).to_contain_text("Python has stopped")
    expect(seated[".ori-alert"]).to_be_in_viewport()

    for board, shows in ((seated, False), (table, True)):
        board.press("Present")
        lab.page.wait_for_function("document.fullscreenElement")
        board.key("PageDown")
        assert (board.step, board[".ori-board"].is_visible()) == (4, shows)
        board.key("Escape")
        lab.page.wait_for_function("!document.fullscreenElement")

    board = lab.run_all().board()
    board.press("Hand out")
    board.says("This holds only")
    expect(lab.page.get_by_text("Python has stopped")).to_have_count(0)
    forgive(lab, "Canceled future", "status of 500")


@pytest.mark.parametrize("plain", [False, True], ids=["oriflamme lab", "jupyter lab"])
@pytest.mark.sweep
def test_a_saved_page_outlasts_its_server_in_an_open_tab_and_in_a_new_one(browser, tmp_path, plain):
    with serve(tmp_path) as server:
        port = f"--port={server['port']}"
        lab = Lab(browser, server, tmp_path / "course")
        for number in ("03", "26"):  # A copy is the user's own, so it is run and saved like any notebook.
            shutil.copy(lab.folder / lab.path(number), lab.folder / "notebooks" / f"my-{number}.ipynb")
        lab.open("my-03").run_all().save().page.close()
        lab.new_tab()
        board = lab.open("my-26").run_all().save().board()
    expect(board[".ori-alert"]).to_contain_text("Python")
    (saved,) = (tmp_path / "course" / "notebooks").glob("my-03.ipynb")
    assert "widget-view" in nbformat.writes(nbformat.read(saved, 4))

    with serve(tmp_path, port, plain=plain) as lab.server:
        lab.page.reload()
        expect(lab.page.locator("#jp-main-statusbar")).to_contain_text("Idle")
        expect_stored_boards(lab)
        board = lab.run_all().board()
        board.to_end()
        expect_scores(board, -1)
        expect_points(lab, -1)

        lab.page.close()
        lab.new_tab()
        lab.open("my-03")
        expect(lab.page.get_by_text("Not live yet")).to_have_count(9)
        expect_stored_boards(lab)
        board = lab.run_all().board()
        board.press(NEXT)
        board.says("Red's Heir gains 2")
        lab.close()


def test_a_double_click_acts_once_also_when_the_first_half_has_been_answered(pages):
    board = pages.write("twice", "ori.Editor(ori.Game.new(list('ABCD')))").run_all().board()

    def double_click(name):
        board.root.get_by_role("button", name=name, exact=True).first.hover()
        for count in (1, 2):
            pages.page.mouse.down(click_count=count)
            pages.page.mouse.up(click_count=count)
            board.settle()

    board.press("Add a player")
    board.pick("player 0")
    for name, players in (("Remove", 4), ("Undo", 5), ("Undo", 4), ("Redo", 5)):
        double_click(name)
        assert len(board.scores) == players


def test_typing_is_not_lost_to_a_click_and_a_failed_save_is_in_sight(lab):
    cell = "import os, tempfile\nos.chdir(tempfile.mkdtemp(dir='.'))\nopen('my-games', 'w').close()\nori.Scorekeeper()"
    board = lab.write("hasty", cell).run_all().board()
    for number, name in enumerate("ABC", 1):
        board.type(f"name{number}", name)
    board.key("Enter")
    board.press("Note")
    lab.page.keyboard.type("Half a thought")
    board.press("Close")
    board.press("Start the row")
    expect(board.root.get_by_text("NOT SAVED")).to_be_in_viewport()
    board.press("Note")
    board.key("Enter")
    expect(board[".ori-note"]).to_have_text("Half a thought")

    board.press("Correct the position")
    board.pick("player 0")
    for delay in (0, 300):
        board['[data-field="score 0"]'].fill(f"-{delay + 1}")
        board.root.get_by_role("button", name="Go on from this position").click(delay=delay)
        board.says(f"not -{delay + 1}")
        board.settle()
        board.says("keep it off the projector")


def test_another_tab_cannot_put_hidden_cards_before_the_room(lab):
    room = lab.write("tabs", FOLLOWED[0]).run_all().save().board()
    room.press("Present")
    address = lab.page.url
    lab.new_tab()
    lab.page.goto(address.replace("/lab/", "/lab/workspaces/other/"))
    desk = lab.board()
    desk.choose("seat", label="All cards")
    desk.press("Show it")
    expect(room[".ori-alert"]).to_contain_text("Another window")
    expect(room[".ori-board"]).to_be_hidden()
    room.key("ArrowRight")
    expect(room[".ori-board"]).to_be_visible()
    assert "s hand" not in room.root.inner_html()

    desk.choose("seat", label="All cards")
    desk.press("Show it")
    expect(room[".ori-board"]).to_be_hidden()
    room.key("Escape")
    expect(room[".ori-board"]).to_be_visible()
    assert "s hand" not in room.root.inner_html()
