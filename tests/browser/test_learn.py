"""A learner's clicks, in JupyterLab."""

import re

import pytest
from playwright.sync_api import expect

import oriflamme as ori
from oriflamme.course.questions import deal
from oriflamme.engine.names import Rule
from oriflamme.text import LANGUAGES
from tests.browser.lab import PATIENCE, Lab, serve
from tests.support import course, swept

NEXT = "Next step (→)"


def test_a_reader_steps_opens_a_rule_and_tries_another_move(pages):
    board = pages.write("first", "ori.Stepper(ori.example('lessons/watch-resolving'), seat=0)").run_all().board()
    board.press(NEXT)
    board.says("Red's Heir gains 2")
    board["summary"].first.click()
    board.says("unless another face-up, uncovered card")
    assert board.scores == [5, 1, 1]

    board.pick("at 4")
    expect(board[".ori-telling header"]).to_contain_text("lying on it")  # No move can be meant, so it asks the story.
    board.press("Reveal")
    board.pick("at 4")
    expect(board[".ori-bad"]).to_contain_text("Spy")
    board.pick("at 3")
    board.says("steals 1 point from Blue")
    assert board.scores == [6, 0, 1]
    expect(board.root.get_by_role("button", name="Red's Spy: 0 lying on it, 1 earned")).to_contain_text("+1")
    board.press("Return to the recorded line")
    assert (board.step, board.scores) == (1, [5, 1, 1])


def test_keys_slider_and_autoplay_step_without_moving_the_controls(pages):
    board = pages.open("26").board()
    board.press(NEXT)
    where = board['[data-go="next"]'].bounding_box()
    for key, step in (("ArrowRight", 2), ("ArrowDown", 4), ("Shift+ArrowRight", 9), ("ArrowLeft", 8), ("ArrowUp", 4)):
        board.key(key)
        assert board.step == step

    board["input[type=range]"].fill("28")
    assert board['[data-go="next"]'].bounding_box() == where
    board.press("Autoplay")
    expect(board[".ori-question"]).to_be_visible()
    expect(board['[data-go="auto"]']).to_have_attribute("aria-pressed", "false")


def test_a_task_and_a_question_wrongly_and_rightly(pages):
    pages.open("02")
    task = pages.board()
    for end, verdict in (("gap 4", "Not this time"), ("gap 0", "Goal met!")):
        task.press(re.compile("^Heir"))
        task.pick(end)
        if end == "gap 0":
            task.press("Reveal")
        task.press("Skip ahead")
        task.says(verdict)
        task.press("Try again")

    quiz = pages.write("quiz", "ori.Quiz('stack', 'stack')").run_all().board()
    first, second = (deal(Rule.STACK, 1, index, "en") for index in (0, 1))
    quiz.press(str(min(set(first.choices) - first.answer)))
    quiz.press("Check")
    quiz.says("The rule that you missed: Stacking")
    expect(quiz[".ori-chosen"]).to_have_count(len(first.answer))
    quiz.press("Next question")
    for position in second.answer:
        quiz.pick(f"at {position}")
    quiz.press("Check")
    quiz.says("You got 1 of 2 right")


def test_a_task_is_played_by_enter_alone_and_keeps_its_seat_after_presenting(pages):
    pages.page.clock.install()
    task = pages.open("02").board()
    task.press("Present")
    expect(task[".ori-hand button"]).to_have_count(0)
    task.key("Escape")
    task.root.get_by_role("button", name=re.compile("^Heir")).focus()
    task.key("Enter")
    for label in ("At the front", "Wait"):
        expect(task[":focus"]).to_have_text(label)
        expect(task[":focus"]).to_be_enabled()
        task.key("Enter")
        task.settle()
        pages.page.clock.run_for("00:20")  # The others' moves are shown at a reader's pace.
    expect(task[":focus"]).to_have_text("Try again")


@pytest.mark.sweep
def test_a_chart_follows_the_theme(lab):
    lab.open("26").board().to_end()
    paper = lab.chart().locator(".main-svg").first
    expect(paper).to_have_css("background-color", "rgb(251, 247, 238)")
    lab.page.evaluate("document.body.dataset.jpThemeLight = false")
    expect(paper).to_have_css("background-color", "rgb(39, 44, 52)")
    expect(lab.chart().locator(".legendtext").first).to_have_css("fill", "rgb(236, 231, 220)")


def test_a_puzzle_is_failed_and_solved(pages):
    board = pages.open("25").board()
    board.choose("puzzle", value="puzzles/14-no-turn")
    for gap, verdict in (("gap 4", "The win slipped away"), ("gap 0", "Solved!")):
        board.press("Reveal")
        board.pick("at 3")
        board.pick(gap)
        board.to_end()
        board.says(verdict)
        board.press("Try again")


@pytest.mark.parametrize("rules", [swept("2019"), "rounds 4"])
def test_a_whole_game_against_bots_and_its_review(lab, rules):
    assert lab.server["token"] and lab.server["hostname"] in ("localhost", "127.0.0.1")
    received = []
    lab.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: received.append(str(frame))))
    board = lab.write("match", f"ori.Play(seed=3, rules={rules!r})").run_all().board()
    board.choose("seat2", value="thumb")
    board.choose("seat3", value="thumb")
    board.press("Deal")
    board.says("The goal: The player with the most points")
    path = max((lab.folder / "notebooks" / "my-games").glob("play-*.ori"), key=lambda path: path.stat().st_mtime)
    checked = 0
    while not board['[data-act="review"]'].count():
        view, sent = ori.load(path).view("all"), lab.page.content() + "".join(received)
        for card in (card for stack in view.row for card in stack if card.owner and not card.face_up):
            secret = re.compile(rf"{view.players[card.owner]}(\\?'|&#39;)s {card.kind}\b")
            assert not secret.search(sent)
            checked += 1
        assert not re.search("(Blue|Green)'s hand", sent)
        if not board['.ori-options [data-act="play"]'].count():
            board['[data-act="pick"]'].first.click()
        board['.ori-options [data-act="play"]'].first.click()
        board.settle()
        board.to_end()
    assert checked > 10
    assert "s Spy" in "".join(received) or "s Heir" in "".join(received)
    assert board.scores == list(ori.load(path).scores.values())

    board.press("Review my game")
    expect(board[".ori-chances"]).to_contain_text("Winning chances")
    assert board[".ori-chances circle"].count() > 10
    board.press("Retry")
    board.press("Show the better move")
    board.press("Step through how it might go on")
    board.says("One way it might go on")


def run(lab):
    """Press the page's button if it has stored results. Such a page may compute for a minute on an idle machine."""
    if lab.panel.get_attribute("data-ori-state") == "stored":
        lab.panel.locator(".ori-notice button").click()
    expect(lab.panel).to_have_attribute("data-ori-state", "live", timeout=3 * PATIENCE)
    return lab.page


@pytest.mark.parametrize(("notebook", "answer"), [("42", "600 games of instinct"), ("45", "1. my_bot: wins")])
@pytest.mark.sweep
def test_an_experiment_runs_on_a_click(lab, notebook, answer):
    page = run(lab.open(notebook))
    page.get_by_role("button", name="Play the games").click()
    expect(lab.panel.locator(".ori-live", has_text="Play the games")).to_contain_text(answer)
    expect(lab.chart().locator(".bars .point")).to_have_count(4)


@pytest.mark.sweep
@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_notebook_comes_alive_and_links_to_the_next(lab, lang):
    shelf, pages = "" if lang == "en" else f"{lang}/", course(lang)
    lab.open(f"{shelf}00")
    for path, following in zip(pages, pages[1:] + pages[:1], strict=True):
        run(lab.arrive(shelf + path.name[:2]))
        if path.name[:2] not in ("30", "37", "44", "47"):  # These have only words, tables and charts.
            expect(lab.panel.locator(".ori-live").first).to_be_visible()
        error = "(?<!Index)Error" if path.name.startswith("45") else "Error"  # Its league has a bot that fails.
        expect(lab.panel).not_to_contain_text(re.compile(f"Not live yet|ei ole vielä käynnissä|Traceback|{error}"))
        lab.panel.locator(f'a[href*="{following.name}"]').last.click()
    lab.arrive(f"{shelf}00")


@pytest.mark.sweep
def test_the_finnish_course_opens_in_finnish(browser, tmp_path):
    with serve(tmp_path, "--lang", "fi", "--ServerApp.base_url=/kurssi/") as server:
        assert server["base_url"] == "/kurssi/"
        lab = Lab(browser, server, tmp_path / "course")
        lab.open("fi/00", landing=True).board()["a.ori-main"].click()
        board = lab.arrive("fi/01").board()
        board.press("Seuraava askel (→)")
        board.says("Punainen aloittaa rivin")
        assert lab.errors == []
        lab.close()
