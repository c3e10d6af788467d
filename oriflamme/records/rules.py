"""House rules, checked and read as people write them."""

import re
from collections.abc import Mapping
from functools import cache
from itertools import product
from numbers import Integral

from ..engine import rules
from ..engine.rules import NUMBERS, PRESETS, usual_hand
from ..text import LANGUAGES, OriflammeError, say
from . import words
from .spelling import loose, matches, nearest


class Rules(rules.Rules):
    """The rules to play by: the preset "2019" or "revised", and any numbers that a table has changed. It is frozen.

    | Number | Standard | Range | Is |
    |---|---|---|---|
    | `rounds` | 6 | 1 to 10 | |
    | `hand` | `rounds` + 1, at most 10 | `rounds` to 10 | The cards dealt. The rest are set aside. |
    | `start` | 1 | 0 to 9, as are all below | The starting points |
    | `wait` | 1 | | The points put on a waiting card |
    | `eliminate` | 1 | | The attacker's pay |
    | `heir` | 2 | | The Heir's pay |
    | `lord` | 1 | | The Lord's pay before its neighbours, who pay 1 each |
    | `spy` | 1 | | What the Spy takes, or all that the victim has if that is less |
    | `ambush` | 4 | | Its pay when a rival springs it. Its other payments stay 1. |
    | `conspiracy` | 2 | | How many times it pays the points on it |

    It prints as a record spells it. Every `rules=` takes that spelling too, and so does the first argument here.

    >>> print(ori.Rules(heir=1, rounds=5))
    2019, heir 1, rounds 5
    >>> ori.Rules("revised, ambush 3").ambush
    3
    """

    def __init__(self, preset: "RulesLike" = PRESETS[0], **numbers: int) -> None:
        name, spelt = _parts(str(preset))
        given = spelt | {_number_named(word): value for word, value in numbers.items()}
        for number in (number for number in NUMBERS if number in given):  # The rounds come before the hand.
            value, allowed = (
                given[number],
                rules.Rules(rounds=given.get("rounds", rules.STANDARD.rounds)).allowed(number),
            )
            if isinstance(value, bool) or not isinstance(value, Integral) or value not in allowed:
                key = "rule-hand" if number == "hand" else "rule-range"
                raise OriflammeError(key, name=number, value=repr(value)[:40], least=allowed[0], most=allowed[-1])
        given.setdefault("hand", usual_hand(given.get("rounds", rules.STANDARD.rounds)))
        super().__init__(name, **{number: int(value) for number, value in given.items()})


RulesLike = rules.Rules | str


@cache
def _names() -> Mapping[str, str]:
    """The numbers and the presets, by their names in every language."""
    numbers = {word: name for lang in LANGUAGES for name in NUMBERS for word in say(f"typed.{name}", lang).split()}
    return (
        numbers
        | dict.fromkeys(words.typed("revised"), "revised")
        | dict.fromkeys((PRESETS[0], *words.typed("standard")), PRESETS[0])
    )


def _number_named(word: str) -> str:
    if (name := next((_names()[found] for found in matches(word, _names())), "")) not in NUMBERS:
        raise _unknown(word)
    return name


def _unknown(word: str) -> OriflammeError:
    return OriflammeError("rule-name", word=word[:80], choices=NUMBERS, nearest=nearest(word, _names()))


def _as_named(item: str) -> str:
    """A board's own wording, such as "heir pays 1", as a name and a number. Any other text stays."""
    for digits in re.findall(r"\b\d\d?\b", item)[:1]:
        for name, lang in product(NUMBERS, LANGUAGES):
            if loose(say(f"house.{name}.is", lang, n=int(digits))) == item:
                return f"{name} {digits}"
    return "revised" if item in (loose(say("house.revised", lang)) for lang in LANGUAGES) else item


def heading() -> str:
    """The pattern of an opening such as "house rules:"."""
    return rf"^(house )?({'|'.join(words.typed('rules'))})\b[ :=]*"


def _parts(text: str) -> tuple[str, dict[str, int]]:
    """The preset and the numbers in "2019, heir 1", "Heir = 1; revised" or "5 rounds"."""
    preset, numbers = "", {}
    text = re.sub(heading(), "", loose(text[:500]))
    items = words.listed(re.sub(rf"^({'|'.join(PRESETS)}) (?=\w)", r"\1, ", text)) or [""]
    for item in map(_as_named, items):
        pair = re.fullmatch(r"([^\W\d]+)[ =:]*([-+]?\d\S*)|([-+]?\d{1,3}) ([^\W\d]+)", item)
        name = _number_named(pair[1] or pair[4]) if pair else _names().get(item)
        if name is None or (name in NUMBERS and not pair):
            raise OriflammeError("form-rules", text=item[:80]) if name or " " in item else _unknown(item)
        if name in numbers or (preset and not pair):
            raise OriflammeError("rule-twice", name=name if pair else "rules")
        if pair:
            numbers[name] = words.number(pair[2] or pair[3])
        else:
            preset = name
    return preset or PRESETS[0], numbers
