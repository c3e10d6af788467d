"""How text is cleaned and compared.

`tidy` and `fold` say what a record holds and when two names are one, so saved records depend on them as they are.
`plain` and `loose` forgive more, and are only for a word that has no exact match.
"""

import re
import unicodedata
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import lru_cache

_INVISIBLE = re.compile("[\ufeff\u200b\ufffe\uffff\ud800-\udfff\x00-\x08\x0e-\x1b\x7f]")
_FILLERS = re.compile("[\u034f\u115f\u1160\u2800\u3164\ufe00-\ufe0f\uffa0]")  # Unseen, though not format characters.
_KEYBOARD = (
    {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
    | str.maketrans("\u3001\u3002\u3010\u3011", ",.[]")
    | dict.fromkeys(map(ord, "\u2018\u2019\u02bc\u2032\u00b4"), ord("'"))
    | dict.fromkeys(map(ord, "\u201c\u201d"), ord('"'))
    | dict.fromkeys(map(ord, "\u2010\u2011\u2013\u2014\u2212"), ord("-"))
)


def tidy(text: str) -> str:
    """One line with composed accents, single spaces and no control characters."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


@lru_cache(maxsize=256)
def fold(text: str) -> str:
    """The form in which words are compared. Turkish has a dotted and a dotless i in either case."""
    return tidy(text).casefold().replace("\u0131", "i").replace("i\u0307", "i")


def is_unseen(char: str) -> bool:
    return unicodedata.category(char) in ("Cc", "Cf") or bool(_FILLERS.match(char))


def narrow(text: str) -> str:
    """Full-width and typographic characters as a keyboard has them, one for one."""
    return text.translate(_KEYBOARD)


def plain(text: str) -> str:
    """Text as it looks, in keyboard characters and without the punctuation that closes it.

    >>> plain("Shape\\xadshifter on \\uff12.")
    'Shapeshifter on 2'
    """
    text = tidy(text)
    if not text.isascii():
        text = tidy(narrow("".join(char for char in text if not is_unseen(char))))
    return text.rstrip(".,;!` ") or text


@lru_cache(maxsize=256)
def loose(text: str) -> str:
    return fold(plain(text))


def matches(word: str, known: Iterable[str]) -> list[str]:
    """The known word that is spelt the same in any letter case, or else all that look the same."""
    known, folded = tuple(known), fold(word)
    for name in known:
        if fold(name) == folded:
            return [name]
    look = loose(word)
    return [name for name in known if look and loose(name) == look]


def nearest(word: str, words: Iterable[str]) -> str:
    """The word that this one is likely a slip for or a part of, if any.

    >>> nearest("Rde", ["Red", "Blue"]), nearest("Dan", ["Ann", "Bo"])
    ('Red', '')
    """
    typed = loose(word[:80])
    likeness = {known: _likeness(typed, loose(known[:80])) for known in words}
    return max((known for known in likeness if likeness[known]), key=likeness.__getitem__, default="")


def _likeness(typed: str, known: str) -> float:
    ratio = SequenceMatcher(None, known, typed).ratio()
    is_slip = ratio >= (0.65 if typed[:1] == known[:1] else 0.75) or sorted(typed) == sorted(known)
    is_part = len(typed) >= 3 and re.search(rf"\b{re.escape(typed)}", known)
    return ratio if is_slip or is_part else 0
