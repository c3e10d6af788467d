"""The quick ways through a game agree with the plain ones, and leave no trace of a secret."""

import pickle
import random
from dataclasses import fields, replace
from itertools import product

import pytest

import oriflamme as ori
from oriflamme.engine import turns
from oriflamme.engine.history import History
from oriflamme.engine.moves import Move
from oriflamme.engine.state import MAX_MOVES, State
from oriflamme.records import Record
from oriflamme.records.card_keys import position_at
from tests.support import random_game, random_rules, redealt, seeds, watched


def replayed(game, after_each=lambda game: None, spelt=lambda move: move):
    """A fresh copy of a game, with no step made yet unless `after_each` asks for one."""
    history = game.record.history
    game = ori.Game(Record(History.begin(history.start)))
    for entry in history.entries:
        game = game.play(spelt(entry)) if isinstance(entry, Move) else ori.Game(game.record.play(entry))
        after_each(game)
    return game


def pickled_views(game, seat):
    return [pickle.dumps(game.view(seat, step)) for step in range(game.steps)]


@pytest.mark.parametrize("seed", seeds(12, quick=range(3)))
def test_twin_games_views_pickle_to_the_same_bytes(seed):
    game, seat = random_game(seed, 40 + 5 * seed), ["table", 0, 2][seed % 3]
    twins = [redealt(game, seat, seed), replayed(game, spelt=str), *([watched(game)] if seat == "table" else [])]
    expected = pickled_views(game, seat)
    assert b"State" not in b"".join(expected)
    for twin in twins:
        pickled_views(twin, "all")  # What other seats have seen leaves no trace.
        assert pickled_views(twin, seat) == expected
        live = []
        replayed(twin, lambda now, live=live: live.append(pickle.dumps(now.view(seat))))
        assert set(live) <= set(expected)


@pytest.mark.parametrize("seed", seeds(12, quick=range(4)))
def test_a_game_is_the_same_whenever_it_is_looked_at(seed):
    game, dice, seen = random_game(seed, 30, random_rules(seed + 3)), random.Random(seed), []
    game = watched(game) if seed % 2 else game
    if game.to_move:
        game = ori.Game(game.record.play(position_at(game.record.history.steps[-1])))
    while game.to_move:
        move = dice.choice(game.legal_moves)
        names = game.record.history.candidates(move)
        game = game.play(replace(move, card=names[0]) if names else move.unnamed if seed % 2 else move)

    def look(now):
        dice.choice([lambda: None, lambda: now.steps, lambda: now.legal_moves, now.view])()
        if dice.random() < 0.5:
            seen.append((now, now.view("all")))

    looked_at = replayed(game, look)
    assert pickled_views(looked_at, "all") == pickled_views(replayed(game), "all")
    for then, view in seen:
        fresh = ori.loads(then.dumps())
        assert view == then.view("all") == fresh.view("all", fresh.steps - 1)


@pytest.mark.parametrize("seed", seeds(12, quick=[1, 2]))
def test_play_takes_the_moves_that_the_rules_list_and_no_other(seed):
    game, codes = random_game(seed), [0] * MAX_MOVES
    for step in range(0, game.steps - 1, 3):
        now = game.at(step)
        if now.to_move is None:
            break
        state = now.record.history.state
        listed = tuple(map(Move.from_code, codes[: turns.legal_moves(state, codes)]))
        tried = {Move.from_code(turns.encode(*parts)) for parts in product(range(9), range(10), (0, 1, state.length))}
        for move in (tried | set(listed)) - {Move(ori.Action.BACK, kind) for kind in ori.Card if not state.length}:
            listed_way, text_way = outcome(now, move), outcome(now, str(move))
            assert listed_way == text_way
            assert isinstance(text_way, ori.Game) == (move in listed)
        assert now.legal_moves == listed


def outcome(game, move):
    try:
        return game.play(move)
    except ori.OriflammeError as error:
        return type(error), error.key


def test_a_copy_has_every_field_and_shares_only_the_cards_stories():
    blank = State()
    parts = {part.name: n if part.type is int else [n] for n, part in enumerate(fields(blank))}
    state = State(**parts | {"logging": 1, "logged": 0})
    copy = state.copy()
    assert copy == state
    shared = [name for name, part in parts.items() if isinstance(part, list) and getattr(copy, name) is part]
    assert shared == ["earned", "fell", "attacker"]
