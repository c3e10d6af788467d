"""Wait or reveal?"""

from typing import Any

import pandas as pd
import plotly.graph_objects as go

from ..bots import loops
from ..bots.advice import Z
from ..bots.judging import NOISE
from ..bots.outcome import SHARES
from ..bots.studies import Rows
from ..drawing import svg
from ..engine.names import CARDS, ROUNDS
from ..records import words
from ..text import say
from ..text.catalogue import short_name
from .finding import Finding, Runs, finding_of, mean_of, or_none
from .style import figure, plain


def _waiting_row(forks: Rows) -> dict[str, Any]:
    edge = mean_of(forks[:, loops.WAIT_LEAD] - forks[:, loops.REVEAL_LEAD])
    wins = mean_of(forks[:, loops.WAIT_SHARE] - forks[:, loops.REVEAL_SHARE], SHARES)
    risk = mean_of(forks[:, loops.FATE] == loops.ELIMINATED)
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
        listed = {name: or_none(items, lang) for name, items in groups.items()}
        if answer:
            answer.append(say("study.waiting-contrast", lang, bots=study.bots[0], n=len(forks), **listed))
            continue
        answer.append(say("study.waiting-method", lang, bots=study.bots[0], n=len(forks), players=len(study.bots)))
        answer += [say(f"study.waiting-{name}", lang, cards=items) for name, items in listed.items()]
        answer.append(say("study.waiting-risk", lang, **_waiting_row(early)))
        answer.append(say("study.waiting-last", lang, **_waiting_row(forks[forks[:, loops.ROUND] == ROUNDS])))
    return finding_of(answer, rows, lambda table: _waiting_chart(table[table.bots == runs[0][0].bots[0]], lang))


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
    edges = [say("study.edge-cell", lang, edge=row["edge"], edge_margin=row["edge_margin"]) for row in rows]
    scale = [[0, "#e69f00"], [0.5, "#ffffff"], [1, "#56b4e9"]]
    chart.add_heatmap(z=table.edge.tolist(), text=edges, colorscale=scale, zmin=-4, zmax=4, **shared)
    risks = [f"{row['eliminated']:.0%}<br>±{(row['high'] - row['low']) * 50:.0f}" for row in rows]
    scale = [[0, "#ffffff"], [1, "#e08ab8"]]
    chart.add_heatmap(z=table.eliminated.tolist(), text=risks, colorscale=scale, zmin=0, zmax=0.7, xaxis="x2", **shared)
    right = {
        "domain": [0.52, 1],
        "dtick": 1,
        "showgrid": False,
        "title": {"text": say("study.waiting-right", lang), "standoff": 13},
    }
    chart.update_layout(xaxis={"domain": [0, 0.48], "dtick": 1, "showgrid": False}, xaxis2=right | {"automargin": True})
    return chart.update_yaxes(autorange="reversed", showgrid=False)
