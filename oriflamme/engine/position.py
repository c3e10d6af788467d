"""Where a game starts: the usual deal, or any position that the cards allow."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from . import chance
from .moves import Refusal
from .names import CARDS, FAMILY, MAX_PLAYERS, MIN_PLAYERS, Card, Phase, Rule, is_intrigue
from .names import kinds as kinds
from .rules import STANDARD, Rules
from .state import State
from .table import add_card, cover, insert, turn_up

MAX_POINTS = 999

Part = tuple[str, int]
"""A part of a position, such as ("hand", player) or ("row", index). A refusal lists the `parts` at fault."""


def short_seed(seed: int) -> int:
    """Any whole number as the 32 bits that the generator takes. One that fits stays as it is."""
    return seed if 0 <= seed <= chance.MASK else int.from_bytes(hashlib.sha256(hex(seed).encode()).digest()[:4])


@dataclass(frozen=True, slots=True)
class RowCard:
    """A card in a position's row."""

    kind: Card
    face_up: bool = False
    points: int = 0


@dataclass(frozen=True, slots=True)
class Stack:
    owner: int
    cards: tuple[RowCard, ...]  # Top card first.


@dataclass(frozen=True, slots=True)
class Position:
    """A table to start from. It need not be reachable in play. A hand of None may hold any unused card."""

    players: tuple[str, ...]
    scores: tuple[int, ...]
    hands: tuple[tuple[Card, ...] | None, ...]
    discards: tuple[tuple[Card, ...], ...]
    row: tuple[Stack, ...] = ()
    round: int = 1
    phase: Phase = Phase.PLACEMENT
    at: int = 0  # Placements made in this round, or positions already resolved.
    spear: str = "right"
    rules: Rules = STANDARD
    winners: tuple[int, ...] = ()  # Only where a game is known by nothing but its end.

    @staticmethod
    def opening(players: Sequence[str], seed: int | None = None, game: int = 0, rules: Rules = STANDARD) -> "Position":
        """The start of a game. A seed deals the hands, as for its `game`th game; without one they are unknown."""
        count = len(players)
        if not MIN_PLAYERS <= count <= MAX_PLAYERS:
            raise Refusal("player-count", Rule.PLAYERS, count=count, parts=[("players", 0)])
        hands: tuple[tuple[Card, ...] | None, ...] = (None,) * count
        if seed is not None:
            state = State(players=count, seed=chance.stream(short_seed(seed), game))
            chance.deal(state, rules.hand)
            hands = tuple(kinds(hand) for hand in state.hand[:count])
        return Position(tuple(players), (rules.start,) * count, hands, ((),) * count, rules=rules)

    def ended(self, scores: Sequence[int], winners: Iterable[int] = ()) -> "Position":
        """The end of a game of which only the scores are known. Unless `winners` settle a tie, the win is shared."""
        won = tuple(sorted(winners)) or tuple(player for player, score in enumerate(scores) if score == max(scores))
        return replace(self, scores=tuple(scores), winners=won, round=self.rules.rounds, phase=Phase.OVER)

    @property
    def turns(self) -> int:
        """How many values `at` can take. A resolution's last one is the round's end."""
        return len(self.players) if self.phase is Phase.PLACEMENT else len(self.row) + 1

    @property
    def public(self) -> "Position":
        """The position without its hands and the names of its face-down cards."""

        def masked(stack: Stack) -> Stack:
            return Stack(stack.owner, tuple(c if c.face_up else replace(c, kind=Card.UNKNOWN) for c in stack.cards))

        return replace(self, hands=(None,) * len(self.players), row=tuple(map(masked, self.row)))

    def placements_due(self, player: int) -> int:
        turn = (player - self.round + 1) % len(self.players)
        return self.rules.rounds - self.round + (self.phase is Phase.PLACEMENT and turn >= self.at)

    def hand_size(self, player: int) -> int:
        """An unknown hand has its true size: the cards still to be placed and those left over."""
        hand = self.hands[player]
        if hand is not None:
            return len(hand)
        return min(self.placements_due(player) + self.rules.left_over, FAMILY - len(self.family(player)))

    def family(self, player: int) -> list[tuple[Card, Part]]:
        """Every card of a family that the position mentions, and where."""
        found = [(card, ("hand", player)) for card in self.hands[player] or ()]
        found += [(card, ("discards", player)) for card in self.discards[player]]
        for index, stack in enumerate(self.row):
            if stack.owner == player:
                found += [(card.kind, ("row", index)) for card in stack.cards]
        return found

    def unmentioned(self, player: int) -> tuple[Card, ...]:
        mentioned = {card for card, _ in self.family(player)}
        return tuple(card for card in CARDS if card not in mentioned)

    def check(self) -> None:
        """Raise a `Refusal` if no table could look like this."""
        try:
            self._check()
        except Refusal as refusal:
            raise refusal.citing(self.rules) from None

    def _check(self) -> None:
        if not 1 <= self.round <= self.rules.rounds:
            raise Refusal("round-range", Rule.GOAL, round=self.round, parts=[("start", 0)])
        if not 0 <= self.at < self.turns:
            raise Refusal("start-range", Rule.ROUND, at=self.at + 1, last=self.turns, parts=[("start", 0)])
        for index, stack in enumerate(self.row):
            for card in stack.cards:
                _check_card(card, ("row", index))
        for player, score in enumerate(self.scores):
            _check_points(score, ("points", player))
            self._check_family(player)

    def _check_family(self, player: int) -> None:
        name, hand, due = self.players[player], self.hands[player], self.placements_due(player)
        family = self.family(player)
        for kind, other in pairwise(sorted([card for card, _ in family])):
            if kind is other and kind is not Card.UNKNOWN:
                parts = [part for card, part in family if card is kind]
                raise Refusal("card-twice", Rule.PLAYERS, player=name, card=kind, parts=parts)
        if hand is not None and not due <= len(hand) <= self.rules.hand:
            key = "hand-large" if len(hand) > self.rules.hand else "hand-small"
            raise Refusal(key, Rule.DEAL, player=name, count=len(hand), due=due, parts=[("hand", player)])
        if (needed := len(family) + (due if hand is None else 0)) > FAMILY:
            raise Refusal("family-large", Rule.PLAYERS, player=name, count=needed, parts=[part for _, part in family])

    def state(self) -> State:
        """Lay the position out. Its cards are numbered from the front, each stack from the bottom."""
        state = State.empty(self.rules, len(self.players), self.round)
        for player, hand in enumerate(self.hands):
            state.score[player] = self.scores[player]
            state.hand[player] = bits(self.unmentioned(player) if hand is None else hand)
            state.shown[player] = bits(self.discards[player])
        for position, stack in enumerate(self.row):
            for depth, lying in enumerate(reversed(stack.cards)):
                card = add_card(state, stack.owner, lying.kind)
                state.points[card] = lying.points
                if lying.face_up:
                    turn_up(state, card)
                (cover if depth else insert)(state, card, position)
        state.phase, state.at, state.winners = self.phase, self.at, sum(1 << player for player in self.winners)
        return state


def bits(cards: Iterable[Card]) -> int:
    return sum([1 << card for card in cards])


def _check_points(points: int, part: Part) -> None:
    if not 0 <= points <= MAX_POINTS:
        raise Refusal("points-range", None, points=points, parts=[part])


def _check_card(card: RowCard, part: Part) -> None:
    _check_points(card.points, part)
    if card.face_up and card.kind is Card.UNKNOWN:
        raise Refusal("unknown-face-up", Rule.REVEAL, parts=[part])
    if card.face_up and is_intrigue(card.kind):
        raise Refusal("intrigue-face-up", card.kind.rule, ability=card.kind, parts=[part])
    if card.face_up and card.points:
        raise Refusal("points-face-up", Rule.REVEAL, parts=[part])
