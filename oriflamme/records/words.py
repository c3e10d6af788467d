"""The words of a record, read as people type them: names, cards, numbers and moves."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from typing import TypeVar

from ..engine.moves import Move
from ..engine.names import CARDS, Action, Card, Rule
from ..text import LANGUAGES, IllegalMove, OriflammeError
from ..text.catalogue import card_name, short_name

T = TypeVar("T")

CORRECTION = "correct position"
PLAIN_KEYS = ("oriflamme", "title", "players", "spear", "rules", "hint", "seed", "start")
NAMED_KEYS = ("hand", "points", "discards", "bot")
_KEY = re.compile(rf"{'|'.join(PLAIN_KEYS)}|{CORRECTION}|row ?\d+|(?:{'|'.join(NAMED_KEYS)}|check) .+")
_INVISIBLE = re.compile("[\ufeff\u200b\ufffe\uffff\ud800-\udfff\x00-\x08\x0e-\x1b\x7f]")
_VERBS = ("place", "wait", "reveal", "eliminate", "steal", "copy", "move")


def tidy(text: str) -> str:
    """One line with composed accents, single spaces and no invisible characters."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def fold(text: str) -> str:
    """The form in which words are compared. Turkish has a dotted and a dotless i in either case."""
    return tidy(text).casefold().replace("\u0131", "i").replace("i\u0307", "i")


def is_key(text: str) -> bool:
    return bool(_KEY.fullmatch(fold(text)))


def nearest(word: str, words: Iterable[str]) -> str:
    folded = {fold(known): known for known in words}
    return next((folded[match] for match in get_close_matches(fold(word[:80]), folded, n=1, cutoff=0.5)), "")


def pick(word: str, choices: Mapping[str, T], key: str = "choice") -> T:
    """Look a word up in any letter case, or raise an error that suggests the nearest."""
    for name, value in choices.items():
        if fold(name) == fold(word):
            return value
    raise OriflammeError(key, word=word[:80], choices=list(choices), nearest=nearest(word, choices))


def items(text: str) -> list[str]:
    """Split a list. A separator at its end is harmless."""
    text = text.strip().rstrip(",; ")
    return [item.strip() for item in re.split("[,;]", text)] if text else []


def number(word: str) -> int:
    if not re.fullmatch(r"[-+]?\d{1,30}", word):
        raise OriflammeError("number", word=word[:80])
    return int(word)


def player(word: str, players: Sequence[str]) -> int:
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
    if unknown and word == "?":
        return Card.UNKNOWN
    if (kind := _folded_cards().get(fold(word))) is None:
        names = [str(kind) for kind in CARDS]
        raise OriflammeError("card", word=word[:80], choices=names, nearest=nearest(word, _card_words()))
    return kind


def move(text: str, spear: str, row_is_empty: bool) -> Move:
    """Read a move. Whether it is legal is the engine's business.

    >>> move("Place  Decree LEFT", spear="left", row_is_empty=False)
    Move('place Royal Decree back')
    """
    first, _, rest = tidy(text).partition(" ")
    verb = pick(first, {verb: verb for verb in _VERBS}, "verb")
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


def is_revised(rules: object) -> bool:
    """Read a rule set's name."""
    return pick(str(rules), {"2019": False, "revised": True})
