"""One card, large or small."""

from functools import lru_cache
from typing import NamedTuple

from ..engine.names import Card
from ..engine.rules import Rules
from ..engine.view import SeenCard
from ..text import say
from ..text.catalogue import rule_words, short_name
from . import art, svg
from .art import Family
from .markup import joined
from .svg import hyphenated, length, wrap

MINI_WIDTH, MINI_HEIGHT = 17, 21
_TALL = 100  # A lower card has no room for its ability.


class _Line(NamedTuple):
    words: str
    size: int
    bold: bool = False


_SPACE = _Line("", 2)


def _colours(family: Family, face_up: bool) -> tuple[str, str]:
    """A card's ground and ink: pale if face up, and in its family's colour if face down."""
    return (svg.PAPER, svg.CARD_INK) if face_up else (family.colour, family.on_colour)


def face(card: SeenCard, family: Family, width: float, height: float, least: int, rules: Rules, lang: str) -> str:
    """A card in the row, with no type smaller than `least`."""
    return _face(card.kind, card.face_up, family, width, height, least, rules, lang) + _coins(card, width, height)


def back_with(card: SeenCard, family: Family, width: float, height: float, note: str) -> str:
    """A face-down card with a note on it, which leaves its top edge free."""
    back = svg.rect(0.5, 0.5, width - 1, height - 1, family.colour, 7.5, stroke=svg.LINE)
    return back + art.crest(family, 11, 11, 11, family.on_colour) + note + _coins(card, width, height)


def _coins(card: SeenCard, width: float, height: float) -> str:
    if not card.points:
        return ""
    radius = 12 if height > _TALL and width > 80 else 9.5
    x = width - svg.coin_width(card.points, radius) / 2 - 1
    under = (svg.coin(x, radius + 1 + 3 * n, "", radius) for n in range(min(card.points, 3) - 1, 0, -1))
    return joined(under) + svg.coin(x, radius + 1, card.points, radius)


@lru_cache(maxsize=1024)
def _face(
    kind: Card, face_up: bool, family: Family, width: float, height: float, least: int, rules: Rules, lang: str
) -> str:
    fill, ink = _colours(family, face_up)
    middle, head, tall = width / 2, min(48, 11 + height * 0.28), height > _TALL
    if face_up:
        parts = [
            svg.rect(1, 1, width - 2, height - 2, fill, 7, stroke=family.colour, stroke_width=2),
            svg.tag("path", d=f"M1 {head:.0f}V8q0-7 7-7H{width - 8:.1f}q7 0 7 7V{head:.0f}z", fill=family.colour),
        ]
    else:
        parts = [svg.rect(0.5, 0.5, width - 1, height - 1, fill, 7.5, stroke=svg.LINE)]
    y = 0.0
    if kind is Card.UNKNOWN:
        size, centre = min(width, height) * 0.4, height * (0.46 if tall else 0.5)
        parts += [
            svg.rect(4, 4, width - 8, height - 8, "none", 5, stroke=ink, stroke_opacity=0.45),
            svg.tag("circle", cx=middle, cy=centre, r=size * 0.85, fill=ink, fill_opacity=0.14),
            art.crest(family, middle, centre, size, ink),
        ]
    else:
        parts.append(art.crest(family, 11, 11, 11, family.on_colour))
        parts.append(art.icon(kind, middle, head / 2 + 2.5, min(head * 0.68, width * 0.42), family.on_colour))
        lines = _lines(kind, width - 7, height - head - 3, least, tall, rules, lang)
        y = head + (2 if tall else (height - head - 4 - _height(lines)) / 2)
        for line in lines:
            y += line.size + 1
            parts.append(svg.text(line.words, middle, y - 1, line.size, ink, bold=line.bold) if line.words else "")
    down = say("board.face-down", lang)
    if tall and not face_up and y < height - 22 and length(down, least) <= width - 9:
        parts.append(svg.tag("g", svg.text(down, middle, height - 10, least, ink), font_style="italic"))
    return joined(parts)


def _height(lines: list[_Line]) -> int:
    return sum(line.size + 1 for line in lines)


def _lines(kind: Card, width: float, height: float, least: int, tall: bool, rules: Rules, lang: str) -> list[_Line]:
    """A card's name and, as far as there is room, its ability and the English name that the printed card has."""

    def lines(words: str, size: int, bold: bool = False) -> list[_Line]:
        return [_Line(line, size, bold) for line in wrap(hyphenated(words, lang), size, width, bold)]

    name = short_name(kind, lang)
    whole = (size for size in (14, 13) if tall and length(name, size, True) <= width)
    title = lines(name, next(whole, 12), True)
    if len(title) > 2:
        title = lines(name, 12)
    english = [] if name == str(kind) else lines(f"({kind})", least)
    sizes = range(13 if width > 88 else 12, least - 1, -1) if tall else ()
    abilities = [lines(rule_words(kind.rule, rules, lang, "short"), size) for size in sizes]
    spaced = ([*title, *english, _SPACE, *ability] for ability in abilities)
    choices = (*spaced, *(title + ability for ability in abilities), title + english)
    return next((choice for choice in choices if _height(choice) <= height), title)


def strip(card: SeenCard, family: Family, width: float, height: float, least: int, lang: str) -> str:
    """The edge of a covered card, which sticks out below its stack. A name that doesn't fit gives way to the icon."""
    fill, ink = _colours(family, card.face_up)
    edge = family.colour if card.face_up else svg.LINE
    parts = [svg.rect(2, -10, width - 4, height + 9.5, fill, 6, stroke=edge, stroke_width=1.2)]
    coin = svg.coin_width(card.points, height / 2 - 0.5) if card.points else 0
    room = width - 8 - coin
    name = say("board.face-down", lang) if card.kind is Card.UNKNOWN else short_name(card.kind, lang)
    if length(name, least) <= room:
        parts.append(svg.text(name, 4 + room / 2, height - 4, least, ink))
    elif card.kind is Card.UNKNOWN:
        parts.append(art.crest(family, 4 + room / 2, height / 2 - 0.5, 9, ink))
    else:
        parts.append(art.icon(card.kind, 4 + room / 2, height / 2 - 0.5, height - 3, ink))
    if card.points:
        parts.append(svg.coin(width - 2 - coin / 2, height / 2, card.points, height / 2 - 0.5))
    return joined(parts)


@lru_cache(maxsize=128)
def mini(kind: Card, family: Family, *, face_up: bool) -> str:
    """A small card, in a hand or among the discards."""
    fill, ink = _colours(family, face_up)
    x, y = MINI_WIDTH / 2, MINI_HEIGHT / 2
    mark = art.crest(family, x, y, 8, ink) if kind is Card.UNKNOWN else art.icon(kind, x, y, 14, ink)
    edge = family.colour if face_up else svg.LINE
    return svg.rect(0, 0, MINI_WIDTH, MINI_HEIGHT, fill, 3, stroke=edge, stroke_width=1.2) + mark
