"""Games as data: the three tables, held to the ledger and the views of the same games, replayed from their records."""

import re
import shutil
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path

import pandas as pd
import plotly.express as px
import pytest

import oriflamme as ori
from oriflamme import progress_bars
from oriflamme.engine.names import EventKind
from oriflamme.records import shipped
from tests.release.support import RELEASES
from tests.support import AWKWARD, OPENING

TABLES = ("results", "cards", "moves")
SOURCES = {"collected": "waiting", "conspiracy": "doubling", "eliminate": "eliminating"}
MATCHES = [
    (["instinct"] * 4, "2019"),
    (["random", "greedy", "search:5"], "revised"),
    (["random", "thumb", "beginner", "random", lambda view: view.legal_moves[-1]], "2019"),
]


def saved(games, folder="club"):
    Path(folder).mkdir()
    for number, game in enumerate(games):
        game.save(f"{folder}/{number}.ori")
    return ori.load_games(folder)


def of(table, number):
    return table[table.game == number]


@pytest.mark.parametrize(("bots", "rules"), MATCHES)
def test_simulated_and_loaded_games_give_the_same_tables(bots, rules):
    games = ori.play_games(bots, 25, 3, rules=rules)
    loaded = saved(games)
    assert list(loaded) == list(games) and type(loaded) is type(games)
    for name in TABLES:
        pd.testing.assert_frame_equal(getattr(loaded, name), getattr(games, name))


@pytest.mark.parametrize(("bots", "rules"), MATCHES)
def test_they_are_the_games_that_simulate_plays(bots, rules):
    results, table = ori.play_games(bots, 30, 4, rules=rules).results, ori.simulate(bots, 30, 4, rules=rules)
    by_bot = results.groupby("player", observed=True).win.mean()[list(results.player[: len(bots)])]
    assert [*by_bot, *results.groupby("seat").win.mean()] == pytest.approx(table.win.tolist())


@pytest.mark.parametrize(("bots", "rules"), MATCHES)
def test_results_and_cards_agree_with_the_ledger(bots, rules):
    games = ori.play_games(bots, 25, 5, rules=rules)
    for number in range(len(games)):
        game = ori.loads(games[number].dumps())
        results, cards, ledger = of(games.results, number), of(games.cards, number), ori.ledger(game, "all")
        assert dict(zip(results.player, results.score, strict=True)) == game.scores
        assert list(results.player[results.win > 0]) == game.winners and results.win.sum() == pytest.approx(1)
        paid = ledger.query("number > 0").groupby(["number", "source"]).points.sum()
        booked = cards.set_index("number").filter(like="from_").stack()
        assert dict(booked[booked != 0]) == {(n, f"from_{SOURCES.get(s, s)}"): v for (n, s), v in paid.items()}
        assert cards.earned.tolist() == cards.filter(like="from_").sum(axis=1).tolist()
        lying = ori.card_points(game, "all").groupby("number").agg({"added": "sum", "lying": "last", "card": "last"})
        assert cards[["waits", "lying", "card"]].to_numpy().tolist() == lying.to_numpy().tolist()
        assert (cards.waits == cards.from_waiting + cards.lost + cards.lying).all()
        for row in results.itertuples():
            assert {*cards.card[cards.player == row.player], row.kept} == set(row.hand.split(", "))
            assert row.lead == row.score - results.score[results.player != row.player].max()


@pytest.mark.parametrize(("bots", "rules"), MATCHES)
def test_a_move_describes_the_view_at_its_step(bots, rules):
    games = ori.play_games(bots, 8, 6, rules=rules)
    for number, game in enumerate(games):
        rows = list(of(games.moves, number).itertuples())
        assert len(rows) == len(game.record.history.entries)
        for row in rows:
            before, after = game.view("all", row.step), game.view("all", row.step + 1)
            move, seat = after.move, before.to_move
            assert (row.player, row.round, row.action) == (game.players[seat], before.round, move.action.name.lower())
            assert (row.options, row.score) == (len(before.legal_moves), before.scores[seat])
            view = after if move.is_placement else before
            tops = {at: stack[0] for at, stack in enumerate(view.row, 1)}
            card, ends = tops.pop(row.position), (1, len(view.row))
            assert (row.number, row.card, row.points) == (card.number + 1, str(card.kind), card.points)
            assert (row.length, row.covers) == (len(view.row), len(view.row[row.position - 1]) - 1)
            beside = [other for at, other in tops.items() if abs(at - row.position) == 1]
            shown = [other for other in tops.values() if other.face_up]
            assert (
                row.own_neighbours == sum(other.owner == seat for other in beside) == len(beside) - row.rival_neighbours
            )
            assert row.face_up_neighbours == sum(other.face_up for other in beside)
            assert row.rival_ends == sum(other.owner != seat for at, other in tops.items() if at in ends)
            assert row.heirs == sum(other.kind is ori.Card.HEIR for other in shown)
            reach = {ori.Card.SOLDIER: beside, ori.Card.ARCHER: shown * (row.position in ends)}
            assert row.threats == sum(other.owner != seat and other in reach.get(other.kind, ()) for other in shown)
            if row.card == "Heir":
                assert row.situation == ("another Heir showing" if row.heirs else "no other Heir showing")
            if move.position:
                target = before.row[move.position - 1][0]
                assert (row.target, row.target_player) == (str(target.kind), game.players[target.owner])
                assert (row.target_number, row.target_position) == (target.number + 1, move.position)
                assert (row.target_face_up, row.target_points) == (target.face_up, target.points)
            else:
                assert pd.isna([row.target, row.target_player, row.target_position, row.target_face_up]).all()


def test_a_cards_fate_is_what_its_events_say():
    games = ori.play_games(["random"] * 4, 40, 7)
    assert set(games.cards.fate) == {"face down", "face up", "spent", "sprung", "eliminated", "ambushed"}
    for number, game in enumerate(games):
        end = game.view("all")
        for row in of(games.cards, number).itertuples():
            card = end.cards[row.number - 1]
            hit = [e for e in end.log if e.kind is EventKind.ELIMINATE and e.other == card.number]
            turned = [e.round for e in end.log if e.kind is EventKind.TURN and e.card == card.number]
            assert row.fate.startswith("face") == (end.position_of(card.number) is not None) == pd.isna(row.left)
            assert turned == ([] if pd.isna(row.revealed) else [row.revealed])
            assert (row.fate in ("sprung", "eliminated")) == bool(hit)
            assert (row.fate == "sprung") == (row.card == "Ambush" and bool(hit) and hit[0].player != card.owner)
            if hit:
                assert (row.left, row.attacker) == (hit[0].round, str(end.cards[hit[0].card].kind))
            assert game.view("all", row.step + 1).position_of(card.number) == row.position


def test_every_column_and_value_is_documented():
    games = ori.play_games(["random"] * 3, 500)
    for name in TABLES:
        section = " ".join(getattr(type(games), name).__doc__.split())
        table = getattr(games, name)
        assert set(re.findall(r"`(\w+)`", "".join(re.findall(r" - (`[^:]+):", section)))) == set(table)
        for column in {"place", "fate", "decision", "action", "situation"} & set(table):
            assert [
                value for value in table[column].astype("category").cat.categories if f'"{value}"' not in section
            ] == []


def test_neither_workers_nor_an_executor_change_the_games():
    bots = ["instinct", ori.bot("beginner", 1), "random"]
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert list(ori.play_games(bots, 3, 1, executor=pool)) == list(ori.play_games(bots, 3, 1))
    one, three = (ori.play_games(["instinct"] * 3, 2500, 1, workers=workers) for workers in (1, 3))
    assert one.moves.equals(three.moves) and one[-1] == three[2499] and one[3:5] == [three[3], three[4]]


def test_players_are_named_for_their_bots_whatever_those_are_called():
    def seed(view):
        return view.legal_moves[0]

    games = ori.play_games(["search:2", "thumb", "thumb"], 2)
    assert games[0].players == ("search-2", "thumb 1", "thumb 2") and games[1].players[1] == "search-2"
    odd = ori.play_games([seed, lambda view: seed(view), "random"], 1)[0]
    assert ori.loads(odd.dumps()) == odd


def test_a_long_run_reports_its_progress_and_stops_when_told():
    def impatient(done, total):
        heard.append(done)
        if done > 3000:
            raise KeyboardInterrupt

    games = ori.play_games(["instinct"] * 4, 5000)
    for work in (lambda: ori.play_games(["instinct"] * 4, 10**6), lambda: games.moves):
        heard = []
        with progress_bars.watched_by(impatient), pytest.raises(KeyboardInterrupt):
            work()
        assert len(heard) > 2 and heard[-1] < 5000
    assert games.moves.game.nunique() == 5000


def test_a_bad_file_is_named_and_the_rest_are_read():
    folder = Path(shutil.copytree(shipped.DATA / "games", "our games"))
    (folder / "2.ori").write_text(OPENING + "Red: dance\n")
    (folder / "10.ori").write_bytes(b"\0\1")
    (folder / "broken.ori").symlink_to("nowhere")
    (folder / "._master.ori").write_bytes(b"\0")
    (folder / "master.ori").rename(folder / "MASTER.ORI")
    with pytest.warns(UserWarning) as told:
        games = ori.load_games(folder)
    bad = ["2.ori", "10.ori", "broken.ori"]
    assert [Path(error.file).name for error in games.skipped] == bad
    assert all(name in str(warning.message) and name in repr(games) for name, warning in zip(bad, told, strict=True))
    assert [path.stem for path in games.files] == ["five-players", "four-players", "MASTER", "three-players"]
    assert games.results.groupby("game").size().tolist() == [5, 4, 4, 3]


def test_an_empty_folder_has_empty_tables_and_a_missing_one_is_named():
    with pytest.warns(UserWarning, match="no games in club"):
        empty, full = saved([]), ori.load_games()
    assert all(
        getattr(empty, name).empty and list(getattr(empty, name)) == list(getattr(full, name)) for name in TABLES
    )
    with pytest.raises(ori.OriflammeError, match=r"no games here yet") as caught:
        empty[0]
    assert len("".join(caught.value._render_traceback_())) < 200
    with pytest.raises(ori.OriflammeError, match="no-such"):
        ori.load_games("no-such")


def test_a_card_that_was_never_named_stays_unknown_and_an_unfinished_game_has_no_winner():
    first, second, third = AWKWARD
    moves = [f"{name}: place ? back" for name in AWKWARD] + [f"{first}: reveal Heir", f"{second}: wait"]
    games = saved([ori.loads("\n".join([f"players: {', '.join(AWKWARD)}", *moves]))])
    assert games.cards[["player", "card"]].to_numpy().tolist() == [[first, "Heir"], [second, "?"], [third, "?"]]
    assert games.moves.card.tolist() == ["Heir", "?", "?", "Heir", "?"]
    assert games.moves.situation.isna().tolist() == [False, True, True, False, True]
    assert games.results.win.isna().all() and set(games.results.hand) == set(games.results.kept) == {"?"}


def test_a_card_keeps_one_row_through_a_correction():
    lines = ["Red: place ? back", "Blue: place ? back", "Green: place ? back", "Red: wait", "Blue: wait", "Green: wait"]
    lines += ["correct position: round 2, resolution", "row 1: Red, ? down 1", "row 2: Green, ? down 1"]
    games = saved([ori.loads(OPENING + "\n".join([*lines, "Red: reveal Heir"]))])
    assert games.cards[["number", "card", "round", "waits", "earned", "fate"]].to_numpy().tolist() == [
        [1, "Heir", 1, 1, 3, "face up"],
        [2, "?", 1, 1, 0, "corrected"],
        [3, "?", 1, 1, 0, "face down"],
    ]
    assert games.moves.query("player == 'Red'")[["number", "card"]].to_numpy().tolist() == [[1, "Heir"]] * 3


@pytest.mark.parametrize("folder", [*RELEASES, *(shipped.DATA / name for name in ("club", "lessons", "puzzles"))])
@pytest.mark.filterwarnings("ignore::UserWarning")  # Some are copies of others.
def test_any_record_adds_up_to_its_ledger(folder):
    games = ori.load_games(folder, seat="all")
    assert len(games) + sum(error.key == "copy" for error in games.skipped) == len(list(folder.glob("*.ori"))) > 3
    for number, game in enumerate(games):
        cards, moves, ledger = of(games.cards, number), of(games.moves, number), ori.ledger(game, "all")
        for player in game.players:
            own = ledger[(ledger.player == player) & (ledger.number > 0)]
            assert cards.earned[cards.player == player].sum() == own.points.sum()
        steps = game.record.history.steps
        assert moves.step.tolist() == [step for step, (_, after) in enumerate(pairwise(steps)) if after.move]
        assert set(moves.number) <= set(cards.number) and cards.number.is_unique


def test_more_games_than_fit_in_memory_are_refused_at_once():
    with pytest.raises(ori.OriflammeError, match=r"at most 1000000.*ori\.simulate"):
        ori.play_games(["random"] * 4, 10**9)
    games = ori.play_games(["random"] * 3, 200_001)
    with pytest.raises(ori.OriflammeError, match=r"at most 200000.*ori\.simulate"):
        _ = games.moves
    assert len(games.results) == 3 * len(games)


@pytest.mark.parametrize("name", TABLES)
def test_every_column_colours_a_chart_of_all_its_rows_after_one_step(name):
    table = getattr(ori.load_games(), name).query("game < 2")
    for column in table:
        filled = table.assign(colour=table[column].astype("string").fillna("none"))
        assert sum(len(trace.x) for trace in px.histogram(filled, "player", color="colour").data) == len(table)
        if table[column].isna().any() and not pd.api.types.is_numeric_dtype(table[column]):
            assert table[column].fillna("none").tolist() == filled.colour.tolist()


def test_another_collections_rows_are_not_compared():
    ours, others, again = (ori.play_games(["instinct"] * 3, 9, seed) for seed in (1, 2, 1))
    for merged in (False, True):
        good, bad = (games.moves.query("step < 3") for games in (again, others))
        if merged:
            good, bad = (rows.merge(ours.results[["game", "player", "seat"]]) for rows in (good, bad))
        assert len(ours.compare(good, "front", "back")) == 18
        with pytest.raises(ori.OriflammeError, match="aren't rows of these same games"):
            ours.compare(bad, "front", "back")
    with pytest.raises(ori.OriflammeError, match="aren't rows"):
        ours.compare(pd.concat([ours.moves.query("step == 1"), others.moves.query("step == 2")]), "front", "back")


def test_the_sample_club_was_kept_as_at_a_table():
    club = ori.load_games()
    assert set(club.results.hand) == {"?"} and club.results.win.notna().all()
    assert ((club.cards.card == "?") == (club.cards.fate == "face down")).all()


@pytest.mark.parametrize("function", ["ledger", "scores", "card_points", "beliefs", "points_chart", "race_chart"])
def test_a_function_of_one_game_says_so(function):
    games = ori.play_games(["random"] * 3, 1)
    for wrong, cause in (([games[0]], "one Game.*not list"), (games, "one Game"), (games[0].view(), "view.sample")):
        with pytest.raises(ori.OriflammeError, match=cause):
            getattr(ori, function)(wrong)
    with pytest.raises(IndexError, match="numbered from 0"):
        games[1]
