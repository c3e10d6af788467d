"""Hints, beliefs and simulations as DataFrames."""

from collections.abc import Sequence
from concurrent.futures import Executor

import pandas as pd

from ..bots.advice import PLAYOUTS, Estimate, advise, decided, is_equal, own_cards_unknown
from ..bots.beliefs import WHOLE, read
from ..bots.parts import check_view
from ..bots.players import Bot
from ..bots.progress import interruptible
from ..bots.reasons import reason
from ..engine.view import View
from ..game import Game, Seat, check_game
from ..text import language, say
from . import intervals


def win_columns(wins: Estimate) -> dict[str, float]:
    low, high = wins.wilson
    return {"win": wins.mean, "low": low, "high": high}


@interruptible()
def hint(game: Game | View, seed: int = 0, playouts: int = PLAYOUTS) -> pd.DataFrame:
    """Each legal move's chance to win, best first, from what the player to move can know, or from that player's view.

    `low` and `high` bound a 95% interval on `playouts` measured games, and `points` is the mean final score.
    `equal` marks the best move and those within its noise, and `decided` a game that no move can change. `reason`
    sets the best move against the next, and any other against the best. `attrs["notes"]` says what they assume.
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
    """
    check_game(game)
    rows = [
        (belief.position, belief.depth, str(kind), chance / WHOLE)
        for belief in read(game.view(seat, step))
        for kind, chance in belief.chances.items()
    ]
    types = {"position": "int64", "depth": "int64", "card": "str", "chance": "float64"}
    return pd.DataFrame(rows, columns=list(types)).astype(types)


def simulate(
    bots: Sequence[Bot],
    games: int,
    seed: int = 0,
    *,
    workers: int = 1,
    rules: str = "2019",
    executor: Executor | None = None,
) -> pd.DataFrame:
    """Play games between bots, in every seating in turn. The result depends on neither `workers` nor `executor`.

    There is a row for each bot, then one for each seat: `by` says which. `low` and `high` bound the win rate's 95%
    interval, and `points_margin` is half the mean score's, or missing for too few games.
    `attrs["seconds"]` leaves out start-up.
    """
    from ..bots import tournament

    match = tournament.Match.checked(bots, seed, rules)
    totals = tournament.totals(match, games, workers, executor)
    names = {"bot": match.names, "seat": [str(n + 1) for n in range(len(match.bots))]}
    rows = []
    for by, sums in (("bot", totals.by_bot), ("seat", totals.by_seat)):
        for name, (wins, squares, score, score_squares) in zip(names[by], sums.tolist(), strict=True):
            points, share = Estimate(games, score, score_squares), Estimate.of_wins(games, wins, squares).mean
            low, high = map(float, intervals.wilson(share, games))
            has_margin = games >= intervals.FEWEST and points.error > 0
            rows.append(
                {"by": by, "name": name, "games": games}
                | {"win": share, "low": low, "high": high, "points": points.mean}
                | {"points_margin": float(intervals.student(games)) * points.error if has_margin else float("nan")}
            )
    table = pd.DataFrame(rows)
    table.attrs["seconds"] = totals.seconds
    return table
