"""What a face-down card may be: a note on the card itself, and the same in words."""

from functools import lru_cache
from typing import NamedTuple

from ..engine.names import Card
from ..engine.view import SeenCard, View
from ..text import say
from ..text.catalogue import card_name, short_name
from ..text.narration import card_label
from . import art, svg
from .art import Family
from .layout import Box
from .markup import block, details, element, paragraph
from .svg import cut, hyphenated, length, wrap

_TYPE, _LINE, _ROW = 12, 13, 17  # The type's size, a line of a name, and the row with the icon and the chance.
_MOST = 3


class Reading(NamedTuple):
    card: int  # Its number.
    chances: tuple[tuple[Card, float], ...]  # Likeliest first.
    clue: str = ""
    habits: str = ""  # Its owner's.
    supposed: bool = False  # The user has named the kind, so it has no chance to show.


def percent(chance: float, lang: str) -> str:
    """A chance in whole percent. Only the impossible is 0, and only the certain is 100."""
    if 0 < chance < 0.01 or 0.99 < chance < 1:
        return say("read.under" if chance < 0.01 else "read.over", lang)
    return say("read.percent", lang, n=chance * 100)


def _kinds(reading: Reading, lang: str) -> str:
    return ", ".join(f"{card_name(kind, lang)} {percent(chance, lang)}" for kind, chance in reading.chances)


def in_words(reading: Reading, lang: str) -> str:
    if reading.supposed:
        return say("what-if.on-card", lang, card=reading.chances[0][0])
    return f"{_kinds(reading, lang)}. {reading.clue}".strip()


@lru_cache(maxsize=512)
def listing(view: View, readings: tuple[Reading, ...], lang: str, *, folded: bool) -> str:
    """Each card's clue, which opens to all its chances. A phone has room only for the list `folded`."""
    if not readings:
        return paragraph(say("read.nothing", lang), "small")
    places = {card.number: (at, depth) for at, stack in enumerate(view.row, 1) for depth, card in enumerate(stack)}
    entries = []
    for reading in readings:
        (position, depth), (kind, chance) = places[reading.card], reading.chances[0]
        who = card_label(view, reading.card, lang)
        which = say("read.covered" if depth else "read.card", lang, who=who, position=position)
        place = say("read.under-top", lang, position=position) if depth else position
        likeliest = element("b", f"{place}: {short_name(kind, lang)} {percent(chance, lang)}.")
        summary = element("summary", likeliest, f" {reading.clue}")
        entries.append(element("details", summary, paragraph(f"{which}: {_kinds(reading, lang)}.", "small")))
    habits = (paragraph(words, "small") for words in dict.fromkeys(reading.habits for reading in readings))
    listed = block("clues", *entries, *habits)
    return details(say("read.clues", lang), listed) if folded else listed


def _row(kind: Card, chance: float, label: str, box: Box, ink: str) -> str:
    """An icon and a chance, on a bar of that length. The bar adds to the ink's contrast."""
    x, y, width, height = box
    return (
        svg.rect(x, y, max(2.0, width * chance), height, "#fff" if ink == svg.CARD_INK else "#000", 2, opacity=0.4)
        + art.icon(kind, x + 8, y + height / 2, min(14.0, height), ink)
        + svg.text(label, x + width - 1, y + height / 2 + 4.3, _TYPE, ink, anchor="end", bold=True)
    )


def _label(reading: Reading, chance: float, lang: str) -> str:
    return say("what-if.if", lang) if reading.supposed else percent(chance, lang).replace(" ", "")


@lru_cache(maxsize=1024)
def on_card(reading: Reading, family: Family, width: float, height: float, lang: str) -> str:
    """The likeliest kinds, as many as fit under the card's crest and points. A dashed edge tells them from facts."""
    top = 29.0 if height > 100 else 20.0
    y, floor, room, ink = top + 2, height - 3, width - 8, family.on_colour
    parts = []
    for index, (kind, chance) in enumerate(reading.chances[:_MOST]):
        name = short_name(kind, lang)
        lines = wrap(hyphenated(name, lang), _TYPE, room)
        if y + _ROW + _LINE * len(lines) > floor:
            if index:
                break
            lines = [cut(name, _TYPE, room)]
        parts.append(_row(kind, chance, _label(reading, chance, lang), Box(5, y, width - 10, _ROW - 2), ink))
        y += _ROW
        for line in lines:
            y += _LINE
            parts.append(svg.text(line, width / 2, y - 3.5, _TYPE, ink))
        y += 6
    edge = svg.rect(3, top, width - 6, floor - top, "none", 4, stroke=ink, stroke_dasharray="3 2", opacity=0.7)
    return svg.tag("g", edge, *parts, class_="ori-read")


def on_strip(reading: Reading, card: SeenCard, family: Family, width: float, height: float, lang: str) -> str:
    """The likeliest kind of a covered card, on its edge and beside its points."""
    kind, chance = reading.chances[0]
    room = width - 10 - (svg.coin_width(card.points, height / 2 - 0.5) if card.points else 0)
    box, label = Box(5, 1, room, height - 3), _label(reading, chance, lang)
    row = _row(kind, chance, label if length(label, _TYPE, True) < room - 15 else "", box, family.on_colour)
    return svg.tag("g", svg.rect(*box, family.colour), row, class_="ori-read")
