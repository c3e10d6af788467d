""" "You run the table": whole rows to resolve, and the questions on each turn."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain

from ..bots.search import quick_move
from ..bots.workspace import Workspace
from ..engine import ledger, turns
from ..engine.chance import below, stream
from ..engine.events import Event
from ..engine.history import History
from ..engine.moves import Move
from ..engine.names import MAX_PLAYERS, MIN_PLAYERS, EventKind, Phase, Rule
from ..engine.position import Position
from ..engine.rules import STANDARD
from ..engine.state import State
from ..engine.view import TABLE, SeenCard, View, view_of
from ..records import shipped
from ..text import say
from ..text.narration import Narration, card_label, destination, narrate, signed
from . import outline
from .questions import card_at

# What whoever runs a table has to call out as a row is resolved. Each answer is read from what the engine did.
# Which questions a turn has depends only on what its player announces, so being asked gives nothing away.


AMOUNTS = range(-1, 11)  # Every question on points offers them all.
ON_CARD, OVER = "on card", "over"
_AIMED = (EventKind.ELIMINATE, EventKind.STEAL, EventKind.COPY, EventKind.MOVE)


@dataclass(frozen=True)
class TableQuestion:
    """One question. A choice that can be made on the board has the name of that pick."""

    topic: str  # "next", "points", "leaving", "first" or "winner".
    story: str  # What has just happened, or what the player announces.
    text: str
    table: View  # It holds nothing of the answer.
    choices: dict[str, str]
    answer: frozenset[str]
    verdict: str  # The answer as a sentence.
    why: Narration
    outcome: View  # Calls that share one are played out together.
    player: int | None = None  # Whose points are asked for.

    @property
    def several(self) -> bool:
        """May the answer be any number of choices?"""
        return self.topic in ("leaving", "winner")


@dataclass(frozen=True)
class _Turn:
    """One card's turn: the table before it, and each of its steps."""

    before: View
    steps: tuple[View, ...]

    @property
    def events(self) -> tuple[Event, ...]:
        return tuple(chain.from_iterable(step.events for step in self.steps))

    def of(self, *kinds: EventKind) -> list[Event]:
        return [event for event in self.events if event.kind in kinds]

    @property
    def card(self) -> SeenCard:
        return self.steps[-1].cards[self.events[0].card]

    @property
    def announced(self) -> View:
        """The table with the cards turned that the player reveals or attacks, and nothing else done yet."""
        turned = {e.card for e in self.of(EventKind.TURN)} | {e.other for e in self.of(EventKind.ELIMINATE)}

        def shown(card: SeenCard) -> SeenCard:
            return self.steps[-1].cards[card.number]._replace(points=card.points) if card.number in turned else card

        row = tuple(tuple(map(shown, stack)) for stack in self.before.row)
        cards = tuple(map(shown, self.before.cards))
        return replace(_unmarked(self.before), row=row, table_cards=cards, events=(), resolving=self.before.resolving)

    @property
    def after(self) -> View:
        return replace(_unmarked(self.steps[-1]), events=self.events)

    @property
    def left_off(self) -> View:
        """`after`, showing where the turn stands. If its card has gone, the board marks only where that one lay."""
        others = (EventKind.ELIMINATE, EventKind.LOSE) if self.of(EventKind.DISCARD) else ()
        return replace(self.after, events=tuple(event for event in self.events if event.kind not in others))

    def recap(self, lang: str) -> str:
        """`told`, without the steps that only lead up to the last."""
        steps = [step for step in self.steps[:-1] if any(event.moves_points for event in step.events)]
        return replace(self, steps=(*steps, self.steps[-1])).told(lang)

    def told(self, lang: str, *, uncovering: bool = False) -> str:
        """The engine's sentences. Those on uncovering tell who acts next, so they are kept apart."""
        parts = (
            replace(step, events=tuple(e for e in step.events if (e.kind is EventKind.UNCOVER) == uncovering))
            for step in self.steps
        )
        return " ".join(narrate(part, lang).text for part in parts if part.events)


def _unmarked(view: View) -> View:
    """A view that doesn't say whose turn it is."""
    return replace(view, resolving=None, to_move=None, ability=None, legal_moves=())


def _turns(views: Sequence[View]) -> Iterator[_Turn]:
    """A turn goes on while its card is still to be resolved: after it has been revealed, or has copied."""
    start = 0
    for index, view in enumerate(views[1:], 1):
        if view.resolving is None or view.row[view.resolving - 1][0].number != view.events[0].card:
            yield _Turn(views[start], tuple(views[start + 1 : index + 1]))
            start = index


def _because(text: str, events: Collection[Event], *more: Rule) -> Narration:
    rules = dict.fromkeys([*(event.rule for event in events), *more])
    return Narration(text, tuple(rules), frozenset(event.rule for event in events if event.ruling))


def _positions(view: View) -> dict[str, str]:
    """In the order in which they lie on the table."""
    positions = range(1, len(view.row) + 1)
    return {f"at {n}": str(n) for n in (reversed(positions) if view.spear == "left" else positions)}


def _next(view: View, last: _Turn | None, lang: str) -> TableQuestion:
    """Which card acts at `view`, which the turn `last` has led to?"""
    if last is None:
        table, story = replace(_unmarked(view), events=()), say("table.begin", lang)
        why = _because(say("event.resolve", lang), (), Rule.SPEAR)
    else:
        table, story = last.left_off, last.recap(lang)
        causes = last.of(EventKind.UNCOVER, EventKind.MOVE)
        reasons = [last.told(lang, uncovering=True)]
        if not any(event.kind is EventKind.UNCOVER and not event.detail for event in causes):
            key = "decree" if last.of(EventKind.MOVE) else "onwards" if view.resolving else "over"
            reasons.append(say(f"table.why-{key}", lang))
        why = _because(" ".join(filter(None, reasons)), causes, *([] if causes else [Rule.ROW]))
    if view.resolving is None:
        answer, verdict = OVER, say("table.is-over", lang)
    else:
        who = card_at(view, view.row[view.resolving - 1][0].number, lang)
        answer, verdict = f"at {view.resolving}", say("table.is-next", lang, who=who)
    choices = _positions(view) | {OVER: say("table.over", lang)}
    text, outcome = say("table.next", lang), replace(view, events=())
    return TableQuestion("next", story, text, table, choices, frozenset([answer]), verdict, why, outcome)


def _announcement(turn: _Turn, lang: str) -> str:
    """The owner's decisions, and nothing that follows from them."""
    table, card = turn.announced, turn.card
    key = "waits" if turn.of(EventKind.DEPOSIT) else "reveals" if turn.of(EventKind.TURN) else "acts"
    values = {"player": table.players[card.owner], "card": card.kind, "position": table.resolving}
    said = [say(f"table.{key}", lang, who=card_at(table, card.number, lang), **values)]
    for event in turn.of(*_AIMED):
        key = "itself" if event.other == event.card else event.kind.name.lower()
        where = destination(table, event.amount + 1, event.detail + 1, lang) if event.kind is EventKind.MOVE else ""
        said.append(say(f"table.aim-{key}", lang, who=card_at(table, event.other, lang), where=where))
    return " ".join(said)


def _points(turn: _Turn, player: int, lang: str) -> TableQuestion:
    name, aimed = turn.before.players[player], turn.of(*_AIMED)
    gain = sum(change.points for change in ledger.changes(turn.events) if change.player == player)
    if waits := turn.of(EventKind.DEPOSIT):
        answer, verdict = ON_CARD, say("table.is-on-card", lang)
    else:
        key = "gains" if gain > 0 else "loses" if gain else "nothing"
        answer, verdict = str(gain), say(f"table.is-{key}", lang, player=name, n=abs(gain))
    paying = [e for e in turn.events if e.kind >= EventKind.DEPOSIT or e.kind is EventKind.NOTHING]
    causes = [event for event in paying if event.player == player] or paying[-1:] or aimed
    causes.sort(key=lambda event: event.rule is Rule.REVEAL)  # The card's own rule is the main one.
    why = _because(turn.told(lang), [*causes, *turn.of(EventKind.COPY)])
    choices = {str(n): signed(n) for n in AMOUNTS} | {ON_CARD: say("table.on-card", lang)}
    story, text = _announcement(turn, lang), say("table.waiting" if waits else "table.points", lang, player=name)
    answers = frozenset([answer])
    return TableQuestion("points", story, text, turn.announced, choices, answers, verdict, why, turn.after, player)


def _leaving(turn: _Turn, lang: str) -> TableQuestion:
    table, after = turn.announced, turn.after
    gone = [top.number for top, *_ in table.row if after.position_of(top.number) is None]
    names = [card_label(table, number, lang) for number in gone]
    verdict = say("table.is-leaving", lang, cards=names) if gone else say("table.is-staying", lang)
    rule = Rule.ELIMINATE if turn.of(EventKind.ELIMINATE) else Rule.DISCARDS
    why = _because(turn.told(lang), turn.of(EventKind.DISCARD), rule)
    answer = frozenset(f"at {table.position_of(number)}" for number in gone)
    story, text = _announcement(turn, lang), say("table.leaving", lang)
    return TableQuestion("leaving", story, text, table, _positions(table), answer, verdict, why, after)


def _concerned(turn: _Turn) -> Iterable[int]:
    """The card's owner, and the owner of the card that it last attacks, robs or copies."""
    aimed = turn.of(EventKind.ELIMINATE, EventKind.STEAL, EventKind.COPY)
    return dict.fromkeys([turn.card.owner, *(turn.before.cards[event.other].owner for event in aimed[-1:])])


def _closing(before: View, after: View, lang: str) -> TableQuestion:
    topic, players = ("winner", after.winners) if after.phase is Phase.OVER else ("first", (after.first_player,))
    choices = {f"player {index}": name for index, name in enumerate(before.players)}
    story, text = say("table.resolved", lang, round=before.round), say(f"table.{topic}", lang)
    verdict = say("table.is-player", lang, players=[after.players[player] for player in players])
    answer = frozenset(f"player {player}" for player in players)
    why = _because(narrate(after, lang).text, after.events)
    return TableQuestion(topic, story, text, replace(before, events=()), choices, answer, verdict, why, after)


def questions(views: Sequence[View], lang: str) -> Iterator[TableQuestion]:
    """The questions of one resolution. `views` run from its start to the next round's, or to the game's end."""
    last = None
    for turn in _turns(views[:-1]):
        yield _next(turn.before, last, lang)
        for player in _concerned(turn):
            yield _points(turn, player, lang)
        if turn.of(EventKind.TURN, EventKind.ELIMINATE):
            yield _leaving(turn, lang)
        last = turn
    yield _next(views[-2], last, lang)
    yield _closing(views[-2], views[-1], lang)


# Whole rows for a learner to resolve: the course's own, and fresh ones from seeded games.


_SHORTEST, _SPARE = 4, 3  # A fresh row has at least so many positions, and at most so many more than players.


@dataclass(frozen=True)
class Row:
    """One resolution, as a spectator sees it."""

    views: tuple[View, ...]
    questions: tuple[TableQuestion, ...]
    title: str = ""

    @staticmethod
    def last_of(history: History, lang: str, title: str = "") -> "Row":
        """The resolution with which a history ends."""
        start = len(history.steps) - 1
        while start and history.steps[start - 1].state.phase == Phase.RESOLUTION:
            start -= 1
        views = tuple(view_of(step, TABLE) for step in history.steps[start:])
        return Row(views, tuple(questions(views, lang)), title)


def course(lang: str) -> list[Row]:
    records = (shipped.load(name, lang) for name in outline.table_rows())
    return [Row.last_of(record.history, lang, record.title) for record in records]


def _moves_through(start: Position, last_round: int, dice: State) -> list[Move] | None:
    """A game by rule of thumb to the end of a round, unless that round's row is too short or too long."""
    state, work, moves = start.state(), Workspace(), []
    state.seed = below(dice, 1 << 30)
    while state.round <= last_round and state.phase != Phase.OVER:
        placing = state.round == last_round and state.phase == Phase.PLACEMENT
        moves.append(Move.from_code(quick_move(state, work)))
        turns.play(state, moves[-1].code)
        if placing and not (state.phase == Phase.PLACEMENT or _SHORTEST <= state.length <= state.players + _SPARE):
            return None
    return moves


def _is_worth_running(asked: Sequence[TableQuestion]) -> bool:
    """A card leaves, few turns are only a wait, and every answer is among the choices."""
    turns_taken = sum(question.topic == "next" for question in asked) - 1
    waits = sum(ON_CARD in question.answer for question in asked)
    return (
        turns_taken >= _SHORTEST
        and waits * 3 <= turns_taken
        and any(question.topic == "leaving" and question.answer for question in asked)
        and all(question.answer <= question.choices.keys() for question in asked)
    )


def deal(seed: int, index: int, lang: str) -> Row:
    """A seed's `index`th fresh row."""
    dice = State(seed=stream(stream(seed, 0), index))
    players = shipped.colour_names(MIN_PLAYERS + below(dice, MAX_PLAYERS - MIN_PLAYERS + 1), lang)
    last_round, spear = 2 + below(dice, STANDARD.rounds - 1), ("right", "left")[below(dice, 2)]
    while True:
        start = replace(Position.opening(players, below(dice, 1 << 30)), spear=spear)
        if moves := _moves_through(start, last_round, dice):
            row = Row.last_of(History.begin(start, moves), lang)
            if _is_worth_running(row.questions):
                return row


@dataclass
class RowAttempt:
    """A learner's way through a row. A wrong answer stops it until `go_on`."""

    row: Row
    at: int = 0
    slipped: bool = False
    was_right: bool = False  # The last answer was.
    right: int = 0
    slips: list[tuple[Rule, ...]] = field(default_factory=list)  # The rules behind each, the main one first.

    @property
    def is_over(self) -> bool:
        return self.at == len(self.row.questions)

    @property
    def is_passed(self) -> bool:
        """Has it been run to its end, with at least three answers in four right?"""
        return self.is_over and self.right >= 3 * len(self.slips)

    @property
    def question(self) -> TableQuestion:
        return self.row.questions[self.at]

    @property
    def settled(self) -> list[TableQuestion]:
        """The questions of this turn that have been answered, and are not on the board yet."""
        return [question for question in self.row.questions[: self.at] if question.outcome == self.question.outcome]

    def answer(self, chosen: frozenset[str]) -> None:
        self.was_right = chosen == self.question.answer
        if self.was_right:
            self.at, self.right = self.at + 1, self.right + 1
            return
        covered = any(choice.startswith("covered") for choice in chosen)
        self.slipped = True
        self.slips.append((Rule.COVERED,) * covered + self.question.why.rules)

    def go_on(self) -> None:
        """Pass the questions that the correction has answered."""
        shown, self.slipped = self.question.outcome, False
        while not self.is_over and self.question.outcome == shown:
            self.at += 1
