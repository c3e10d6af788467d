"""One game as DataFrames and figures: its points, a hint, the beliefs and a review."""

from collections.abc import Callable, Iterable, Sequence
from inspect import get_annotations

import pandas as pd
import plotly.graph_objects as go

from ..bots.players import check_view, own_cards_unknown
from ..coach.beliefs import WHOLE, read
from ..coach.hints import PLAYOUTS, advise, decided, is_equal
from ..coach.reasons import of_judgement, of_luck, reason
from ..coach.reviews import REVIEW_PLAYOUTS, Judgement, judge
from ..drawing.svg import SERIES
from ..engine.view import View
from ..game import Game, Seat, check_game
from ..intervals import Estimate, Z
from ..progress_bars import interruptible
from ..text import OriflammeError, language, say
from ..text.narration import decision_label
from . import figures, point_rows
from .figures import Figure, layout, plain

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


# Hints, beliefs and simulations as DataFrames.


def win_columns(wins: Estimate) -> dict[str, float]:
    low, high = wins.wilson
    return {"win": wins.mean, "low": low, "high": high}


@interruptible()
def hint(game: Game | View, seed: int = 0, playouts: int = PLAYOUTS) -> pd.DataFrame:
    """Each legal move's chance to win, best first, from what the player to move can know, or from that player's view.

    `low` and `high` bound a 95% interval on `playouts` measured games, and `points` is the mean final score.
    `equal` marks the best move and those within its noise, and `decided` a game that no move can change. `reason`
    sets the best move against the next, and any other against the best. `attrs["notes"]` says what they assume.

    >>> best = ori.hint(ori.example("puzzles/01-cash-in")).iloc[0]
    >>> print(best["move"], best["win"])
    reveal 1.0
    """
    if isinstance(game, View):
        view = check_view(game)
    else:
        check_game(game)
        view = game.view("table" if game.to_move is None else game.players.index(game.to_move))
    best, *rest = ranked = advise(view, seed, playouts)
    is_decided = bool(decided(ranked))
    table = pd.DataFrame(
        {"move": str(advice.move), **win_columns(advice.win), "points": advice.points.mean, "playouts": advice.win.n}
        | {"equal": is_equal(advice, best), "decided": is_decided}
        | {"reason": reason(view, advice, next(iter(rest), None) if advice is best else best, language(None))}
        for advice in ranked
    )
    table.attrs["notes"] = [say("bots.assumes")]
    if own_cards_unknown(view):
        table.attrs["notes"].append(say("bots.own-unknown", player=view.players[view.seat]))
    return table


def beliefs(game: Game, seat: Seat = "table", step: int = -1) -> pd.DataFrame:
    """The chance of each kind for each card in the row that a seat can't see, by what that seat has seen.

    `depth` is 0 for a top card. The chances were learned from bots, and people play differently.

    >>> game = ori.example("games/three-players")
    >>> likely = ori.beliefs(game, "Red", step=20).query("chance > 0.3")
    """
    check_game(game)
    rows = [
        (belief.position, belief.depth, str(kind), chance / WHOLE)
        for belief in read(game.view(seat, step))
        for kind, chance in belief.chances.items()
    ]
    types = {"position": "int64", "depth": "int64", "card": "str", "chance": "float64"}
    return pd.DataFrame(rows, columns=list(types)).astype(types)


# A player's game, reviewed: a DataFrame of the decisions, and a chart of the winning chances.


_COLUMNS = ["step", "round", "move", "verdict", "win", "low", "high", "playouts"]
_COLUMNS += ["best", "best_win", "cost", "cost_margin", "points_cost", "equal", "decided", "luck", "decision", "reason"]


@interruptible()
def review(game: Game, player: Seat, seed: int = 0, playouts: int = REVIEW_PLAYOUTS) -> pd.DataFrame:
    """A row for each of a player's decisions, judged on what that player could know then.

    `verdict` is best, close (within the noise), mistake, forced, or unknown where the record lacks the player's
    own cards. `cost` is the winning chance given up, with half its 95% interval in `cost_margin`. `equal` says that
    it is within that margin, and `decided` that no move could change the outcome. `luck` is how the chance then moved,
    up to the player's next decision, by no choice of the player's. `decision` is the move in words, with its cards.

    >>> table = ori.review(ori.example("games/three-players").at(12), "Red")
    >>> mistakes = table.query("verdict == 'mistake'")
    """
    check_game(game)
    if (seat := game.seat_index(player)) < 0:
        raise OriflammeError("player", word=player, choices=game.players)
    return table_of(judge(game.record.history, seat, seed, playouts))


def table_of(judgements: Iterable[Judgement]) -> pd.DataFrame:
    rows, lang = [], language(None)
    for item in judgements:
        row: dict[str, object] = {"step": item.step, "round": item.view.round}
        row |= {"move": str(item.move), "verdict": item.verdict}
        row |= {"decision": decision_label(item.view, item.move, lang)}
        if item.made and item.best:
            row |= win_columns(item.made.win)
            row |= {"playouts": item.made.win.n, "best": str(item.best.move), "best_win": item.best.win.mean}
            row |= {"cost": item.cost, "cost_margin": Z * item.error}
            row |= {"points_cost": item.best.points.mean - item.made.points.mean}
            row |= {"luck": item.luck}
        told = of_judgement(item, lang), of_luck(item, lang)
        rows.append(row | {"equal": item.equal, "decided": bool(item.decided), "reason": " ".join(filter(None, told))})
    return pd.DataFrame(rows, columns=_COLUMNS).astype({"luck": "float64"})


def review_chart(table: pd.DataFrame, lang: str | None = None) -> go.Figure:
    """The winning chances in a `review`, with the better move's above each mistake.

    >>> table = ori.review(ori.example("games/three-players").at(12), "Red")
    >>> figure = ori.review_chart(table)
    """
    lang = language(lang)
    chart = go.Figure(layout=layout(say("review.chart", lang), say("board.round", lang), say("hint.chance", lang), 340))
    judged, mistakes = table[table.verdict != "unknown"], table[table.verdict == "mistake"]
    chart.add_scatter(
        x=judged.step.tolist(),
        y=judged.win.tolist(),
        error_y={"array": (judged.high - judged.win).tolist(), "arrayminus": (judged.win - judged.low).tolist()},
        text=[
            plain(say("review.hover", lang, move=move, verdict=say(f"verdict.{verdict}", lang), n=int(n)))
            for move, verdict, n in zip(
                judged.get("decision", judged.move), judged.verdict, judged.playouts, strict=True
            )
        ],
        name=say("review.played", lang),
        mode="lines+markers",
    )
    chart.add_scatter(
        x=mistakes.step.tolist(),
        y=mistakes.best_win.tolist(),
        name=say("review.better", lang),
        mode="markers",
        marker={"symbol": "triangle-up", "size": 13, "color": SERIES[4]},
    )
    unknown = table[table.verdict == "unknown"].step.tolist()
    marker = {"symbol": "x", "color": SERIES[6]}
    chart.add_scatter(x=unknown, y=[0] * len(unknown), name=say("verdict.unknown", lang), mode="markers", marker=marker)
    starts = table.groupby("round").step.min()
    chart.update_xaxes(tickvals=starts.tolist(), ticktext=starts.index.tolist())
    return chart.update_yaxes(range=[-0.04, 1.04], tickformat=".0%")


def _chart(draw: Callable[..., Figure], game: Game, seat: Seat, step: int, lang: str | None) -> go.Figure:
    check_game(game)
    return go.Figure(draw(game, seat, step, language(lang)))


def points_chart(game: Game, seat: Seat = "table", step: int = -1, lang: str | None = None) -> go.Figure:
    """The points that each card held, round by round, coloured by their fate.

    >>> figure = ori.points_chart(ori.example("games/three-players"), step=40)
    """
    return _chart(figures.points, game, seat, step, lang)


def earnings_chart(game: Game, seat: Seat = "table", step: int = -1, lang: str | None = None) -> go.Figure:
    """What each card has earned its owner, by source. A player's bars add up to that player's score.

    >>> figure = ori.earnings_chart(ori.example("games/three-players"), step=40)
    """
    return _chart(figures.earnings, game, seat, step, lang)


def race_chart(game: Game, seat: Seat = "table", step: int = -1, lang: str | None = None) -> go.Figure:
    """The scores, step by step.

    >>> figure = ori.race_chart(ori.example("games/three-players"), step=40)
    """
    return _chart(figures.race, game, seat, step, lang)
