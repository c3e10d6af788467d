"""The changes that the editor makes to a position."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from ...engine.history import History
from ...engine.names import MAX_PLAYERS, Card, Phase, Rule
from ...engine.position import Position, RowCard, Stack
from ...engine.rules import Rules
from ...records import Record, shipped, words
from ...session.session import Timeline
from ...text import OriflammeError
from ...text.errors import worded

# The changes that the editor makes to a position. The card that is due stays due through all of them.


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
        scores=(*position.scores, position.rules.start),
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


# A position that is being edited, and the part of it that is selected. A change is checked as a record would be.


class Part(NamedTuple):
    """What can be selected: the "table" as a whole, a "stack" with one of its cards, a "gap" or a "player"."""

    kind: str
    number: int = 0  # From 0.
    depth: int = 0


TABLE = Part("table")


class _Version(NamedTuple):
    """Undo brings the selection back too, so it shows what it has changed."""

    record: Record
    selected: Part


class EditedPosition:
    def __init__(self, start: Record, *, correcting: bool) -> None:
        self._start = Record(History.begin(start.history.start), start.title, start.hint)
        self.timeline = Timeline(_Version(self._start, TABLE))
        self.correcting = correcting

    @property
    def record(self) -> Record:
        return self.timeline.now.record

    @property
    def position(self) -> Position:
        return self.record.history.start

    @property
    def selected(self) -> Part:
        return self.timeline.now.selected

    @property
    def changed(self) -> bool:
        return self.record != self._start

    def has(self, part: Part) -> bool:
        row, (kind, number, depth) = self.position.row, part
        count = {"table": 1, "stack": len(row), "gap": len(row) + 1, "player": len(self.position.players)}
        return 0 <= number < count.get(kind, 0) and depth < (len(row[number].cards) if kind == "stack" else 1)

    def select(self, part: Part) -> None:
        """A part that has gone since it was clicked selects the table."""
        self.timeline.now = _Version(self.record, part if self.has(part) else TABLE)

    def describe(self, **changes: Any) -> None:
        self.timeline.change(_Version(replace(self.record, **changes), self.selected))

    def _change(self, position: Position, then: Part | None = None) -> None:
        with worded():
            Position.opening(position.players)
            self.describe(history=History.begin(replace(position, at=min(position.at, position.turns - 1))))
        self.select(then or self.selected)

    def set(self, **changes: Any) -> None:
        self._change(replace(self.position, **changes))

    def play_by(self, rules: Rules) -> None:
        """The last round stays the last, and scores that haven't been touched follow the starting points."""
        old = self.position
        now = rules.rounds if 1 < old.round == old.rules.rounds else min(old.round, rules.rounds)
        scores = (rules.start,) * len(old.scores) if set(old.scores) == {old.rules.start} else old.scores
        self.set(rules=rules, round=now, scores=scores)

    # The row

    def _spare(self, player: int) -> RowCard:
        """A card to add. At a real table nobody knows what a face-down one is."""
        return RowCard(next(iter(() if self.correcting else self.position.unmentioned(player)), Card.UNKNOWN))

    def add_stack(self, gap: int, player: int) -> None:
        """The card that is due stays due, except that a new position's resolution may still start from the front."""
        stack, begun = Stack(player, (self._spare(player),)), self.correcting or self.position.at > 0
        self._change(with_stack(self.position, gap, stack, begun=begun), Part("stack", gap))

    def add_card(self, index: int) -> None:
        stack = self.position.row[index]
        depth = len(stack.cards)
        added = with_card(self.position, index, depth, self._spare(stack.owner))
        self._change(added, Part("stack", index, depth))

    def change_card(self, index: int, depth: int, **changes: Any) -> None:
        card = self.position.row[index].cards[depth]
        self._change(with_card(self.position, index, depth, replace(card, **changes)))

    def remove_card(self, index: int, depth: int) -> None:
        stays = len(self.position.row[index].cards) > 1
        self._change(with_card(self.position, index, depth), Part("stack", index) if stays else TABLE)

    def give(self, index: int, owner: int) -> None:
        self.set(row=with_item(self.position.row, index, replace(self.position.row[index], owner=owner)))

    def swap(self, index: int, other: int) -> None:
        """In a correction the card that is due stays due. In a new position, the place in the row does."""
        order = [{index: other, other: index}.get(n, n) for n in range(len(self.position.row))]
        moved = reordered(self.position, order)
        self._change(
            moved if self.correcting else replace(moved, at=self.position.at), self.selected._replace(number=other)
        )

    # The players

    def add_player(self, lang: str) -> None:
        taken = {words.fold(name) for name in self.position.players}
        if len(taken) == MAX_PLAYERS:
            raise OriflammeError("player-count", Rule.PLAYERS, count=len(taken) + 1)
        name = next(name for name in shipped.colour_names(MAX_PLAYERS, lang) if words.fold(name) not in taken)
        self._change(with_player(self.position, name))

    def remove_player(self, player: int) -> None:
        self._change(without_player(self.position, player), TABLE)

    def rename(self, player: int, typed: str) -> None:
        self.set(players=words.player_names(with_item(self.position.players, player, typed)))

    def score(self, player: int, points: int) -> None:
        self.set(scores=with_item(self.position.scores, player, points))

    def know_hand(self, player: int, known: int) -> None:
        position = self.position
        cards = position.unmentioned(player)[: position.hand_size(player)] if known else None
        self.set(hands=with_item(position.hands, player, cards))

    def toggle(self, pile: str, player: int, kind: Card) -> None:
        piles = getattr(self.position, pile)
        self.set(**{pile: with_item(piles, player, tuple(sorted({*piles[player]} ^ {kind})))})
