"""The coach follows who is at the table, and gives one verdict."""

from dataclasses import replace

import pytest

import oriflamme as ori
from oriflamme.bots.styles import Style
from oriflamme.coach.beliefs import style_odds
from oriflamme.coach.clues import habits
from oriflamme.text import LANGUAGES
from tests.support import ROOT, bot_game, random_game
from tests.ui.user import User

pytestmark = pytest.mark.slow


def case(name):
    return ori.load(ROOT / "tests" / "coach" / "cases" / f"{name}.ori")


def untold(game):
    return ori.Game(replace(game.record, bots=()))


def ambush_at_3(game, **told):
    return ori.beliefs(game, "Ann", **told).query("position == 3 and depth == 0 and card == 'Ambush'").chance.item()


def test_a_beginner_s_long_wait_is_an_ambush_and_is_left_alone():
    told = case("certain-ambush")
    assert ambush_at_3(told) > 0.99 and ambush_at_3(untold(told)) > 0.6
    for game in (told, untold(told)):
        hint = ori.hint(game)
        assert (hint.move.tolist(), hint.verdict.tolist()) == (["eliminate 1", "eliminate 3"], ["best", "mistake"])
        assert "Ambush" in hint.reason[0].partition("chance to win")[0]
        assert ori.review(game.play("eliminate 1"), "Ann", playouts=1000).verdict.iloc[-1] == "best"


def test_a_program_can_settle_or_unsettle_a_style_but_a_name_never_does():
    told = case("certain-ambush")
    game = untold(told)
    assert ori.beliefs(game, "Ann", opponents={"bo": "beginner", "Cy": "beginner"}).equals(ori.beliefs(told, "Ann"))
    assert ori.beliefs(told, "Ann", opponents={"Bo": None, "Cy": None}).equals(ori.beliefs(game, "Ann"))
    assert ambush_at_3(told, opponents="random") < 0.3
    assert ambush_at_3(ori.loads(game.dumps().replace("Bo", "random"))) == ambush_at_3(game)
    for bad, words in (({"Di": "thumb"}, "Di"), ("begginer", "beginner"), (["thumb"], "list")):
        with pytest.raises(ori.OriflammeError, match=words):
            ori.hint(game, opponents=bad)


@pytest.mark.parametrize("bot", ["beginner", "thumb", "instinct"])
def test_a_whole_game_shows_a_bot_s_style(bot):
    views = [untold(bot_game(bot, seed)).view() for seed in range(5)]
    odds = [style_odds(view, player) for view in views for player in range(len(view.players))]
    assert sum(each.index(max(each)) == Style[bot.upper()] for each in odds) >= 0.75 * len(odds)


def test_the_board_says_what_a_player_has_let_wait():
    game = untold(case("certain-ambush")).play("eliminate 3")
    assert habits(game.view(), 2, "en").startswith("Of the cards seen so far, Bo has let only the Ambush wait.")
    assert habits(game.view(step=0), 2, "en") == "It is too early to tell how Bo plays."
    for lang in LANGUAGES:
        assert all(habits(game.view(step=step), 1, lang).endswith(".") for step in range(0, game.steps, 9))


def test_a_conspiracy_with_nothing_on_it_is_not_revealed_for_its_safety():
    hint = ori.hint(case("empty-conspiracy"), opponents="beginner")  # Among equals, revealing wins more.
    assert hint.move[0] == "wait" and "Each wait adds 2" in hint.reason[0] and "attacker's reach" in hint.reason[0]


@pytest.mark.parametrize("seed", range(3))
def test_a_review_says_of_each_move_just_what_its_hint_did(seed):
    game = random_game(seed, 30) if seed else case("equal-or-mistake").play("place Heir on 2")
    for row in ori.review(game, 0).itertuples():
        hinted = ori.hint(game.at(row.step)).set_index("move").loc[row.move]
        assert (row.verdict, row.equal, row.win) == (hinted.verdict, hinted.equal, hinted.win)
        assert row.reason.startswith(hinted.reason)


def test_a_retry_with_the_hinted_move_is_right():
    game = case("certain-ambush").play("eliminate 3")
    user = User(ori.Review(game)).press("Ann")
    assert "Attacking a likely Ambush" in user.text and 'href="10-traps-and-bluffs.ipynb"' in user.html
    step = user.widget.controller.screen.findings.mistakes[0].step
    assert "Yes! That is the better move." in user.press("Retry").move(ori.hint(game.at(step)).move[0]).text


def test_a_collection_is_reviewed_for_the_one_person_or_for_a_name():
    solo, shared = case("certain-ambush").play("eliminate 3"), case("equal-or-mistake").play("place Heir on 2")
    table = ori.review([solo, solo.at(9)], playouts=600)
    assert table[table.game == 0].drop(columns="game").equals(ori.review(solo, "Ann", playouts=600))
    assert set(table.game) == {0, 1} and (table.theme.notna() == (table.verdict == "mistake")).all()
    assert set(ori.review([solo, shared], "red", playouts=600).game) == {1}
    assert ori.review([]).empty
    with pytest.raises(ori.OriflammeError, match="Red, Blue, Green"):
        ori.review([solo, shared], playouts=600)


def first_hints(game):
    """Each player's best chance at their first decision."""
    for _ in game.players:
        best = ori.hint(game, playouts=4000).iloc[0]
        yield best
        game = game.play(best.move)


@pytest.mark.parametrize("bot", ["", "master"])
@pytest.mark.parametrize("players", [3, 4, 5])
def test_the_chances_at_a_table_of_equals_are_near_an_even_share(players, bot):
    game = ori.Game.new(list("ABCDE"[:players]), players)
    game = ori.Game(replace(game.record, bots=tuple((seat, bot) for seat in range(players) if bot)))
    hints = list(first_hints(game))
    assert abs(sum(best.win for best in hints) / players - 1 / players) < 0.1
    assert all("if everyone plays equally well" in best.reason for best in hints)


def test_weak_bots_that_are_named_leave_a_better_chance_and_nobody_gets_free_points():
    game = ori.Game.new(list("ABCD"), 1)
    among_equals, against_bots = (ori.hint(game, playouts=3000, opponents=bot).iloc[0] for bot in (None, "beginner"))
    assert against_bots.win > among_equals.win + 0.2 and "against these bots" in against_bots.reason
    scores = ori.play_games("instinct", 2000, start=game.view("A"), move=among_equals.move).results
    assert among_equals.points == pytest.approx(scores.query("seat == 1").score.mean(), abs=1.5)


@pytest.mark.parametrize(
    ("bots", "given"),
    [
        ({1: "beginner", 2: "master"}, "with good play against these bots"),
        ({2: "beginner"}, "if the people play equally well and each bot at its level"),
        ({2: "master"}, "if everyone plays equally well"),
    ],
)
def test_a_reason_says_whom_the_rivals_are_taken_for(bots, given):
    game = ori.Game(replace(ori.Game.new(list("ABC"), 1).record, bots=tuple(bots.items())))
    assert given in ori.hint(game, playouts=300).iloc[0].reason


def test_a_level_s_name_is_pointed_to_its_bot():
    with pytest.raises(ori.OriflammeError, match="Expert is instinct"):
        ori.bot("expert")
