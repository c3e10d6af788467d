"""Following cards through a corrected position, which numbers them anew.

A card's **key** stays the same through corrections, and when an earlier move is changed.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from ..engine.history import History, Step
from ..engine.moves import Refusal
from ..engine.names import Card, Phase, is_intrigue
from ..engine.position import Position, RowCard, Stack
from ..engine.view import ALL, view_of
from ..text.errors import worded

Key = str
"""The owner, the round of its placement or 0 if a position laid it out, and a count: "2.4.1"."""

_Owned = tuple[int, RowCard]
_LIKENESS: tuple[Callable[[RowCard, RowCard], bool], ...] = (
    lambda old, new: old.kind is new.kind is not Card.UNKNOWN,
    lambda old, new: old == new,
    lambda old, new: True,
)


class KeyedPosition(NamedTuple):
    position: Position
    keys: tuple[Key, ...]  # In the order of `laid_out`.


def laid_out(position: Position) -> list[_Owned]:
    """A position's cards with their owners, as the engine numbers them: from the front, each stack from the bottom."""
    return [(stack.owner, card) for stack in position.row for card in reversed(stack.cards)]


def position_at(step: Step) -> Position:
    """The table at a decision or at the end. An intrigue that has just been turned is turned back."""
    view = view_of(step, ALL)
    row = tuple(
        Stack(stack[0].owner, tuple(RowCard(c.kind, c.face_up and not is_intrigue(c.kind), c.points) for c in stack))
        for stack in view.row
    )
    given = step.base.hands
    hands = tuple(hand if view.knows_hand(p) and given[p] is not None else None for p, hand in enumerate(view.hands))
    if view.phase is Phase.OVER:
        phase, at = Phase.RESOLUTION, len(row)
    else:
        phase, at = view.phase, view.placed if view.resolving is None else view.resolving - 1
    table = replace(step.base, scores=view.scores, hands=hands, discards=view.discards, row=row)
    return replace(table, round=view.round, phase=phase, at=at)


def keyed(step: Step, keys: list[Key]) -> KeyedPosition:
    in_row = (card.number for stack in view_of(step, ALL).row for card in reversed(stack))
    return KeyedPosition(position_at(step), tuple(keys[number] for number in in_row))


def card_keys(history: History) -> list[Key]:
    """Every card's key, by its number."""
    counts = Counter[tuple[int, int]]()

    def new_key(owner: int, placed: int = 0) -> Key:
        counts[owner, placed] += 1
        return f"{owner}.{placed}.{counts[owner, placed]}"

    keys = [new_key(owner) for owner, _ in laid_out(history.start)]
    for before, step in pairwise(history.steps):
        if step.move and step.move.is_placement:
            keys.append(new_key(step.mover, step.state.round))
        elif not step.move and step.entries != before.entries:
            old, cards = keyed(before, keys), laid_out(step.base)
            same = same_cards(laid_out(old.position), cards)
            keys += [old.keys[same[n]] if n in same else new_key(owner) for n, (owner, _) in enumerate(cards)]
    return keys


def same_cards(old: list[_Owned], new: list[_Owned]) -> dict[int, int]:
    """Which old card each new one is. A record doesn't say, so unchanged runs pair first, then the most alike."""
    runs = SequenceMatcher(None, old, new, autojunk=False).get_matching_blocks()
    same = {run.b + n: run.a + n for run in runs for n in range(run.size)}
    for alike in _LIKENESS:
        for now, (owner, card) in enumerate(new):
            free = (was for was in range(len(old)) if was not in same.values() and old[was][0] == owner)
            if now not in same and (was := next((n for n in free if alike(old[n][1], card)), None)) is not None:
                same[now] = was
    return same


def unnamed_cards(history: History, player: int) -> dict[Key, int]:
    """The player's cards that the record names nowhere, each with its first number."""
    cards = list(zip(card_keys(history), view_of(history.steps[-1], ALL).cards, strict=True))
    named = {key for key, card in cards if card.kind is not Card.UNKNOWN}
    firsts = {key: card.number for key, card in reversed(cards) if card.owner == player and key not in named}
    return dict(sorted(firsts.items(), key=lambda item: item[1]))


def with_cards(history: History, player: int, hand: Iterable[Card] | None, names: Mapping[Key, Card]) -> History:
    """The game with what a player says they held. The hand and every name hold on both sides of a correction."""
    cards = list(zip(card_keys(history), view_of(history.steps[-1], ALL).cards, strict=True))
    known = {**names, **{key: c.kind for key, c in cards if c.owner == player and c.kind is not Card.UNKNOWN}}
    kinds = [known.get(key, card.kind) if card.kind is Card.UNKNOWN else card.kind for key, card in cards]
    with worded():
        named = history.renamed(kinds, None if hand is None else {player: hand})
        result = History.begin(named.start)
        for entry in named.entries:
            result = result.play(_with_hand(entry, player, result) if isinstance(entry, Position) else entry)
    return result


def _with_hand(correction: Position, player: int, before: History) -> Position:
    """A correction that leaves the player's hand open keeps the one held before it, where that fits."""
    held = position_at(before.steps[-1]).hands[player]
    if held is not None and correction.hands[player] is None:
        hand = tuple(kind for kind in held if kind in correction.unmentioned(player))
        with suppress(Refusal):
            given = replace(correction, hands=(*correction.hands[:player], hand, *correction.hands[player + 1 :]))
            given.check()
            return given
    return correction
