"""House rules against the standard game, on the same deals. The notebook "What if?" does the same in the open."""

from typing import Any, NamedTuple

import pandas as pd
import plotly.graph_objects as go

from ..engine.rules import STANDARD
from ..records.rules import Rules
from ..simulation import Run
from ..text import OriflammeError, say
from .collection import Games
from .figures import layout, worded
from .means import estimate
from .studies import Finding, error_bars, or_none, play, records, settings_of

SEARCHER, SEARCHED_GAMES = "search:30", 200  # It has learned nothing, and plays by the numbers in force.


class _Tables(NamedTuple):
    cards: pd.DataFrame
    results: pd.DataFrame
    stories: pd.DataFrame


def stories(games: Games) -> pd.DataFrame:
    """For each game: the `gap` between the first two at the end, and how often the sole lead `changes` hands."""
    ends = games.results.assign(round=99)
    moments = pd.concat([games.moves.query("decision == 'placement'"), ends])[["game", "round", "player", "lead"]]
    leaders = moments.query("lead > 0").sort_values(["game", "round"])
    passed = leaders.game.eq(leaders.game.shift()) & leaders.player.ne(leaders.player.shift())
    table = pd.DataFrame({"gap": ends.groupby("game").lead.max(), "changes": passed.groupby(leaders.game).sum()})
    return table.fillna(0).rename_axis("game").reset_index()


def _played(run: Run) -> _Tables:
    """Both sets of games in one table of each kind, where `house` tells them apart."""
    sides = []
    for house, rules in enumerate((str(STANDARD), run.rules)):
        games = play(run._replace(rules=rules))
        tables = games.cards[["game", "card", "earned"]], games.results, stories(games)
        sides.append([table.assign(house=bool(house)) for table in tables])
    return _Tables(*map(pd.concat, zip(*sides, strict=True)))


def _clear(table: pd.DataFrame, value: str, by: str) -> dict[Any, dict[str, Any]]:
    """The groups in which the house rules make a clear difference."""
    gaps = estimate(table, value, by, between="house").query("low > 0 or high < 0")
    return {row[by]: row | {"gap": row[value]} for row in records(gaps)}


def _story(table: pd.DataFrame, value: str, lang: str) -> str:
    before, after = estimate(table, value, "house")[value]
    gap = records(estimate(table, value, between="house"))[0]
    margin = gap["margin"] if pd.notna(gap["margin"]) else 0.0  # It is missing where all games are alike.
    return say(f"variant.{value}", lang, before=before, after=after, gap=gap[value], margin=margin)


def _second_opinion(run: Run, changed: dict[Any, dict[str, Any]], lang: str) -> str:
    theirs = _clear(_played(run._replace(bot=SEARCHER, games=min(run.games, SEARCHED_GAMES))).cards, "earned", "card")
    ways = {card: row["gap"] * theirs[card]["gap"] if card in theirs else 0 for card, row in changed.items()}
    same, other = ([worded(card, lang) for card in ways if ways[card] * sign > 0] for sign in (1, -1))
    about = {"bot": run.bot, "searcher": SEARCHER, "games": min(run.games, SEARCHED_GAMES)}
    return say("variant.check", lang, **about, same=or_none(same, lang), other=or_none(other, lang))


def compared_with_standard(run: Run, lang: str) -> Finding:
    if Rules(run.rules) == STANDARD:
        raise OriflammeError("same-rules")
    tables = _played(run)
    cards, seats = _clear(tables.cards, "earned", "card"), _clear(tables.results, "win", "seat")
    earnings = [say("variant.card", lang, **row | {"card": worded(card, lang)}) for card, row in cards.items()]
    chances = [
        say("variant.seat", lang, seat=seat, gap=row["gap"] * 100, margin=row["margin"] * 100)
        for seat, row in seats.items()
    ]
    answer = [
        say("variant.method", lang, **settings_of(run, lang)),
        say("variant.cards", lang, cards=or_none(earnings, lang)),
        say("variant.seats", lang, seats=or_none(chances, lang)),
        *(_story(tables.stories, value, lang) for value in ("gap", "changes")),
        *([] if run.bot.startswith("search") else [_second_opinion(run, cards, lang)]),
    ]
    table = estimate(tables.cards, "earned", ["house", "card"])
    return Finding(tuple(answer), table, _chart(table, lang))


def _chart(table: pd.DataFrame, lang: str) -> go.Figure:
    chart = go.Figure(layout=layout(say("variant.title", lang), say("term.points", lang), height=460))
    for house, rows in table.groupby("house"):
        chart.add_bar(
            x=rows.earned.round(2).tolist(),
            y=[worded(card, lang) for card in rows.card],
            error_x=error_bars(rows, "earned"),
            name=say("term.house" if house else "term.standard", lang),
            orientation="h",
        )
    legend = {"orientation": "h", "y": 1.02, "yanchor": "bottom"}
    return chart.update_yaxes(autorange="reversed").update_layout(legend=legend, margin_t=90)
