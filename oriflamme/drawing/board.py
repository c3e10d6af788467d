"""The board: the table, the row of cards, and the places that can be clicked."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from ..engine.moves import Move
from ..engine.names import Action, Card, Phase
from ..engine.view import SeenCard, View
from ..text import say
from ..text.catalogue import differences, rule_words
from ..text.narration import gap_of, owned_label
from . import art, card_odds, cards, motion, panels, svg
from .card_odds import Reading
from .layout import ABOVE, FINGER, WIDE, Box, Layout

TICK = "m-6.5.5l1.8-1.8 3 3 6-6.5 1.9 1.8-7.9 8.5z"
CROSS = "m0-1.8l3.7-3.7 1.8 1.8-3.7 3.7 3.7 3.7-1.8 1.8-3.7-3.7-3.7 3.7-1.8-1.8 3.7-3.7-3.7-3.7 1.8-1.8z"


class Marks(NamedTuple):
    """What a screen has the board point out."""

    live: bool = False  # The legal targets are marked.
    picked: int = 0  # A position chosen by a first click.
    chosen: frozenset[str] = frozenset()  # The places that an answer holds so far, by the names of their picks.
    sign: str = TICK  # On each chosen place's ring: TICK, CROSS for a wrong move, or "" where it would mislead.
    players: bool = False  # Each player's panel is a target: "player 0" and so on.
    gaps: bool = False  # Every gap in the row is marked, whatever the rules allow.
    read: tuple[Reading, ...] = ()  # These face-down cards show what they may be.
    counts: tuple[tuple[str, int], ...] = ()  # Places with a number on each, such as how many chose it.


UNMARKED = Marks()


def pointing_at(view: View, move: Move, marks: Marks, *, pick_up: bool = True) -> Marks:
    """Adds a ring on a move's place or target. With `pick_up`, a Decree's card is picked, and its gap ringed."""
    if move.action is Action.MOVE and pick_up:
        gap = gap_of(view, move.position, move.to)
        return marks._replace(picked=move.position, chosen=frozenset({f"gap {gap}"}))
    ends = {Action.FRONT: "gap 0", Action.BACK: f"gap {len(view.row)}"}
    return marks._replace(chosen=frozenset({ends.get(move.action, f"at {move.position or view.resolving}")}))


def board(view: View, lang: str, width: int = WIDE, marks: Marks = UNMARKED) -> str:
    gaps = _open_gaps(view, marks)
    layout = Layout(view, width, gaps=any(legal and 0 < gap < len(view.row) for gap, legal in gaps.items()))
    parts = [
        svg.rect(0, 0, width, layout.height, svg.TABLE, 12),
        *panels.header(view, layout, lang),
        *panels.players(view, layout, lang, picks=marks.players),
        *shaft(layout),
        *(_gap(view, layout, gap, legal, lang) for gap, legal in gaps.items() if legal or layout.wide),
        *_stacks(view, layout, lang, marks),
        *(_ringed(_place(view, layout, pick), marks.sign) for pick in sorted(marks.chosen)),
        *(_counted(_place(view, layout, pick), count) for pick, count in marks.counts),
        *labels(view, layout, lang),
        *motion.motion(view, layout, lang),
    ]
    return svg.document(width, layout.height, describe(view, lang), parts)


def describe(view: View, lang: str) -> str:
    """The board in words, for screen readers."""
    scores = [f"{name} {score}" for name, score in zip(view.players, view.scores, strict=True)]
    parts = [say("board.summary", lang, round=view.round, phase=say(f"phase.{view.phase}", lang), scores=scores)]
    if line := differences(view.rules, lang):
        parts.append(f"{line}.")
    for position, stack in enumerate(view.row, 1):
        parts.append(f"{position}: {say('board.over', lang).join(_card_words(view, card, lang) for card in stack)}.")
    for player, name in enumerate(view.players):
        if view.discards[player]:
            parts.append(say("board.discarded", lang, player=name, cards=view.discards[player]))
        if view.hands[player] and view.knows_hand(player):
            parts.append(say("board.holds", lang, player=name, cards=view.hands[player]))
    return " ".join(parts)


def _card_words(view: View, card: SeenCard, lang: str) -> str:
    return _words_for(view.players[card.owner], card.kind, card.face_up, card.points, lang)


@lru_cache(maxsize=1024)
def _words_for(player: str, kind: Card, face_up: bool, points: int, lang: str) -> str:
    words = [owned_label(player, kind, lang)]
    if not face_up and kind is not Card.UNKNOWN:
        words.append(say("board.face-down", lang))
    if points:
        words.append(say("count.points", lang, n=points))
    return ", ".join(words)


def _stacks(view: View, layout: Layout, lang: str, marks: Marks) -> Iterator[str]:
    families, least, strip = art.families(view.players), layout.sizes.type, layout.sizes.strip
    choosing = marks.live and not marks.picked
    targets = {move.position or view.resolving for move in view.legal_moves} if choosing else set()
    is_aiming = marks.live and view.ability is not None  # Otherwise a press on a card that is no target asks its story.
    acting = motion.acting_card(view)
    current = marks.picked or view.position_of(acting) or view.resolving
    read = {item.card: item for item in marks.read}

    def words(card: SeenCard) -> str:
        known = _card_words(view, card, lang)
        return f"{known}. {card_odds.in_words(read[card.number], lang)}" if card.number in read else known

    for position, (top, *covered) in enumerate(view.row, 1):
        x, y, width, height = layout.card(position)
        family, whole = families[top.owner], Box(x, y, width, height + len(covered) * strip)
        if top.number == acting or position == marks.picked:
            yield svg.rect(*whole.grown(4), svg.ACCENT, 11, class_="ori-acting", pointer_events="none")
        else:
            yield svg.rect(x + 1, y + 3, width, whole.height, "#000", 8, opacity=0.13, pointer_events="none")
        strips = [
            svg.at(
                x,
                y + height + depth * strip,
                svg.tooltip(words(card)),
                cards.strip(card, family, width, strip, least, lang),
                card_odds.on_strip(read[card.number], card, family, width, strip, lang) if card.number in read else "",
                data_pick=f"covered {position}" if layout.wide else None,
                data_card=card.number if layout.wide else None,
                data_tells=layout.wide and not is_aiming,
            )
            for depth, card in reversed(list(enumerate(covered)))
        ]
        tip = words(top)
        if top.kind is not Card.UNKNOWN:
            tip += f". {rule_words(top.kind.rule, view.rules, lang)}"
        across, down = width / layout.zoom, height / layout.zoom
        if top.number in read:
            drawn = cards.back_with(
                top, family, across, down, card_odds.on_card(read[top.number], family, across, down, lang)
            )
        else:
            drawn = cards.face(top, family, across, down, least, view.rules, lang)
        face = svg.tag("g", svg.tooltip(tip), drawn, transform=f"translate({x:.1f} {y:.1f}) scale({layout.zoom})")
        if layout.wide:  # On a phone a covered card's edge is too thin to hit, so a stack is one target.
            yield from strips
        style = "ori-current" if position == current else None
        yield svg.tag(
            "g",
            *(() if layout.wide else strips),
            face,
            data_pick=f"at {position}",
            class_=style,
            data_card=top.number,
            data_tells=not (is_aiming or position in targets),
        )
        if position in targets:
            yield _dashed(whole.grown(2), "none", class_="ori-target", pointer_events="none")
            if view.phase is Phase.PLACEMENT:
                yield svg.inert(_plus(x + 10, y + 10))


def move_to_gap(view: View, position: int, gap: int) -> Move:
    """The Decree's move that takes a position's top card to the gap behind another, legal or not."""
    closes = len(view.row[position - 1]) == 1 and gap >= position
    return Move(Action.MOVE, position=position, to=gap if closes else gap + 1)


def _open_gaps(view: View, marks: Marks) -> dict[int, bool]:
    """The gaps that a click may mean, and whether each is legal. A click on an illegal one gets its answer."""
    gaps = range(len(view.row) + 1)
    if marks.gaps:
        return dict.fromkeys(gaps, True)
    if marks.live and marks.picked and any(move.action is Action.MOVE for move in view.legal_moves):
        return {gap: move_to_gap(view, marks.picked, gap) in view.legal_moves for gap in gaps}
    if marks.live and view.phase is Phase.PLACEMENT and view.to_move is not None:
        return {gap: gap in (0, len(view.row)) for gap in gaps}
    return {}


def _gap_box(view: View, layout: Layout, gap: int) -> Box:
    """An end of the row has a place for a card. A gap between two cards is reached from above."""
    if not view.row:
        return layout.card(1)
    if gap in (0, len(view.row)):
        return layout.end(back=bool(gap))
    x, y = layout.seam(gap)
    return Box(min(max(x - FINGER / 2, 0), layout.width - FINGER), y - FINGER - 0.5, FINGER, FINGER)


def _gap(view: View, layout: Layout, gap: int, legal: bool, lang: str) -> str:
    box = _gap_box(view, layout, gap)
    if 0 < gap < len(view.row):
        x, y = layout.seam(gap)
        parts = [svg.rect(x - 6, y, 12, layout.card_height, "transparent")] if layout.wide else []
        if legal:
            middle = min(max(x, 11), layout.width - 11)
            pin = svg.tag("path", d=f"M{middle - 7:.1f} {y - 15}h14L{x:.1f} {y - 1}z", fill=svg.INK)
            parts += [svg.rect(*box, "transparent"), pin, _plus(middle, y - 21)]
    elif legal:
        parts = [
            svg.tooltip(say("move.first" if not view.row else "move.back" if gap else "move.front", lang)),
            svg.rect(*box, "transparent"),
            _dashed(box.grown(-1), svg.PANEL),
            _plus(box.x + box.width / 2, box.y + max(38, box.height / 2)),
        ]
    else:
        parts = [svg.rect(*box, "transparent")]
    return svg.tag("g", *parts, data_pick=f"gap {gap}")


def _dashed(box: Box, fill: str, **attributes: object) -> str:
    return svg.rect(
        box.x,
        box.y,
        box.width,
        box.height,
        fill,
        8,
        stroke=svg.INK,
        stroke_width=1.8,
        stroke_dasharray="5 4",
        **attributes,
    )


def _badge(x: float, y: float, sign: str) -> str:
    disc = svg.tag("circle", cx=x, cy=y, r=10, fill=svg.INK)
    return disc + svg.tag("path", d=f"M{x:.1f} {y:.1f}{sign}", fill=svg.TABLE)


def _plus(x: float, y: float) -> str:
    return _badge(x, y, "m-6-1.2h4.8v-4.8h2.4v4.8h4.8v2.4h-4.8v4.8h-2.4v-4.8h-4.8z")


def _place(view: View, layout: Layout, pick: str) -> Box:
    """Where the thing lies that a pick names."""
    what, _, digits = pick.partition(" ")
    number = int(digits)
    if what == "player":
        return layout.panel(number)
    if what == "gap":
        box = _gap_box(view, layout, number)
        return box.grown(-4 if 0 < number < len(view.row) else -1)
    x, y, width, height = box = layout.card(number)
    return Box(x, y + height, width, (len(view.row[number - 1]) - 1) * layout.sizes.strip) if what == "covered" else box


def _counted(box: Box, count: int) -> str:
    x, y = box.x + box.width / 2, box.y + box.height - 4
    disc = svg.tag("circle", cx=x, cy=y, r=15, fill=svg.INK, stroke=svg.GOLD, stroke_width=2)
    return _ringed(box, "") + svg.inert(disc, svg.text(count, x, y + 6, 17, svg.TABLE, bold=True), class_="ori-counted")


def _ringed(box: Box, sign: str) -> str:
    """A low card's name reaches its lower corners, so its sign is at the top."""
    edges = ((svg.INK, 5.5), (svg.GOLD, 3))
    rings = (svg.rect(*box.grown(0.5), "none", 8, stroke=ink, stroke_width=wide) for ink, wide in edges)
    x, y = (box.x + 6, box.y + 6) if box.height < 60 else (box.x + box.width - 7, box.y + box.height - 6)
    return svg.inert(*rings, _badge(x, y, sign) if sign else "", class_="ori-chosen")


# The spear that the row hangs from: which way it points, the positions' numbers, and the names of the two ends.


def shaft(layout: Layout) -> Iterator[str]:
    """Each tier has its length of the spear. The first begins with the butt, and the last ends in the head."""
    way, reach = layout.way, layout.width / 2 - layout.sizes.margin - 3
    for tier in layout.tiers:
        start, end, y = layout.width / 2 - way * reach, layout.width / 2 + way * reach, tier.top - ABOVE
        if tier is layout.tiers[-1]:
            if len(layout.tiers) > 1:
                back = layout.end(back=True)
                end = back.x + (0 if layout.flipped else back.width)
            tip = svg.tag("path", d=f"M{end:.0f} {y}l{-20 * way} -6.5l{-9 * way} 6.5l{9 * way} 6.5z", fill=svg.SOFT)
            end -= 20 * way
        else:
            tip = svg.stroke(f"M{end - 6 * way:.0f} {y - 5}l{6 * way} 5l{-6 * way} 5", svg.SOFT, 2.5)
        butt = svg.tag("circle", cx=start + 2 * way, cy=y, r=4.5, fill=svg.SOFT) if tier is layout.tiers[0] else ""
        yield svg.stroke(f"M{start:.0f} {y}H{end:.0f}", svg.SOFT, 3) + butt + tip


@lru_cache(maxsize=512)
def _number(position: int, x: float, y: float, now: bool, wide: bool) -> str:
    radius, size = (10, 13) if wide else (9, 12)
    disc = svg.tag("circle", cx=x, cy=y, r=radius, fill=svg.INK if now else svg.PANEL, stroke=svg.SOFT)
    return svg.inert(disc, svg.text(position, x, y + size * 0.35, size, svg.TABLE if now else svg.INK, bold=True))


def labels(view: View, layout: Layout, lang: str) -> Iterator[str]:
    for position in range(1, len(view.row) + 1):
        x, y = layout.top(position)
        yield _number(position, x, y - ABOVE, position == view.resolving, layout.wide)
    for name in ("front", "back"):
        x, y, width, _ = layout.end(back=name == "back")
        yield svg.inert(svg.text(say(f"board.{name}", lang), x + width / 2, y + 18, 12, svg.SOFT, bold=True))
