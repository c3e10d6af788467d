"""What the face-down cards are likely to be, and the clues to that."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ..bots import knowledge
from ..bots.card_reading import read_cards
from ..bots.knowledge import first_card, row_cards, with_evidence
from ..engine import turns
from ..engine.names import CARDS, FAMILY, Action, Card
from ..engine.state import State
from ..engine.view import SeenCard, View
from ..text import OriflammeError, say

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
    seen, work = with_evidence(view, ())
    read_cards(seen, work)
    numbered = enumerate(row_cards(view))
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


# What anyone at the table could have noticed about a face-down card, in plain words.


class _Sighting(NamedTuple):
    """A card's placing or one of its waits."""

    card: int
    action: Action
    round: int
    settings: tuple[str, ...]


def _settings(state: State, owner: int, position: int, length: int) -> Iterator[str]:
    """What a card lay open to, or passed up, the most telling first. `position` is -1 before the front."""
    showing = {at: card for at, card in enumerate(state.row[: state.length]) if state.face_up[card]}
    rivals = {at: state.kind[card] for at, card in showing.items() if state.owner[card] != owner}
    if Card.SOLDIER in (rivals.get(position - 1), rivals.get(position + 1)):
        yield "soldier"
    if Card.ARCHER in rivals.values() and not 0 < position < length - 1:
        yield "archer"
    if any(state.kind[card] == Card.HEIR for at, card in showing.items() if at != position):
        yield "heir"


@lru_cache(maxsize=4)
def _sightings(view: View) -> list[_Sighting]:
    first, found = first_card(view), []
    for state, move in knowledge.moves(view):
        action, _kind, position = turns.decode(move)
        if action <= Action.WAIT:
            card = state.row[state.at] if action == Action.WAIT else state.cards
            at = (-1, state.length, position, state.at)[action]
            settings = tuple(_settings(state, turns.decider(state), at, state.length))
            found.append(_Sighting(first + card, Action(action), state.round, settings))
    return found


def clue(view: View, belief: Belief, lang: str) -> str:
    """How the card has waited, or else how it was placed, and which of the usual suspects it can't be."""
    card = belief.card
    own = [sighting for sighting in _sightings(view) if sighting.card == card.number]
    waits = Counter(setting for sighting in own if sighting.action is Action.WAIT for setting in sighting.settings)
    told = []
    if card.points:
        setting = next((name for name in ("soldier", "archer", "heir") if waits[name]), "")
        key = "waited" if not setting else "waited-always" if waits[setting] == card.points else "waited-partly"
        times = {"times": _times(card.points, lang), "part": _times(waits[setting], lang)}
        told.append(say(f"clue.{key}", lang, setting=say(f"clue.{setting}", lang) if setting else "", **times))
    elif own:
        where = say(f"clue.{own[0].action.name.lower()}", lang)
        setting = "".join(say("clue.then", lang, setting=say(f"clue.{name}", lang)) for name in own[0].settings[:1])
        told.append(say("clue.placed", lang, round=own[0].round, where=where, setting=setting))
    else:
        told.append(say("clue.fresh", lang))
    if belief.depth:
        told.append(say("clue.covered", lang))
    if out := [kind for kind in (Card.AMBUSH, Card.CONSPIRACY) if kind not in view.unseen(card.owner)]:
        told.append(say("clue.out" if len(out) == 1 else "clue.both-out", lang, card=out[0]))
    return " ".join(told)


def _times(count: int, lang: str) -> str:
    return say({1: "clue.once", 2: "clue.twice"}.get(count, "clue.times"), lang, n=count)
