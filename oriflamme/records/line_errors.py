"""Naming what is wrong with a line, without naming a hidden card."""

import re
from collections.abc import Sequence
from itertools import pairwise

from ..engine.names import CARDS, Rule
from ..text import LANGUAGES, OriflammeError, RecordError
from ..text.catalogue import short_name
from ..text.errors import MASK
from . import goal, result, rules, words
from .lines import Line
from .spelling import loose, narrow, nearest, plain, tidy

_KEYS = (*words.PLAIN_KEYS, *words.NAMED_KEYS, "check", "row")
_NAME = "\0"  # It stands for any player's name.
_TIME_COLON = re.compile(r"(?<=\d):(?=\d\d)")


def title(line: Line, players: Sequence[str]) -> str:
    """The title that a line above the header gives. Empty if it may be a spoilt header line or move."""
    text = _TIME_COLON.sub(".", loose(_body(line)[:300]))
    key, colon, value = text.partition(":")
    said = _words(text, players)
    if _sets_something(said, players) or _moves(said) or _are_house_rules(text) or re.match("(title|hint) ?=", text):
        return ""
    if colon and (
        not players or nearest(key, players) or not _is_subtitle(_words(key, players), _words(value, players))
    ):
        return ""
    return tidy(line.text.lstrip("> "))


def _words(text: str, players: Sequence[str]) -> list[str]:
    for name in sorted(filter(None, map(loose, players)), key=len, reverse=True):
        if not (name in _KEYS or name in words.VERBS or name.isdecimal()):
            text = re.sub(rf"(?<![^\W_]){re.escape(name)}(?![^\W_])", f" {_NAME} ", text)
    return re.findall(rf"[^\W\d_]+|\d+|{_NAME}|\?", text)


def _sets_something(said: list[str], players: Sequence[str]) -> bool:
    """Do the words make a header line, whatever the punctuation and with a slip in the key?"""
    if any(word in words.typed("revised") for word in said):
        return True
    if any(word in words.typed("side") for word in said) and any(nearest(w, words.typed("spear")) for w in said):
        return True
    forms = r"oriflamme \d|rules 2019|rulesrevised|spear(left|right)|seed \d+"
    forms += r"|start round \d.*|(correct position )?round \d (placement|resolution).*"
    forms += rf"|({'|'.join(words.NAMED_KEYS)}|check|row \d+) {_NAME}.*"
    forms += rf"|{_NAME} (s )?({'|'.join(words.NAMED_KEYS)}) .+|players {_NAME if players else '.'}.*"
    mended = [nearest(word, _KEYS) or word for word in said[:1]] + said[1:]
    return any(re.fullmatch(forms, " ".join(form)) for form in (said, mended))


def _are_house_rules(text: str) -> bool:
    """Like "House rules heir 1", also with a slip in them. A bare "Heir 1" is more likely a title."""
    try:
        return bool(re.match(rules.heading(), text) and rules.Rules(text).changes)
    except OriflammeError as error:
        return error.key != "form-rules" and bool(error.key != "rule-name" or error.values["nearest"])


def _moves(said: list[str]) -> bool:
    """Do the words end in a whole move, or have something like a verb after a name?"""
    if any(words.is_move(" ".join(ending)) for ending in (said, said[-2:], said[-3:], said[-4:], said[-5:])):
        return True
    return any(name == _NAME and nearest(verb, words.VERBS) for name, verb in pairwise(said[:3]))


def _is_subtitle(key: list[str], value: list[str]) -> bool:
    """Is `KEY: VALUE` like "Game 3: the rematch", with nothing in it that could be meant as a setting?"""
    settings = (_NAME, "round", *words.typed("side"))
    if not key or not value or _NAME in key or nearest(key[0], _KEYS) not in ("", "oriflamme"):
        return False
    return value[0] not in settings and not value[0].isdecimal() and not nearest(value[0], words.VERBS)


def mistake(line: Line, players: Sequence[str], *, is_top: bool = False) -> OriflammeError:
    """Say what is wrong with a line, with a guess only where it is a likely one. `is_top` if a title could be there."""
    text = _body(line)[:80]
    if line.value is None or (_TIME_COLON.match(text, len(line.key)) and ":" not in line.value):
        return OriflammeError("no-title" if is_top else "no-colon", text=text, nearest=_with_colon(text, players))
    if line.is_move(players) or words.fold(line.key) == words.CORRECTION:
        return OriflammeError("move-early", Rule.PLAYERS, text=text)
    keys = [*words.PLAIN_KEYS, *goal.KEYS, *result.KEYS]
    keys += [f"{key} {name}" for key in (*words.NAMED_KEYS, "check") for name in players]
    keys += [words.CORRECTION, *([f"row {line.subject}"] if nearest(line.word, ["row"]) and line.subject else [])]
    guess = nearest(line.key, players if words.is_move(line.value) else [*players, *keys])
    if not players:
        return OriflammeError("before-players", Rule.PLAYERS, word=line.key[:80], nearest=guess)
    return OriflammeError("key-or-title" if is_top else "key", word=line.key[:80], choices=players, nearest=guess)


def _body(line: Line) -> str:
    """The line without its marks and its note."""
    if line.value is None:
        return line.key
    return f"{line.key}:{line.value}" if f"{line.key}:{line.value}" in line.text else f"{line.key}: {line.value}"


def _with_colon(text: str, players: Sequence[str]) -> str:
    """The line with a colon after its key or player, if it starts with one."""
    names = "|".join(re.escape(plain(name)) for name in sorted(players, key=len, reverse=True)) or _NAME
    keys = rf"{'|'.join(words.PLAIN_KEYS)}|{words.CORRECTION}|row ?\d+|(?:(?:{'|'.join(words.NAMED_KEYS)}|check) )?"
    match = re.fullmatch(rf"({keys}(?:{names}))[ =;,.>-]+(\w.*)", plain(text), re.IGNORECASE)
    return f"{match[1]}: {match[2]}" if match else ""


# A faulty record's line and its cause, without whatever may name a hidden card.


_WORD = re.compile(r"[^\W\d_]+")
_FACE_UP = re.compile(r"([^:]*: *(reveal|eliminate)\b|(discards [^:]*|rules ?):)[^:]*", re.IGNORECASE)
_TERMS = "front back left right on to up down row check round placement resolution correct position"
_VOCABULARY = (*words.VERBS, *words.PLAIN_KEYS, *words.NAMED_KEYS, *_TERMS.split())


def _is_like_a_card(word: str) -> bool:
    """Is it a card's name in any language, even misspelt, cut short or run together with another word?"""
    names = [part for lang in LANGUAGES for kind in CARDS for part in loose(short_name(kind, lang)).split()]
    word = re.sub(f"^({'|'.join(_VOCABULARY)})(?=...)", "", loose(word))
    return bool(nearest(word, names)) or any(
        name in word or (len(word) > 1 and name.startswith(word)) for name in names
    )


def _harmless(error: RecordError, line: str) -> set[str]:
    """The line's words that name no card. One that we don't know may be a nickname, unless no card belongs there."""
    key, colon, _ = line.partition(":")
    blamed = str(error.values.get("word", ""))
    players = error.partial.history.start.players if error.partial else ()
    start = line if loose(key) in ("players", "result", "winner") else key if colon else line.partition(" ")[0]
    known = {*_WORD.findall(" ".join([start, blamed, *players]))}
    known |= {word for word in _WORD.findall(line) if nearest(word, _VOCABULARY)}
    known -= {*_WORD.findall(blamed)} if error.key == "card" else set()
    return {word for word in known if not _is_like_a_card(word)}


def masked(error: RecordError) -> tuple[str, OriflammeError]:
    """The faulty line without its note, and the error, as a whole room may see them."""
    line = error.source[: len(narrow(error.source).partition("#")[0])].strip()
    values = {key: MASK if key in ("card", "cards", "actual") else value for key, value in error.values.items()}
    if not _FACE_UP.fullmatch(line):
        harmless = _harmless(error, line)

        def mask(text: str) -> str:
            text = _WORD.sub(lambda word: word[0] if word[0] in harmless else MASK, text)
            return re.sub(rf"{MASK}(\W*{MASK})+", MASK, text)  # The number of words would give a name away.

        line = mask(line)
        values |= {key: mask(str(values[key])) for key in ("word", "text", "name") if key in values}
        if MASK in f"{values.get('word')}{values.get('text')}":
            values["nearest"] = ""
    return line, OriflammeError(error.key, error.rule, **values)
