"""A faulty record's line and its cause, without whatever may name a hidden card."""

import re

from ..engine.names import CARDS
from ..text import LANGUAGES, OriflammeError, RecordError
from ..text.catalogue import short_name
from ..text.errors import MASK
from . import words
from .spelling import loose, narrow, nearest

_WORD = re.compile(r"[^\W\d_]+")
_FACE_UP = re.compile(r"([^:]*: *(reveal|eliminate)\b|discards [^:]*:)[^:]*", re.IGNORECASE)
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
    start = line if loose(key) == "players" else key if colon else line.partition(" ")[0]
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
