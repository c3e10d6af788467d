"""Many games as one collection, played by bots or read from a folder."""

import operator
import zlib
from collections.abc import Sequence
from concurrent.futures import Executor
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, SupportsIndex, TypeAlias, overload

import numpy as np
import pandas as pd

from ..bots import loops, players, tournament
from ..bots.advice import check_seed
from ..bots.finishing import Reel, Rows
from ..bots.outcome import SHARES
from ..bots.players import Bot
from ..bots.starts import Start
from ..engine.moves import Move
from ..engine.names import Action
from ..engine.view import ALL, View
from ..game import Game
from ..records import words
from ..text import OriflammeError, RecordError, say
from . import tidy
from .loaded import Loaded
from .simulated import Simulated

Choice: TypeAlias = "Move | str | pd.Series[str]"
_ENDS = {"front": Action.FRONT, "back": Action.BACK}
_MOST_TABULATED = 200_000  # Games. Their cards and moves take about 3 GB.
_MOST_COMPARED = 2_000_000  # Decisions, which take about as much.
_MARK = "games"  # In the `attrs` of a table of moves: a digest of its collection.
_TELLING = ("round", "player", "action", "number", "card", "position", "points", "score", "lead", "length")
_STEPS = 1 << 20  # More than any game has, so that a game and a step make one number.


class NoSuchGame(OriflammeError, IndexError):
    """A collection has no game of that number."""


class _Tables(NamedTuple):
    cards: pd.DataFrame
    moves: pd.DataFrame
    # Users may sort or change the tables, so `compare` goes by these.
    decisions: Rows  # Each move's game and step, as one number.
    seats: Rows
    as_made: pd.DataFrame  # The moves.


class Games(Sequence[Game]):
    """Games, with three tidy tables that join on `game`. `games[17]` is a `Game`.

    Loaded games have their `files`, in the same order, and `skipped` holds an error for each file that was left out.
    """

    def __init__(
        self,
        source: Simulated | Loaded,
        paths: Sequence[Path] = (),
        skipped: Sequence[RecordError] = (),
        remarks: Sequence[str] = (),
    ) -> None:
        self._source = source
        self.files = tuple(paths)
        self.skipped = tuple(skipped)
        self._remarks = remarks

    def __len__(self) -> int:
        return len(self._source)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Game: ...
    @overload
    def __getitem__(self, index: slice) -> list[Game]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Game | list[Game]:
        if isinstance(index, slice):
            return [self[number] for number in range(len(self))[index]]
        if not -len(self) <= (number := operator.index(index)) < len(self):
            raise NoSuchGame("no-such-game" if len(self) else "no-games", game=number, games=len(self))
        return self._source.game(number % len(self))

    def __repr__(self) -> str:
        return f"<{' '.join([say('games.about', games=len(self)), *self._remarks])}>"

    @cached_property
    def results(self) -> pd.DataFrame:
        """A row for each player of each game."""
        return self._source.results()

    @property
    def cards(self) -> pd.DataFrame:
        """A row for each card placed."""
        return self._tables.cards

    @property
    def moves(self) -> pd.DataFrame:
        """A row for each decision."""
        return self._tables.moves

    @cached_property
    def _tables(self) -> _Tables:
        if len(self) > _MOST_TABULATED:
            raise OriflammeError("many-rows", games=len(self), most=_MOST_TABULATED)
        cards, moves = self._source.columns()
        decisions, seats = moves["game"].astype(np.int64) * _STEPS + moves["step"], moves["player"]
        card_table, move_table = tidy.cards_and_moves(cards, moves, self._source.seating)
        if isinstance(self._source, Simulated):
            move_table.attrs[_MARK] = zlib.crc32(self._source.reel.tapes.data)
        return _Tables(card_table, move_table, decisions, seats, move_table.copy(deep=False))

    def compare(self, decisions: pd.DataFrame, first: Choice, second: Choice, seed: int = 0) -> pd.DataFrame:
        """Finish the game twice from each of some rows of `moves`: after the `first` move, and after the `second`.

        A move is spelled as in a record, or is a Series with one for each row. "front" and "back" place the card that
        was placed. Returns the rows where both are legal, with `win_gain` and `lead_gain`: what the first move gave the
        player to move, less what the second did. The same bots play on, with the same hidden cards and the same luck.
        """
        return compared(self, decisions, first, second, seed)[0]


def compared(
    games: Games, decisions: pd.DataFrame, first: Choice, second: Choice, seed: int
) -> tuple[pd.DataFrame, Simulated]:
    """`Games.compare`, and for each of its rows the game that followed the first move."""
    source = games._source
    if not isinstance(source, Simulated):
        raise OriflammeError("compare-loaded")
    rows = _rows_of(decisions, games._tables)
    numbers = games._tables.decisions[rows] // _STEPS
    made = rows - source.moves_before(numbers)
    choices = [_codes(choice, decisions, source, numbers, made) for choice in (first, second)]
    reels = [source.branched(numbers, made, moves, check_seed(seed)) for moves in choices]
    both = (reels[0].lengths > 0) & (reels[1].lengths > 0)
    if len(rows) and not both.any():
        raise OriflammeError("compare-illegal")
    own = np.arange(len(rows)), games._tables.seats[rows]
    wins = [reel.results[:, :, loops.SHARE][own] / SHARES for reel in reels]
    leads = [tidy.leads(reel.results[:, :, loops.SCORE])[own] for reel in reels]
    table = decisions.assign(win_gain=wins[0] - wins[1], lead_gain=leads[0] - leads[1])[both]
    tapes, *rest = reels[0]
    followed = Reel(tapes[both.repeat(reels[0].lengths)], *(column[both] for column in rest))
    return table, Simulated(source.match, followed)


def _rows_of(decisions: object, tables: _Tables) -> Rows:
    """Where in the table of moves these decisions are. Another collection has most of the same games and steps."""
    if not isinstance(decisions, pd.DataFrame) or not {"game", "step"} <= set(decisions):
        raise OriflammeError("compare-columns")
    if len(decisions) > _MOST_COMPARED:
        raise OriflammeError("many-decisions", rows=len(decisions), most=_MOST_COMPARED)
    known, moves = tables.decisions, tables.as_made
    wanted = decisions["game"].to_numpy(np.int64) * _STEPS + decisions["step"].to_numpy(np.int64)
    rows: Rows = np.searchsorted(known, wanted).clip(max=len(known) - 1)
    if len(rows) and not (len(known) and np.array_equal(known[rows], wanted)):
        raise OriflammeError("compare-rows")
    if _MARK in decisions.attrs:
        are_ours = decisions.attrs[_MARK] == moves.attrs[_MARK]
    else:  # A merge drops the mark.
        shared = [name for name in _TELLING if name in decisions]
        are_ours = all(np.array_equal(decisions[name].to_numpy(), moves[name].iloc[rows].to_numpy()) for name in shared)
    if not are_ours:
        raise OriflammeError("compare-rows")
    return rows


def _codes(choice: object, decisions: pd.DataFrame, source: Simulated, games: Rows, made: Rows) -> Rows:
    if isinstance(choice, pd.Series) and not choice.index.equals(decisions.index):
        raise OriflammeError("compare-series")
    which, texts = pd.factorize(pd.Series(choice, decisions.index, object).map(str))
    codes = np.zeros(len(games), np.int64)
    for index, text in enumerate(texts):
        rows = which == index
        if text in _ENDS:
            codes[rows] = source.at_an_end(games[rows], made[rows], _ENDS[text])
        elif text == "stack":
            raise OriflammeError("compare-stack")
        else:
            codes[rows] = _code_of(words.move(text, source.match.origin.position.spear, row_is_empty=False))
    return codes


def _code_of(move: Move) -> int:
    """A code has six bits for a position. One beyond any row is cut to fit, so that it stays illegal."""
    return Move(move.action, move.card, min(move.position, 64), min(move.to, 64)).code


def _start_of(start: object, move: Move | str | None) -> Start | None:
    if start is None and move is not None:
        raise OriflammeError("move-needs-start")
    if start is None:
        return None
    if not isinstance(start, Game | View):
        raise OriflammeError("not-a-start", kind=type(start).__name__)
    view = start.view(ALL) if isinstance(start, Game) else start
    if move is None:
        return Start.of(view)
    if (legal := players.legal_move(move, view)) is None:
        raise OriflammeError("start-move", None, view.legal_moves, move=str(move)[:80])
    return Start.of(view, legal)


def play_games(
    bots: Sequence[Bot] | str,
    games: int,
    seed: int = 0,
    *,
    workers: int = 1,
    rules: str | None = None,
    executor: Executor | None = None,
    start: Game | View | None = None,
    move: Move | str | None = None,
) -> Games:
    """Play the games that `simulate` plays, and keep them. Each player is named for its bot.

    With a `start` they go on from there, after `move` if that is given. What the view or the record doesn't know is
    dealt anew for each. Each bot then keeps its seat, and one bot may stand for all. Games of one seed and number
    meet the same deal and the same luck, so two moves can be compared in pairs.
    """
    origin = _start_of(start, move)
    if isinstance(bots, str) and "," not in bots and not origin:
        raise OriflammeError("bot-list", bot=bots)
    own = "revised" if origin and origin.position.revised else "2019"
    match = tournament.Match.checked(bots, seed, rules or own, origin)
    if origin and match.revised != origin.position.revised:
        raise OriflammeError("start-rules", rules=own)
    return Games(Simulated(match, tournament.reel(match, games, workers, executor), workers))
