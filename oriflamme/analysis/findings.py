"""Questions about the game, each answered from simulated games: in words, as a table and as a figure.

Each builder takes runs by their labels. The answer rests on the first, and the others are there for contrast.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from ..bots import loops, studies
from ..bots.advice import Estimate, Z
from ..bots.judging import NOISE
from ..bots.mind import SHARES
from ..bots.studies import Rows, Study
from ..drawing import markup, svg
from ..engine.names import CARDS, ROUNDS, Card
from ..records import words
from ..text import language, say
from ..text.catalogue import card_name, short_name
from .estimates import win_columns
from .style import SERIES, figure, plain

Runs = Sequence[tuple[Study, Rows]]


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


def _mean(values: Any) -> Estimate:
    return Estimate(len(values), float(np.sum(values)), float(np.sum(np.square(values))))


def _wins(shares: Any) -> Estimate:
    return Estimate.of_wins(len(shares), shares.sum(), (shares * shares).sum())


def _finding(
    answer: Sequence[str], rows: Sequence[Mapping[str, object]], draw: Callable[[pd.DataFrame], go.Figure]
) -> Finding:
    table = pd.DataFrame(rows).round(4)
    return Finding(tuple(answer), table, draw(table))


def _bars(table: pd.DataFrame, value: str) -> dict[str, object]:
    """Error bars from a table's `low` and `high`."""
    return {
        "array": (table.high - table[value]).round(4).tolist(),
        "arrayminus": (table[value] - table.low).round(4).tolist(),
    }


def _listed(items: Sequence[str], lang: str) -> Sequence[str] | str:
    return items or say("study.none", lang)


def _waiting_row(forks: Rows) -> dict[str, Any]:
    edge = _mean(forks[:, loops.WAIT_LEAD] - forks[:, loops.REVEAL_LEAD])
    wins = _mean((forks[:, loops.WAIT_SHARE] - forks[:, loops.REVEAL_SHARE]) / SHARES)
    risk = _mean(forks[:, loops.FATE] == loops.ELIMINATED)
    row = {"n": edge.n, "edge": edge.mean, "edge_margin": Z * edge.error}
    row |= {"win_edge": wins.mean, "win_margin": Z * wins.error}
    return row | {"eliminated": risk.mean, "low": risk.wilson[0], "high": risk.wilson[1]}


def waiting(runs: Runs, lang: str) -> Finding:
    """What waiting gains over revealing in the owner's final lead, and how often the card is then eliminated."""
    rows = []
    answer: list[str] = []
    for study, forks in runs:
        forks = forks[forks[:, loops.ROUND] > 0]
        for card in CARDS:
            for now in range(1, ROUNDS + 1):
                if len(cell := forks[(forks[:, loops.KIND] == card) & (forks[:, loops.ROUND] == now)]) > 1:
                    rows.append({"bots": study.bots[0], "card": str(card), "round": now, **_waiting_row(cell)})
        early = forks[forks[:, loops.ROUND] < ROUNDS]
        pooled = {c: _waiting_row(cell) for c in CARDS if len(cell := early[early[:, loops.KIND] == c]) > 1}
        groups: dict[str, list[str]] = {"wait": [], "reveal": [], "unclear": []}
        for card, row in sorted(pooled.items(), key=lambda item: -abs(item[1]["edge"])):
            clear = abs(row["edge"]) > NOISE / Z * row["edge_margin"]
            group = "unclear" if not clear else "wait" if row["edge"] > 0 else "reveal"
            groups[group].append(say("study.card-edge", lang, card=card, **row))
        listed = {name: _listed(items, lang) for name, items in groups.items()}
        if answer:
            answer.append(say("study.waiting-contrast", lang, bots=study.bots[0], n=len(forks), **listed))
            continue
        answer.append(say("study.waiting-method", lang, bots=study.bots[0], n=len(forks), players=len(study.bots)))
        answer += [say(f"study.waiting-{name}", lang, cards=items) for name, items in listed.items()]
        answer.append(say("study.waiting-risk", lang, **_waiting_row(early)))
        answer.append(say("study.waiting-last", lang, **_waiting_row(forks[forks[:, loops.ROUND] == ROUNDS])))
    return _finding(answer, rows, lambda table: _waiting_chart(table[table.bots == runs[0][0].bots[0]], lang))


def _waiting_chart(table: pd.DataFrame, lang: str) -> go.Figure:
    chart = figure(say("study.waiting-title", lang), say("study.waiting-left", lang), height=500)
    rows = table.to_dict("records")
    shared = {
        "x": table["round"].tolist(),
        "y": [short_name(words.card(name), lang) for name in table.card],
        "hovertext": [plain(say("study.waiting-hover", lang, **{str(k): v for k, v in row.items()})) for row in rows],
        "hoverinfo": "text",
        "texttemplate": "%{text}",
        "textfont": {"color": svg.INK, "size": 11},
        "showscale": False,
        "xgap": 2,
        "ygap": 2,
    }
    edges = [f"{row['edge']:+.1f}<br>±{row['edge_margin']:.1f}" for row in rows]
    scale = [[0, "#e69f00"], [0.5, "#ffffff"], [1, "#56b4e9"]]
    chart.add_heatmap(z=table.edge.tolist(), text=edges, colorscale=scale, zmin=-4, zmax=4, **shared)
    risks = [f"{row['eliminated']:.0%}<br>±{(row['high'] - row['low']) * 50:.0f}" for row in rows]
    scale = [[0, "#ffffff"], [1, "#e08ab8"]]
    chart.add_heatmap(z=table.eliminated.tolist(), text=risks, colorscale=scale, zmin=0, zmax=0.7, xaxis="x2", **shared)
    right = {"domain": [0.52, 1], "dtick": 1, "showgrid": False, "title": {"text": say("study.waiting-right", lang)}}
    chart.update_layout(xaxis={"domain": [0, 0.48], "dtick": 1, "showgrid": False}, xaxis2=right | {"automargin": True})
    return chart.update_yaxes(autorange="reversed", showgrid=False)


def _gap(wins: Any, one: Any, other: Any) -> dict[str, Any]:
    """The win rate of one set of seats less another's. Seats in a game share a win, so errors are summed by game."""
    sizes = [max(1, int(group.sum())) for group in (one, other)]
    rates = [float(wins[group].sum()) / size for group, size in zip((one, other), sizes, strict=True)]
    by_game = ((wins - rates[0]) * one / sizes[0] - (wins - rates[1]) * other / sizes[1]).sum(axis=1)
    gap, margin = rates[0] - rates[1], Z * float(np.sqrt(np.square(by_game).sum()))
    return {"n": sizes[0], "n_other": sizes[1], "win": rates[0], "gap": gap, "low": gap - margin, "high": gap + margin}


def cards(runs: Runs, lang: str) -> Finding:
    """What being dealt each card does for the win rate, beside the misleading "won when played"."""
    rows: list[dict[str, Any]] = []
    for study, games in runs:
        wins = games[:, :, loops.SHARE] / SHARES
        for card in CARDS:
            dealt, kept = ((games[:, :, field] >> card & 1).astype(bool) for field in (loops.DEALT, loops.KEPT))
            about = {"bots": study.bots[0], "card": str(card)}
            rows.append(about | {"measure": "dealt"} | _gap(wins, dealt, ~dealt))
            rows.append(about | {"measure": "played"} | _gap(wins, dealt & ~kept, kept))

    def pick(bots: str, measure: str) -> list[dict[str, Any]]:
        return sorted((r for r in rows if (r["bots"], r["measure"]) == (bots, measure)), key=lambda r: -r["gap"])

    def spell(row: Mapping[str, Any]) -> str:
        margin = (row["high"] - row["gap"]) * 100
        return say(
            "study.card-gap", lang, card=words.card(row["card"]), gap=row["gap"] * 100, margin=margin, n=row["n"]
        )

    def sides(bots: str) -> dict[str, Any]:
        clear = [row for row in pick(bots, "dealt") if abs(row["gap"]) > NOISE / Z * (row["high"] - row["gap"])]
        better, worse = ([spell(row) for row in clear if row["gap"] * sign > 0] for sign in (1, -1))
        return {"bots": bots, "better": _listed(better, lang), "worse": _listed(worse[::-1], lang)}

    study, games = runs[0]
    main = study.bots[0]
    dealt_rows = {row["card"]: row for row in pick(main, "dealt")}
    odd = max(pick(main, "played"), key=lambda row: abs(row["gap"] - dealt_rows[row["card"]]["gap"]))
    answer = [
        say("study.cards-method", lang, bots=main, n=len(games), players=len(study.bots)),
        say("study.cards-dealt", lang, **sides(main)),
        say("study.cards-played", lang, played=spell(odd), dealt=spell(dealt_rows[odd["card"]])),
        *(say("study.cards-contrast", lang, n=len(rows_), **sides(other.bots[0])) for other, rows_ in runs[1:]),
    ]
    order = [words.card(name) for name in dealt_rows]
    return _finding(answer, rows, lambda table: _cards_chart(table, main, order, lang))


def _cards_chart(table: pd.DataFrame, main: str, order: Sequence[Card], lang: str) -> go.Figure:
    chart = figure(say("study.cards-title", lang), say("study.cards-axis", lang), height=540)
    for (bots, measure), rows in table.groupby(["bots", "measure"], sort=False):
        if measure == "dealt" or bots == main:
            chart.add_scatter(
                x=rows.gap.tolist(),
                y=[card_name(words.card(name), lang) for name in rows.card],
                error_x=_bars(rows, "gap"),
                text=[f"n = {n} / {other}" for n, other in zip(rows.n, rows.n_other, strict=True)],
                name=plain(say(f"study.cards-series-{measure}", lang, bots=bots)),
                mode="markers",
                orientation="h",
                marker={"size": 10, "symbol": ("circle", "x", "square-open")[len(chart.data) % 3]},
            )
    chart.update_yaxes(categoryorder="array", categoryarray=[card_name(card, lang) for card in reversed(order)])
    chart.update_xaxes(tickformat="+.0%", hoverformat="+.1%", zerolinecolor=svg.INK)
    return chart.update_layout(scattermode="group", scattergap=0.45, legend={"orientation": "h", "y": -0.14})


def fairness(runs: Runs, lang: str) -> Finding:
    """Each seat's win rate. A seat is called out only where it is three standard errors from an even share."""
    rows: list[dict[str, Any]] = []
    answer = [say("study.fair-method", lang)]
    for study, games in runs:
        seats = len(study.bots)
        setting = say("study.revised" if study.revised else "study.players", lang, players=seats)
        wins = [_wins(games[:, seat, loops.SHARE]) for seat in range(seats)]
        points = _mean(games[:, :, loops.SCORE].mean(axis=1))
        about = {"bots": study.bots[0], "setting": setting, "players": seats, "n": len(games)}
        rows += [about | {"seat": seat} | win_columns(estimate) for seat, estimate in enumerate(wins, 1)]
        odd = [
            say("study.seat", lang, seat=seat, **win_columns(estimate))
            for seat, estimate in enumerate(wins, 1)
            if abs(estimate.mean - 1 / seats) > NOISE * estimate.error
        ]
        key = "study.fair" if study.bots[0] == runs[0][0].bots[0] else "study.fair-contrast"
        values = {"even": 1 / seats, "odd": _listed(odd, lang), "points": points.mean, "margin": Z * points.error}
        answer.append(say(key, lang, **about, **win_columns(wins[0]), **values))
    return _finding(answer, rows, lambda table: _fairness_chart(table, lang))


def _fairness_chart(table: pd.DataFrame, lang: str) -> go.Figure:
    chart = figure(say("study.fair-title", lang), "", say("study.fair-axis", lang))
    for index, (bots, rows) in enumerate(table.groupby("bots", sort=False)):
        chart.add_bar(
            x=[rows.setting.tolist(), [say("study.seat-name", lang, seat=seat) for seat in rows.seat]],
            y=(rows.win - 1 / rows.players).round(4).tolist(),
            error_y=_bars(rows, "win"),
            hovertext=[f"{win:.1%}, n = {n}" for win, n in zip(rows.win, rows.n, strict=True)],
            name=plain(bots),
            marker={"color": SERIES[-1] if index else SERIES[0]},
        )
    return chart.update_yaxes(tickformat="+.0%", hoverformat="+.1%", zerolinecolor=svg.INK).update_layout(
        showlegend=True
    )


def win_rates(rows: Sequence[Mapping[str, Any]], even: float, title: str, lang: str) -> Finding:
    """Rows with a `name`, `games`, `win`, `low` and `high`, against an even share."""

    def draw(table: pd.DataFrame) -> go.Figure:
        chart = figure(title, say("study.win-rate", lang, even=even), height=150 + 42 * len(table))
        names, sizes = [plain(name) for name in table["name"]], [f"n = {n}" for n in table.games]
        chart.add_bar(x=table.win.tolist(), y=names, error_x=_bars(table, "win"), hovertext=sizes, orientation="h")
        chart.update_layout(
            shapes=[
                {"type": "line", "x0": even, "x1": even, "y0": 0, "y1": 1, "yref": "paper", "line": {"dash": "dash"}}
            ]
        )
        return chart.update_xaxes(range=[0, 1.02], tickformat=".0%", hoverformat=".1%").update_yaxes(
            autorange="reversed"
        )

    return _finding([say("study.rate", lang, **row) for row in rows], rows, draw)


def ladder(runs: Runs, lang: str) -> Finding:
    rows = []
    for study, games in runs:
        numbers = np.arange(len(games))
        wins = _wins(games[numbers, numbers % len(study.bots), loops.SHARE])
        name = say("study.against", lang, bot=study.bots[0], others=study.bots[1])
        rows.append({"name": name, "games": wins.n, **win_columns(wins)})
    return win_rates(rows, 1 / len(runs[0][0].bots), say("study.ladder-title", lang), lang)


BUILDERS = {"waiting": waiting, "cards": cards, "fairness": fairness, "ladder": ladder}
_STORED = {
    "waiting": ["search-forks", "random-forks"],
    "cards": ["search-4", "random-4"],
    "fairness": [f"{bots}-{table}" for bots in ("search", "random") for table in ("3", "4", "5", "4-revised")],
    "ladder": [name for name in studies.STUDIES if name.startswith("ladder")],
}


def study(name: str, lang: str | None = None) -> Finding:
    """The stored answer to "waiting", "cards", "fairness" or "ladder". It plays no games, so it comes at once."""
    name = words.pick(str(name), {known: known for known in BUILDERS})
    return BUILDERS[name]([studies.stored(stored) for stored in _STORED[name]], language(lang))
