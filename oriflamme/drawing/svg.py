"""SVG pieces, and fitting words into them."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate

from ..text import say
from .markup import element, joined, literal

# Fitting words into a picture. Type is never shrunk or squeezed: a text is wrapped, hyphenated or cut short.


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


# SVG pieces. Colours are attributes, so a picture needs no style sheet; `player.css` darkens them by class.


FONT = "'Segoe UI',Roboto,Helvetica,Arial,sans-serif"
TABLE, PANEL, LINE, INK, SOFT = "#f1e9d8", "#fbf7ee", "#cdbf9f", "#2a2520", "#6b604f"
PAPER, GOLD, GOLD_EDGE, ACCENT = "#fffdf6", "#f7b538", "#8a5a00", "#7a3fc4"
_CLASSES = {TABLE: "table", PANEL: "panel", LINE: "line", INK: "ink", SOFT: "soft", ACCENT: "accent"}
CARD_INK = "#2b2520"  # Ink on cards and coins, which keep their colour in the dark.
# For charts: Okabe-Ito, then greys.
SERIES = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#6b604f", "#7a3fc4", "#2a2520", "#aaa18e")


@lru_cache(maxsize=1024)
def _classes(own: object, fill: object, stroke: object) -> str | None:
    themed = (f"ori-{part}-{_CLASSES[str(c)]}" for part, c in (("f", fill), ("s", stroke)) if c in _CLASSES)
    return " ".join(filter(None, [str(own or ""), *themed])) or None


def tag(name: str, *children: str, class_: object = None, **attributes: object) -> str:
    """An element, with the classes by which its colours darken."""
    attributes["class"] = _classes(class_, attributes.get("fill"), attributes.get("stroke"))
    return element(name, *children, **attributes)


def document(width: float, height: float, label: str, parts: list[str], role: str = "img", **more: object) -> str:
    """A whole picture, one part a line, so that frames can share the lines that don't change."""
    return tag(
        "svg",
        joined(["", *filter(None, parts), ""], "\n"),
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:g} {height:g}",
        width=width,
        height=height,
        font_family=FONT,
        role=role,
        aria_label=label,
        **more,
    )


def at(x: float, y: float, *children: str, **attributes: object) -> str:
    return tag("g", *children, transform=f"translate({x:.1f} {y:.1f})", **attributes)


@lru_cache(maxsize=2048, typed=True)
def rect(x: float, y: float, width: float, height: float, fill: str, rx: float = 0, **attributes: object) -> str:
    return tag("rect", x=x or None, y=y or None, width=width, height=height, rx=rx or None, fill=fill, **attributes)


def stroke(path: str, colour: str, width: float, **attributes: object) -> str:
    style = {"stroke_linecap": "round", "stroke_linejoin": "round", **attributes}
    return tag("path", d=path, fill="none", stroke=colour, stroke_width=width, **style)


def tooltip(words: str) -> str:
    return tag("title", literal(words))


@lru_cache(maxsize=2048, typed=True)
def text(
    words: object, x: float, y: float, size: float, fill: str = INK, *, anchor: str = "middle", bold: bool = False
) -> str:
    weight = 700 if bold else None
    return tag("text", literal(words), x=x, y=y, font_size=size, font_weight=weight, text_anchor=anchor, fill=fill)


def coin_width(label: object, radius: float) -> float:
    """A coin grows into an oval for a number that is too long for it."""
    return max(2 * radius, length(str(label), _coin_type(radius), True) + 5)


def _coin_type(radius: float) -> float:
    return max(12.0, radius * 1.15)


def coin(x: float, y: float, label: object, radius: float = 13) -> str:
    width, size = coin_width(label, radius), _coin_type(radius)
    disc = rect(x - width / 2, y - radius, width, 2 * radius, GOLD, radius, stroke=GOLD_EDGE, stroke_width=1.3)
    return disc + (text(label, x, y + size * 0.35, size, CARD_INK, bold=True) if label != "" else "")


def inert(*children: str, **attributes: object) -> str:
    """Decoration, which lets a click through to what lies under it."""
    return tag("g", *children, pointer_events="none", **attributes)
