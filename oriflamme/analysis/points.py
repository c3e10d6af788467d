"""The points per card, as tidy DataFrames. Each holds what one seat knows at one step, and nothing later."""

from collections.abc import Sequence
from inspect import get_annotations

import pandas as pd

from ..game import Game, Seat, check_game
from . import rows


def card_points(game: Game, seat: Seat = "table", step: int = -1) -> pd.DataFrame:
    """The points lying on each card, with a row for each round that it spent in the row.

    `number` is the card's order of placement. `added` points came in that round, `taken` left it, and `lying` were
    on it at the round's end, or now. `fate` is what has become of them: lying, collected, doubled, forfeited, lost,
    left or corrected.
    """
    check_game(game)
    return _frame(rows.CardRound, rows.card_rounds(game, seat, step))


def ledger(game: Game, seat: Seat = "table", step: int = -1) -> pd.DataFrame:
    """Every change to a score, with the player's card behind it and its source. It adds up to the scores.

    Starting points and those lost to a Spy belong to no card: their `number` is 0.
    """
    check_game(game)
    return _frame(rows.Change, rows.changes(game, seat, step))


def scores(game: Game, seat: Seat = "table", step: int = -1) -> pd.DataFrame:
    """Each player's score after each step."""
    check_game(game)
    return _frame(rows.Score, rows.scores(game, seat, step))


def _frame(kind: type, listed: Sequence[tuple[object, ...]]) -> pd.DataFrame:
    columns = get_annotations(kind)
    return pd.DataFrame(list(listed), columns=list(columns)).astype(columns)
