"""`explain`: a rule in words, with games that show it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache

from ..drawing import picture
from ..drawing.markup import element, joined, paragraph
from ..engine.history import History
from ..engine.moves import Refusal
from ..engine.names import CARDS, Rule
from ..engine.view import ALL
from ..game import Game, example
from ..records import Record, words
from ..records.rules import Rules, RulesLike
from ..records.spelling import loose
from ..text import LANGUAGES, OriflammeError, language, say
from ..text.catalogue import catalogue, rule_words
from ..text.narration import rules_of
from . import outline

_FROM_THE_GUIDE = {Rule.GOAL, Rule.FIRST_PLAYER, Rule.SPEAR, Rule.PLACE, Rule.WAIT, Rule.END, Rule.TIE}
_FROM_BOTH = {Rule.DEAL, Rule.START_POINTS, Rule.ROUND, Rule.ROW, Rule.STACK, Rule.REVEAL, Rule.ELIMINATE}


@dataclass(frozen=True, repr=False)
class Explanation:
    """What `explain` gives."""

    rule: Rule
    rules: Rules
    lang: str

    @property
    def examples(self) -> list[Game]:
        return list(examples_of(self.rule, self.rules, self.lang))

    def __str__(self) -> str:
        return rule_words(self.rule, self.rules, self.lang)

    def __repr__(self) -> str:
        lines = [picture.rule_name(self.rule, self.lang), str(self)]
        if f"rule.{self.rule}.ruling" in catalogue(self.lang):
            lines.append(f"{say('caption.ruling', self.lang)} {rule_words(self.rule, self.rules, self.lang, 'ruling')}")
        return "\n".join([*lines, source(self.rule, self.lang)])

    def _repr_html_(self) -> str:
        name, text = picture.rule_name(self.rule, self.lang), picture.rule_text(self.rule, self.rules, self.lang)
        return str(joined([element("h4", name), text, paragraph(element("small", source(self.rule, self.lang)))]))


def explain(name: str, *, rules: RulesLike = "2019", lang: str | None = None) -> Explanation:
    """A rule or a card, named in either language. It displays with its source and our rulings.

    `str()` gives the text, with the numbers of `rules`. `.examples` is a list of `Game`s that show it.

    >>> print(ori.explain("soldier"))
    The Soldier eliminates an adjacent card.
    >>> ori.explain("Sotilas").examples[0].to_move is None
    True
    """
    return Explanation(rule_named(name), Rules(rules), language(lang))


def rule_named(name: object) -> Rule:
    """Read a rule by its name in code or in any language."""
    known = {str(rule): rule for rule in Rule} | {"Decree": Rule.ROYAL_DECREE}
    for lang in LANGUAGES:
        known |= {say(f"rule.{rule}.name", lang): rule for rule in Rule}
        known |= {picture.rule_name(card.rule, lang): card.rule for card in CARDS}
    for spelt, rule in known.items():
        if loose(spelt).replace("-", " ") == loose(str(name)[:80]).replace("-", " "):
            return rule
    nearest = words.nearest(str(name), known)
    raise OriflammeError("rule-or-card", word=str(name)[:80], choices=[str(rule) for rule in Rule], nearest=nearest)


def source(rule: Rule, lang: str) -> str:
    """Where a rule comes from."""
    if rule is Rule.REVISED:
        return say("source-of-rule.reports", lang)
    return say(
        f"source-of-rule.{'guide' if rule in _FROM_THE_GUIDE else 'both' if rule in _FROM_BOTH else 'book'}", lang
    )


def first_citing(game: Game, rule: Rule) -> int | None:
    """The first step that a rule explains."""
    return next((step for step in range(game.steps) if rule in rules_of(game.view(ALL, step))), None)


@lru_cache(maxsize=128)
def examples_of(rule: Rule, rules: Rules, lang: str) -> tuple[Game, ...]:
    """The course's records that were written for a rule, or else three that cite it, as these rules play them."""
    if rule is Rule.REVISED:
        rules = Rules("revised", **rules.changes)
    found = {}
    for name in outline.reference_examples():
        game = example(name, lang)
        if game.rules.revised and not rules.revised:
            continue
        with suppress(Refusal):  # Other rules may not allow its moves.
            if first_citing(game := _played_by(game, rules), rule) is not None:
                found[name] = game
    return tuple([game for name, game in found.items() if str(rule) in name] or list(found.values())[:3])


def _played_by(game: Game, rules: Rules) -> Game:
    """The same row and moves under other rules, which its title may not be true of."""
    if game.rules == rules:
        return game
    start = game.record.history.start
    now = rules.rounds if start.round == start.rules.rounds else start.round
    return Game(Record(History.begin(replace(start, rules=rules, round=now), game.record.history.entries)))
