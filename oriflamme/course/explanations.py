"""`explain`: a rule, or a meeting of cards, in words and with games that show it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from ..drawing import picture
from ..drawing.board import describe
from ..drawing.markup import element, joined, paragraph
from ..engine.history import History
from ..engine.moves import Refusal
from ..engine.names import Card, Phase, Rule
from ..engine.position import Position
from ..engine.view import ALL
from ..game import Game, example
from ..records import Record, shipped, words
from ..records.rules import Rules, RulesLike
from ..text import OriflammeError, language, say
from ..text.catalogue import catalogue, rule_words, short_name
from ..text.narration import Narration, narrate, rules_of
from . import outline
from .meetings import MOST_CARDS, Line, meeting
from .rule_search import rule_named

# The rules that don't come from the rulebook alone.
_SOURCES = {
    **dict.fromkeys(("goal", "first-player", "spear", "place", "wait", "end", "tie"), "guide"),
    **dict.fromkeys(("deal", "start-points", "round", "row", "stack", "reveal", "eliminate"), "both"),
    "revised": "reports",
}


@dataclass(frozen=True, repr=False)
class RuleExplained:
    """What `explain` gives for a rule or a card."""

    rule: Rule
    rules: Rules
    lang: str

    @property
    def title(self) -> str:
        return picture.rule_name(self.rule, self.lang)

    @property
    def examples(self) -> list[Game]:
        return list(_examples_of(self.rule, self.rules, self.lang))

    @property
    def source(self) -> str:
        return say(f"source-of-rule.{_SOURCES.get(str(self.rule), 'book')}", self.lang)

    @property
    def ruling(self) -> str:
        if f"rule.{self.rule}.ruling" not in catalogue(self.lang):
            return ""
        return f"{say('caption.ruling', self.lang)} {rule_words(self.rule, self.rules, self.lang, 'ruling')}"

    def __str__(self) -> str:
        return rule_words(self.rule, self.rules, self.lang)

    def __repr__(self) -> str:
        return "\n".join(filter(None, (self.title, str(self), self.ruling, self.source)))

    def _repr_html_(self) -> str:
        text = picture.rule_text(self.rule, self.rules, self.lang)
        return str(joined([element("h4", self.title), text, paragraph(element("small", self.source))]))


@dataclass(frozen=True, repr=False)
class MeetingExplained:
    """What `explain` gives for two or three cards."""

    cards: tuple[Card, ...]
    rules: Rules
    lang: str

    @property
    def title(self) -> str:
        return " + ".join(picture.rule_name(card.rule, self.lang) for card in self.cards)

    @property
    def examples(self) -> list[Game]:
        return [_game_of(line, self.lang) for line in meeting(self.cards, self.rules).lines]

    @property
    def apart(self) -> str:
        """Says which of the cards have no effect on each other, if any."""
        apart = meeting(self.cards, self.rules).apart
        if set(apart) == set(self.cards):
            return say("meeting.all-apart", self.lang)
        return " ".join(say("meeting.apart", self.lang, card=card) for card in apart)

    def _told(self, game: Game) -> list[str]:
        return [describe(game.view(ALL, 0), self.lang), " ".join(step.text for step in story(game, self.lang))]

    def __str__(self) -> str:
        examples = ("\n".join([game.title, *self._told(game)]) for game in self.examples)
        return "\n\n".join(filter(None, (self.apart, *examples)))

    def __repr__(self) -> str:
        return "\n\n".join([self.title, str(self), *map(repr, self._parts)])

    @property
    def _parts(self) -> list[RuleExplained]:
        return [RuleExplained(card.rule, self.rules, self.lang) for card in dict.fromkeys(self.cards)]

    def _repr_html_(self) -> str:
        html = [element("h4", self.title), paragraph(self.apart)]
        for index, game in enumerate(self.examples):
            row, told = self._told(game)
            board = picture.image(picture.picture(game.view(ALL, 0), self.lang).board, row)
            html.append(element("details", element("summary", game.title), board, paragraph(told), open=not index))
        return str(joined(html)) + "".join(part._repr_html_() for part in self._parts)


def explain(
    name: str | Card, *others: str | Card, rules: RulesLike = "2019", lang: str | None = None
) -> RuleExplained | MeetingExplained:
    """A rule or a card, named in either language. It displays with its source and our rulings.

    Given two or three cards, it tells how they meet, in up to six examples with the most telling first. A card may be
    named twice. `str()` gives the text, with the numbers of `rules`, and `.examples` is a list of `Game`s.

    >>> print(ori.explain("sotilas"))
    The Soldier eliminates an adjacent card.
    >>> ori.explain("Shapeshifter", "Soldier", "Ambush").examples[0].title
    "Shapeshifter copies Soldier; Shapeshifter springs a rival's Ambush"
    """
    if not others:
        return RuleExplained(rule_named(name), Rules(rules), language(lang))
    if len(others) >= MOST_CARDS:
        raise OriflammeError("meeting-size", most=MOST_CARDS, count=len(others) + 1)
    cards = tuple(words.card(str(word)[:80].replace("-", " ")) for word in (name, *others))
    return MeetingExplained(cards, Rules(rules), language(lang))


def story(game: Game, lang: str) -> list[Narration]:
    """The steps of a meeting's resolution."""
    views = (game.view(ALL, step) for step in range(1, game.steps))
    return [narrate(view, lang) for view in views if view.phase is Phase.RESOLUTION]


def first_citing(game: Game, rule: Rule) -> int | None:
    """The first step that a rule explains."""
    return next((step for step in range(game.steps) if rule in rules_of(game.view(ALL, step))), None)


@lru_cache(maxsize=256)
def _game_of(line: Line, lang: str) -> Game:
    phrases = (
        say(f"meeting.{fact.what}", lang, card=short_name(fact.card, lang), other=short_name(fact.other, lang))
        for fact in dict.fromkeys(line.facts)
    )
    start = replace(line.start, players=tuple(shipped.colour_names(len(line.start.players), lang)))
    return Game(Record(History.begin(start, line.moves), "; ".join(phrases) or say("meeting.side-by-side", lang)))


@lru_cache(maxsize=128)
def _examples_of(rule: Rule, rules: Rules, lang: str) -> tuple[Game, ...]:
    """The course's records that were written for a rule, or else three that cite it, as these rules play them."""
    if rule is Rule.REVISED:
        rules = Rules("revised", **rules.changes)
    names = outline.reference_examples()
    for_other_preset = {name.removesuffix("-revised" * rules.revised) for name in names if name.endswith("-revised")}
    names = [name for name in names if name not in for_other_preset]
    for chosen, most in (([name for name in names if str(rule) in name], None), (names, 3)):
        games = (_played_by(example(name, lang), rules) for name in chosen)
        if citing := tuple(islice((game for game in games if first_citing(game, rule) is not None), most)):
            return citing
    return ()


def _played_by(game: Game, rules: Rules) -> Game:
    """The same row under other rules, with the moves that they allow. It keeps its title if it scores alike."""
    if game.rules == rules:
        return game
    start = game.record.history.start
    if start.row:
        start = replace(start, rules=rules, round=rules.rounds)
    else:
        start = replace(Position.opening(start.players, rules=rules), spear=start.spear)
    history = History.begin(start)
    with suppress(Refusal):
        for entry in game.record.history.entries:
            history = history.play(entry)
    return Game(Record(history, game.title if history.state.score == game.record.history.state.score else ""))
