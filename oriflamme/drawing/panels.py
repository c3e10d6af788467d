"""The top of the board: the round, the phase, the bank, and a panel for each player."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..engine import ledger
from ..engine.names import Card, EventKind, Phase
from ..engine.rules import STANDARD
from ..engine.view import View
from ..text import say
from ..text.catalogue import card_name
from ..text.narration import signed
from . import art, cards, svg
from .art import Family
from .layout import RULES_LINE, RULES_TYPE, Box, Layout, Sizes, rules_lines
from .markup import joined
from .svg import cut, length, wrap


class _Panel(NamedTuple):
    name: str
    family: Family
    score: int
    hand: tuple[Card, ...]
    discards: tuple[Card, ...]
    is_marked: bool  # The player is to move, or has won.


def header(view: View, layout: Layout, lang: str) -> Iterator[str]:
    wide, y = layout.wide, layout.sizes.header / 2
    size, radius, left = (14, 11, 12) if wide else (12, 9, 7)
    base, label = y + size * 0.35, say("board.round", lang)
    parts = [svg.text(label, left, base, size, anchor="start", bold=True)]
    has_room = view.rules.rounds <= STANDARD.rounds
    for place, number in enumerate(range(1, view.rules.rounds + 1) if has_room else [view.round], 1):
        x, now = left + length(label, size, True) + place * (2 * radius + 3) - radius + 3, number == view.round
        parts.append(svg.tag("circle", cx=x, cy=y, r=radius, fill=svg.INK if now else svg.PANEL, stroke=svg.LINE))
        parts.append(svg.text(number, x, base, size, svg.TABLE if now else svg.SOFT, bold=now))
    if not has_room:
        parts.append(svg.text(f"/ {view.rules.rounds}", x + radius + 5, base, size, svg.SOFT, anchor="start"))
    yield joined(parts)
    phases = (Phase.PLACEMENT, Phase.RESOLUTION) if wide and view.phase is not Phase.OVER else (view.phase,)
    for index, phase in enumerate(phases):
        x = layout.width / 2 + (index - (len(phases) - 1) / 2) * 136 if wide else 256
        now = phase is view.phase
        pill = svg.rect(x - 65, y - radius, 130, 2 * radius, svg.INK if now else "none", radius, stroke=svg.LINE)
        yield pill + svg.text(say(f"phase.{phase}", lang), x, base, size, svg.TABLE if now else svg.SOFT, bold=now)
    x, y = layout.bank
    coins = (svg.coin(x, y + down, "", radius - 1) for down in (3, 0, -3))
    yield svg.tag("g", svg.tooltip(say("board.bank", lang)), *coins)
    if wide:
        yield svg.text(say("board.bank", lang), x - 16, base, 13, svg.SOFT, anchor="end")
    for line, words in enumerate(rules_lines(view.rules, layout.width, lang)):
        y = layout.sizes.header + 10 + line * RULES_LINE
        yield svg.text(words, left, y, RULES_TYPE, svg.ACCENT, anchor="start", bold=True)


def players(view: View, layout: Layout, lang: str, *, picks: bool) -> Iterator[str]:
    """With `picks`, each panel is a target."""
    changes = [] if any(event.kind is EventKind.START for event in view.events) else list(ledger.changes(view.events))
    for player, family in enumerate(art.families(view.players)):
        gain = sum(change.points for change in changes if change.player == player)
        yield from _panel(view, layout, player, family, lang)
        yield from _badges(view, layout, player, gain, lang)
        if picks:
            tip = svg.tooltip(view.players[player])
            yield svg.tag("g", tip, svg.rect(*layout.panel(player), "transparent"), data_pick=f"player {player}")


def _panel(view: View, layout: Layout, player: int, family: Family, lang: str) -> tuple[str, ...]:
    hand = view.hands[player] if view.knows_hand(player) else (Card.UNKNOWN,) * view.hand_sizes[player]
    is_marked = player == view.to_move or player in view.winners
    shown = _Panel(view.players[player], family, view.scores[player], hand, view.discards[player], is_marked)
    return _drawn_panel(shown, layout.panel(player), layout.sizes, layout.wide, lang)


@lru_cache(maxsize=512)
def _drawn_panel(panel: _Panel, box: Box, sizes: Sizes, wide: bool, lang: str) -> tuple[str, ...]:
    """Most steps leave most panels as they were."""
    return tuple(_panel_parts(panel, box, sizes, wide, lang))


def _panel_parts(panel: _Panel, box: Box, sizes: Sizes, wide: bool, lang: str) -> Iterator[str]:
    bar, line, family, hand = sizes.bar, sizes.pile, panel.family, panel.hand
    x, y, width, height = box
    radius = bar / 2 - 2
    coin = svg.coin_width(panel.score, radius)
    yield svg.at(
        x,
        y,
        svg.rect(0, 0, width, height, svg.PANEL, 8, stroke=svg.LINE),
        svg.tag("path", d=f"M0 {bar}V8q0-8 8-8H{width - 8:.1f}q8 0 8 8V{bar}z", fill=family.colour),
        art.crest(family, bar * 0.44, bar / 2, bar / 2, family.on_colour),
        name_on_bar(panel.name, bar, width - bar * 0.8 - coin - 5, family.on_colour),
    )
    if panel.is_marked:
        yield svg.rect(*box.grown(0.5), "none", 8.5, stroke=svg.INK, stroke_width=2.5)
    score = svg.coin(x + width - 3 - coin / 2, y + bar / 2, panel.score, radius)
    yield svg.tag("g", score, class_="ori-score")
    piles = (("board.holds", () if Card.UNKNOWN in hand else hand), ("board.discarded", panel.discards))
    if tip := " ".join(say(key, lang, player=panel.name, cards=kinds) for key, kinds in piles if kinds):
        yield svg.rect(*box, "transparent", data_tip=tip)  # A finger can't hover, nor hit one small card.
    for index, (name, kinds) in enumerate((("hand", hand), ("discards", panel.discards))):
        top, left = y + bar + 1.5 + index * line, 54 if wide else 5
        if wide:
            yield svg.text(say(f"board.{name}", lang), x + 6, top + 14, 11, svg.SOFT, anchor="start")
        room = width - left - (22 if index else 4)
        yield svg.at(x + left, top, _pile(kinds, family, room, line - 2, bool(index), lang))


def _badges(view: View, layout: Layout, player: int, gain: int, lang: str) -> Iterator[str]:
    """The winner's crown or the first player's flag, and what this step did to the score."""
    x, y, width, height = layout.panel(player)
    corner = x + width - 12, y + height - 11
    if player in view.winners:
        yield art.icon(Card.HEIR, *corner, 17, svg.INK)
    elif player == view.first_player and view.phase is not Phase.OVER:
        flag = svg.tag("path", d="M-6 -7h13l-4 4.5 4 4.5h-11v6h-2z", fill=svg.INK)
        yield svg.at(*corner, svg.tooltip(say("board.first", lang)), flag)
    if gain:
        label = signed(gain)
        wide = length(label, 14, True) + 10
        pill = svg.rect(-wide, -9, wide, 18, svg.ACCENT, 9)
        words = svg.text(label, -wide / 2, 5, 14, svg.TABLE, bold=True)
        yield svg.at(x + width - 2, y + layout.sizes.bar + 8, pill, words)


@lru_cache(maxsize=128)
def name_on_bar(name: str, bar: int, room: float, ink: str) -> str:
    """A long name takes smaller type, then two lines, and then is cut short."""
    x = bar * 0.8
    for size in range(bar // 2 + 1, 11, -1):
        if length(name, size, True) <= room:
            return svg.text(name, x, bar / 2 + size * 0.35, size, ink, anchor="start", bold=True)
    first = wrap(name, 12, room, True)[0]
    rest = cut(" ".join(name.split())[len(first) :].strip(), 12, room, True)
    lines = ((first, bar / 2 - 2), (rest, bar / 2 + 10))
    return svg.tooltip(name) + joined(svg.text(words, x, y, 12, ink, anchor="start", bold=True) for words, y in lines)


@lru_cache(maxsize=512)
def _pile(kinds: tuple[Card, ...], family: Family, room: float, height: int, face_up: bool, lang: str) -> str:
    scale = height / cards.MINI_HEIGHT
    pitch = min(cards.MINI_WIDTH + 2, (room / scale - cards.MINI_WIDTH) / max(1, len(kinds) - 1))
    parts = []
    for index, kind in enumerate(kinds):
        tip = "" if kind is Card.UNKNOWN else svg.tooltip(card_name(kind, lang))
        parts.append(svg.at(index * pitch, 0, tip, cards.mini(kind, family, face_up=face_up)))
    return svg.tag("g", *parts, transform=f"scale({scale:.2f})")
