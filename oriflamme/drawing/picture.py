"""The one picture of a step: the board, what happened and why, and the score sheet. It comes in three wrappings."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..engine.names import Card, Rule
from ..engine.rules import Rules
from ..engine.view import View
from ..records import Mark, Note
from ..records.score_sheet import Sheet
from ..text import say
from ..text.catalogue import card_name, catalogue, rule_words
from ..text.narration import narrate
from . import sheet, svg
from .board import UNMARKED, Marks, board, describe
from .layout import WIDE, Layout
from .markup import block, details, element, joined, paragraph
from .svg import wrap


class Picture(NamedTuple):
    board: str  # SVG
    caption: str  # HTML


@lru_cache(maxsize=512)
def picture(view: View, lang: str, width: int = WIDE, marks: Marks = UNMARKED) -> Picture:
    told = narrate(view, lang)
    folded = width != WIDE and len(told.rules) > 1  # Chips that a thumb can hit would crowd a phone's board out.
    chips = joined(rule_chip(rule, view.rules, lang, used=rule in told.rulings) for rule in told.rules)
    why = say("caption.why-ruling" if told.rulings else "caption.why", lang, n=len(told.rules))
    rules = block("rules", details(why, block("rules", chips)) if folded else chips)
    return Picture(board(view, lang, width, marks), paragraph(told.text, "say") + rules)


def rule_text(rule: Rule, rules: Rules, lang: str) -> str:
    """A rule in full, with our rulings marked."""
    parts = [element("p", rule_words(rule, rules, lang))]
    if f"rule.{rule}.ruling" in catalogue(lang):
        mark = element("b", say("caption.ruling", lang), title=say("caption.ruling-means", lang))
        parts.append(element("p", mark, " ", rule_words(rule, rules, lang, "ruling"), class_="ori-ruling"))
    return joined(parts)


def rule_name(rule: Rule, lang: str) -> str:
    return card_name(Card[rule.name], lang) if rule.name in Card.__members__ else say(f"rule.{rule}.name", lang)


def _citation(rule: Rule, lang: str, by_ruling: bool) -> str:
    return say("caption.by-ruling" if by_ruling else "caption.by-rule", lang, name=rule_name(rule, lang))


@lru_cache(maxsize=256)
def rule_chip(rule: Rule, rules: Rules, lang: str, *, used: bool = False, shown: bool = False) -> str:
    """A rule's name, which opens to its text. `used` says that this step rests on its ruling."""
    label = _citation(rule, lang, used)
    return element("details", element("summary", label), rule_text(rule, rules, lang), data_rule=rule, open=shown)


def notes_html(notes: Iterable[Note], lang: str) -> str:
    labels = {Mark.PRIVATE: "caption.private", Mark.QUESTION: "caption.question"}
    return joined(
        element(
            "p",
            element("b", say(labels[note.mark], lang), " ") if note.mark in labels else "",
            note.text,
            class_=f"ori-note ori-{note.mark.name.lower()}",
        )
        for note in notes
    )


def image(drawing: str, alt: str) -> str:
    """An SVG as an image. JupyterLab strips inline SVG from an untrusted notebook, but keeps this."""
    source = "data:image/svg+xml;base64," + b64encode(drawing.encode()).decode()
    return element("img", src=source, alt=alt, style="max-width: 100%; height: auto")


def sheet_image(points: Sheet, lang: str) -> str:
    return image(sheet.picture(points, lang), sheet.in_words(points, lang))


def still(view: View, lang: str, notes: Sequence[Note] = (), points: Sheet | None = None) -> str:
    """The picture as HTML that needs no script or style sheet."""
    return (
        image(picture(view, lang).board, describe(view, lang))
        + paragraph(narrate(view, lang).text)
        + notes_html(notes, lang)
        + (sheet_image(points, lang) if points and points.cells() else "")
    )


def slide(view: View, lang: str, notes: Sequence[Note], points: Sheet) -> str:
    """The picture as one SVG file."""
    drawn, told = picture(view, lang), narrate(view, lang)
    y = Layout(view, WIDE).height + 6.0
    parts = [drawn.board]
    rule = told.rules[0]
    cited = _citation(rule, lang, rule in told.rulings)
    for words, size, fill in ((told.text, 18, svg.INK), (cited, 13, svg.SOFT), *((n.text, 16, svg.INK) for n in notes)):
        for line in wrap(words, size, WIDE - 60):
            y += size * 1.35
            parts.append(svg.text(line, 16, y, size, fill, anchor="start"))
    parts.append(svg.at(0, y + 14, sheet.picture(points, lang)))
    height = y + 14 + sheet.height_of(points, WIDE)
    return svg.document(WIDE, height, told.text, [svg.rect(0, 0, WIDE, height, svg.PANEL), *parts])
