"""What a step did, drawn over the row: cards that left, an arrow to the target, and coins on their way."""

from collections.abc import Iterator
from itertools import zip_longest
from math import atan2, copysign, degrees

from ..engine.events import Event
from ..engine.names import NONE, EventKind
from ..engine.view import SeenCard, View
from ..text.catalogue import short_name
from . import art, svg
from .layout import ABOVE, Layout, Point
from .markup import joined

_NAMED, _BARE = 138, 42  # The width of a card that has left: with its name above the spear, or as an icon on it.


def acting_card(view: View) -> int:
    if not view.events or view.events[0].kind in (EventKind.START, EventKind.CORRECT):
        return NONE
    return view.events[0].card


def motion(view: View, layout: Layout, lang: str) -> Iterator[str]:
    if acting_card(view) == NONE:
        return
    gone = _departures(view, layout)
    for number, (x, y) in gone.items():
        yield svg.at(x, y, _chip(view, view.cards[number], _chip_width(layout), lang), class_="ori-gone")

    def spot(number: int) -> tuple[Point, bool]:
        """Where an arrow meets a card, and whether that is the middle of a chip with its name."""
        if number in gone and _chip_width(layout) == _NAMED:
            return gone[number], True
        x, y = layout.top(view.position_of(number) or 1)
        x, y = gone.get(number, (x, y - ABOVE))
        return (x, y - 10), False

    for event in view.events:
        if (
            event.kind in (EventKind.ELIMINATE, EventKind.STEAL, EventKind.COPY, EventKind.MOVE)
            and event.other != event.card
        ):
            (start, from_chip), (end, to_chip) = spot(event.card), spot(event.other)
            yield _arrow(start, end, from_chip, to_chip, max(26, 2 * layout.band - 52))
        if event.moves_points:
            on_card = gone.get(event.card) or layout.coins(view.position_of(event.card) or 1)
            source = {EventKind.COLLECT: on_card, EventKind.LOSE: on_card, EventKind.STEAL: layout.score(event.detail)}
            target = {EventKind.DEPOSIT: on_card, EventKind.LOSE: layout.bank}
            (x0, y0), (x1, y1) = source.get(event.kind, layout.bank), target.get(event.kind, layout.score(event.player))
            # What a card earns comes by way of it.
            x, y = on_card if event.kind in (EventKind.PAY, EventKind.STEAL) else ((x0 + x1) / 2, (y0 + y1) / 2)
            style = f"--from:{x0 - x1:.0f}px {y0 - y1:.0f}px;--by:{x - x1:.0f}px {y - y1:.0f}px"
            yield svg.tag(
                "g", svg.coin(x1, y1, event.amount, 16 if layout.wide else 13), class_="ori-fly", opacity=0, style=style
            )


def _chip_width(layout: Layout) -> int:
    return _NAMED if layout.wide else _BARE


def _chip(view: View, card: SeenCard, width: int, lang: str) -> str:
    family, left = art.families(view.players)[card.owner], -width / 2
    parts = [svg.rect(left, -10, width, 20, svg.PAPER, 5, stroke=family.colour, stroke_width=2, stroke_dasharray="6 2")]
    if width == _NAMED:
        parts.append(art.crest(family, left + 11, 0, 11, family.colour))
        parts.append(svg.text(short_name(card.kind, lang), 0, 4.2, 12, svg.CARD_INK, bold=True))
    else:
        parts.append(art.icon(card.kind, left + 13, 0, 15, svg.CARD_INK))
    return joined(parts) + svg.stroke(f"M{-left - 15:g} -4l8 8m0-8l-8 8", "#b3261e", 2.5)


def _leavers(view: View) -> Iterator[tuple[Event, bool]]:
    """The events in which a card left the row, and whether its position went with it."""
    events = [e for e in view.events if e.kind in (EventKind.ELIMINATE, EventKind.DISCARD, EventKind.UNCOVER)]
    for event, following in zip_longest(events, events[1:]):
        if event.kind is not EventKind.UNCOVER:
            yield event, following is None or following.kind is not EventKind.UNCOVER


def _departures(view: View, layout: Layout) -> dict[int, Point]:
    """Cards that left the row hover above where they lay, so the row itself is always the true one."""
    gone: dict[int, Point] = {}
    width = _chip_width(layout)
    apart, edge = width + 40 if width == _NAMED else layout.pitch, width / 2 + 2
    leavers = list(_leavers(view))
    for index, (event, closes) in enumerate(leavers):
        gap = event.detail - sum(shut and later.detail < event.detail for later, shut in leavers[index + 1 :])
        above = not closes and width == _NAMED and gap < len(view.row)
        x, y = layout.top(gap + 1) if above else layout.seam(gap)
        if width == _NAMED and event.kind is EventKind.ELIMINATE and (attacker := view.position_of(event.card)):
            near = layout.top(attacker)[0]  # Leave room for the arrow.
            x = near + copysign(max(abs(x - near), width * 0.8), x - near)
        x = min(max(x, edge), layout.width - edge)
        y -= min(layout.band - 11, 36) if width == _NAMED else ABOVE + 4
        taken = [other for other, level in gone.values() if level == y]
        side = -1 if event.detail < leavers[0][0].detail else 1
        spots = (x, *(other + step * side * apart for other in taken for step in (1, -1)))
        free = (s for s in spots if edge <= s <= layout.width - edge and all(abs(s - t) > apart - 1 for t in taken))
        gone[event.other if event.kind is EventKind.ELIMINATE else event.card] = (next(free, x), y)
    return gone


def _arrow(start: Point, end: Point, from_chip: bool, to_chip: bool, rise: float) -> str:
    (x0, y0), (x1, y1) = start, end
    side = 1 if x1 > x0 else -1
    beside = abs(x1 - x0) > _NAMED / 2 + 16
    if from_chip:
        x0, y0 = (x0 + side * _NAMED / 2, y0) if beside else (x0, y0 + 10)
    if to_chip:
        x1, y1 = (x1 - side * (_NAMED / 2 + 3), y1) if beside else (x1 - side * 10, y1 + 13)
    if from_chip == to_chip:
        bend = ((x0 + x1) / 2, min(y0, y1) - (0 if to_chip else rise))
    elif beside:
        bend = (x1, y0) if from_chip else (x0, y1)
    else:
        bend = ((x0 + x1) / 2, (y0 + y1) / 2)
    angle = degrees(atan2(y1 - bend[1], x1 - bend[0]))
    curve = svg.stroke(f"M{x0:.0f} {y0:.0f}Q{bend[0]:.0f} {bend[1]:.0f} {x1:.0f} {y1:.0f}", svg.ACCENT, 3)
    head = svg.tag(
        "path", d="M3 0l-12-6v12z", fill=svg.ACCENT, transform=f"translate({x1:.0f} {y1:.0f}) rotate({angle:.0f})"
    )
    return svg.tag("g", curve, head, class_="ori-arrow")
