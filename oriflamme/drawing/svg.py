"""SVG pieces. Colours are attributes, so a picture needs no style sheet; `player.css` darkens them by class."""

from html import escape

from .lettering import length

FONT = "'Segoe UI',Roboto,Helvetica,Arial,sans-serif"
TABLE, PANEL, LINE, INK, SOFT = "#f1e9d8", "#fbf7ee", "#cdbf9f", "#2a2520", "#6b604f"
PAPER, GOLD, GOLD_EDGE, ACCENT = "#fffdf6", "#f7b538", "#8a5a00", "#7a3fc4"
_CLASSES = {TABLE: "table", PANEL: "panel", LINE: "line", INK: "ink", SOFT: "soft", ACCENT: "accent"}
CARD_INK = "#2b2520"  # Ink on cards and coins, which keep their colour in the dark.
# For charts: Okabe-Ito, then greys.
SERIES = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#6b604f", "#7a3fc4", "#2a2520", "#aaa18e")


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


def text(
    words: object, x: float, y: float, size: float, fill: str = INK, *, anchor: str = "middle", bold: bool = False
) -> str:
    weight = 700 if bold else None
    return tag("text", escape(str(words)), x=x, y=y, font_size=size, font_weight=weight, text_anchor=anchor, fill=fill)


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
