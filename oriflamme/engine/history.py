"""A game as its start and its moves, and as a list of steps, each with the table after it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import count
from typing import Any, cast

from . import turns
from .events import Event, drain
from .moves import Move, Refusal, check_move, choices, exposed, options_in
from .names import CARDS, NONE, OVER, Action, Card, EventKind, Rule
from .position import Position, kinds
from .state import State

MAX_CORRECTIONS = 100  # Each one keeps a whole table, and no game needs so many.
MAX_STEPS = 5000  # Past these a game can be finished, but not corrected. Only a correction can make it last longer.
_NO_TABLE = State()
_LEAVING = {EventKind.ELIMINATE, EventKind.DISCARD}

Entry = Move | Position
"""What a record lists: a move, or a corrected position that replaces the table."""


@dataclass(frozen=True, eq=False)
class ReplacedTable:
    """A table as it stood when a correction replaced it. All later steps share it."""

    state: State
    first_card: int
    log: tuple[Event, ...]
    seen: dict[int, Any] = field(default_factory=dict, repr=False)  # Each seat's `View.earlier`, up to this table.


@dataclass(slots=True, eq=False)
class Step:
    """One thing that happened: the start, a move, an automatic ability or a change of phase."""

    state: State  # Never changed once a `History` has the step.
    events: tuple[Event, ...]
    table_log: tuple[Event, ...]  # The events since `base` was laid out, up to and including these.
    entries: int  # How many entries have been played.
    base: Position  # The start, or the latest correction.
    public_base: Position  # As a spectator saw it.
    replaced: tuple[ReplacedTable, ...]  # The tables that corrections have replaced, oldest first.
    first_card: int  # The number of the first card in `state`. The cards of replaced tables keep theirs.
    hand_sizes: tuple[int, ...]
    discards: tuple[tuple[Card, ...], ...]
    to_move: int  # NONE before an automatic step, and at the end.
    move: Move | None = None
    mover: int = NONE
    _options: list[int] | None = None

    @property
    def options(self) -> list[int]:
        """As `options_in` gives them. They are the same for every seat, so they are listed once."""
        if self._options is None:
            self._options = [] if self.to_move == NONE else options_in(self.state)
        return self._options

    @property
    def is_settled(self) -> bool:
        """Is it a decision or the end?"""
        return self.to_move != NONE or self.state.phase == OVER

    def possible(self, card: int) -> tuple[Card, ...]:
        """What a `?` in `state` can be, by all that the record says."""
        return _possible(self.state, self.base, card)


@dataclass(slots=True, unsafe_hash=True)
class History:
    """A start and the entries played from it, up to a decision or the end. It never changes, but for its caches.

    A move is checked and played at once. Its steps take longer, and wait until somebody asks for them.
    """

    start: Position
    entries: tuple[Entry, ...]
    state: State = field(compare=False, repr=False)  # After the last step.
    # These three are as far as they have been made, and the first two cover every correction.
    _steps: tuple[Step, ...] = field(compare=False, repr=False)
    _last: Step = field(compare=False, repr=False)
    _named: "History | None" = field(default=None, compare=False, repr=False)
    _gives_names: bool = field(default=False, compare=False, repr=False)  # Does a move name a `?`?
    _options: list[int] | None = field(default=None, compare=False, repr=False)  # Once they have been listed.
    _is_watched: bool = field(default=False, compare=False, repr=False)  # Has `last` been asked for?

    @staticmethod
    def begin(start: Position, entries: Iterable[Entry] = ()) -> "History":
        steps = _settle(_lay_out(start, None))
        return reduce(History.play, entries, History(start, (), steps[-1].state, steps, steps[-1]))

    @property
    def steps(self) -> tuple[Step, ...]:
        if (steps := self._steps)[-1].entries < len(self.entries):
            made = list(steps)
            for move in self._moves_after(steps[-1]):
                made += _settle(_kept(made[-1], move))
            steps = self._steps = tuple(made)
            self._last, self.state = steps[-1], steps[-1].state  # They are the same, in less memory.
        return steps

    @property
    def last(self) -> Step:
        """The last of `steps`, without the cost of the tables before it."""
        self._is_watched = True
        if (last := self._last).entries < len(self.entries):
            last = self._last = reduce(play_on, self._moves_after(last), last)
        self._options = last.options
        return last

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        if self._options is None:
            self._options = [] if self.state.phase == OVER else options_in(self.state)
        return choices(self.state, self._options)

    def _moves_after(self, step: Step) -> tuple[Move, ...]:
        return cast(tuple[Move, ...], self.entries[step.entries :])

    def play(self, entry: Entry, by: int | None = None) -> "History":
        """Return the history with one more entry, or raise a `Refusal`. `by` is the player who claims the move."""
        if isinstance(entry, Position):
            steps, entries = self.steps + _settle(_correct(self.steps, entry)), (*self.entries, entry)
            return History(self.start, entries, steps[-1].state, steps, steps[-1], self._named, self._gives_names)
        move, last = self._checked(entry, by), self._last
        if self._is_watched:  # The next `last` will be asked for too, so the move is made only once.
            last = play_on(self.last, move)
            state = last.state
        else:
            state = self.state.copy(logging=0)
            _apply(state, move)
            turns.settle(state)
        named, gives_names = (None, True) if move.gives_name else (self._named, self._gives_names)
        return History(self.start, self.entries + (move,), state, self._steps, last, named, gives_names)  # noqa: RUF005

    def _checked(self, move: Move, by: int | None) -> Move:
        """The move as it is kept. A name that tells nothing new is dropped."""
        state = self.state
        if not state.length and move.action is Action.BACK:
            move = replace(move, action=Action.FRONT)
        try:
            check_move(state, move, self.start.players, by, self._options)
        except Refusal as refusal:
            raise refusal.citing(self._last.base.rules) from None
        if move.is_placement:
            return move
        card = exposed(state, move)
        is_known = card == NONE or state.kind[card] != Card.UNKNOWN
        if is_known and (card == NONE or not move.gives_name or move.card == state.kind[card]):
            return move.unnamed
        rule = Rule.REVEAL if move.action is Action.REVEAL else Rule.DISCARDS
        if is_known:
            raise Refusal("wrong-name", rule, card=move.card, actual=Card(state.kind[card]))
        candidates, player = self.candidates(move), self.start.players[state.owner[card]]
        if move.card is Card.UNKNOWN:
            raise Refusal("needs-name", rule, player=player, move=str(move), cards=candidates)
        if move.card not in candidates:
            raise Refusal("impossible-name", Rule.PLAYERS, player=player, card=move.card, cards=candidates)
        return move

    def candidates(self, move: Move) -> tuple[Card, ...]:
        """The names that a legal move may give to the `?` that it exposes. Empty if it exposes none."""
        card = exposed(self.state, move)
        is_known = card == NONE or self.state.kind[card] != Card.UNKNOWN
        return () if is_known else _possible(self.state, self._last.base, card)

    def until(self, entries: int) -> "History":
        """The history as it was after so many entries."""
        steps, kept = tuple(step for step in self.steps if step.entries <= entries), self.entries[:entries]
        gives_names = any(isinstance(entry, Move) and entry.gives_name for entry in kept)
        return History(self.start, kept, steps[-1].state, steps, steps[-1], None, gives_names)

    @property
    def named(self) -> "History":
        """The same game with each name that was given to a `?` holding from its placement on."""
        if not self._gives_names:
            return self
        known = self._named or self.renamed(self.names)
        named = self._named = reduce(History.play, self.entries[len(known.entries) :], known)
        return named

    @property
    def names(self) -> list[Card]:
        """Every card placed so far, by number, as far as the record has named it."""
        states = (*(table.state for table in self._last.replaced), self.state)
        return [Card(kind) for state in states for kind in state.kind[: state.cards]]

    def renamed(self, names: Sequence[Card], hands: Mapping[int, Iterable[Card]] | None = None) -> "History":
        """Replay the game with these names for its cards, and these starting hands. May raise a `Refusal`."""
        given = hands or {}
        held = tuple(tuple(sorted(given[p])) if p in given else hand for p, hand in enumerate(self.start.hands))
        numbers = count()

        def name_position(position: Position) -> Position:
            row = []
            for stack in position.row:
                upwards = [replace(card, kind=names[next(numbers)]) for card in reversed(stack.cards)]
                row.append(replace(stack, cards=tuple(reversed(upwards))))
            return replace(position, row=tuple(row))

        def name_entry(entry: Entry) -> Entry:
            if isinstance(entry, Position):
                return name_position(entry)
            return replace(entry, card=names[next(numbers)]) if entry.is_placement else entry

        return History.begin(name_position(replace(self.start, hands=held)), map(name_entry, self.entries))


def _possible(state: State, base: Position, card: int) -> tuple[Card, ...]:
    owner = state.owner[card]
    if base.hands[owner] is None or card >= sum(len(stack.cards) for stack in base.row):
        return kinds(state.hand[owner])
    named = {state.kind[other] for other in range(state.cards) if state.owner[other] == owner}
    return tuple(kind for kind in base.unmentioned(owner) if kind not in named)


def _apply(state: State, move: Move) -> None:
    """Make a checked move, and first write its name on the `?` that it exposes."""
    if move.gives_name:
        card = exposed(state, move)
        state.kind[card] = move.card
        state.hand[state.owner[card]] &= ~(1 << move.card)
    turns.apply(state, move.code)


def _after(last: Step, state: State, move: Move | None) -> Step:
    """Make a checked move, or else the automatic step. This changes `state`, which is `last`'s or a copy of that."""
    entries, first, sizes, discards, mover = last.entries, last.first_card, last.hand_sizes, last.discards, last.to_move
    if move is None:
        turns.advance(state)
    else:
        _apply(state, move)
        entries += 1
        if move.is_placement:
            sizes = (*sizes[:mover], sizes[mover] - 1, *sizes[mover + 1 :])
    events = drain(state, first)
    for event in events:
        if event.kind in _LEAVING:
            card = (event.other if event.kind is EventKind.ELIMINATE else event.card) - first
            owner = state.owner[card]
            discards = (*discards[:owner], (*discards[owner], CARDS[state.kind[card]]), *discards[owner + 1 :])
    log, base, public, replaced = last.table_log + events, last.base, last.public_base, last.replaced
    to_move = turns.to_move(state)
    return Step(state, events, log, entries, base, public, replaced, first, sizes, discards, to_move, move, mover)


def play_on(last: Step, move: Move, state: State | None = None) -> Step:
    """The last of a legal move's steps. They are all made on one table: a copy of `last`'s, unless one is given."""
    step = _after(last, state or last.state.copy(logging=1), move)
    while not step.is_settled:
        step = _after(step, step.state, None)
    return step


def _kept(last: Step, move: Move | None = None) -> Step:
    """The next step, with a table of its own."""
    step = _after(last, last.state.copy(logging=1), move)
    step.state.share_with(last.state)
    return step


def _settle(step: Step) -> tuple[Step, ...]:
    """A step and the automatic ones that follow it."""
    steps = [step]
    while not steps[-1].is_settled:
        steps.append(_kept(steps[-1]))
    return tuple(steps)


def _correct(steps: Sequence[Step], position: Position) -> Step:
    if len(steps[-1].replaced) >= MAX_CORRECTIONS:
        raise Refusal("many-corrections", None, most=MAX_CORRECTIONS)
    if len(steps) > MAX_STEPS:
        raise Refusal("many-steps", None, most=MAX_STEPS)
    return _lay_out(position, steps[-1])


def _lay_out(position: Position, last: Step | None) -> Step:
    """The step that sets up a position. Its events bring the points from where they were, so the ledger adds up."""
    position.check()
    state = position.state()
    now = position.round
    before = last.state if last else _NO_TABLE
    rule = Rule.ROW if last else Rule.START_POINTS
    events = [Event(EventKind.CORRECT, Rule.ROW, now) if last else Event(EventKind.START, Rule.GOAL, now)]
    for player, score in enumerate(position.scores):
        if change := score - before.score[player]:
            events.append(Event(EventKind.PAY, rule, now, player, amount=change))
    first = last.first_card if last else 0
    for kind, table, offset in ((EventKind.LOSE, before, first), (EventKind.DEPOSIT, state, first + before.cards)):
        events += [
            Event(kind, Rule.ROW, now, table.owner[card], card + offset, amount=table.points[card])
            for card in range(table.cards)
            if table.points[card]
        ]
    return Step(
        state=state,
        events=tuple(events),
        table_log=tuple(events),
        entries=last.entries + 1 if last else 0,
        base=position,
        public_base=position.public,
        replaced=(*last.replaced, ReplacedTable(before, first, last.table_log)) if last else (),
        first_card=first + before.cards,
        hand_sizes=tuple(map(position.hand_size, range(state.players))),
        discards=position.discards,
        to_move=turns.to_move(state),
    )
