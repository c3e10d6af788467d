"""One card, large or small."""

from ..engine.names import Card
from ..engine.view import SeenCard
from ..text import say
from ..text.catalogue import short_name
from . import art, svg
from .art import Family

TALL, SHORT, STRIP = 142, 84, 17


def face(card: SeenCard, family: Family, width: float, height: float, lang: str) -> str:
    """A card in the row: pale if face up, and in its family's colour if face down."""
    ink = svg.CARD_INK if card.face_up else family.on_colour
    middle = width / 2
    tall = height == TALL
    if card.face_up:
        parts = [svg.rect(1.5, 1.5, width - 3, height - 3, svg.PAPER, 8, stroke=family.colour, stroke_width=4)]
    else:
        parts = [
            svg.rect(0, 0, width, height, family.colour, 9, stroke=svg.LINE),
            svg.rect(4, 4, width - 8, height - 8, "none", 6, stroke=ink, stroke_opacity=0.45),
        ]
    if card.kind is Card.UNKNOWN:
        parts.append(art.crest(family, middle, height * 0.46, min(width, height) * 0.42, ink))
    else:
        parts.append(art.crest(family, 14, 15, 13, family.colour if card.face_up else ink))
        parts.append(art.icon(card.kind, middle, 34 if tall else 27, 38 if tall else 28, ink))
        parts += _words(card.kind, width, tall, ink, lang)
    if not card.face_up and (tall or card.kind is Card.UNKNOWN):
        parts.append(svg.text(say("board.face-down", lang), middle, height - 9, 10.5, ink, room=width - 14))
    if card.points:
        parts += [svg.coin(width - 9, 9 + 3 * n, "", 14) for n in range(min(card.points, 3) - 1, 0, -1)]
        parts.append(svg.coin(width - 9, 9, card.points, 14))
    return "".join(parts)


def _words(kind: Card, width: float, tall: bool, ink: str, lang: str) -> list[str]:
    name = short_name(kind, lang)
    middle, room = width / 2, width - 14
    y = 69.0 if tall else 58.0
    parts = [svg.text(name, middle, y, 14 if tall else 13, ink, bold=True, room=room)]
    if name != str(kind):
        y += 12
        parts.append(svg.text(f"({kind})", middle, y, 10, ink, room=room))
    if tall:
        lines = svg.wrap(say(f"rule.{kind.rule}.short", lang), 11.5, room + 9)
        parts += [svg.text(line, middle, y + 15 + 12.5 * n, 11.5, ink, room=room) for n, line in enumerate(lines)]
    return parts


def strip(card: SeenCard, family: Family, width: float, lang: str) -> str:
    """The edge of a covered card, which sticks out below its stack."""
    fill, ink = (svg.PAPER, svg.CARD_INK) if card.face_up else (family.colour, family.on_colour)
    name = say("board.face-down", lang) if card.kind is Card.UNKNOWN else short_name(card.kind, lang)
    edge = family.colour if card.face_up else svg.LINE
    parts = svg.rect(3, -12, width - 6, STRIP + 12, fill, 6, stroke=edge, stroke_width=1.5)
    room = width - (32 if card.points else 14)
    parts += svg.text(name, 8 + room / 2, 12.5, 11, ink, room=room)
    return parts + (svg.coin(width - 13, 8.5, card.points, 9) if card.points else "")


def mini(kind: Card, family: Family, *, face_up: bool) -> str:
    """A card of 18 by 23, in a hand, among the discards or under a chart."""
    fill, ink = (svg.PAPER, svg.CARD_INK) if face_up else (family.colour, family.on_colour)
    mark = art.crest(family, 9, 11.5, 9, ink) if kind is Card.UNKNOWN else art.icon(kind, 9, 11.5, 15, ink)
    return svg.rect(0, 0, 18, 23, fill, 3, stroke=family.colour if face_up else svg.LINE, stroke_width=1.3) + mark
