"""Questions put to many games, answered in words, as a table and as a figure."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import pandas as pd
import plotly.graph_objects as go

from ..drawing import markup, svg
from ..drawing.svg import SERIES
from ..engine.names import CARDS, NONE
from ..engine.rules import STANDARD
from ..progress_bars import interruptible
from ..records import words
from ..records.rules import Rules
from ..simulation import Run, ladder
from ..simulation.table_rows import Fate
from ..text import language, say
from ..text.catalogue import rules_name
from .coaching import win_columns
from .figures import layout, plain, worded
from .means import estimate

if TYPE_CHECKING:
    from .collection import Games

_WORKERS = 2


def play(run: Run) -> "Games":
    from .collection import play_games

    return play_games([run.bot] * run.players, run.games, run.seed, workers=_WORKERS, rules=run.rules)


def settings_of(run: Run, lang: str) -> dict[str, Any]:
    """The fields of a sentence that says what was played."""
    return run._asdict() | {"rules": rules_name(Rules(run.rules), lang)}


@dataclass(frozen=True, repr=False)
class Finding:
    """In a notebook it shows its `answer`. Every number in that comes from `table`'s games."""

    answer: tuple[str, ...]
    table: pd.DataFrame
    chart: go.Figure

    def __repr__(self) -> str:
        return "\n".join(self.answer)

    def _repr_html_(self) -> str:
        return "".join(map(markup.paragraph, self.answer))


def finding_of(
    answer: Sequence[str], rows: Sequence[Mapping[str, object]], draw: Callable[[pd.DataFrame], go.Figure]
) -> Finding:
    table = pd.DataFrame(rows).round(4)
    return Finding(tuple(answer), table, draw(table))


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    return [{str(name): value for name, value in row.items()} for row in table.to_dict("records")]


def side(gap: float, margin: float) -> int:
    """1 or -1 where a gap between two rates is clear of its margin as a sentence prints them, and else 0."""
    return (1 if gap > 0 else -1) if round(abs(gap) * 100, 1) > round(margin * 100, 1) else 0


def gap_text(gap: float, margin: float, n: int, lang: str) -> str:
    return say("study.gap", lang, gap=round(gap * 100, 1) + 0.0, margin=margin * 100, n=n)


def error_bars(table: pd.DataFrame, value: str, scale: int = 1) -> dict[str, object]:
    """Error bars from a table's `low` and `high`."""
    return {
        "array": ((table.high - table[value]) * scale).round(4).tolist(),
        "arrayminus": ((table[value] - table.low) * scale).round(4).tolist(),
    }


def or_none(items: Sequence[str], lang: str) -> str:
    return "; ".join(items) or say("study.none", lang)


# Wait or reveal?


_IS_COMMON = "n >= 100"  # A situation that came up less often gets no verdict.


class _Measured(NamedTuple):
    by_round: pd.DataFrame
    by_situation: pd.DataFrame  # Before the last round.
    last_round: dict[str, Any]
    risk: dict[str, Any]


@lru_cache(maxsize=4)
def _measure_waiting(run: Run) -> _Measured:
    from .collection import compared

    games = play(run)
    pairs, waited = compared(games, games.moves.query("decision == 'wait or reveal'"), "wait", "reveal", 0)
    after = waited.lines_of(pairs["number"].to_numpy())
    pairs = pairs.assign(eliminated=(after["fate"] == Fate.ELIMINATED) & (after["revealed"] == NONE))
    lead, win, risk = (estimate(pairs, name, ["card", "round"]) for name in ("lead_gain", "win_gain", "eliminated"))
    by_round = lead[["card", "round", "n"]].astype({"card": str, "round": int})
    by_round = by_round.assign(edge=lead.lead_gain, edge_margin=lead.margin, win_edge=win.win_gain)
    by_round = by_round.assign(win_margin=win.margin, eliminated=risk.eliminated, low=risk.low, high=risk.high)
    by_round.insert(0, "bots", run.bot)
    early, last = pairs[pairs["round"] < STANDARD.rounds], pairs[pairs["round"] == STANDARD.rounds]
    return _Measured(
        by_round,
        estimate(early, "win_gain", ["card", "situation"]),
        records(estimate(last, "win_gain"))[0],
        records(estimate(early, "eliminated"))[0],
    )


def _label(row: Mapping[str, Any], lang: str) -> str:
    return worded(f"{row['card']}: {row['situation']}", lang)


def _sides(table: pd.DataFrame, lang: str) -> dict[str, int]:
    return {_label(row, lang): side(row["win_gain"], row["margin"]) for row in records(table)}


def waiting(runs: Sequence[Run], lang: str) -> Finding:
    """What waiting gains over revealing, by card and situation. The table has the same decisions by card and round."""
    main, *others = measured = [_measure_waiting(run) for run in runs]
    common, last = main.by_situation.query(_IS_COMMON), main.last_round
    sides = _sides(common, lang)
    spelt = {
        _label(row, lang): f"{_label(row, lang)} {gap_text(row['win_gain'], row['margin'], row['n'], lang)}"
        for row in records(common)
    }
    answer = [say("study.waiting-method", lang, **settings_of(runs[0], lang))]
    for name, wanted in (("wait", 1), ("reveal", -1), ("unclear", 0)):
        cases = [spelt[label] for label in sides if sides[label] == wanted]
        answer.append(say(f"study.waiting-{name}", lang, cases=or_none(cases, lang)))
    if rare := [_label(row, lang) for row in records(main.by_situation.drop(common.index))]:
        answer.append(say("study.waiting-rare", lang, cases=or_none(rare, lang)))
    answer.append(say("study.waiting-last", lang, gap=gap_text(last["win_gain"], last["margin"], last["n"], lang)))
    answer.append(say("study.waiting-risk", lang, **main.risk))
    for run, other in zip(runs[1:], others, strict=True):
        theirs = _sides(other.by_situation.query(_IS_COMMON), lang)
        against = [label for label, way in theirs.items() if way * sides.get(label, 0) < 0]
        answer.append(say("study.waiting-contrast", lang, **settings_of(run, lang), cases=or_none(against, lang)))
    table = pd.concat([each.by_round for each in measured], ignore_index=True)
    return Finding(tuple(answer), table, _waiting_chart(common, lang))


def _waiting_chart(table: pd.DataFrame, lang: str) -> go.Figure:
    chart = go.Figure(
        layout=layout(say("study.waiting-title", lang), say("study.waiting-axis", lang), height=140 + 24 * len(table))
    )
    chart.add_bar(
        x=(table.win_gain * 100).round(2).tolist(),
        y=[plain(_label(row, lang)) for row in records(table)],
        error_x=error_bars(table, "win_gain", 100),
        hovertext=[f"n = {n}" for n in table.n],
        orientation="h",
    )
    return chart.update_xaxes(zerolinecolor=svg.INK).update_yaxes(autorange="reversed")


# Which cards win?


_COLUMNS = ("bots", "card", "measure", "n", "n_other", "win", "gap", "low", "high")


@lru_cache(maxsize=4)
def _measure_cards(run: Run) -> list[dict[str, Any]]:
    """A row for each card and measure, unless the bots nearly always or never play the card.

    A card that is dealt tells only in the hands that play it. So the second measure is spread over all that held it.
    """
    results, rows = play(run).results, []
    for card in map(str, CARDS):
        hands = results[["game", "win"]].assign(dealt=results.hand.str.contains(card), played=results.kept != card)
        for measure, table in (("dealt", hands), ("played", hands[hands.dealt])):
            gap = records(estimate(table, "win", between=measure))[0]
            if measure == "played":
                gap |= {name: gap[name] * table.played.mean() for name in ("win", "low", "high", "margin")}
            about = {"bots": run.bot, "card": card, "measure": measure, "gap": gap["win"]}
            if pd.notna(gap["margin"]):
                rows.append(gap | about | {"win": table.win[table[measure]].mean()})
    return sorted(rows, key=lambda row: -row["gap"])


def _by_card(run: Run, measure: str) -> dict[str, dict[str, Any]]:
    return {row["card"]: row for row in _measure_cards(run) if row["measure"] == measure}


def cards(runs: Sequence[Run], lang: str) -> Finding:
    """What being dealt each card does for the win rate, beside "won when played", which is only a correlation."""

    def spell(row: Mapping[str, Any]) -> str:
        return f"{worded(row['card'], lang)} {gap_text(row['gap'], row['margin'], row['n'], lang)}"

    def sides(run: Run) -> dict[str, str]:
        rows = list(_by_card(run, "dealt").values())
        better, worse = ([spell(row) for row in rows if side(row["gap"], row["margin"]) == way] for way in (1, -1))
        return {"better": or_none(better, lang), "worse": or_none(worse[::-1], lang)}

    dealt = _by_card(runs[0], "dealt")
    apart = [
        (abs(row["gap"] - dealt[card]["gap"]), spell(row), spell(dealt[card]))
        for card, row in _by_card(runs[0], "played").items()
        if side(row["gap"] - dealt[card]["gap"], row["margin"] + dealt[card]["margin"]) and row["n_other"] >= 100
    ]
    answer = [
        say("study.cards-method", lang, **settings_of(runs[0], lang)),
        say("study.cards-dealt", lang, **sides(runs[0])),
    ]
    if apart:
        answer.append(say("study.cards-played", lang, played=max(apart)[1], dealt=max(apart)[2]))
    else:
        answer.append(say("study.cards-agree", lang))
    if lacking := [worded(card, lang) for card in dealt if card not in _by_card(runs[0], "played")]:
        answer.append(say("study.cards-lacking", lang, cards=lacking))
    answer += [say("study.cards-contrast", lang, **settings_of(run, lang), **sides(run)) for run in runs[1:]]
    rows = [{name: row[name] for name in _COLUMNS} for run in runs for row in _measure_cards(run)]
    return finding_of(answer, rows, lambda table: _cards_chart(table, runs[0].bot, list(dealt), lang))


def _cards_chart(table: pd.DataFrame, main: str, order: Sequence[str], lang: str) -> go.Figure:
    chart = go.Figure(layout=layout(say("study.cards-title", lang), say("study.cards-axis", lang), height=540))
    for bots, measure in [(main, "dealt"), (main, "played"), *((b, "dealt") for b in table.bots.unique() if b != main)]:
        rows = table[(table.bots == bots) & (table.measure == measure)]
        chart.add_scatter(
            x=(rows.gap * 100).round(2).tolist(),
            y=[worded(name, lang) for name in rows.card],
            error_x=error_bars(rows, "gap", 100),
            text=[f"n = {n} / {other}" for n, other in zip(rows.n, rows.n_other, strict=True)],
            name=plain(say(f"study.cards-series-{measure}", lang, bots=bots)),
            mode="markers",
            orientation="h",
            marker={"size": 10, "symbol": ("circle", "x", "square-open")[len(chart.data) % 3]},
        )
    chart.update_yaxes(categoryorder="array", categoryarray=[worded(card, lang) for card in reversed(order)])
    return chart.update_xaxes(zerolinecolor=svg.INK).update_layout(
        scattermode="group", scattergap=0.45, legend={"orientation": "h", "y": 1.02, "yanchor": "bottom"}, margin_t=90
    )


# Win rates of seats and of bots.


@lru_cache(maxsize=16)
def _seats(run: Run) -> list[dict[str, Any]]:
    return records(estimate(play(run).results, "win", "seat"))


def fairness(runs: Sequence[Run], lang: str) -> Finding:
    """Each seat's win rate, against an even share."""
    rows: list[dict[str, Any]] = []
    answer = [say("study.fair-method", lang)]
    for run in runs:
        setting = say("study.revised" if run.rules == "revised" else "study.players", lang, players=run.players)
        about = {"bots": run.bot, "setting": setting, "players": run.players, "n": run.games}
        rows += [about | {name: seat[name] for name in ("seat", "win", "low", "high")} for seat in _seats(run)]
        even = 1 / run.players
        above, below = (
            or_none(
                [say("study.seat", lang, **s) for s in _seats(run) if side(s["win"] - even, s["margin"]) == way], lang
            )
            for way in (1, -1)
        )
        answer.append(say("study.fair", lang, **settings_of(run, lang), even=even, above=above, below=below))
    return finding_of(answer, rows, lambda table: _fairness_chart(table, lang))


def _fairness_chart(table: pd.DataFrame, lang: str) -> go.Figure:
    chart = go.Figure(layout=layout(say("study.fair-title", lang), "", say("study.fair-axis", lang)))
    for index, (bots, rows) in enumerate(table.groupby("bots", sort=False)):
        chart.add_bar(
            x=[rows.setting.tolist(), [str(seat) for seat in rows.seat]],
            y=((rows.win - 1 / rows.players) * 100).round(2).tolist(),
            error_y=error_bars(rows, "win", 100),
            hovertext=[f"{win:.1%}, n = {n}" for win, n in zip(rows.win, rows.n, strict=True)],
            name=plain(bots),
            marker={"color": SERIES[-1] if index else SERIES[0]},
        )
    return chart.update_yaxes(zerolinecolor=svg.INK).update_layout(showlegend=True)


def win_rates(rows: Sequence[Mapping[str, Any]], even: float, title: str, lang: str) -> Finding:
    """Rows with a `name`, `games`, `win`, `low` and `high`, against an even share."""

    def draw(table: pd.DataFrame) -> go.Figure:
        chart = go.Figure(layout=layout(title, say("study.win-rate", lang, even=even), height=150 + 42 * len(table)))
        names, sizes = [plain(name) for name in table["name"]], [f"n = {n}" for n in table.games]
        chart.add_bar(x=table.win.tolist(), y=names, error_x=error_bars(table, "win"), hovertext=sizes, orientation="h")
        chart.update_layout(
            shapes=[
                {"type": "line", "x0": even, "x1": even, "y0": 0, "y1": 1, "yref": "paper", "line": {"dash": "dash"}}
            ]
        )
        return chart.update_xaxes(range=[0, 1.02], tickformat=".0%", hoverformat=".1%").update_yaxes(
            autorange="reversed"
        )

    return finding_of([say("study.rate", lang, **row) for row in rows], rows, draw)


def _ladder(lang: str) -> Finding:
    rows = []
    for name in ladder.main_rungs():
        rung, _ = ladder.stored(name)
        against = say("study.against", lang, bot=rung.bots[0], others=rung.bots[1])
        rows.append({"name": against, "games": rung.games, **win_columns(ladder.wins(name))})
    return win_rates(rows, 1 / len(rung.bots), say("study.ladder-title", lang), lang)


# The analysis notebooks' questions, answered in words. `study` plays the very games that those notebooks play.


BUILDERS = {"waiting": waiting, "cards": cards, "fairness": fairness}
BOTS = ("instinct", "beginner")  # An answer rests on the first, and says whether the second agrees.
_TABLES = ((3, "2019"), (4, "2019"), (5, "2019"), (4, "revised"))
RUNS = {
    "waiting": [Run(bot, 4, "2019", 4_000, 14) for bot in BOTS],
    "cards": [Run(bot, 4, "2019", 30_000, 15) for bot in BOTS],
    "fairness": [Run(bot, players, rules, 10_000, 16) for bot in BOTS for players, rules in _TABLES],
}


@interruptible()
def study(name: str, lang: str | None = None) -> Finding:
    """The answer to "waiting", "cards" or "fairness", which takes some seconds of games, or the stored "ladder".

    It has the `answer` in words, a `table` and a `chart`.

    >>> figure = ori.study("ladder").chart
    """
    name = words.pick(str(name), {known: known for known in (*BUILDERS, "ladder")})
    if name == "ladder":
        return _ladder(language(lang))
    return BUILDERS[name](RUNS[name], language(lang))
