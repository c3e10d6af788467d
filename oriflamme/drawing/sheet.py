"""The score sheet as a picture: a line for each player, and a cell for each card."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import zip_longest
from math import ceil
from typing import NamedTuple

from ..engine.names import Card
from ..records.score_sheet import Cell, Line, Sheet
from ..text import say
from ..text.catalogue import short_name
from ..text.narration import owned_label, signed
from . import art, panels, svg
from .art import Family
from .layout import FINGER, WIDE
from .markup import joined
from .svg import length

_HEAD, _ROW, _FOOT = 18, FINGER, 22  # The heights of the headings, of a line of cells, and of the key.
_LOST = "#b3261e"
_SMALLEST = 0.82  # Shrunk further it couldn't be read, so it scrolls.


class _Grid(NamedTuple):
    """Where each column begins and how wide it is. `across` cells stand side by side, in `tiers` for each player."""

    wide: bool
    places: tuple[tuple[str, float, float], ...]
    across: int
    tiers: int

    def span(self, column: str) -> tuple[float, float]:
        return next((x, width) for name, x, width in self.places if name == column)

    def middle(self, column: str) -> float:
        x, width = self.span(column)
        return x + width / 2

    @property
    def sums(self) -> list[str]:
        """The columns of points that belong to no card."""
        return [name for name, _, _ in self.places if name in ("start", "robbed", "corrected")]


@lru_cache(maxsize=64)
def _grid(width: int, columns: int, corrected: bool) -> _Grid:
    wide = width == WIDE
    names = ("name", "start", "cells", "robbed", "corrected", "score")
    widths = dict(zip(names, (105, 34, 0, 56, 60, 42) if wide else (0, 26, 0, 24, 22, 42), strict=True))
    if not corrected:
        del widths["corrected"]
    x = 8.0 if wide else 3.0
    widths["cells"] = room = int(width - 2 * x - sum(widths.values()))
    tiers = max(1, ceil(columns / (10 if wide else room // FINGER)))
    places = []
    for name, taken in widths.items():
        places.append((name, x, float(taken)))
        x += taken
    return _Grid(wide, tuple(places), max(ceil(columns / tiers), 5), tiers)


def height_of(sheet: Sheet, width: int) -> int:
    grid = _grid(width, sheet.columns, any(line.corrected for line in sheet.lines))
    return _HEAD + len(sheet.lines) * grid.tiers * _ROW + _FOOT


@lru_cache(maxsize=512)
def picture(sheet: Sheet, lang: str, width: int = WIDE) -> str:
    grid, height = _grid(width, sheet.columns, any(line.corrected for line in sheet.lines)), height_of(sheet, width)
    parts = [svg.rect(0, 0, width, height, svg.TABLE, 12), _headings(grid, sheet.columns, lang)]
    for player, line in enumerate(sheet.lines):
        y, family = _HEAD + player * grid.tiers * _ROW, art.families(sheet.players)[player]
        name = sheet.players[player]
        parts.append(_sums(line._replace(cells=()), line.score, name, family, player in sheet.winners, grid, y, lang))
        parts += _cells(
            line.cells, sheet.changed & {cell.key for cell in line.cells}, sheet.columns, name, family, grid, y, lang
        )
    parts.append(_key(width, height - 7, bool(sheet.winners), lang))
    least = f"min-height: {height * _SMALLEST:.0f}px"
    return svg.document(width, height, say("sheet-points.title", lang), parts, role="group", style=least)


@lru_cache(maxsize=512)
def _cells(
    cells: tuple[Cell, ...],
    changed: frozenset[int],
    columns: int,
    name: str,
    family: Family,
    grid: _Grid,
    y: int,
    lang: str,
) -> tuple[str, ...]:
    """One player's, with an empty one for each card that is still to be placed."""
    places = enumerate(zip_longest(cells, range(columns)))
    return tuple(_cell(c, bool(c and c.key in changed), name, family, grid, place, y, lang) for place, (c, _) in places)


def in_words(sheet: Sheet, lang: str) -> str:
    """The cards that have had to do with points."""
    cells = (cell for cell in sheet.cells().values() if cell.earned or cell.lost or cell.card.points)
    return " ".join(
        [f"{say('sheet-points.title', lang)}.", *(_words(c, sheet.players[c.card.owner], lang) for c in cells)]
    )


def _words(cell: Cell, player: str, lang: str) -> str:
    who = owned_label(player, cell.card.kind, lang)
    words = say("sheet-points.card", lang, who=who, lying=cell.card.points, earned=cell.earned, lost=cell.lost)
    return words if cell.in_row else f"{words} {say('sheet-points.has-left', lang)}"


@lru_cache(maxsize=64)
def _headings(grid: _Grid, columns: int, lang: str) -> str:
    (left, room), y = grid.span("cells"), _HEAD - 4
    parts = []
    for column in (*grid.sums, "score"):
        if grid.wide or column in ("start", "score"):
            parts.append(svg.text(say(f"sheet-points.{column}", lang), grid.middle(column), y, 12, svg.SOFT))
        elif column == "robbed":
            parts.append(art.icon(Card.SPY, grid.middle(column), y - 4, 15, svg.SOFT))
        else:
            parts.append(svg.text("±", grid.middle(column), y, 14, svg.SOFT))
    for place in range(columns if grid.tiers == 1 else 0):
        label = say("sheet-points.nth", lang, n=place + 1) if room / grid.across > 60 else f"{place + 1}."
        parts.append(svg.text(label, left + (place + 0.5) * room / grid.across, y, 12, svg.SOFT))
    return joined(parts)


@lru_cache(maxsize=512)
def _sums(line: Line, score: int, name: str, family: Family, wins: bool, grid: _Grid, y: int, lang: str) -> str:
    """All of a player's line but its cells."""
    middle, (x, width) = y + _ROW / 2, grid.span("score")
    parts = []
    if grid.wide:
        left, room = grid.span("name")
        label = panels.name_on_bar(name, 26, room - 27, family.on_colour)
        plate = svg.rect(0, 0, room - 2, 26, family.colour, 6) + art.crest(family, 11, 13, 12, family.on_colour)
        parts.append(svg.at(left, middle - 13, plate, label))
    else:
        parts.append(svg.rect(x + 1, y + 2, width - 1, _ROW - 4, family.colour, 6))
        parts.append(art.crest(family, x + 8, y + _ROW - 10, 9, family.on_colour))
    for column in grid.sums:
        if (points := getattr(line, column)) or column == "start":
            label, size = points if column == "start" else signed(points), 14 if grid.wide else 12
            parts.append(svg.text(label, grid.middle(column), middle + 5, size, bold=True))
    centre = x + width / 2 + (0 if grid.wide else 5)
    parts.append(svg.coin(centre, middle, score, 14 if grid.wide else 12))
    if wins:
        edge = grid.places[0][1] - 3
        parts.insert(0, svg.rect(edge, y, x + width + 3 - edge, grid.tiers * _ROW, svg.GOLD, 8, fill_opacity=0.3))
    words = say("sheet-points.line", lang, player=name, score=score, start=line.start, robbed=-line.robbed)
    words += f" {say('sheet-points.corrected', lang)}: {signed(line.corrected)}." if line.corrected else ""
    return svg.tag("g", svg.tooltip(words), *parts, role="img", aria_label=words, class_="ori-sums")


def lost_coin(x: float, y: float, label: object) -> str:
    """An empty coin, for points that went back to the bank."""
    width = svg.coin_width(label, 8)
    ring = svg.rect(x - width / 2, y - 8, width, 16, svg.PAPER, 8, stroke=_LOST, stroke_dasharray="3 2")
    return ring + (svg.text(label, x, y + 4.2, 12, _LOST, bold=True) if label != "" else "")


@lru_cache(maxsize=2048)
def _cell(
    cell: Cell | None, changed: bool, name: str, family: Family, grid: _Grid, place: int, y: int, lang: str
) -> str:
    (left, room), (tier, column) = grid.span("cells"), divmod(place, grid.across)
    pitch = room / grid.across
    x, y = left + column * pitch, y + tier * _ROW
    if cell is None:
        return svg.rect(x + 1.5, y + 2, pitch - 3, _ROW - 4, "none", 6, stroke=svg.LINE, stroke_opacity=0.6)
    words = _words(cell, name, lang)
    marks = {"data_card": cell.card.number, "data_key": cell.key, "class_": "ori-changed" if changed else None}
    drawn = (
        svg.rect(0, 0, pitch, _ROW, "transparent", 7, class_="ori-ring"),
        *_face(cell, family, pitch, grid.wide, lang),
    )
    return svg.at(x, y, svg.tooltip(words), *drawn, role="button", tabindex=-1, aria_label=words, **marks)


def _face(cell: Cell, family: Family, width: float, wide: bool, lang: str) -> Iterator[str]:
    """As in the row, a card is pale if face up and in its colour if face down. One that has left is only an outline."""
    card = cell.card
    if not cell.in_row:
        fill, ink = "none", svg.SOFT
    else:
        fill, ink = (svg.PAPER, svg.CARD_INK) if card.face_up else (family.colour, family.on_colour)
    edge = {"stroke": family.colour, "stroke_width": 1.5} if cell.in_row else {"stroke": ink, "stroke_dasharray": "4 3"}
    yield svg.rect(2, 2.5, width - 4, _ROW - 5, fill, 5, **edge)
    name = say("board.face-down", lang) if card.kind is Card.UNKNOWN else short_name(card.kind, lang)
    is_named = wide and length(name, 11) <= width - 5
    level = 27 if is_named else 13  # Of the icon and the coin.
    if is_named:
        yield svg.text(name, width / 2, 15, 12 if length(name, 12) <= width - 8 else 11, ink)
    if card.kind is not Card.UNKNOWN:
        yield art.icon(card.kind, 13, level, 14, ink)
    elif not is_named:
        yield art.crest(family, 12, level, 10, ink)
    if cell.earned:
        strong = ink if cell.in_row else svg.INK
        yield svg.text(signed(cell.earned), width / 2, 33.5, 16 if is_named else 14, strong, bold=True)
    if card.points:
        yield svg.coin(width - 3 - svg.coin_width(card.points, 8.5) / 2, level, card.points, 8.5)
    elif cell.lost:
        yield lost_coin(width - 4 - svg.coin_width(cell.lost, 8) / 2, level, cell.lost)


@lru_cache(maxsize=32)
def _key(width: int, y: int, is_over: bool, lang: str) -> str:
    """It ends at the right edge, which leaves the left for tabs."""
    wide = width == WIDE
    signs = {
        "earned": svg.text("+2", 8, 4.5, 13, bold=True),
        "left" if is_over else "lying": svg.coin(8, 0, "", 6.5),
        "lost": svg.tag("g", lost_coin(0, 0, ""), transform="translate(8 0) scale(0.8)"),
    }
    if wide:
        signs["out"] = svg.rect(0, -5.5, 16, 11, "none", 3, stroke=svg.SOFT, stroke_dasharray="3 2")
    else:
        signs["robbed"] = art.icon(Card.SPY, 8, 0, 14, svg.SOFT)
    x, parts = width - 0.0, []
    for name, sign in reversed(signs.items()):
        label = say(f"sheet-key{'' if wide else '-short'}.{name}", lang)
        x -= length(label, 12) + (32 if wide else 27)
        parts.append(svg.at(x, y - 4, sign, svg.text(label, 19, 4, 12, svg.SOFT, anchor="start")))
    return svg.tag("g", *parts, aria_hidden="true")
