"""A corrected game keeps all its past, at a cost in proportion to its steps."""

import html
import pickle
import re
import sys
import tracemalloc
from dataclasses import replace

import pytest

import oriflamme as ori
from oriflamme.drawing import pages
from oriflamme.engine import history
from oriflamme.engine.history import History
from oriflamme.engine.view import TABLE
from oriflamme.records import Record
from oriflamme.records.card_keys import position_at
from tests.support import position, random_game


def repeated(corrections, moves):
    """A game's first moves, played again after each correction back to the start."""
    played = random_game(0, moves).record.history
    entries = [*played.entries, *[played.start, *played.entries] * corrections]
    return ori.Game(Record(History.begin(played.start, entries)))


def calls(work):
    """Count the functions that it calls."""
    count = 0

    def profile(*_):
        nonlocal count
        count += 1

    before = sys.getprofile()
    sys.setprofile(profile)
    try:
        work()
    finally:
        sys.setprofile(before)
    return count


def peak_memory(work):
    tracemalloc.start()
    try:
        work()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.slow
def test_loading_and_viewing_take_memory_in_proportion_to_the_steps():
    def per_step(corrections):
        text = repeated(corrections, 9).dumps()

        def work():
            game = ori.loads(text)
            return [game.view("all", step) for step in range(game.steps)]

        return peak_memory(work) / (corrections + 1)

    per_step(40)  # Fill the caches of cards and events.
    assert per_step(40) < 1.15 * per_step(10)


@pytest.mark.parametrize(
    "use",
    [
        lambda game: ori.loads(game.dumps()),
        lambda game: game.narrate("all"),
        lambda game: pages.game_page(game.record, TABLE, "en"),
    ],
    ids=["load", "narrate", "export"],
)
@pytest.mark.slow
def test_each_further_correction_adds_the_same_work(use):
    use(repeated(0, 2))  # Fill the caches.
    games = [repeated(corrections, 2) for corrections in (4, 8, 20)]
    # Each has names of its own, so that none finds its pictures already drawn.
    games = [ori.loads(game.dumps().replace("Red", f"Red{number}")) for number, game in enumerate(games)]
    few, more, many = (calls(lambda game=game: use(game)) for game in games)
    assert 0 < (many - more) / 12 < 1.05 * (more - few) / 4


def test_a_view_holds_every_card_and_event_since_the_start():
    game = repeated(5, 9)
    log = []
    for step in range(game.steps):
        view = game.view("Red", step)
        log += view.events
        assert view.log == tuple(log)
    assert [card.number for card in view.cards] == list(range(len(game.record.history.names)))
    assert all(card.face_up or card.owner == 0 or card.kind is ori.Card.UNKNOWN for card in view.cards)
    assert sum(card.points for card in view.cards) == sum(card.points for stack in view.row for card in stack)
    assert game.view("all").cards != view.cards == pickle.loads(pickle.dumps(view)).cards


def test_a_view_of_a_corrected_game_carries_no_hidden_table():
    assert b"State" not in pickle.dumps(repeated(2, 9).view())


def cells(game, seat="table"):
    return re.findall('role="button"[^>]*aria-label="(.*?)"', html.unescape(game.svg(seat)))


@pytest.mark.parametrize("seat", ["table", "Red", "all"])
@pytest.mark.parametrize("moves", [3, 14, 30])
def test_a_correction_that_changes_nothing_leaves_the_score_sheet_its_cells(seat, moves):
    game = random_game(0, moves)
    corrected = ori.Game(game.record.play(position_at(game.record.history.steps[-1])))
    assert cells(corrected, seat) == cells(game, seat)
    assert len(cells(game, seat)) == len(game.view().cards)


def test_the_score_sheet_goes_back_through_every_correction():
    start = position("row 1: Red, Heir up", "row 2: Blue, Spy down").record.history.start
    for corrections in (0, 1, 30):
        heir, _ = cells(ori.Game(Record(History.begin(start, [start] * corrections))))
        assert heir == f"Red's Heir: 0 lying on it, {2 + 2 * corrections} earned, 0 lost."


def test_a_hundred_corrections_that_each_replay_the_last_round_fit():
    played = random_game(2).record.history
    last_round = sum(step.state.round == 6 for step in played.steps)
    assert len(played.start.players) == 5
    assert len(played.steps) + history.MAX_CORRECTIONS * (1 + last_round) < history.MAX_STEPS


def test_past_the_limit_a_correction_is_refused_and_a_move_is_not(monkeypatch):
    text = repeated(3, 9).dumps()
    steps = repeated(1, 9).steps
    monkeypatch.setattr(history, "MAX_STEPS", steps - 1)
    with pytest.raises(ori.RecordError, match=f"over {steps - 1} steps") as caught:
        ori.loads(text)
    partial = caught.value.partial
    assert (partial.steps, caught.value.source) == (steps, "correct position: round 1, placement")
    assert partial.play(partial.legal_moves[0]).steps > steps
    monkeypatch.setattr(history, "MAX_STEPS", steps)
    assert partial.record.play(replace(partial.record.history.start, round=2)).history.state.round == 2
