"""The coach as DataFrames: a hint, the beliefs, and a review with its chart."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import cast

import pandas as pd
import plotly.graph_objects as go

from .. import progress_bars
from ..bots.players import Opponents, check_view, facing, own_cards_unknown
from ..coach.beliefs import WHOLE, read
from ..coach.clues import assumptions, caveat, habits
from ..coach.hints import PLAYOUTS, SEED, advise, decided, is_equal, verdict
from ..coach.reasons import of_judgement, of_luck, of_move
from ..coach.reviews import Judgement, judge, learner_in
from ..coach.themes import theme
from ..course import outline
from ..drawing import art, svg
from ..engine.view import View
from ..game import Game, Seat, check_game
from ..intervals import Estimate, Z
from ..progress_bars import interruptible
from ..records import words
from ..records.spelling import loose
from ..text import OriflammeError, language, say
from ..text.narration import decision_label
from .figures import game_layout, plain


def win_columns(wins: Estimate) -> dict[str, float]:
    low, high = wins.wilson
    return {"win": wins.mean, "low": low, "high": high}


def _spelt(judged: str) -> str:
    return "close" if judged in ("equal", "worse") else judged


@interruptible()
def hint(game: Game | View, seed: int = SEED, playouts: int = PLAYOUTS, *, opponents: Opponents = None) -> pd.DataFrame:
    """Each legal move's chance to win, best first, from what the player to move can know, or from that player's view.

    `low` and `high` bound a 95% interval on `playouts` measured games, and `points` is the mean final score.
    `equal` marks the best move and those within its noise, and `decided` a game that no move can change. `verdict` is
    what `review` says of the move. `reason` sets the best move against a worse one, and any other against the best.
    `attrs["notes"]` says what they assume, and `attrs["opponents"]` what each rival is taken for.

    A rival's cards are read by the style that they have shown, but from here on everyone plays equally well. A rival
    with a `bot` line goes on as that bot, except that `master` is the mover's equal. `opponents` names the bots
    instead: `"beginner"` for all, or `{"Bo": "beginner"}`. `{"Bo": None}` ignores Bo's line.

    >>> best = ori.hint(ori.example("puzzles/01-cash-in")).iloc[0]
    >>> print(best["move"], best["win"])
    reveal 1.0
    """
    if isinstance(game, View):
        view = check_view(game)
    else:
        check_game(game)
        view = game.view("table" if game.to_move is None else game.players.index(game.to_move))
    view, lang = facing(view, opponents), language(None)
    ranked = advise(view, seed, playouts)
    best, is_decided = ranked[0], bool(decided(ranked))
    table = pd.DataFrame(
        {"move": str(advice.move), **win_columns(advice.win), "points": advice.points.mean, "playouts": advice.win.n}
        | {"equal": is_equal(advice, best), "decided": is_decided}
        | {"reason": of_move(view, ranked, advice, lang)}
        | {"verdict": _spelt(verdict(best, advice)) if len(ranked) > 1 else "forced"}
        for advice in ranked
    )
    table.attrs["notes"] = [assumptions(view, lang), *filter(None, [caveat(view, lang)])]
    table.attrs["opponents"] = {name: habits(view, n, lang) for n, name in enumerate(view.players) if n != view.seat}
    if own_cards_unknown(view):
        table.attrs["notes"].append(say("bots.own-unknown", player=view.players[view.seat]))
    return table


def beliefs(game: Game, seat: Seat = "table", step: int = -1, *, opponents: Opponents = None) -> pd.DataFrame:
    """The chance of each kind for each card in the row that a seat can't see, by what that seat has seen.

    `depth` is 0 for a top card. The chances follow the style that each owner has shown. `opponents` is as in `hint`.

    >>> game = ori.example("games/three-players")
    >>> likely = ori.beliefs(game, "Red", step=20).query("chance > 0.3")
    """
    check_game(game)
    rows = [
        (belief.position, belief.depth, str(kind), chance / WHOLE)
        for belief in read(facing(game.view(seat, step), opponents))
        for kind, chance in belief.chances.items()
    ]
    types = {"position": "int64", "depth": "int64", "card": "str", "chance": "float64"}
    return _with_caveat(pd.DataFrame(rows, columns=list(types)).astype(types), [game])


def _with_caveat(table: pd.DataFrame, games: Iterable[Game]) -> pd.DataFrame:
    table.attrs["notes"] = list({caveat(game.view(), language(None)) for game in games} - {""})
    return table


# A player's game, reviewed: a DataFrame of the decisions, and a chart of the winning chances.


_COLUMNS = ["step", "round", "move", "verdict", "win", "low", "high", "playouts"]
_COLUMNS += ["best", "best_win", "cost", "cost_margin", "points_cost", "equal", "decided", "luck", "decision", "reason"]
_COLUMNS += ["theme", "lesson"]


def _seat_in(game: Game, player: Seat | None) -> int:
    seat = learner_in(game.record) if player is None else game.seat_index(player)
    if seat is None:
        raise OriflammeError("which-player", choices=game.players)
    if seat < 0:
        raise OriflammeError("player", word=player, choices=game.players)
    return seat


def _seats_in(games: Sequence[Game], player: Seat | None) -> dict[int, int]:
    """By the games' numbers. A name picks the games that have that player."""
    if not isinstance(player, str):
        return {number: _seat_in(game, player) for number, game in enumerate(games)}
    names = list(dict.fromkeys(name for game in games for name in game.players))
    name = loose(names[words.player(player, names)]) if names else ""
    seats = ((number, seat, known) for number, game in enumerate(games) for seat, known in enumerate(game.players))
    return {number: seat for number, seat, known in seats if loose(known) == name}


@interruptible()
def review(
    game: Game | Iterable[Game],
    player: Seat | None = None,
    seed: int = SEED,
    playouts: int = PLAYOUTS,
    *,
    opponents: Opponents = None,
) -> pd.DataFrame:
    """A row for each of a player's decisions, judged by the `hint` that the player would have got then.

    `verdict` is best, close (no clear mistake), mistake, forced, or unknown where the record lacks the player's own
    cards. `cost` is the winning chance given up, with half its 95% interval in `cost_margin`. `equal` says that it is
    within that margin, and `decided` that no move could change the outcome. `luck` is how the chance then moved, up to
    the player's next decision, by no choice of the player's. `decision` is the move in words, with its cards. A mistake
    has a `theme`, and `lesson` is the notebook that teaches it.

    Of a collection of games it reviews those that have the player, at a few seconds each, and adds their index as
    `game`. Without a `player`, it is the one seat that has no `bot` line.

    >>> table = ori.review(ori.example("games/three-players").at(12), "Red")
    >>> costs = table.groupby("theme").cost.sum()
    """

    def reviewed(one: Game, seat: int, told: Opponents) -> list[Judgement]:
        bots = tuple((player, bot) for player, bot in enumerate(facing(one.view(), told).bots) if bot)
        return judge(replace(one.record, bots=bots), seat, seed, playouts)

    if isinstance(game, str | pd.DataFrame) or not isinstance(game, Iterable):
        check_game(game)
        only = cast(Game, game)
        return _with_caveat(table_of(reviewed(only, _seat_in(only, player), opponents)), [only])
    games = list(game)
    for one in games:
        check_game(one)
    if isinstance(opponents, Mapping):  # Each need not have played in every game.
        names = list(dict.fromkeys(name for one in games for name in one.players))
        opponents = {names[words.player(str(name), names)]: bot for name, bot in opponents.items()}
    seats, tables = _seats_in(games, player), []
    with progress_bars.bar(len(seats)) as report:
        for done, (number, seat) in enumerate(seats.items(), 1):
            told = opponents
            if isinstance(told, Mapping):
                told = {name: bot for name, bot in told.items() if name in games[number].players}
            tables.append(table_of(reviewed(games[number], seat, told)).assign(game=number))
            report(done)
    table = pd.concat(tables or [table_of([]).assign(game=0)], ignore_index=True)[["game", *_COLUMNS]]
    return _with_caveat(table, (games[number] for number in seats))


def table_of(judgements: Iterable[Judgement]) -> pd.DataFrame:
    rows, lang, attrs = [], language(None), {}
    for item in judgements:
        attrs["colour"] = art.families(item.view.players)[item.view.seat].colour
        row: dict[str, object] = {"step": item.step, "round": item.view.round}
        row |= {"move": str(item.move), "verdict": _spelt(item.verdict)}
        row |= {"decision": decision_label(item.view, item.move, lang)}
        if item.made and item.best:
            row |= win_columns(item.made.win)
            row |= {"playouts": item.made.win.n, "best": str(item.best.move), "best_win": item.best.win.mean}
            row |= {"cost": item.cost, "cost_margin": Z * item.error}
            row |= {"points_cost": item.best.points.mean - item.made.points.mean}
            row |= {"luck": item.luck}
        told = of_judgement(item, lang), of_luck(item, lang)
        if kind := theme(item):
            row |= {"theme": say(f"theme.{kind}", "en"), "lesson": outline.lesson_on(kind, lang).file}
        row |= {"equal": item.verdict in ("best", "equal", "forced")}
        rows.append(row | {"decided": bool(item.decided), "reason": " ".join(filter(None, told))})
    table = pd.DataFrame(rows, columns=_COLUMNS).astype({"luck": "float64", "theme": "object", "lesson": "object"})
    table.attrs.update(attrs)
    return table


def review_chart(table: pd.DataFrame, lang: str | None = None) -> go.Figure:
    """The winning chances in a `review`, in the player's colour, with the better move's above each mistake.

    >>> table = ori.review(ori.example("games/three-players").at(12), "Red")
    >>> figure = ori.review_chart(table)
    """
    lang = language(lang)
    title, across, up = (say(key, lang) for key in ("review.chart", "board.round", "hint.chance"))
    chart = go.Figure(layout=game_layout(title, across, up, 340))
    judged, mistakes = table[table.verdict != "unknown"], table[table.verdict == "mistake"]
    chart.add_scatter(
        x=judged.step.tolist(),
        y=judged.win.tolist(),
        error_y={"array": (judged.high - judged.win).tolist(), "arrayminus": (judged.win - judged.low).tolist()},
        text=[
            plain(say("review.hover", lang, move=move, verdict=say(f"verdict.{verdict}", lang), n=int(n)))
            for move, verdict, n in zip(judged.decision, judged.verdict, judged.playouts, strict=True)
        ],
        name=say("review.played", lang),
        mode="lines+markers",
        line_color=table.attrs.get("colour", svg.SOFT),
    )
    chart.add_scatter(
        x=mistakes.step.tolist(),
        y=mistakes.best_win.tolist(),
        name=say("review.better", lang),
        mode="markers",
        marker={"symbol": "triangle-up", "size": 13, "color": svg.ACCENT},
    )
    unknown = table[table.verdict == "unknown"].step.tolist()
    marker = {"symbol": "x", "color": svg.SOFT}
    chart.add_scatter(x=unknown, y=[0] * len(unknown), name=say("verdict.unknown", lang), mode="markers", marker=marker)
    chart.for_each_trace(lambda trace: trace.update(customdata=trace.x))
    starts = table.groupby("round").step.min()
    chart.update_xaxes(tickvals=starts.tolist(), ticktext=starts.index.tolist())
    return chart.update_yaxes(range=[-0.04, 1.04], tickformat=".0%")
