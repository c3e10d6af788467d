"""One game's points, as DataFrames and figures."""

from collections.abc import Callable, Sequence
from inspect import get_annotations

import pandas as pd
import plotly.graph_objects as go

from ..game import Game, Seat, check_game
from ..text import language
from . import figures, point_rows
from .figures import Figure

# The points per card, as tidy DataFrames. Each holds what one seat knows at one step, and nothing later.


def card_points(game: Game, seat: Seat = "table", step: int = -1) -> pd.DataFrame:
    """The points lying on each card, with a row for each round that it spent in the row.

    `number` is the card's order of placement. `added` points came in that round, `taken` left it, and `lying` were
    on it at the round's end, or now. `fate` is what has become of them: lying, collected, doubled, forfeited, lost,
    left or corrected.

    >>> game = ori.example("games/three-players")
    >>> lost = ori.card_points(game).query("fate == 'lost'")
    """
    check_game(game)
    return _frame(point_rows.CardRound, point_rows.card_rounds(game, seat, step))


def ledger(game: Game, seat: Seat = "table", step: int = -1) -> pd.DataFrame:
    """Every change to a score, with the player's card behind it and its source. It adds up to the scores.

    Starting points and those lost to a Spy belong to no card: their `number` is 0.

    >>> game = ori.example("games/three-players")
    >>> ori.ledger(game).groupby("player").points.sum().to_dict() == game.scores
    True
    """
    check_game(game)
    return _frame(point_rows.Change, point_rows.changes(game, seat, step))


def scores(game: Game, seat: Seat = "table", step: int = -1) -> pd.DataFrame:
    """Each player's score after each step.

    >>> game = ori.example("games/three-players")
    >>> so_far = ori.scores(game, step=20)
    """
    check_game(game)
    return _frame(point_rows.Score, point_rows.scores(game, seat, step))


def _frame(kind: type, listed: Sequence[tuple[object, ...]]) -> pd.DataFrame:
    columns = get_annotations(kind)
    return pd.DataFrame(list(listed), columns=list(columns)).astype(columns)


def _chart(draw: Callable[..., Figure], game: Game, seat: Seat, step: int, lang: str | None) -> go.Figure:
    check_game(game)
    return go.Figure(draw(game, seat, step, language(lang)))


def points_chart(game: Game, seat: Seat = "table", step: int = -1, lang: str | None = None) -> go.Figure:
    """Each card's life, family by family: a line from its placing to its end, and each point once, when it came.

    A gold point still lies on the card, one in the family's colour was earned, and a hollow one was lost.

    >>> figure = ori.points_chart(ori.example("games/three-players"), step=40)
    """
    return _chart(figures.points, game, seat, step, lang)


def earnings_chart(game: Game, seat: Seat = "table", step: int = -1, lang: str | None = None) -> go.Figure:
    """Each player's score as a bar, parted by the cards that earned it. Pointing at a part lists its sources.

    >>> figure = ori.earnings_chart(ori.example("games/three-players"), step=40)
    """
    return _chart(figures.earnings, game, seat, step, lang)


def race_chart(game: Game, seat: Seat = "table", step: int = -1, lang: str | None = None) -> go.Figure:
    """The scores, step by step.

    >>> figure = ori.race_chart(ori.example("games/three-players"), step=40)
    """
    return _chart(figures.race, game, seat, step, lang)
