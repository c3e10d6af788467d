"""SVG pieces. Colours are attributes, so a picture needs no style sheet; `player.css` darkens them by class."""

import textwrap
import unicodedata
from html import escape

FONT = "'Segoe UI',Roboto,Helvetica,Arial,sans-serif"
TABLE, PANEL, LINE, INK, SOFT = "#f1e9d8", "#fbf7ee", "#cdbf9f", "#2a2520", "#6b604f"
PAPER, GOLD, GOLD_EDGE, ACCENT = "#fffdf6", "#f7b538", "#8a5a00", "#7a3fc4"
_CLASSES = {TABLE: "table", PANEL: "panel", LINE: "line", INK: "ink", SOFT: "soft", ACCENT: "accent"}
CARD_INK = "#2b2520"  # Ink on cards and coins, which keep their colour in the dark.


def tag(name: str, *children: str, **attributes: object) -> str:
    """An element. Values are escaped and children are not. `stroke_width` gives `stroke-width`; None is left out."""
    themed = [f"ori-{a[0]}-{_CLASSES[str(attributes[a])]}" for a in ("fill", "stroke") if attributes.get(a) in _CLASSES]
    attributes["class"] = " ".join(filter(None, [str(attributes.pop("class_", "") or ""), *themed])) or None
    pairs = "".join(
        f' {key.replace("_", "-")}="{_value(value)}"' for key, value in attributes.items() if value is not None
    )
    return f"<{name}{pairs}>{''.join(children)}</{name}>" if children else f"<{name}{pairs}/>"


def _value(value: object) -> str:
    return f"{round(value, 2):g}" if isinstance(value, float) else escape(str(value))


def document(width: float, height: float, label: str, parts: list[str]) -> str:
    """A whole picture, one part a line, so that frames can share the lines that don't change."""
    return tag(
        "svg",
        "\n" + "\n".join(filter(None, parts)) + "\n",
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:g} {height:g}",
        width=width,
        height=height,
        font_family=FONT,
        role="img",
        aria_label=label,
    )


def at(x: float, y: float, *children: str, **attributes: object) -> str:
    return tag("g", *children, transform=f"translate({x:.1f} {y:.1f})", **attributes)


def rect(x: float, y: float, width: float, height: float, fill: str, rx: float = 0, **attributes: object) -> str:
    return tag("rect", x=x or None, y=y or None, width=width, height=height, rx=rx or None, fill=fill, **attributes)


def stroke(path: str, colour: str, width: float, **attributes: object) -> str:
    style = {"stroke_linecap": "round", "stroke_linejoin": "round", **attributes}
    return tag("path", d=path, fill="none", stroke=colour, stroke_width=width, **style)


def tooltip(words: str) -> str:
    return tag("title", escape(words))


def length(words: str, size: float) -> float:
    """Guess how wide a text is. There are no font metrics here, so the guess is on the generous side."""
    wide = (unicodedata.east_asian_width(c) in "WF" or c in "MWmw" for c in words)
    ems = (
        0.92 if is_wide else 0.3 if c in " il.,:'" else 0.7 if c.isupper() else 0.57
        for c, is_wide in zip(words, wide, strict=True)
    )
    return sum(ems) * size


def text(
    words: object,
    x: float,
    y: float,
    size: float,
    fill: str = INK,
    *,
    anchor: str = "middle",
    bold: bool = False,
    room: float = 1e6,
) -> str:
    """A line of text that shrinks, and then squeezes, to fit its `room`."""
    line = str(words)
    squeeze: dict[str, object] = {}
    if (needed := length(line, size)) > room:
        size *= max(room / needed, 0.8)
        if room < needed * 0.8:
            squeeze = {"textLength": float(room), "lengthAdjust": "spacingAndGlyphs"}
    weight = 700 if bold else None
    return tag(
        "text", escape(line), x=x, y=y, font_size=size, font_weight=weight, text_anchor=anchor, fill=fill, **squeeze
    )


def wrap(words: str, size: float, room: float) -> list[str]:
    return textwrap.wrap(words, max(4, int(room / (size * 0.52))), break_long_words=len(words) > 60)


def coin(x: float, y: float, label: object, radius: float = 13) -> str:
    disc = tag("circle", cx=x, cy=y, r=radius, fill=GOLD, stroke=GOLD_EDGE, stroke_width=1.5)
    return disc + text(label, x, y + radius * 0.4, radius * 1.15, CARD_INK, bold=True, room=radius * 1.7)
