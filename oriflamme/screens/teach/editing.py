"""The changes that the editor makes to a position. The card that is due stays due through all of them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TypeVar

from ...engine.names import Phase
from ...engine.position import Position, RowCard, Stack

T = TypeVar("T")


def with_item(items: tuple[T, ...], index: int, *new: T) -> tuple[T, ...]:
    """A tuple with one item replaced by none, one or several."""
    return (*items[:index], *new, *items[index + 1 :])


def reordered(position: Position, order: Sequence[int]) -> Position:
    """The row with only these of its stacks, in this order. If the one due goes, the next that stays is due."""
    row = tuple(position.row[index] for index in order)
    if position.phase is Phase.PLACEMENT:
        return replace(position, row=row)
    due = min((index for index in order if index >= position.at), default=None)
    return replace(position, row=row, at=len(row) if due is None else order.index(due))


def with_stack(position: Position, gap: int, stack: Stack, *, begun: bool) -> Position:
    """A new stack behind `gap` others. A resolution that has `begun` keeps its card, or stays at its end."""
    passed = begun and position.phase is Phase.RESOLUTION and gap <= position.at
    return replace(position, row=(*position.row[:gap], stack, *position.row[gap:]), at=position.at + passed)


def with_card(position: Position, index: int, depth: int, *cards: RowCard) -> Position:
    """One card of a stack replaced by none or one. A depth below the last adds one."""
    stack = position.row[index]
    if left := with_item(stack.cards, depth, *cards):
        return replace(position, row=with_item(position.row, index, replace(stack, cards=left)))
    return reordered(position, [other for other in range(len(position.row)) if other != index])


def with_player(position: Position, name: str) -> Position:
    return replace(
        position,
        players=(*position.players, name),
        scores=(*position.scores, 1),
        hands=(*position.hands, None),
        discards=(*position.discards, ()),
    )


def without_player(position: Position, gone: int) -> Position:
    rest = reordered(position, [index for index, stack in enumerate(position.row) if stack.owner != gone])
    return replace(
        rest,
        row=tuple(replace(stack, owner=stack.owner - (stack.owner > gone)) for stack in rest.row),
        players=with_item(rest.players, gone),
        scores=with_item(rest.scores, gone),
        hands=with_item(rest.hands, gone),
        discards=with_item(rest.discards, gone),
    )
