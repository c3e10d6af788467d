"""What the face-down cards are likely to be, and how each player is likely to play."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ..bots.card_reading import read_cards
from ..bots.instinct import CERTAIN
from ..bots.knowledge import row_cards, with_evidence
from ..bots.styles import STYLES, Style
from ..bots.workspace import READING, Workspace
from ..engine.names import CARDS, FAMILY, Card
from ..engine.view import SeenCard, View
from ..text import OriflammeError

WHOLE = 10_000


class Belief(NamedTuple):
    position: int
    depth: int  # 0 is the top.
    card: SeenCard
    chances: dict[Card, int]  # For each kind that it can be, likeliest first. They add up to WHOLE.


def _in_family(own: Sequence[int], others: Sequence[Sequence[int]]) -> list[int]:
    """A card's odds, once its family's other unknown cards are allowed for: no two are of one kind."""
    ways = Counter({0: 1})  # By the kinds that the others take.
    for odds in others:
        before, ways = ways, Counter[int]()
        for taken, weight in before.items():
            for kind in range(FAMILY):
                if odds[kind] and not taken >> kind & 1:
                    ways[taken | 1 << kind] += weight * odds[kind]
    return [own[kind] * sum(w for taken, w in ways.items() if not taken >> kind & 1) for kind in range(FAMILY)]


def _chances(odds: Sequence[int]) -> dict[Card, int]:
    """The likeliest kind takes up the rounding."""
    likeliest, *rest = sorted((kind for kind in CARDS if odds[kind]), key=lambda kind: -odds[kind])
    chances = {kind: max(1, odds[kind] * WHOLE // sum(odds)) for kind in rest}
    return {likeliest: WHOLE - sum(chances.values()), **chances}


def _mixed(styles: Sequence[int], cards: Sequence[Sequence[int]]) -> list[int]:
    """The first card's odds. Each of a family's unknown cards has its own for every style, one after another."""
    mixed = [0] * FAMILY
    for style in (style for style in Style if styles[style]):
        own, *others = (odds[style * FAMILY : (style + 1) * FAMILY] for odds in cards)
        odds = _in_family(own, others)
        for kind in range(FAMILY):
            mixed[kind] += -(-styles[style] * CERTAIN * odds[kind] // sum(odds))
    return mixed


@lru_cache(maxsize=4)
def _read(view: View) -> Workspace:
    seen, work = with_evidence(view, ())
    read_cards(seen, work, 0)
    return work


def style_odds(view: View, player: int) -> list[int]:
    return _read(view).style_odds[player * STYLES : (player + 1) * STYLES]


def read(view: View) -> list[Belief]:
    """Every card in the row that the seat can't see, from the front. Hints deal by these chances."""
    hidden = {card: n for n, card in enumerate(row_cards(view)) if card.possible}

    def chances(card: SeenCard) -> dict[Card, int]:
        kin = [card, *(other for other in hidden if other.owner == card.owner and other != card)]
        odds = [_read(view).odds[hidden[each] * READING : (hidden[each] + 1) * READING] for each in kin]
        return _chances(_mixed(style_odds(view, card.owner), odds))

    return [
        Belief(position, depth, card, chances(card))
        for position, stack in enumerate(view.row, 1)
        for depth, card in enumerate(stack)
        if card in hidden
    ]


def suppose(view: View, position: int, kind: Card, depth: int = 0) -> View:
    """The view of a seat that is sure of one hidden card's kind. The other players still can't see it."""
    supposed = view.row[position - 1][depth]
    if kind not in supposed.possible:
        raise OriflammeError("cannot-be", position=position, card=kind)

    def narrowed(card: SeenCard) -> SeenCard:
        if card.owner != supposed.owner:
            return card
        return card._replace(possible=tuple(k for k in card.possible if (k is kind) == (card == supposed)))

    moves = (m for m in view.legal_moves if not (view.to_move == supposed.owner and m.card is kind))
    return replace(view, row=tuple(tuple(map(narrowed, stack)) for stack in view.row), legal_moves=tuple(moves))
