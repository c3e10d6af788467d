"""Fitting words into a picture. Type is never shrunk or squeezed: a text is wrapped, hyphenated or cut short."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate

from ..text import say

_SOFT_HYPHEN = "\xad"
# Widths in ems, regular and bold. They are about Arial's, the widest of the fonts that a picture asks for.
_GROUPS = {
    "ijl|'": (0.23, 0.28),
    " ftI.,:;!/": (0.28, 0.32),
    "r()-": (0.34, 0.38),
    "cksvxyzJ": (0.5, 0.56),
    "aeä0123456789": (0.56, 0.56),
    "bdghnopquöL?+−": (0.56, 0.61),
    "ABEFKPSTVXYZÄw": (0.68, 0.72),
    "m": (0.84, 0.89),
    "MW…@%": (1.0, 1.0),
}
_EMS = {letter: ems for letters, ems in _GROUPS.items() for letter in letters}


def _ems(letter: str, bold: bool) -> float:
    if letter in _EMS:
        return _EMS[letter][bold]
    if unicodedata.east_asian_width(letter) in "WF":
        return 1.0 if letter.isalpha() else 1.3
    return 0.78 if letter.isupper() else 0.66


@lru_cache(maxsize=4096)
def length(words: str, size: float, bold: bool = False) -> float:
    """About how wide a text is."""
    return sum(_ems(letter, bold) for letter in words) * size


def _fitting(words: str, size: float, room: float, bold: bool) -> str:
    """As much of a text's start as fits, and a letter at least."""
    ends = accumulate(_ems(letter, bold) * size for letter in words)
    return words[: max(1, sum(end <= room for end in ends))]


def cut(words: str, size: float, room: float, bold: bool = False) -> str:
    if length(words, size, bold) <= room:
        return words
    return _fitting(words, size, room - size, bold).rstrip() + "…"


def hyphenated(words: str, lang: str) -> str:
    """A card's words with the places marked where `wrap` may divide them."""
    for word in say("board.hyphenation", lang).split():
        words = words.replace(word.replace("-", ""), word.replace("-", _SOFT_HYPHEN))
    return words


def wrap(words: str, size: float, room: float, bold: bool = False) -> list[str]:
    """Lines that fit. Only a word that is longer than a line is divided."""
    lines: list[str] = []
    for word in words.split():
        whole = word.replace(_SOFT_HYPHEN, "")
        if lines and length(joined := f"{lines[-1]} {whole}", size, bold) <= room:
            lines[-1] = joined
        else:
            lines += _divided(word, size, room, bold)
    return lines


def _divided(word: str, size: float, room: float, bold: bool) -> list[str]:
    lines = []
    while len(whole := word.replace(_SOFT_HYPHEN, "")) > 1 and length(whole, size, bold) > room:
        breaks = [found.end() for found in re.finditer(f"[-{_SOFT_HYPHEN}](?=.)", word)]
        heads = {end: word[: end - 1].replace(_SOFT_HYPHEN, "") + "-" for end in breaks}
        if end := max((end for end, head in heads.items() if length(head, size, bold) <= room), default=0):
            lines.append(heads[end])
            word = word[end:]
        else:
            lines.append(_fitting(whole, size, room, bold))
            word = whole[len(lines[-1]) :]
    return [*lines, whole]
