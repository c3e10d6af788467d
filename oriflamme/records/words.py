"""The words of a record, read as people type them: names, cards, numbers and moves."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import TypeVar

from ..engine.moves import Move
from ..engine.names import CARDS, Action, Card, Rule
from ..text import LANGUAGES, IllegalMove, OriflammeError
from ..text.catalogue import card_name, say, short_name
from .spelling import fold as fold
from .spelling import loose, matches, plain
from .spelling import nearest as nearest
from .spelling import tidy as tidy

T = TypeVar("T")

CORRECTION = "correct position"
PLAIN_KEYS = ("oriflamme", "title", "players", "spear", "rules", "hint", "seed", "start")
NAMED_KEYS = ("hand", "points", "discards", "bot")
_KEY = re.compile(rf"{'|'.join(PLAIN_KEYS)}|{CORRECTION}|row ?\d+|(?:{'|'.join(NAMED_KEYS)}|check) .+")
VERBS = ("place", "wait", "reveal", "eliminate", "steal", "copy", "move")
WIDE_COMMAS = "\uff0c\uff1b\u3001\u060c"


@cache
def typed(meaning: str) -> tuple[str, ...]:
    """The words that people type for something, in all the languages."""
    return tuple(word for lang in LANGUAGES for word in say(f"typed.{meaning}", lang).split())


@lru_cache(maxsize=256)
def is_key(text: str) -> bool:
    return bool(_KEY.fullmatch(fold(text)))


def pick(word: str, choices: Mapping[str, T], key: str = "choice") -> T:
    """Look a word up by its spelling or else its look, or raise an error that suggests the nearest."""
    found = matches(word, choices)
    if len(found) > 1:
        raise OriflammeError("lookalikes", word=word[:80], choices=[ascii(name) for name in found])
    if not found:
        raise OriflammeError(key, word=word[:80], choices=list(choices), nearest=nearest(word, choices))
    return choices[found[0]]


def items(text: str) -> list[str]:
    """Split a list. A separator at its end is harmless."""
    text = text.strip().rstrip(",; ")
    return [item.strip() for item in re.split("[,;]", text)] if text else []


def listed(text: str) -> list[str]:
    """Split a list as prose has it, with "and" or the commas of any script.

    >>> listed("Heir, Spy, and Lord")
    ['Heir', 'Spy', 'Lord']
    """
    joined = rf"(?:^| )(?:{'|'.join(typed('and'))}) "
    parts = items(re.sub(f"[{WIDE_COMMAS}]", ",", text))
    return [item for part in parts for item in re.split(joined, part, flags=re.IGNORECASE) if item or not part]


def number(word: str) -> int:
    if not re.fullmatch(r"[-+]?\d{1,30}", digits := plain(word)):
        raise OriflammeError("number", word=word[:80])
    return int(digits)


@lru_cache(maxsize=256)
def round_of(text: str) -> str:
    """The number in a heading such as "Round 2", "2. kierros" or "== Round 2 ==". Empty for any other text."""
    word = f"(?:{'|'.join(typed('round'))})"
    match = re.fullmatch(rf"{word} ?(\d+)|(\d+)\. ?{word}", loose(text).strip("-=*_: "))
    return match[1] or match[2] if match else ""


def player(word: str, players: Sequence[str]) -> int:
    if word in players:
        return players.index(word)
    return pick(word, {name: index for index, name in enumerate(players)}, "player")


def player_names(names: Iterable[str]) -> tuple[str, ...]:
    """Tidy the players' names, and refuse those that a record couldn't hold."""
    tidied = tuple(tidy(name) for name in names)
    seen = set()
    for name in tidied:
        if not name:
            raise OriflammeError("name-empty")
        if re.search("[:,;#]", name):
            raise OriflammeError("name-marks", name=name)
        if is_key(name):
            raise OriflammeError("name-key", name=name)
        if fold(name) in seen:
            raise OriflammeError("name-twice", name=name)
        seen.add(fold(name))
    return tidied


@cache
def _card_words() -> dict[str, Card]:
    words = {name(kind, lang): kind for lang in LANGUAGES for name in (short_name, card_name) for kind in CARDS}
    return words | {"Decree": Card.ROYAL_DECREE}


@cache
def _folded_cards() -> dict[str, Card]:
    return {fold(word): kind for word, kind in _card_words().items()}


def card(word: str, *, unknown: bool = False) -> Card:
    """Read a card's name in any of the languages, or `?` if it may be `unknown`."""
    if unknown and plain(word) == "?":
        return Card.UNKNOWN
    if (kind := _folded_cards().get(loose(word))) is None:
        names = [str(kind) for kind in CARDS]
        raise OriflammeError("card", word=word[:80], choices=names, nearest=nearest(word, _card_words()))
    return kind


@lru_cache(maxsize=1024)
def move(text: str, spear: str, row_is_empty: bool) -> Move:
    """Read a move. Whether it is legal is the engine's business.

    >>> move("Place  Decree LEFT", spear="left", row_is_empty=False)
    Move('place Royal Decree back')
    """
    first, _, rest = plain(text).partition(" ")
    verb = pick(first, {verb: verb for verb in VERBS}, "verb")
    if verb == "place" and rest:
        return _placement(rest, spear, row_is_empty)
    if verb == "wait" and not rest:
        return Move(Action.WAIT)
    if verb == "reveal":
        return Move(Action.REVEAL, card(rest or "?", unknown=True))
    if verb == "eliminate" and (match := re.fullmatch(r"(\d+)(?: (.+))?", rest)):
        return Move(Action.ELIMINATE, card(match[2] or "?", unknown=True), number(match[1]))
    if verb in ("steal", "copy") and rest.isdecimal():
        return Move(Action[verb.upper()], position=number(rest))
    if verb == "move" and (match := re.fullmatch(r"(\d+) to (\d+)", rest, re.IGNORECASE)):
        return Move(Action.MOVE, position=number(match[1]), to=number(match[2]))
    raise OriflammeError(f"form-{verb}", text=tidy(text)[:80])


def is_move(text: str) -> bool:
    try:
        move(text, "right", row_is_empty=True)
    except OriflammeError:
        return False
    return True


def _placement(text: str, spear: str, row_is_empty: bool) -> Move:
    if match := re.fullmatch(r"(.+) on (\S+)", text, re.IGNORECASE):
        return Move(Action.STACK, card(match[1], unknown=True), number(match[2]))
    left, right = (Action.FRONT, Action.BACK) if spear == "right" else (Action.BACK, Action.FRONT)
    ends = {"front": Action.FRONT, "back": Action.BACK, "left": left, "right": right}
    name, _, end = text.rpartition(" ")
    if (
        name
        and (fold(end) in ends or name == "?" or fold(name) in _folded_cards())
        and fold(text) not in _folded_cards()
    ):
        return Move(pick(end, ends, "end"), card(name, unknown=True))
    kind = card(text, unknown=True)
    if not row_is_empty:
        raise IllegalMove("needs-end", Rule.PLACE)
    return Move(Action.FRONT, kind)


def rule(word: str) -> Rule:
    """Read a rule's name, such as "first-player" or "Royal Decree"."""
    return pick(tidy(str(word)).replace(" ", "-"), {str(known): known for known in Rule})


def spear(word: str) -> str:
    return pick(word, {"right": "right", "left": "left"})
