"""House rules and a club's evening, as a phone and a laptop draw them."""

import pytest
from playwright.sync_api import expect

from oriflamme.text import say
from tests.browser import sight

# A headless browser grants no lock, so this one keeps count of those that are held.
WAKE_LOCK = """window.held = new Set();
navigator.wakeLock.request = async () => {
    const lock = new EventTarget();
    lock.release = () => (held.delete(lock), lock.dispatchEvent(new Event("release")));
    return held.add(lock), lock;
};"""
FORM = ".ori-house :is(summary, select, button)"


def seat(board, *names):
    for number, name in enumerate(names, 1):
        board.type(f"name{number}", name)


@pytest.mark.parametrize(("size", "lang"), [("phone", "fi"), ("laptop", "en")])
def test_house_rules_are_chosen_in_a_folded_form_and_the_board_says_them(quick, size, lang):
    board = quick(size).write("play", "ori.Play(1)", lang=lang).board()
    expect(board['[data-field="rule-heir"]']).to_be_hidden()
    board.choose("seats", value="5")
    board[".ori-house summary"].click()
    for name, number in (("rounds", "10"), ("heir", "5")):
        board.choose(f"rule-{name}", value=number)
    assert sight.faults(board, FORM) == []
    board.press(say("play.start", lang))
    board.to_end()
    drawn = board[".ori-board > svg"]
    expect(drawn).to_contain_text(say("house.heir.is", lang, n=5))
    expect(drawn).to_contain_text("/ 10")
    expect(board[".ori-hand .ori-card"]).to_have_count(10)
    assert len(board.scores) == 5 and sight.faults(board) == []


def test_an_evening_on_a_phone_keeps_the_screen_lit_renames_and_takes_final_scores(quick):
    person = quick("phone")
    person.context.add_init_script(WAKE_LOCK)
    board = person.open("score").board()
    seat(board, "Ann", "Bo", "Cy")
    board[".ori-house summary"].click()
    board.choose("rule-start", value="3")
    assert person.page.evaluate("held.size") == 0
    board.press("Start the game")
    board.pick("gap 0")
    person.page.wait_for_function("() => held.size === 1")
    person.page.evaluate("[...held][0].release(); document.dispatchEvent(new Event('visibilitychange'))")
    person.page.wait_for_function("() => held.size === 1")
    board.press("Rename a player")
    assert sight.faults(board, ".ori-asides :is(input, button)") == []
    board.type("name1", "Anna")
    board.key("Enter")
    expect(board[".ori-board > svg"]).to_contain_text("Anna")
    assert board.scores == [3, 3, 3] and board['.ori-board [data-pick^="at"]'].count() == 1
    board.press("Leave the game")
    person.page.wait_for_function("() => held.size === 0")

    board.press("As last time: Anna, Bo, Cy")
    expect(board['[data-field="name1"]']).to_have_value("Anna")
    board.press("Only the final scores")
    for number, score in enumerate(("9", "12", "12"), 1):
        board.type(f"score{number}", score)
    assert sight.faults(board) == []
    board.press("Save the result")
    board.press("Cy")
    board.says("won by Cy")
    expect(board['[data-field="path"] option'].first).to_contain_text("scores only")


def test_ten_results_are_entered_in_a_row(quick):
    board = quick("phone").open("score").board()
    seat(board, "Ann", "Bo", "Cy")
    for score in range(10, 20):
        board.press("Only the final scores")
        for number, points in enumerate((score, 5, 3), 1):
            board.type(f"score{number}", str(points))
        board.press("Save the result")
        board.says(f"Ann {score}, Bo 5, Cy 3")
    offered = board['[data-field="name1"]'].evaluate("field => [...field.list.options].map(({ value }) => value)")
    assert offered == ["Ann", "Bo", "Cy"]
    expect(board['[data-field="path"] option']).to_have_count(10)
