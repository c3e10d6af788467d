"""What the face-down cards are likely to be, by all that one seat has seen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..engine.names import CARDS, FAMILY, Card
from ..engine.view import SeenCard, View
from ..text import OriflammeError
from . import players, reading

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


def read(view: View) -> list[Belief]:
    """Every card in the row that the seat can't see, from the front. `master` and hints deal by these chances."""
    if not any(card.possible for stack in view.row for card in stack):
        return []
    seen, work = players.with_evidence(view, ())
    reading.read_cards(seen, work)
    numbered = enumerate(players.row_cards(view))
    odds = {card: work.odds[n * FAMILY : (n + 1) * FAMILY] for n, card in numbered if card.possible}

    def kin(card: SeenCard) -> list[list[int]]:
        return [odds[other] for other in odds if other.owner == card.owner and other != card]

    return [
        Belief(position, depth, card, _chances(_in_family(odds[card], kin(card))))
        for position, stack in enumerate(view.row, 1)
        for depth, card in enumerate(stack)
        if card in odds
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
