"""Dealing, finishing and tabulating one batch of games: compiled, or stepped in Python where a function has a seat."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from ..engine import turns
from ..engine.chance import stream
from ..engine.legality import Refusal
from ..engine.moves import Move
from ..engine.names import MAX_PLAYERS, Phase
from ..engine.state import MAX_MOVES, State
from ..engine.view import view_of
from . import compiled, loops, outcome, players, tabulating, tapes
from .players import Bot
from .starts import Start
from .workspace import Workspace

Rows = NDArray[np.int64]


class Begun(NamedTuple):
    """Tapes that lie one after another, and their lengths."""

    tapes: Rows
    lengths: Rows


class Reel(NamedTuple):
    """Finished games. One that couldn't be played has a length of 0."""

    tapes: NDArray[np.uint16]
    lengths: Rows
    seatings: Rows  # As `loops.bot_at` reads them.
    results: Rows  # By game, seat, and the fields that `loops` names.

    @staticmethod
    def joined(parts: Sequence["Reel"]) -> "Reel":
        return Reel(*map(np.concatenate, zip(*parts, strict=True)))


def streams(seed: int | Rows, numbers: Rows) -> Rows:
    """`chance.stream`, whose arithmetic works on arrays too."""
    return cast(Rows, stream(cast(int, seed), cast(int, numbers)))


def seated(seatings: Rows, seats: int) -> Rows:
    """Which bot has each seat, by game."""
    return cast(Rows, loops.bot_at(cast(int, seatings[:, None]), cast(int, np.arange(seats))))


@cache
def _blank_workspace() -> Any:
    return compiled.record_of(Workspace())


def _workspace() -> Any:
    work = compiled.records(Workspace, 1)
    work[0] = _blank_workspace()
    return work[0]


def deal(start: Start, seeds: Rows, plain: bool) -> Begun:
    lengths = np.full(len(seeds), start.head + len(start.moves))
    if plain:
        return Begun(np.array([start.tape(seed) for seed in seeds.tolist()], np.int64).ravel(), lengths)
    out, work = compiled.integers(lengths.sum()), _workspace()
    work["possible"], work["hand_size"][: len(start.hand_size)] = start.possible, start.hand_size
    tables = compiled.record_of(start.seen), work, compiled.records(State, 1)[0]
    compiled.entry(tapes.deal_tapes)(*tables, start.laid, np.array(start.moves, np.int64), seeds, out)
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
) -> Reel:
    """Play begun games to their ends. Unless `keep`, the compiled loop saves itself the tapes."""
    count, ends = len(seeds), begun.lengths.cumsum()
    numbers = [players.number_of(bot) for bot in bots if not callable(bot)]
    if len(numbers) < len(bots):
        games = zip(np.split(begun.tapes, ends), seeds.tolist(), seatings.tolist(), strict=False)
        played = [_with_views(bots, start, tape.tolist(), seed, seating, paired) for tape, seed, seating in games]
        whole = np.array([number for tape, _ in played for number in tape], np.uint16)
        results = np.array([rows for _, rows in played], np.int64).reshape(count, len(bots), loops.SEAT_SIZE)
        return Reel(whole, np.array([len(tape) for tape, _ in played], np.int64), seatings, results)
    states = compiled.records(State, 5)
    states[3], states[4] = compiled.record_of(start.position.state()), compiled.record_of(start.ready())
    jobs = np.stack([seeds, seatings, ends, ends], axis=1)
    room, out = np.empty(tapes.LONGEST * (count if keep else 1), np.int64), compiled.integers(count * loops.RESULT_SIZE)
    scratch = states, _workspace(), compiled.integers(max(map(loops.tree_for, numbers)))
    compiled.entry(loops.play_games)(*scratch, np.array(numbers), int(paired), jobs.ravel(), begun.tapes, room, out)
    lengths, results = jobs[:, loops.LENGTH], out.reshape(count, MAX_PLAYERS, loops.SEAT_SIZE)[:, : len(bots)]
    return Reel(room[: lengths.sum() * keep].astype(np.uint16), lengths, seatings, results)


def tabulated(start: Start, finished: NDArray[np.uint16], lengths: Rows) -> tuple[Any, Any]:
    """The `CardLine` and `MoveLine` records of games' tapes."""
    cards = compiled.records(tabulating.CardLine, len(lengths) * start.cards)
    moves = compiled.records(tabulating.MoveLine, len(finished) - len(lengths) * start.head)
    states = compiled.record_of(start.position.state()), compiled.records(State, 1)[0]
    played = finished.astype(np.int64), lengths.cumsum()
    compiled.entry(tabulating.tabulate_games)(*states, *played, cards, moves, compiled.integers(MAX_MOVES))
    return cards, moves


def _with_views(
    bots: Sequence[Bot | int], start: Start, tape: list[int], seed: int, seating: int, paired: bool
) -> tuple[list[int], list[list[int]]]:
    """The same game as `loops.play_games` plays: its tape and its result."""
    seats = range(len(bots))
    try:
        history = start.history(tape)
    except Refusal:
        return [], [[0] * loops.SEAT_SIZE for _ in seats]
    while history.state.phase != Phase.OVER:
        seat = turns.to_move(history.state)
        luck = loops.luck_for(history.state, seed, len(history.entries), paired)
        history = history.play(
            players.choose(bots[loops.bot_at(seating, seat)], view_of(history.steps[-1], seat), luck)
        )
    end, moves = history.state, [entry.code for entry in history.entries if isinstance(entry, Move)]
    return tape[: start.head] + moves, [[outcome.share(end, n), end.score[n], tape[n], end.hand[n]] for n in seats]
