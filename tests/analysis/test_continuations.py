"""Games from a start, and two moves compared in pairs."""

import pandas as pd
import pytest

import oriflamme as ori
from oriflamme.bots.starts import Start
from oriflamme.simulation import matches
from tests.analysis.test_games import TABLES, saved
from tests.bots.forms import games_from_views
from tests.support import bot_game, position

CASE = ori.example("cases/two-heirs")


@pytest.mark.parametrize("name", ["cases/two-heirs", "cases/last-card", "puzzles/01-cash-in"])
def test_continuations_fit_their_start_and_give_the_tables_of_their_records(name):
    view = ori.example(name).view(0)
    games = ori.play_games("instinct", 12, 2, start=view)
    step = ori.example(name).steps - 1
    assert all(game.view(0, step) == view and game.phase == "over" for game in games)
    assert games[0].at(step) == view.sample(2)
    loaded = saved(games)
    for table in TABLES:
        pd.testing.assert_frame_equal(getattr(loaded, table), getattr(games, table))


@pytest.mark.parametrize("moves", [0, 9, 30, 58])
def test_compiled_continuations_are_those_that_bots_play_from_their_views(moves):
    game = bot_game("instinct", 1, moves)
    for start in (game.view(game.to_move), ori.example("cases/last-card").view()):
        bots = ("master" if moves == 58 else "instinct", "greedy", "search:10", "thumb")
        match = matches.Match(bots, 3, start=Start.of(start))
        assert matches.play(match, 0, 3).encoded_games.tolist() == games_from_views(match, 3)


def test_a_known_game_keeps_its_cards_and_a_view_is_dealt_anew_for_each():
    game = bot_game("instinct", 2, 12)
    assert ori.play_games("random", 50, start=game).results.groupby("seat").hand.nunique().tolist() == [1] * 4
    hands = ori.play_games("random", 50, start=game.view(1)).results.groupby("seat").hand.nunique()
    assert hands[2] == 1 and (hands.drop(2) > 10).all()


def test_two_moves_meet_the_same_deals_and_each_bot_keeps_its_seat():
    seats = set()
    bots = ["instinct", "instinct", lambda view: seats.add(view.seat) or view.legal_moves[0], "instinct"]
    waited, revealed = (ori.play_games(bots, 6, 1, start=CASE.view(0), move=move) for move in ("wait", "reveal"))
    assert seats == {2} and waited.results.hand.equals(revealed.results.hand)
    assert set(waited.moves.query(f"step == {CASE.steps - 1}").action) == {"wait"}
    assert set(revealed.moves.query(f"step == {CASE.steps - 1}").action) == {"reveal"}


def test_pairing_removes_noise():
    def scores(move, seed):
        return ori.play_games("random", 3000, seed, start=CASE, move=move).results.query("seat == 1").score

    assert (scores("wait", 1) - scores("reveal", 1)).var() < 0.8 * (scores("wait", 1) - scores("reveal", 2)).var()


def test_a_card_can_be_placed_from_a_hand_that_the_record_leaves_open():
    games = ori.play_games("random", 40, start=ori.Game.new(["A", "B", "C"]), move="place Heir back")
    assert set(games.cards.query("number == 1").card) == {"Heir"}
    assert all(ori.loads(game.dumps()) == game for game in games)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"start": "a.ori"}, "a Game or a View"),
        ({"start": None, "move": "wait"}, 'needs a "start"'),
        ({"move": "eliminate 1"}, "no legal move.*wait, reveal"),
        ({"rules": "revised"}, 'rules "2019"'),
        ({"bots": ["random"] * 3}, "4 players"),
        ({"start": None}, r'\["random"\] \* 4'),
        ({"games": 0}, '"games" must be'),
    ],
)
def test_a_bad_start_gets_a_clear_error(arguments, cause):
    with pytest.raises(ori.OriflammeError, match=cause):
        ori.play_games(**{"bots": "random", "games": 2, "start": CASE} | arguments)


def test_compare_gives_the_exact_gain_where_the_move_ends_the_game():
    start = position("points Red: 5", "points Blue: 6", "row 1: Red, Heir down 1")
    games = ori.play_games("random", 4, start=start)
    assert games.compare(games.moves, "reveal", "wait")[["win_gain", "lead_gain"]].to_numpy().tolist() == [[1, 3]] * 4


def test_compare_agrees_with_continuations_of_the_same_decision():
    games = ori.play_games("instinct", 6000, 1, start=CASE)
    gain = ori.estimate(games.compare(games.moves.query(f"step == {CASE.steps - 1}"), "wait", "reveal"), "lead_gain")
    waited, revealed = (ori.play_games("instinct", 6000, 2, start=CASE, move=m).results for m in ("wait", "reveal"))
    direct = (waited.lead - revealed.lead)[waited.seat == 1].mean()
    assert abs(gain.lead_gain[0] - direct) < 2 * gain.margin[0] < 0.5


def test_compare_keeps_the_rows_where_both_moves_are_legal_in_any_order():
    games = ori.play_games(["instinct", "thumb", "random"], 60, 1)
    ends = games.compare(games.moves, "front", "back")
    assert ends.index.equals(games.moves.query("decision == 'placement' and (length > 1 or covers > 0)").index)
    shuffled = games.moves.sample(frac=1, random_state=1)
    assert games.compare(shuffled, "front", "back").sort_index().equals(ends)
    assert not games.compare(games.moves, "front", "back", seed=1).equals(ends)
    shots = games.moves.query("ability == 'Archer'")
    same = games.compare(shots, "eliminate " + shots.length.astype(str), "eliminate " + shots.length.astype(str))
    assert len(same) == len(shots) > 0 and not same.lead_gain.any()
    assert games.compare(shots.head(0), "wait", "reveal").empty


def test_compare_plays_a_users_bot_too():
    games = ori.play_games([lambda view: view.legal_moves[0], "random", "random"], 1)
    assert games.compare(games.moves.head(5), "wait", "reveal").step.tolist() == games.moves.step[3:5].tolist()


def test_compare_says_what_is_wrong():
    games = ori.play_games(["random"] * 3, 3)
    for rows, move, cause in [
        (games.results, "wait", '"game" and "step"'),
        (games.moves, "stack", "say which"),
        (games.moves.assign(game=9), "wait", "rows of these same games"),
        (games.moves, "eliminate 4096", "aren't both legal"),
        (games.moves, "dance", "dance"),
        (games.moves, pd.Series(["wait"]), "same index"),
    ]:
        with pytest.raises(ori.OriflammeError, match=cause):
            games.compare(rows, move, "reveal")
    with pytest.raises(ori.OriflammeError, match="start="):
        ori.load_games().compare(games.moves, "wait", "reveal")
