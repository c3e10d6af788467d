"""Two friends and a bot at one phone."""

import random

from playwright.sync_api import expect

from tests.browser import sight
from tests.browser.lab import Lab
from tests.browser.learner import Learner
from tests.browser.test_one_screen import ON_A_PHONE, act

FRIENDS = 'ori.Play(1, players={"Ann": None, "Bo": None, "Cy": "beginner"})'


def shows_a_hand(board):
    return "'s hand:" in board.root.page.content()


def test_a_whole_game_takes_one_tap_of_handing_over_for_each_card_placed(quick):
    board = quick("phone").write("friends", FRIENDS).board()
    learner, dice, handed_over = Learner(board, ON_A_PHONE), random.Random(1), 0
    while not board[act("another")].count():
        assert not shows_a_hand(board)
        if board[act("show-cards")].count():
            learner.click(act("show-cards"))
            handed_over += 1
            assert shows_a_hand(board)
        while not (moves := board[f".ori-options {act('play')}"]).count():
            learner.click(f":is(.ori-hand, .ori-options) {act('pick')}")
        learner.click(f".ori-options {act('play')}[data-arg='{dice.choice(moves.all()).get_attribute('data-arg')}']")
        learner.read_on()
    assert handed_over == 12 and shows_a_hand(board)


def test_peek_lasts_while_it_is_held_and_a_hand_goes_with_the_page(pages):
    board = pages.write("friends", FRIENDS).run_all().board()
    page, hand = pages.page, board[".ori-hand .ori-card"]
    board[act("peek")].hover()
    page.mouse.down()
    expect(hand).to_have_count(7)
    assert sight.faults(board) == []
    page.mouse.up()
    assert not shows_a_hand(board)
    board[act("peek")].click()  # It is let go before the cards have come.
    board.settle()
    assert not shows_a_hand(board)
    for release in (lambda: page.keyboard.up(" "), lambda: page.evaluate("dispatchEvent(new Event('blur'))")):
        board[act("peek")].focus()
        page.keyboard.down(" ")
        expect(hand).to_have_count(7)
        release()
        assert not shows_a_hand(board)
    page.keyboard.up(" ")

    board.press("I am Ann: show my cards")
    expect(hand).to_have_count(7)
    page.evaluate("history.pushState(null, ''), history.back()")
    expect(hand).to_have_count(0)
    board.press("I am Ann: show my cards")
    if isinstance(pages, Lab):
        pages.save()
    page.reload()
    pages.board().says("I am Ann: show my cards")
    assert not shows_a_hand(board)
