"""A correction made again on a changed table, over seeded random corrections and games."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

import oriflamme as ori
from oriflamme.engine.moves import Refusal
from oriflamme.engine.names import Card
from oriflamme.engine.position import RowCard, Stack
from oriflamme.records.card_keys import card_keys, keyed, position_at
from oriflamme.records.replay import Correction, Replay
from oriflamme.session.mending import Merge, play_again
from oriflamme.session.scorekeeping import with_bookmarks, without_bookmarks
from oriflamme.ui.teach import position_edits
from tests.support import random_game, seeds, watched


def edited(position, dice):
    """The position after a few of the editor's changes."""
    for _ in range(dice.randint(1, 3)):
        count, player = len(position.row), dice.randrange(len(position.players))
        changes = [
            position_edits.with_stack(position, count, Stack(player, (RowCard(Card.UNKNOWN),)), begun=True),
            position_edits.reordered(position, dice.sample(range(count), count)),
            replace(position, scores=position_edits.with_item(position.scores, player, dice.randrange(9))),
        ]
        for index in dice.sample(range(count), min(1, count)):
            changes += [
                position_edits.with_card(position, index, 0),
                position_edits.with_card(position, index, 9, RowCard(Card.UNKNOWN)),
            ]
            changes += [position_edits.with_card(position, index, 0, RowCard(Card.UNKNOWN, points=dice.randrange(4)))]
        with suppress(Refusal):
            (changed := dice.choice(changes)).check()
            position = changed
    return position


def corrected_game(seed):
    dice, game = random.Random(seed), watched(random_game(seed % 9, 8 + seed % 25))
    return ori.Game(game.record.play(edited(position_at(game.record.history.steps[-1]), dice))), dice


@pytest.mark.parametrize("seed", seeds(150, quick=range(10)))
def test_a_difference_from_one_side_alone_is_taken_whole(seed):
    game, _ = corrected_game(seed)
    script = Replay.of(game.record)
    before, after = script.recorded_moves[-1].entry
    for merge in (Merge(Correction(before, after), before), Merge(Correction(before, before), after)):
        assert (merge.table, merge.in_doubt) == (after, False)
    assert without_bookmarks(ori.loads(with_bookmarks(game, script).dumps())) == (game, script)
    assert play_again(game.record.until(0), script).record == game.record


@pytest.mark.parametrize("seed", seeds(150, quick=range(10)))
def test_no_card_is_lost_or_comes_back_in_a_merge(seed):
    game, dice = corrected_game(seed)
    before, after = correction = Replay.of(game.record).recorded_moves[-1].entry
    done = len(game.record.history.entries) - 1
    history = game.record.history.until(dice.randrange(done - 5, done))
    while len(history.entries) < done and (options := ori.Game(replace(game.record, history=history)).legal_moves):
        move = dice.choice(options)
        move = (
            move.unnamed
            if move.is_placement
            else replace(move, card=dice.choice(history.candidates(move) or [move.card]))
        )
        history = history.play(move)
    mended = keyed(history.steps[-1], card_keys(history))
    merge = Merge(correction, mended)
    gone = set(before.keys) - (set(after.keys) & set(mended.keys))
    assert merge.in_doubt if merge.table is None else set(merge.table.keys) == {*after.keys, *mended.keys} - gone
