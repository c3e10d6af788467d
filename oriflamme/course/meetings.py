"""How two or three cards meet. The engine plays every choice in many short rows, and one ranking picks the examples."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations, product
from typing import NamedTuple

from ..engine import abilities, moves, turns
from ..engine.events import Event, drain
from ..engine.moves import Move
from ..engine.names import NONE, Card, EventKind, Phase, Rule, is_intrigue
from ..engine.position import Position, RowCard, Stack
from ..engine.rules import Rules
from ..engine.state import State

MOST_CARDS, MOST_EXAMPLES = 3, 6
_ROUND, _SCORE = 3, 5  # Late enough for stacks and for points on the cards, and with something to steal.
# How much players wonder at each thing that a card can do to another. `meeting.NAME` has the words for it.
_EFFECTS = {
    "springs": 9,
    "copies": 8,
    "blocked": 8,
    "moves-twice": 8,
    "springs-own": 7,
    "spares-own": 7,
    "counts-covered": 7,
    "moves-skipped": 6,
    "copies-nothing": 6,
    "counts": 6,
    "eliminates-points": 5,
    "eliminates": 4,
    "steals": 4,
    "eliminates-own": 2,
    "steals-own": 2,
    "moves": 1,
}
# The same, with what it fails to do and what comes only of lying in a stack.
_INTEREST = _EFFECTS | {
    "not-blocked-covered": 6,
    "not-blocked": 5,
    "uncounted-covered": 5,
    "uncovered-now": 3,
    "uncovered-behind": 4,
    "uncovered-ahead": 4,
    "no-model": 5,
    "uncounted": 2,
    "eliminates-itself": 0,
}
_COST_OF_FACT, _COST_OF_REPEAT, _COST_OF_TWIST, _COST_OF_STEP = 5.5, 1.5, 3, 0.1
_DULL = 1  # A fact of no more interest earns no example of its own.
_WORTH_OF_REACH = 5  # For each card in the busiest card's turn: a dispute is mostly about one turn.


class Fact(NamedTuple):
    """Something that one card does to another."""

    what: str
    card: Card
    other: Card


class Line(NamedTuple):
    """One way in which a row is resolved."""

    start: Position
    moves: tuple[Move, ...] = ()
    facts: tuple[Fact, ...] = ()
    touched: frozenset[tuple[int, int]] = frozenset()  # By number: an event's card, and each card in its facts.
    cost: float = 0  # How much there is to take in beside the facts, less the worth of its reach.

    @property
    def involved(self) -> int:
        """How many of the cards its facts are about."""
        return len({card for _, card in self.touched})


class Meeting(NamedTuple):
    lines: tuple[Line, ...]  # The most telling first.
    apart: tuple[Card, ...]  # Those that neither affect another of the cards nor are affected by one.


@lru_cache(maxsize=256)
def meeting(cards: tuple[Card, ...], rules: Rules) -> Meeting:
    """Each example has a fact that those before it lack. All of them involve as many of the cards as can be."""
    plainest: dict[tuple[frozenset[Fact], int], Line] = {}
    for row, twists in _rows(sorted(cards), rules):
        start = Position(("A", "B", "C"), (_SCORE,) * 3, (None,) * 3, ((),) * 3, row, *_moment(rules), rules=rules)
        state = start.state()
        state.logging = 1
        for line in _lines(state, Line(start, cost=twists * _COST_OF_TWIST)):
            key = frozenset(line.facts), line.involved
            if key not in plainest or line.cost < plainest[key].cost:
                plainest[key] = line
    most = max(involved for _, involved in plainest)
    left = [line for line in plainest.values() if line.involved == most]
    chosen: list[Line] = []
    shown: set[Fact] = set()
    while left and len(chosen) < MOST_EXAMPLES:
        chosen.append(max(left, key=lambda line: _worth(line, shown)))
        shown.update(chosen[-1].facts)
        left = [line for line in left if any(_INTEREST[fact.what] > _DULL for fact in set(line.facts) - shown)]
    effects = {fact for facts, _ in plainest for fact in facts if fact.what in _EFFECTS}
    apart = (card for card in cards if not any(card in (fact.card, fact.other) for fact in effects))
    return Meeting(tuple(chosen), tuple(dict.fromkeys(apart)))


def _moment(rules: Rules) -> tuple[int, Phase]:
    return min(_ROUND, rules.rounds), Phase.RESOLUTION


def _worth(line: Line, shown: set[Fact]) -> float:
    """A fact counts for half where other cards have shown the like, and for nothing where these have."""
    familiar = {fact.what for fact in shown}
    new, repeated = set(line.facts) - shown, set(line.facts) & shown
    interest = sum(_INTEREST[fact.what] / (2 if fact.what in familiar else 1) for fact in new)
    return interest - _COST_OF_FACT * len(new) - _COST_OF_REPEAT * len(repeated) - line.cost


def _rows(cards: Sequence[Card], rules: Rules) -> Iterator[tuple[tuple[Stack, ...], float]]:
    """Rows, each with its twists: a family with several cards, a character face down, or a stack.

    A plain row has the characters face up, and a family for each card.
    """
    count, waited = len(cards), _moment(rules)[0] - 1
    families = [owners for owners in product(range(count), repeat=count) if _is_in_order(owners)]
    for order, owners in product(dict.fromkeys(permutations(cards)), families):
        if len(set(zip(order, owners, strict=True))) < count:
            continue  # A family has one card of each kind.
        hidden = [(place, NONE) for place, kind in enumerate(order) if not is_intrigue(kind)]
        stacked = [(NONE, place) for place in range(1, count) if waited and owners[place] == owners[place - 1]]
        for down, covered in [(NONE, NONE), *hidden, *stacked]:
            row: list[Stack] = []
            for place, (kind, owner) in enumerate(zip(order, owners, strict=True)):
                is_down = place == down or is_intrigue(kind)
                card = RowCard(kind, not is_down, is_down * waited * rules.wait)
                row.append(Stack(owner, (*row.pop().cards, card) if place == covered else (card,)))
            yield tuple(row), (len(set(owners)) < count) / 2 + (down != NONE) + (covered != NONE)


def _is_in_order(owners: Sequence[int]) -> bool:
    """Do the families first appear as 0, 1, 2? Any other row is one of those in other colours."""
    return list(dict.fromkeys(owners)) == list(range(len(set(owners))))


def _lines(state: State, line: Line) -> Iterator[Line]:
    """Every way to resolve the rest of the row."""
    if state.at == state.length:
        reach = max(Counter(acting for acting, _ in line.touched).values(), default=0)
        yield line._replace(cost=line.cost - reach * _WORTH_OF_REACH)
        return
    for move in moves.legal(state) or (None,):
        after = state.copy()
        if move:
            turns.apply(after, move.code)
        else:
            turns.advance(after)
        facts, touched = line.facts, line.touched
        for event in drain(after):
            for what, card, other in _facts(event, state, after):
                facts += (Fact(what, Card(state.kind[card]), Card(state.kind[other])),)
                touched |= {(event.card, card), (event.card, other)} if card != other else set()
        played = (*line.moves, move) if move else line.moves
        yield from _lines(after, Line(line.start, played, facts, touched, line.cost + _COST_OF_STEP))


def _facts(event: Event, before: State, after: State) -> Iterator[tuple[str, int, int]]:
    """What an event says of two cards, by their numbers."""
    card, other = event.card, event.other
    own = "-own" if other != NONE and before.owner[other] == event.player else ""
    match event.kind, event.rule:
        case EventKind.ELIMINATE, _ if card == other:
            yield "eliminates-itself", card, other
        case EventKind.ELIMINATE, _ if before.kind[other] == Card.AMBUSH:
            yield "spares-own" if own and before.revised else f"springs{own}", card, other
        case EventKind.ELIMINATE, _:
            yield "eliminates" + (own or "-points" * bool(before.points[other])), card, other
        case EventKind.STEAL, _:
            yield f"steals{own}", card, other
        case EventKind.COPY, _:
            yield "copies-nothing" if event.ruling else "copies", card, other
        case EventKind.MOVE, _:
            was_passed, is_passed = event.amount < before.at, after.row.index(other) < after.at
            yield "moves" if was_passed == is_passed else "moves-twice" if was_passed else "moves-skipped", card, other
        case EventKind.UNCOVER, _:
            yield "uncovered-" + ("behind", "now", "ahead")[event.detail + 1], before.under.index(card), card
        case EventKind.NOTHING, Rule.HEIR:
            yield "blocked", card, other
        case EventKind.NOTHING, Rule.MUST if abilities.ability(before) == Card.SHAPESHIFTER:
            for position, depth, neighbour in _others(before, card):
                if abs(position - before.at) == 1 and not depth:
                    yield "no-model", card, neighbour
        case EventKind.PAY, Rule.HEIR:
            for _, depth, rival in _others(before, card):
                if before.kind[rival] == before.kind[card]:
                    yield "not-blocked" + "-covered" * bool(depth), card, rival
        case EventKind.PAY, Rule.LORD:
            for position, depth, near in _others(before, card):
                if abs(position - before.at) <= 1:
                    counts = position != before.at and depth < abilities.lord_counts(before, position)
                    yield ("counts" if counts else "uncounted") + "-covered" * bool(depth), card, near


def _others(state: State, card: int) -> Iterator[tuple[int, int, int]]:
    """The row's other cards, each with its position and the number of cards on it."""
    for position in range(state.length):
        other, depth = state.row[position], 0
        while other != NONE:
            if other != card:
                yield position, depth, other
            other, depth = state.under[other], depth + 1
