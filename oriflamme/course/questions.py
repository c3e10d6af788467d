"""Questions on the board, cut from seeded random games. The answer is whatever the engine did next."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from ..engine import ledger
from ..engine.chance import below, stream
from ..engine.history import History
from ..engine.moves import Move, Refusal, check_move, legal
from ..engine.names import Action, Card, EventKind, Phase, Rule
from ..engine.position import Position
from ..engine.state import State
from ..engine.view import ALL, View, view_of
from ..records.shipped import colour_names
from ..text import OriflammeError, say
from ..text.catalogue import short_name
from ..text.narration import card_label, move_label, rules_of

_LONGEST_ROW = 7
MASTERED = 2  # Right answers in a row.


@dataclass(frozen=True)
class Question:
    """`views[0]` is shown with the question, and any others play it out."""

    rule: Rule
    text: str
    choices: dict[int, str]
    answer: frozenset[int]
    views: tuple[View, ...]
    several: bool = False  # The answer may be more than one choice.
    on_board: dict[str, int] = field(default_factory=dict)  # The choice that each click on the board makes.
    why_not: dict[int, OriflammeError] = field(default_factory=dict)
    short: dict[int, str] = field(default_factory=dict)  # What a choice's button says, if not its whole name.

    @property
    def table(self) -> View:
        """What is asked about, without the step that led to it."""
        return replace(self.views[0], events=())


@dataclass(frozen=True)
class _Cut:
    """Two steps of a game that follow each other."""

    rule: Rule
    history: History
    index: int
    lang: str
    dice: State

    def view(self, ahead: int = 0) -> View:
        return view_of(self.history.steps[self.index + ahead], ALL)

    def lead_in(self) -> str:
        before, after = self.view(), self.view(1)
        if before.resolving is None:
            return ""
        if after.move is None or before.to_move is None:
            return _acting("quiz.acts", before, before.resolving, self.lang) + " "
        if before.ability is None:
            key = f"quiz.{after.move.action.name.lower()}"
            return say(key, self.lang, player=before.players[before.to_move], position=before.resolving) + " "
        move = move_label(before, after.move, self.lang)
        return _acting("quiz.chooses", before, before.resolving, self.lang, move=move) + " "

    def is_fair(self) -> bool:
        """Can it be answered by someone who has only come as far as this rule in the course?"""
        before, after = self.view(), self.view(1)
        if self.rule in (Rule.FIRST_PLAYER, Rule.SPEAR):
            return all(len(stack) == 1 for stack in before.row)
        if self.rule is Rule.ELIMINATE:
            plain = {Rule.ELIMINATE, Rule.REPEAT, Rule.MUST, Rule.SOLDIER, Rule.ARCHER}
            return set(rules_of(after)) <= plain and not any(event.ruling for event in after.events)
        if self.rule is Rule.UNCOVER:
            return any(event.kind is EventKind.UNCOVER and not event.detail for event in after.events)
        return self.rule is not Rule.STACK or after.events[0].rule is Rule.STACK

    def cites_rule(self) -> bool:
        return self.rule in rules_of(self.view(1))


def card_at(view: View, number: int, lang: str) -> str:
    """A card in the row, in words, with its position."""
    return say("quiz.card-at", lang, who=card_label(view, number, lang), position=view.position_of(number))


def _acting(key: str, view: View, position: int, lang: str, **values: object) -> str:
    """A sentence on the card that acts. The board doesn't show what a Shapeshifter has copied, so this says it."""
    card = view.row[position - 1][0]
    key = key if view.ability is card.kind else f"{key}-copied"
    return say(key, lang, who=card_at(view, card.number, lang), ability=view.ability, **values)


def _score(cut: _Cut) -> Question | None:
    before, after = cut.view(), cut.view(1)
    own = [event for event in after.events if event.rule is cut.rule and event.kind >= EventKind.DEPOSIT]
    own += [event for event in after.events if event.rule is cut.rule and event.kind is EventKind.NOTHING]
    if cut.rule is Rule.SHAPESHIFTER and cut.cites_rule():
        own = [event for event in after.events if event.kind is EventKind.PAY]
    if not own or (cut.rule is Rule.CONSPIRACY and not any(ledger.changes(own))):
        return None
    player = own[-1].player
    right = after.scores[player]
    lowest = max(0, min(before.scores[player], right) - below(cut.dice, 2))
    choices = {n: str(n) for n in range(lowest, max(right + 1 + below(cut.dice, 3), lowest + 5))}
    text = cut.lead_in() + say(
        "quiz.score-early" if cut.rule is Rule.REVEAL else "quiz.score", cut.lang, player=before.players[player]
    )
    return Question(cut.rule, text, choices, frozenset([right]), (before, after))


def _next_card(cut: _Cut) -> Question | None:
    before, after = cut.view(), cut.view(1)
    if after.resolving is None or after.events[0].kind is EventKind.TURN or after.events[-1].kind is EventKind.COPY:
        return None
    if not cut.cites_rule() or cut.index + 2 >= len(cut.history.steps):
        return None
    if any(len(stack) > 2 for stack in before.row):  # A click doesn't tell two covered cards apart.
        return None
    if sum(map(len, before.row)) > _LONGEST_ROW:
        return None
    choices, clicks, short = {}, {}, {}
    for position, stack in enumerate(before.row, 1):
        clicks[f"at {position}"] = stack[0].number
        clicks |= {f"covered {position}": card.number for card in stack[1:]}
        for card in stack:  # Positions shift when a card leaves, so the answers are cards.
            choices[card.number] = card_label(before, card.number, cut.lang)
            short[card.number] = f"{position}: {short_name(card.kind, cut.lang)}"
    if cut.rule is Rule.SPEAR:  # In the row's order, the answer would always come first.
        short.clear()
        choices = dict(sorted(choices.items(), key=lambda _: below(cut.dice, 1 << 30)))
    answer = after.row[after.resolving - 1][0].number
    text = cut.lead_in() + say("quiz.first-card" if before.resolving is None else "quiz.next-card", cut.lang)
    views = before, after, cut.view(2)
    return Question(cut.rule, text, choices, frozenset([answer]), views, on_board=clicks, short=short)


def _targets(cut: _Cut) -> Question | None:
    view = cut.view()
    targets = {move.position for move in view.legal_moves} - {0}
    if view.to_move is None or not targets or len(view.row) < 4:
        return None
    own = any(view.row[position - 1][0].owner == view.to_move for position in targets)
    if cut.rule is Rule.STACK and view.phase is Phase.PLACEMENT:
        action, text = Action.STACK, say("quiz.stack", cut.lang, player=view.players[view.to_move])
    elif (
        view.ability is not None
        and view.resolving
        and (cut.rule is view.ability.rule or (cut.rule is Rule.MUST and own))
    ):
        action, text = view.legal_moves[0].action, _acting("quiz.targets", view, view.resolving, cut.lang)
    else:
        return None
    positions = range(1, len(view.row) + 1)
    why_not = {}
    for position in set(positions) - targets:
        try:
            check_move(cut.history.steps[cut.index].state, Move(action, Card.UNKNOWN, position, 0), view.players)
        except Refusal as refusal:
            why_not[position] = OriflammeError.of(refusal)
    choices = {position: str(position) for position in positions}
    clicks = {f"{part} {position}": position for position in positions for part in ("at", "covered")}
    return Question(cut.rule, text, choices, frozenset(targets), (view,), True, clicks, why_not)


def _player(cut: _Cut) -> Question | None:
    before, after = cut.view(), cut.view(1)
    if after.events[0].rule is not cut.rule:
        return None
    ending = after.phase is Phase.OVER
    answer = frozenset(after.winners if ending else [after.first_player])
    text = say("quiz.winner" if ending else "quiz.first-player", cut.lang)
    return Question(cut.rule, text, dict(enumerate(before.players)), answer, (before, after), several=ending)


_FORMS: dict[Rule, tuple[Callable[[_Cut], Question | None], ...]] = {
    Rule.FIRST_PLAYER: (_player,),
    Rule.SPEAR: (_next_card,),
    Rule.STACK: (_targets,),
    Rule.WAIT: (_score,),
    Rule.REVEAL: (_score,),
    Rule.MUST: (_targets,),
    Rule.ELIMINATE: (_score, _next_card),
    Rule.UNCOVER: (_next_card,),
    Rule.ARCHER: (_targets,),
    Rule.SOLDIER: (_targets,),
    Rule.SPY: (_score, _targets),
    Rule.HEIR: (_score,),
    Rule.SHAPESHIFTER: (_targets, _score),
    Rule.LORD: (_score,),
    Rule.ASSASSINATION: (_targets,),
    Rule.ROYAL_DECREE: (_next_card, _targets),
    Rule.AMBUSH: (_score,),
    Rule.CONSPIRACY: (_score,),
    Rule.END: (_player,),
    Rule.TIE: (_player,),
}
RULES = tuple(_FORMS)


def _random_games(dice: State, spears: tuple[str, ...], lang: str) -> Iterator[History]:
    while True:
        start = Position.opening(colour_names(3, lang), below(dice, 1 << 30))
        history = History.begin(replace(start, spear=spears[below(dice, len(spears))]))
        while moves := legal(history.state):
            history = history.play(moves[below(dice, len(moves))])
        yield history


def deal(rule: Rule, seed: int, index: int, lang: str) -> Question:
    """A seed's `index`th question on a rule."""
    if rule not in _FORMS:
        raise OriflammeError("no-questions", word=str(rule), choices=[str(known) for known in RULES])
    dice = State(seed=stream(stream(seed, rule), index))
    form = _FORMS[rule][below(dice, len(_FORMS[rule]))]
    games = _random_games(dice, ("right", "left") if rule is Rule.SPEAR else ("right",), lang)
    while True:
        history = next(games)
        steps = len(history.steps) - 1
        start = below(dice, steps)
        for step in ((start + offset) % steps for offset in range(steps)):
            fits = 2 <= history.steps[step].state.length <= _LONGEST_ROW
            cut = _Cut(rule, history, step, lang, dice)
            if fits and cut.is_fair() and (question := form(cut)):
                return question


@dataclass
class Mastery:
    """What to ask next. A rule that was missed comes back more often until it is mastered."""

    seed: int
    streaks: dict[Rule, int] = field(default_factory=lambda: dict.fromkeys(RULES, 0))
    missed: set[Rule] = field(default_factory=set)
    asked: int = 0
    recent: tuple[Rule, ...] = ()  # The last two, which are not asked again at once.

    def is_mastered(self, rule: Rule) -> bool:
        return self.streaks[rule] >= MASTERED

    def recall(self, streaks: Mapping[str, int]) -> None:
        """Take in each rule's right answers in a row, by its name. A rule that is there with none was last missed."""
        asked = {rule: streaks[str(rule)] for rule in RULES if str(rule) in streaks}
        self.streaks = dict.fromkeys(RULES, 0) | asked
        self.missed = {rule for rule, streak in asked.items() if not streak or rule in self.missed}

    def next_rule(self) -> Rule:
        self.asked += 1
        urn = [r for r in RULES for _ in range(1 if self.is_mastered(r) else 24 if r in self.missed else 4)]
        urn = [rule for rule in urn if rule not in self.recent]
        rule = urn[below(State(seed=stream(self.seed, self.asked)), len(urn))]
        self.recent = (*self.recent[-1:], rule)
        return rule
