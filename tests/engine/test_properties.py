"""What holds in every game, tried on seeded random ones."""

from collections import Counter

import pytest

import oriflamme as ori
from oriflamme.drawing import pages
from oriflamme.drawing.frames import drawn, frames_of
from oriflamme.engine import ledger
from oriflamme.engine.names import EventKind
from tests.support import random_game, redealt, seeds, watched


@pytest.mark.parametrize("seed", seeds(60, quick=range(6)))
def test_points_and_cards_are_conserved(seed):
    game = random_game(seed)
    dealt = game.view("all", 0).hands
    for step in range(game.steps):
        view = game.view("all", step)
        scores, lying = Counter(), Counter()
        for change in ledger.changes(view.log):
            scores[change.player] += change.points
        for event in view.log:
            lying[event.card] += {EventKind.DEPOSIT: 1, EventKind.COLLECT: -1, EventKind.LOSE: -1}.get(
                event.kind, 0
            ) * event.amount
        assert tuple(scores[player] for player in range(len(dealt))) == view.scores
        assert +lying == {card.number: card.points for stack in view.row for card in stack if card.points}
        assert min(view.scores) >= 0
        for player, hand in enumerate(dealt):
            in_row = [card.kind for stack in view.row for card in stack if card.owner == player]
            assert sorted([*view.hands[player], *view.discards[player], *in_row]) == list(hand)
    assert set(view.hand_sizes) == {1}
    assert view.winners


@pytest.mark.parametrize("seed", seeds(30, quick=[0, 29]))
def test_a_record_round_trips(seed):
    game = random_game(seed, 20 + 3 * seed)
    for step, mark in ((0, "#"), (3, "#!"), (9, "#?"), (-1, "#")):
        game = game.with_note("! a # note: with <marks>", mark, step)
    for version in (game, watched(game)):
        assert ori.loads(version.dumps()) == version


@pytest.mark.parametrize("seed", seeds(12, quick=[4]))
def test_hidden_cards_change_nothing_for_another_seat(seed):
    game = random_game(seed, 15 + 5 * seed)
    seat = ["table", 0, 2][seed // 3 % 3]
    other, index = redealt(game, seat, seed), game.seat_index(seat)
    assert [game.view(seat, s) for s in range(game.steps)] == [other.view(seat, s) for s in range(game.steps)]
    frames = [[drawn(f, "en") for f in frames_of(version.record, index, "en")] for version in (game, other)]
    assert frames[0] == frames[1]
    for table in (ori.card_points, ori.ledger, ori.scores):
        assert table(game, seat).equals(table(other, seat))
    for chart in (ori.points_chart, ori.earnings_chart, ori.race_chart):
        assert chart(game, seat).to_json() == chart(other, seat).to_json()


@pytest.mark.parametrize("seed", seeds(4, quick=[0]))
def test_the_table_cannot_tell_a_full_record_from_a_watched_one(seed):
    game = random_game(seed, 50)
    pages_ = {
        pages.game_page(g.record, g.seat_index("table"), "en") for g in (game, watched(game), redealt(game, "table", 1))
    }
    assert len(pages_) == 1
