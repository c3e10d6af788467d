"""The top of the board: the round, the phase, the bank, and a panel for each player."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from ..engine import ledger
from ..engine.names import ROUNDS, Card, EventKind, Phase
from ..engine.view import View
from ..text import say
from ..text.catalogue import card_name
from . import art, cards, svg
from .layout import Layout

_LARGEST, _SMALLEST = 17.0, 11.0  # A name's type size.


def header(view: View, layout: Layout, lang: str) -> Iterator[str]:
    wide = layout.wide
    parts = [svg.text(say("board.round", lang), 14, 27, 16, anchor="start", bold=True, room=58)]
    for number in range(1, ROUNDS + 1):
        x, now = 62.0 + number * (27 if wide else 23), number == view.round
        parts.append(svg.tag("circle", cx=x, cy=21, r=11, fill=svg.INK if now else svg.PANEL, stroke=svg.LINE))
        parts.append(svg.text(number, x, 26, 14, svg.TABLE if now else svg.SOFT, bold=now))
    yield "".join(parts)
    phases = (Phase.PLACEMENT, Phase.RESOLUTION) if wide and view.phase is not Phase.OVER else (view.phase,)
    for index, phase in enumerate(phases):
        x = 500 + (index - (len(phases) - 1) / 2) * 138 if wide else 284
        now = phase is view.phase
        yield svg.rect(x - 64, 9, 128, 25, svg.INK if now else "none", 12.5, stroke=svg.LINE) + svg.text(
            say(f"phase.{phase}", lang), x, 27, 15, svg.TABLE if now else svg.SOFT, bold=now, room=116
        )
    x, y = layout.bank
    yield svg.tag("g", svg.tooltip(say("board.bank", lang)), *(svg.coin(x, y + dy, "", 10) for dy in (4, 1, -2)))
    if wide:
        yield svg.text(say("board.bank", lang), x - 17, 26, 14, svg.SOFT, anchor="end")
        if view.revised:
            yield svg.text(say("rule.revised.name", lang), 770, 26, 14, svg.SOFT)


def players(view: View, layout: Layout, lang: str) -> Iterator[str]:
    width, wide = layout.panel_width, layout.wide
    changes = [] if any(event.kind is EventKind.START for event in view.events) else list(ledger.changes(view.events))
    for player, family in enumerate(art.families(view.players)):
        x, y = layout.panel(player)
        lit = player == view.to_move or player in view.winners
        edge = {"stroke": svg.INK if lit else svg.LINE, "stroke_width": 1 + 1.5 * lit}
        yield svg.at(
            x,
            y,
            svg.rect(0, 0, width, layout.panel_height, svg.PANEL, 9, **edge),
            svg.rect(6, 6, 26, 26, family.colour, 6, stroke=svg.LINE),
            art.crest(family, 19, 19, 16, family.on_colour),
            _name(view.players[player], width - 110 if wide else 76),
        )
        badge = (x + width - 16, y + 78) if wide else (x + 127, y + 19)
        if player in view.winners:
            yield art.icon(Card.HEIR, *badge, 22, svg.INK)
        elif player == view.first_player and view.phase is not Phase.OVER:
            banner = svg.tag("path", d="M-8 -10h17l-5 6 5 6h-15v9h-2z", fill=svg.INK)
            yield svg.at(*badge, svg.tooltip(say("board.first", lang)), banner)
        yield svg.tag("g", svg.coin(*layout.score(player), view.scores[player], 16), class_="ori-score")
        hand = view.hands[player] if view.knows_hand(player) else (Card.UNKNOWN,) * view.hand_sizes[player]
        if wide:
            for name, down in (("hand", 55), ("discards", 82)):
                yield svg.text(say(f"board.{name}", lang), x + 7, y + down, 11.5, svg.SOFT, anchor="start", room=46)
        held = _pile(hand, family, width - 64 if wide else 102, lang, face_up=False, picks=player == view.to_move)
        yield svg.at(x + (59 if wide else 140), y + (39 if wide else 8), held)
        gone = _pile(view.discards[player], family, width - 86 if wide else 84, lang, face_up=True, picks=False)
        yield svg.at(x + (59 if wide else 252), y + (66 if wide else 8), gone)
        if gain := sum(change.points for change in changes if change.player == player):
            label = svg.text(f"{gain:+}".replace("-", "−"), 0, 5, 15, svg.TABLE, bold=True, room=30)
            yield svg.at(x + width - 55, y + 19, svg.rect(-16, -11, 32, 22, svg.ACCENT, 11), label)


def _name(name: str, room: float) -> str:
    """A long name takes smaller type, then two lines, and then is cut short. Its letters are never squeezed."""
    size = min(_LARGEST, room / svg.length(name, 1))
    if size >= _SMALLEST:
        return svg.text(name, 38, 25, size, anchor="start", bold=True)
    first = _fitting(name, room)
    if (space := max(first.rfind(" "), first.rfind("-"))) >= len(first) / 2:
        first = first[: space + 1]
    rest = name[len(first) :].strip()
    if svg.length(rest, _SMALLEST) > room:
        rest = _fitting(rest, room - svg.length("…", _SMALLEST)).rstrip() + "…"
    lines = (svg.text(line, 38, y, _SMALLEST, anchor="start", bold=True) for line, y in ((first, 17), (rest, 30)))
    return svg.tooltip(name) + "".join(lines)


def _fitting(words: str, room: float) -> str:
    """As much of a text's start as fits in the smallest type."""
    ends = accumulate(svg.length(letter, _SMALLEST) for letter in words)
    return words[: sum(end <= room for end in ends)]


def _pile(kinds: Sequence[Card], family: art.Family, room: float, lang: str, *, face_up: bool, picks: bool) -> str:
    pitch = min(21.0, (room - 18) / max(1, len(kinds) - 1))
    parts = []
    for index, kind in enumerate(kinds):
        known = kind is not Card.UNKNOWN
        tip = svg.tooltip(card_name(kind, lang)) if known else ""
        pick = f"card {kind.value}" if picks and known else None
        parts.append(svg.at(index * pitch, 0, tip, cards.mini(kind, family, face_up=face_up), data_pick=pick))
    return "".join(parts)
