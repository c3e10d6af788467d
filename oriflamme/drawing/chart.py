"""The compact chart: for each card placed so far, the points on it, those it has earned, and those it has lost."""

from collections import Counter
from functools import lru_cache
from math import ceil

from ..engine import ledger
from ..engine.chain import last_parts
from ..engine.view import SeenCard, View
from ..text import say
from ..text.narration import owned_label
from . import art, cards, svg
from .layout import WIDE
from .lettering import length, wrap

_BARS = {"earned": "#5f8f9c", "lying": svg.GOLD, "lost": "none"}
_BAR_HEIGHT, _LINE_HEIGHT = 30, 70
_TABLES = 4  # The present one, and those that the last three corrections replaced. More would grow every frame.


def _across(width: int) -> int:
    return 30 if width == WIDE else 15


def _top(width: int) -> int:
    return 20 if width == WIDE else 38


def _columns(view: View) -> dict[int, SeenCard]:
    """By card number, the card whose column it counts in. A correction lays the row out again under new numbers.

    A family has one card of a kind, so one that was face up is known again by its name. One that was face down has
    earned and lost nothing, and needs no column. Card keys would tell more, but they rest on hidden cards.
    """
    listed = last_parts(view.cards, _TABLES)
    present = {card.number: card for card in last_parts(view.cards, 1)}
    earlier = [card for card in listed if card.face_up and card.number not in present]
    latest = {(card.owner, card.kind): card for card in (*earlier, *present.values())}
    return {card.number: latest[card.owner, card.kind] for card in earlier} | present


def chart_height(view: View, width: int) -> int:
    return _top(width) + _LINE_HEIGHT * max(1, ceil(len(set(_columns(view).values())) / _across(width)))


def chart(view: View, lang: str, width: int = WIDE) -> str:
    columns, log = _columns(view), last_parts(view.log, _TABLES)
    shown = sorted(set(columns.values()))
    amounts = {name: Counter[int]() for name in _BARS}
    amounts["lying"].update({card.number: card.points for card in shown})
    for change in ledger.changes(log):
        if change.card in columns:
            amounts["earned"][columns[change.card].number] += change.points
    for event in log:
        if ledger.fate(event) in ("lost", "forfeited"):
            amounts["lost"][columns[event.card].number] += event.amount
    tallest = max([6, *(sum(amount[card.number] for amount in amounts.values()) for card in shown)])
    across = _across(width)
    pitch = min(48.0, (width - 16) / max(1, min(across, len(shown))))
    top, height = _top(width), chart_height(view, width)
    parts = [svg.rect(0, 0, width, height, svg.TABLE, 12), _legend(width, lang)]
    spoken = [say("chart.compact", lang)]
    in_row = {card.number for stack in view.row for card in stack}
    for index, card in enumerate(shown):
        line, column = divmod(index, across)
        values = tuple(amount[card.number] for amount in amounts.values())
        tip, drawn = _card(card, view.players, card.number in in_row, values, _BAR_HEIGHT / tallest, lang)
        spoken += [tip] if any(values) else []
        parts.append(svg.at(8 + (column + 0.5) * pitch, top + line * _LINE_HEIGHT + 43, drawn))
    if not shown:
        lines = wrap(say("chart.empty", lang), 13, width - 20)
        parts += [svg.text(words, width / 2, top + 36 + 16 * n, 13, svg.SOFT) for n, words in enumerate(lines)]
    return svg.document(width, height, " ".join(spoken), parts)


@lru_cache(maxsize=1024)
def _card(
    card: SeenCard, players: tuple[str, ...], in_row: bool, amounts: tuple[int, ...], unit: float, lang: str
) -> tuple[str, str]:
    """A card's column, in words and drawn. Few change from one step to the next."""
    values = dict(zip(_BARS, amounts, strict=True))
    tip = say("chart.card", lang, who=owned_label(players[card.owner], card.kind, lang), **values)
    mini = cards.mini(card.kind, art.families(players)[card.owner], face_up=card.face_up)
    return tip, svg.tooltip(tip) + _column(values, unit) + svg.at(
        -cards.MINI_WIDTH / 2, 2, mini, opacity=None if in_row else 0.4
    )


def _bar(name: str, x: float, y: float, width: float, height: float) -> str:
    edge = {"lying": svg.GOLD_EDGE, "lost": svg.SOFT}.get(name)
    dashes = "3 2" if name == "lost" else None
    return svg.rect(x, y, width, height, _BARS[name], 2, stroke=edge, stroke_dasharray=dashes, class_=f"ori-{name}")


def _column(values: dict[str, int], unit: float) -> str:
    parts, y = [], 0.0
    for name, value in values.items():
        if value:
            y -= value * unit
            parts.append(_bar(name, -8.5, y, 17, value * unit))
    label = "|".join(str(value) for value in values.values() if value)
    return "".join(parts) + (svg.text(label, 0, y - 3, 12, bold=True) if label else "")


@lru_cache(maxsize=16)
def _legend(width: int, lang: str) -> str:
    parts = [svg.text(say("chart.compact", lang), 12, 16, 12, anchor="start", bold=True)]
    labels = {name: say(f"chart.{name}", lang) for name in ("lying", "earned", "lost")}
    widths = [length(label, 12) + 28 for label in labels.values()]
    x, y = (width - sum(widths), 16) if width == WIDE else (12.0, 33)
    for (name, label), taken in zip(labels.items(), widths, strict=True):
        parts += [_bar(name, x, y - 10, 11, 11), svg.text(label, x + 15, y, 12, svg.SOFT, anchor="start")]
        x += taken
    return "".join(parts)
