"""Reviews, retries, and what is asked before them."""

import html
import re
from dataclasses import replace

import pytest

import oriflamme as ori
from oriflamme.coach.hints import Advice
from oriflamme.coach.reasons import of_judgement, of_luck
from oriflamme.coach.reviews import Judgement
from oriflamme.intervals import Estimate
from oriflamme.text.narration import decision_label
from oriflamme.ui.analyse.retry import rate
from tests.support import position, random_game, watched
from tests.ui.user import User


def test_a_costly_decision_is_retried_then_answered_then_played_out():
    user = User(review := ori.Review(random_game(6))).press("Red")
    assert "ori-chances" in user.frames[-1]["chart"]
    assert "Better" not in user.press("Retry").text and "ori-chosen" not in user.html
    best = review.controller.screen.judgement.best.move
    assert "That is the better move" in user.move(best).text and "ori-chosen" in user.html
    user.press("Step through how it might go on")
    assert (user.game.view(0, user.step).move, user.game.phase) == (best, "over")


def test_every_mark_on_the_chart_is_named_and_explained_and_every_mistake_can_be_retried():
    user = User(review := ori.Review(random_game(6))).press("Red")
    judgements, top = review.controller.screen.judgements, user.page_state["top"]
    mistakes = sorted((item for item in judgements if item.verdict == "mistake"), key=lambda item: -item.cost)
    unlucky = [item for item in judgements if item.unlucky]
    marks = re.findall('data-finding="(.*?)"', top)
    assert sorted(marks) == sorted(re.findall('data-finding="(.*?)"', user.frames[-1]["chart"]))
    assert len(mistakes) > 3
    for item, row in zip(mistakes + unlucky, html.unescape(top).split("data-finding")[1:], strict=True):
        assert decision_label(item.view, item.move, "en") in row
        assert (of_luck if item.unlucky else of_judgement)(item, "en") in row
        assert ("Retry" in row) != item.unlucky
    for n, item in enumerate(mistakes):
        assert f"Mistake {n + 1}. " in user.go(item.step + 1).text
        assert user.press("Show it on the board", nth=n).step == item.step
        assert user.press("Retry", nth=n).session.view() == item.view
        user.press("Go back")


def test_a_sound_attack_that_meets_an_ambush_is_bad_luck_and_no_mistake():
    rows = "row 1: Green, Spy up", "row 2: Red, Soldier up", "row 3: Blue, Ambush down 2"
    game = position("points Red: 6", "points Blue: 6", *rows, start="round 6, resolution, position 2")
    user = User(ori.Review(game.play("eliminate 3"))).press("Red", "Review").go(0)
    assert "Bad luck, after a sound move:ARound 6: Soldier: eliminate Blue's face-down card at 3" in user.text
    assert "walked into Blue's Ambush" in user.text and not user.can("Retry")
    assert re.findall('data-finding="(.*?)"', user.frames[0]["chart"]) == ["A"]


@pytest.mark.parametrize(("leader", "outcome"), [("Red", "won"), ("Blue", "lost")])
def test_no_move_is_called_the_best_in_a_game_that_is_decided(leader, outcome):
    game = position(f"points {leader}: 30", "row 1: Red, Heir down 1").play("reveal")
    user = User(ori.Review(game)).press("Red", "Review").go(1)
    assert f"The game was as good as {outcome}." in user.text and "From round 6 on" in user.text
    assert "The best move" not in str(user.page)


@pytest.mark.parametrize(
    ("wins", "games", "rating"),
    [(0.775, 2000, "equal"), (0.745, 2000, "worse"), (0.6, 2000, "not-found")],
)
def test_a_retry_is_as_good_as_any_only_within_the_noise(wins, games, rating):
    def advice(move, share):
        return Advice(move, Estimate(games, *[round(games * share)] * 2), Estimate(games, 0, 0))

    view = random_game(0, 0).view(0)
    played, better, other, *_ = view.legal_moves
    item = Judgement(0, view, played, (advice(better, 0.78), advice(played, 0.5)))
    assert [rate(item, tried) for tried in (item.made, item.best, advice(other, wins))] == ["same", "found", rating]


def test_a_side_line_gets_none_of_the_recorded_games_verdicts():
    game = position("points Blue: 4", "row 1: Red, Conspiracy down 3").play("wait")
    user = User(ori.Review(game)).press("Red", "Review")
    assert "Mistake 1." in user.go(1).text
    assert "Mistake 1." not in user.go(0).move("reveal").go(1).text


def test_the_tables_view_and_a_rivals_show_nothing_of_a_review():
    user = User(ori.Review(random_game(6, 30))).press("Red", "Show it")
    assert "Each decision is judged" in user.text
    for look in (lambda: user.press("Present"), lambda: user.fill("seat", "Blue's seat").press("Show it")):
        assert look().page_state["top"] == ""
        assert user.frames == User(ori.Stepper(user.game, user.session.seat)).frames


def test_a_bots_hand_in_an_unfinished_game_is_shown_only_after_asking():
    game = random_game(6, 4)
    game = ori.Game(replace(game.record, bots=((1, "random"), (2, "random"))))
    user = User(ori.Review(game)).press("Blue")
    assert (user.frames, "This shows Blue's hand" in user.text) == ([], True)
    assert "Blue's hand:" in user.press("Show it").html.replace("&#39;", "'")
    assert "ori-chances" in user.press("Go back", "Red").frames[-1]["chart"]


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
    assert [item.made.win.mean for item in review.controller.screen.judgements] == ori.review(game, 0).win.tolist()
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
    verdicts = [item.verdict for item in review.controller.screen.judgements]
    assert (len(verdicts), "unknown" in verdicts) == (len(ori.review(game, 0, playouts=16)), False)
