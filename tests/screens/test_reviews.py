"""Reviews, retries, and what is asked before them."""

import re
from dataclasses import replace

import oriflamme as ori
from tests.screens.user import User
from tests.support import random_game, watched


def test_a_costly_decision_is_retried_then_answered_then_played_out():
    user = User(review := ori.Review(random_game(6))).press("Red")
    assert user.scene["figure"]["data"][0]["y"]
    assert "Better" not in user.press("Retry").text
    best = review.stage.screen.judgement.best.move
    assert "as good as any" in user.move(best).text
    user.press("Step through how it might go on")
    assert (user.game.view(0, user.step).move, user.game.phase) == (best, "over")


def test_the_tables_view_and_a_rivals_show_nothing_of_a_review():
    user = User(ori.Review(random_game(6, 30))).press("Red", "Show it")
    assert "Each decision is judged" in user.text
    for look in (lambda: user.press("Present"), lambda: user.fill("seat", "Blue's seat").press("Show it")):
        assert (look().scene["figure"], user.scene["top"]) == (None, "")


def test_a_bots_hand_in_an_unfinished_game_is_shown_only_after_asking():
    game = random_game(6, 4)
    game = ori.Game(replace(game.record, bots=((1, "random"), (2, "random"))))
    user = User(ori.Review(game)).press("Blue")
    assert (user.frames, "This shows Blue's hand" in user.text) == ([], True)
    assert "Blue's hand:" in user.press("Show it").html.replace("&#x27;", "'")
    assert user.press("Go back", "Red").scene["figure"]


def tell_cards(user, game):
    """Answer the questions on Red's cards. Returns how many were asked."""
    asked = [field for field in user.rendered.values if field.startswith("card")]
    kinds = [card.kind for card in game.view(0).cards if card.owner == 0]
    for field, placed in zip(asked, re.findall(r"Your card from round (\d)", user.text), strict=True):
        user.fill(field, kinds[int(placed) - 1])
    user.press(str(game.view(0).hands[0][0]))
    return len(asked)


def test_a_watched_game_asks_what_the_player_held_and_remembers_it():
    game = random_game(6)
    user = User(review := ori.Review(watched(game))).press("Red", "Review")
    assert "can't be judged without knowing your cards" in user.text
    tell_cards(user.press("Go back"), game)
    told = user.page
    user.press("Review")
    assert [item.verdict for item in review.stage.screen.judgements] == ori.review(game, 0).verdict.tolist()
    assert user.press("Go back").page == told


def test_a_correction_hides_no_decision_from_a_review_and_doubles_no_question():
    game = random_game(6)
    moves = watched(game).record.history.entries
    keeper = User(ori.Scorekeeper()).paste("players: Red, Blue, Green").moves(*moves[:29])
    keeper.press("Correct the position").pick("player 1").fill("score 1", 30).press("Go on from this position").moves(
        *moves[29:]
    )
    user = User(review := ori.Review(keeper.game)).press("Red")
    assert tell_cards(user, game) == sum(c.owner == 0 and not c.face_up for c in game.view().cards) > 0
    user.press("Review")
    verdicts = [item.verdict for item in review.stage.screen.judgements]
    assert (len(verdicts), "unknown" in verdicts) == (len(ori.review(game, 0, playouts=16)), False)
