"""The board: the table's top, the row with its spear, and the places that can be clicked."""

from collections.abc import Iterator
from typing import NamedTuple

from ..engine.moves import Move
from ..engine.names import Action, Card, Phase
from ..engine.view import SeenCard, View
from ..text import say
from ..text.narration import card_label
from . import art, cards, motion, panels, svg
from .layout import SLOT, WIDE, Layout


class Marks(NamedTuple):
    """What a screen has the board point out."""

    live: bool = False  # The legal targets are marked.
    picked: int = 0  # A position chosen by a first click.
    chosen: frozenset[str] = frozenset()  # The places that an answer holds so far, by the names of their picks.


UNMARKED = Marks()


def board(view: View, lang: str, width: int = WIDE, marks: Marks = UNMARKED) -> str:
    layout, live, picked = Layout(view, width), marks.live, marks.picked
    parts = [
        svg.rect(0, 0, width, layout.height, svg.TABLE, 12),
        *panels.header(view, layout, lang),
        *panels.players(view, layout, lang),
        *_spear(view, layout, lang),
        *(_gaps(view, layout, lang, picked) if live else ()),
        *_stacks(view, layout, lang, live, picked),
        *motion.motion(view, layout, lang),
    ]
    return svg.document(width, layout.height, describe(view, lang), parts)


def describe(view: View, lang: str) -> str:
    """The board in words, for screen readers."""
    scores = [f"{name} {score}" for name, score in zip(view.players, view.scores, strict=True)]
    parts = [say("board.summary", lang, round=view.round, phase=say(f"phase.{view.phase}", lang), scores=scores)]
    for position, stack in enumerate(view.row, 1):
        parts.append(f"{position}: {say('board.over', lang).join(_card_words(view, card, lang) for card in stack)}.")
    for player, name in enumerate(view.players):
        if view.discards[player]:
            parts.append(say("board.discarded", lang, player=name, cards=view.discards[player]))
        if view.hands[player] and view.knows_hand(player):
            parts.append(say("board.holds", lang, player=name, cards=view.hands[player]))
    return " ".join(parts)


def _card_words(view: View, card: SeenCard, lang: str) -> str:
    words = [card_label(view, card.number, lang)]
    if not card.face_up and card.kind is not Card.UNKNOWN:
        words.append(say("board.face-down", lang))
    if card.points:
        words.append(say("count.points", lang, n=card.points))
    return ", ".join(words)


def _spear(view: View, layout: Layout, lang: str) -> Iterator[str]:
    start, end = (layout.width - 16, 16) if layout.flipped else (16, layout.width - 16)
    way = -1 if layout.flipped else 1
    for tier in layout.tiers:
        y = tier.numbers
        yield svg.stroke(f"M{start} {y}H{end - 20 * way}", svg.SOFT, 3) + svg.tag(
            "path", d=f"M{end} {y}l{-22 * way} -8l{-8 * way} 8l{8 * way} 8z", fill=svg.SOFT
        )
        for position in tier.positions:
            x, now = layout.top(position)[0], position == view.resolving
            disc = svg.tag("circle", cx=x, cy=y, r=12, fill=svg.INK if now else svg.TABLE, stroke=svg.SOFT)
            yield disc + svg.text(position, x, y + 5, 14, svg.TABLE if now else svg.INK, bold=True)
    near, far = ("end", "start") if layout.flipped else ("start", "end")
    yield svg.text(say("board.front", lang), start, layout.tiers[0].numbers + 19, 13, svg.SOFT, anchor=near)
    yield svg.text(say("board.back", lang), end, layout.tiers[-1].numbers + 21, 13, svg.SOFT, anchor=far)


def _stacks(view: View, layout: Layout, lang: str, live: bool, picked: int) -> Iterator[str]:
    width, height = layout.card_width, layout.card_height
    families = art.families(view.players)
    targets = {move.position or view.resolving for move in view.legal_moves} if live and not picked else set()
    for position, (top, *covered) in enumerate(view.row, 1):
        x, y = layout.top(position)
        x -= width / 2
        family = families[top.owner]
        whole = height + len(covered) * cards.STRIP
        if top.number == motion.acting_card(view) or position == picked:
            yield svg.rect(x - 5, y - 5, width + 10, whole + 10, svg.ACCENT, 13, class_="ori-acting")
        if position in targets:
            dashes = {"stroke": svg.INK, "stroke_width": 2, "stroke_dasharray": "5 4"}
            yield svg.rect(x - 4, y - 4, width + 8, whole + 8, "none", 12, class_="ori-target", **dashes)
        for depth, card in reversed(list(enumerate(covered))):
            strip = cards.strip(card, family, width, lang)
            tip = svg.tooltip(_card_words(view, card, lang))
            yield svg.at(x, y + height + depth * cards.STRIP, tip, strip, data_pick=f"covered {position}")
        tip = _card_words(view, top, lang)
        if top.kind is not Card.UNKNOWN:
            tip += f". {say(f'rule.{top.kind.rule}.text', lang)}"
        yield svg.at(x, y, svg.tooltip(tip), cards.face(top, family, width, height, lang), data_pick=f"at {position}")


def move_to_gap(view: View, position: int, gap: int) -> Move:
    """The Decree's move that takes a position's top card to the gap behind another, legal or not."""
    closes = len(view.row[position - 1]) == 1 and gap >= position
    return Move(Action.MOVE, position=position, to=gap if closes else gap + 1)


def _gaps(view: View, layout: Layout, lang: str, picked: int) -> Iterator[str]:
    """The places between and beside cards. Only the legal ones are marked, but a click on any gets its answer."""
    count, height = len(view.row), layout.card_height
    placing = view.phase is Phase.PLACEMENT and view.to_move is not None
    moving = bool(picked) and any(move.action is Action.MOVE for move in view.legal_moves)
    for gap in range(count + 1) if placing or moving else ():
        x, y = layout.top(gap + 0.5 if count else 1)
        width = 12.0
        legal = move_to_gap(view, picked, gap) in view.legal_moves if moving else gap in (0, count)
        if legal and gap in (0, count):
            width = SLOT - 4 if count else layout.card_width
            x += (width / 2 + 1) * (1 if (gap == 0) == layout.flipped else -1) * bool(count)
            dashes = {"stroke": svg.SOFT, "stroke_width": 2, "stroke_dasharray": "5 4"}
            tip = svg.tooltip(say("move.first" if not count else "move.back" if gap else "move.front", lang))
            mark = tip + svg.rect(-width / 2, 0, width, height, svg.PANEL, 8, **dashes)
            mark += svg.text("+", 0, height / 2 + 9, 26, svg.SOFT, bold=True)
        else:
            mark = svg.rect(-width / 2, -24 * moving, width, height + 24 * moving, "transparent")
            mark += svg.tag("path", d="M-13 -26h26l-13 20z", fill=svg.INK) if legal else ""
        yield svg.at(x, y, mark, data_pick=f"gap {gap}")
