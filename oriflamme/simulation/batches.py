"""Dealing, finishing and tabulating one batch of games: compiled, or stepped in Python where a function has a seat."""

import threading
from collections.abc import Sequence
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ..bots import dealing, outcome, players
from ..bots.choice import tree_for
from ..bots.native import compiled
from ..bots.players import Bot
from ..bots.starts import Start
from ..bots.workspace import Workspace
from ..engine.chance import stream
from ..engine.history import play_on
from ..engine.moves import Refusal
from ..engine.names import MAX_PLAYERS, NONE
from ..engine.state import MAX_MOVES, State
from ..game import View
from . import game_loop, table_rows

Rows = NDArray[np.int64]


class Begun(NamedTuple):
    """Encoded games that lie one after another, and their lengths."""

    encoded_games: Rows
    lengths: Rows


class Batch(NamedTuple):
    """Finished games. One that couldn't be played has a length of 0."""

    encoded_games: NDArray[np.uint16]
    lengths: Rows
    seatings: Rows  # As `game_loop.bot_at` reads them.
    results: Rows  # By game, seat, and the fields that `game_loop` names.

    @staticmethod
    def joined(parts: Sequence["Batch"]) -> "Batch":
        return Batch(*map(np.concatenate, zip(*parts, strict=True)))


def streams(seed: int | Rows, numbers: Rows) -> Rows:
    """`chance.stream`, whose arithmetic works on arrays too."""
    return cast(Rows, stream(cast(int, seed), cast(int, numbers)))


def seated(seatings: Rows, seats: int) -> Rows:
    """Which bot has each seat, by game."""
    return cast(Rows, game_loop.bot_at(cast(int, seatings[:, None]), cast(int, np.arange(seats))))


_threads = threading.local()


def _workspace() -> Any:
    """Each thread keeps one, since the weights in it take long to copy."""
    if not hasattr(_threads, "work"):
        _threads.work = compiled.record_of(Workspace())
    return _threads.work


def deal(start: Start, seeds: Rows, plain: bool) -> Begun:
    lengths = np.full(len(seeds), start.head + len(start.moves))
    if plain:
        return Begun(np.array([start.encoded(seed) for seed in seeds.tolist()], np.int64).ravel(), lengths)
    out, work = compiled.integers(lengths.sum()), _workspace()
    work["possible"], work["hand_size"][: len(start.hand_size)] = start.possible, start.hand_size
    tables = compiled.record_of(start.seen), work, compiled.records(State, 1)[0]
    compiled.entry(dealing.deal_encoded)(*tables, start.laid, np.array(start.moves, np.int64), seeds, out)
    return Begun(out, lengths)


def finish(
    bots: Sequence[Bot | int],
    start: Start,
    begun: Begun,
    seeds: Rows,
    seatings: Rows,
    *,
    paired: bool,
    keep: bool = True,
) -> Batch:
    """Play begun games to their ends. Unless `keep`, the compiled loop saves itself the encoded games."""
    count, ends = len(seeds), begun.lengths.cumsum()
    numbers = [players.number_of(bot) for bot in bots if not callable(bot)]
    if len(numbers) < len(bots):
        games = zip(np.split(begun.encoded_games, ends), seeds.tolist(), seatings.tolist(), strict=False)
        played = [_with_views(bots, start, encoded.tolist(), seed, seating, paired) for encoded, seed, seating in games]
        whole = np.array([number for encoded, _ in played for number in encoded], np.uint16)
        results = np.array([rows for _, rows in played], np.int64).reshape(count, len(bots), game_loop.SEAT_SIZE)
        return Batch(whole, np.array([len(encoded) for encoded, _ in played], np.int64), seatings, results)
    states = compiled.records(State, 5)
    states[3], states[4] = compiled.record_of(start.position.state()), compiled.record_of(start.ready())
    jobs = np.stack([seeds, seatings, ends, ends], axis=1)
    room, out = (
        np.empty(dealing.LONGEST * (count if keep else 1), np.int64),
        compiled.integers(count * game_loop.RESULT_SIZE),
    )
    scratch = states, _workspace(), compiled.integers(max(map(tree_for, numbers)))
    compiled.entry(game_loop.play_games)(
        *scratch, np.array(numbers), int(paired), jobs.ravel(), begun.encoded_games, room, out
    )
    lengths, results = jobs[:, game_loop.LENGTH], out.reshape(count, MAX_PLAYERS, game_loop.SEAT_SIZE)[:, : len(bots)]
    return Batch(room[: lengths.sum() * keep].astype(np.uint16), lengths, seatings, results)


def tabulated(start: Start, finished: NDArray[np.uint16], lengths: Rows) -> tuple[Any, Any]:
    """The `CardLine` and `MoveLine` records of finished games."""
    cards = compiled.records(table_rows.CardLine, len(lengths) * start.cards)
    moves = compiled.records(table_rows.MoveLine, len(finished) - len(lengths) * start.head)
    states = compiled.record_of(start.position.state()), compiled.records(State, 1)[0]
    played = finished.astype(np.int64), lengths.cumsum()
    compiled.entry(table_rows.tabulate_games)(*states, *played, cards, moves, compiled.integers(MAX_MOVES))
    return cards, moves


def _with_views(
    bots: Sequence[Bot | int],
    start: Start,
    encoded: list[int],
    seed: int,
    seating: int,
    paired: bool,
) -> tuple[list[int], list[list[int]]]:
    """The same game as `game_loop.play_games` plays: its encoded game and its result."""
    seats = range(len(bots))
    try:
        step = start.history(encoded).last
    except Refusal:
        return [], [[0] * game_loop.SEAT_SIZE for _ in seats]
    by_seat = [bots[game_loop.bot_at(seating, seat)] for seat in seats]
    choosers = [players.chooser(bot, View) for bot in by_seat]
    state, whole = step.state.copy(logging=1), encoded.copy()
    while (seat := step.to_move) != NONE:
        luck = 0 if callable(by_seat[seat]) else game_loop.luck_for(state, seed, step.entries, paired)
        move = choosers[seat](step, luck)
        step = play_on(step, move, state)
        whole.append(move.code)
    return whole, [[outcome.share(state, n), state.score[n], encoded[n], state.hand[n]] for n in seats]
