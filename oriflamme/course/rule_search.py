"""Finding rules and cards by what people type, in any language."""

import re
from functools import cache

from ..drawing.picture import rule_name
from ..engine.names import CARDS, Card, Rule
from ..engine.rules import Rules
from ..records.spelling import loose, nearest
from ..text import LANGUAGES, OriflammeError, say
from ..text.catalogue import catalogue, rule_words, short_name

_STEM = 5  # So many letters tell the cards apart, and outlast a Finnish case ending.


@cache
def _names() -> dict[str, Rule]:
    known = {str(rule): rule for rule in Rule} | {"Decree": Rule.ROYAL_DECREE}
    for lang in LANGUAGES:
        known |= {name: rule for rule in Rule for name in (say(f"rule.{rule}.name", lang), rule_name(rule, lang))}
    return known


def _called(text: str) -> list[Rule]:
    typed = loose(text).replace("-", " ")
    return [rule for name, rule in _names().items() if loose(name).replace("-", " ") == typed][:1]


def rule_named(name: object) -> Rule:
    """Read a rule's name, as code or any language has it."""
    word = str(name)[:80]
    if not (found := _called(word)):
        raise OriflammeError("rule-or-card", word=word, choices=list(map(str, Rule)), nearest=nearest(word, _names()))
    return found[0]


def _stems(text: str) -> list[str]:
    return [word[:_STEM] for word in re.findall(r"\w{3,}", loose(text))]


def cards_in(text: str) -> list[Card]:
    """The cards that a question names.

    >>> [str(card) for card in cards_in("Saako Muodonmuuttajani kopioida sotilaan?")]
    ['Shapeshifter', 'Soldier']
    """
    names = {card: tuple(_stems(short_name(card, lang))[-1] for lang in LANGUAGES) for card in CARDS}
    return [card for word in _stems(text) for card in CARDS if word.startswith(names[card])]


def search(text: str, rules: Rules, lang: str) -> list[Rule]:
    """The rules that have the most of these words, the one of this name first and then those named by some."""

    def hits(*texts: str) -> int:
        known = _stems(" ".join(texts))
        return sum(any(word.startswith(typed) for word in known) for typed in _stems(text))

    in_name, anywhere = {}, {}
    for rule in Rule:
        names = [name for name, named in _names().items() if named is rule]
        parts = [part for part in ("text", "ruling") if f"rule.{rule}.{part}" in catalogue(lang)]
        in_name[rule] = hits(*names)
        anywhere[rule] = hits(*names, *(rule_words(rule, rules, lang, part) for part in parts))
    most = max(1, *anywhere.values())
    best = sorted((rule for rule in Rule if anywhere[rule] == most), key=lambda rule: -in_name[rule])
    return list(dict.fromkeys(_called(text) + best))
