"""What a step did, drawn over the row: cards that left, an arrow to the target, and coins on their way."""

from collections.abc import Iterator
from math import atan2, copysign, degrees

from ..engine.names import NONE, EventKind
from ..engine.view import View
from ..text.catalogue import short_name
from . import art, svg
from .layout import Layout, Point

_CHIP = 128


def acting_card(view: View) -> int:
    if not view.events or view.events[0].kind in (EventKind.START, EventKind.CORRECT):
        return NONE
    return view.events[0].card


def motion(view: View, layout: Layout, lang: str) -> Iterator[str]:
    if acting_card(view) == NONE:
        return
    gone = _departures(view, layout)
    for number, (x, y) in gone.items():
        card = view.cards[number]
        family = art.families(view.players)[card.owner]
        yield svg.at(
            x,
            y,
            svg.rect(
                -_CHIP / 2, -13, _CHIP, 26, svg.PAPER, 6, stroke=family.colour, stroke_width=2.5, stroke_dasharray="6 3"
            ),
            art.crest(family, 12 - _CHIP / 2, 0, 12, family.colour),
            svg.text(short_name(card.kind, lang), 0, 4.5, 13, svg.CARD_INK, bold=True, room=_CHIP - 44),
            svg.stroke(f"M{_CHIP / 2 - 17:g} -5l10 10m0-10l-10 10", "#b3261e", 2.5),
            class_="ori-gone",
        )

    def spot(number: int) -> Point:
        return gone.get(number) or layout.top(view.position_of(number) or 1)

    for event in view.events:
        if (
            event.kind in (EventKind.ELIMINATE, EventKind.STEAL, EventKind.COPY, EventKind.MOVE)
            and event.other != event.card
        ):
            yield _arrow(spot(event.card), spot(event.other), event.card in gone, event.other in gone)
        if event.moves_points:
            on_card = gone.get(event.card) or layout.coins(view.position_of(event.card) or 1)
            source = {EventKind.COLLECT: on_card, EventKind.LOSE: on_card, EventKind.STEAL: layout.score(event.detail)}
            target = {EventKind.DEPOSIT: on_card, EventKind.LOSE: layout.bank}
            (x0, y0), (x1, y1) = source.get(event.kind, layout.bank), target.get(event.kind, layout.score(event.player))
            style = f"--dx:{x0 - x1:.0f}px;--dy:{y0 - y1:.0f}px"
            yield svg.tag("g", svg.coin(x1, y1, event.amount), class_="ori-fly", opacity=0, style=style)


def _departures(view: View, layout: Layout) -> dict[int, Point]:
    """Cards that left the row hover above where they lay, so the row itself is always the true one."""
    gone: dict[int, Point] = {}
    for index, event in enumerate(view.events):
        if event.kind not in (EventKind.ELIMINATE, EventKind.DISCARD):
            continue
        following = next(
            (e.kind for e in view.events[index + 1 :] if e.kind in (EventKind.UNCOVER, EventKind.DISCARD)), None
        )
        x, y = layout.top(
            min(event.detail, len(view.row)) + (1 if following is EventKind.UNCOVER else 0.5) if view.row else 1
        )
        if event.kind is EventKind.ELIMINATE and (attacker := view.position_of(event.card)):
            near = layout.top(attacker)[0]  # Leave room for the arrow.
            x = near + copysign(max(abs(x - near), _CHIP), x - near)
        edge = _CHIP / 2 + 4
        x = min(max(x, edge), layout.width - edge)
        for other, _ in gone.values():
            if abs(other - x) < _CHIP + 40:
                side = 1 if x > other or (x == other and event.detail) else -1
                x = other + side * (_CHIP + 40)
                x = x if edge <= x <= layout.width - edge else other - side * (_CHIP + 40)
        gone[event.other if event.kind is EventKind.ELIMINATE else event.card] = (x, y - layout.band + 15)
    return gone


def _arrow(start: Point, end: Point, from_chip: bool, to_chip: bool) -> str:
    (x0, y0), (x1, y1) = start, end
    side = 1 if x1 > x0 else -1
    beside = abs(x1 - x0) > _CHIP / 2 + 16
    if from_chip:
        x0, y0 = (x0 + side * _CHIP / 2, y0) if beside else (x0, y0 + 13)
    if to_chip:
        x1, y1 = (x1 - side * (_CHIP / 2 + 3), y1) if beside else (x1 - side * 10, y1 + 16)
    else:
        y1 -= 3
    if from_chip == to_chip:
        bend = ((x0 + x1) / 2, min(y0, y1) - (0 if to_chip else 52))
    elif beside:
        bend = (x1, y0) if from_chip else (x0, y1)
    else:
        bend = ((x0 + x1) / 2, (y0 + y1) / 2)
    angle = degrees(atan2(y1 - bend[1], x1 - bend[0]))
    curve = svg.stroke(f"M{x0:.0f} {y0:.0f}Q{bend[0]:.0f} {bend[1]:.0f} {x1:.0f} {y1:.0f}", svg.ACCENT, 3.5)
    head = svg.tag(
        "path", d="M4 0l-14-7v14z", fill=svg.ACCENT, transform=f"translate({x1:.0f} {y1:.0f}) rotate({angle:.0f})"
    )
    return svg.tag("g", curve, head, class_="ori-arrow")
