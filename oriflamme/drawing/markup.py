"""HTML pieces. A string is text, and is escaped wherever it goes, unless it is marked as `Html`."""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, Self

from markupsafe import Markup, escape

# These close themselves when they are empty. They are HTML's own two and SVG's shapes.
_CLOSED = frozenset({"input", "img", "rect", "path", "circle", "ellipse", "line", "polyline", "polygon"})


class Html(Markup):
    __slots__ = ()

    @classmethod
    def escape(cls, text: Any, /) -> Self:
        """`$` and `\\` get an element of their own, so that a notebook doesn't typeset them as maths."""
        return cls(_escaped(text))


def _escaped(text: object) -> str:
    if isinstance(text, Markup):
        return text
    return str(escape(str(text))).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>") if text != "" else ""


def literal(text: object) -> Markup:
    """Text for an element that can hold no other, such as an option or a picture's words."""
    return escape(str(text))


def script_json(value: object) -> Html:
    """JSON to stand inside a script element. No text in it can end the element, or open a comment there."""
    data = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return Html(data.replace("</", "<\\/").replace("<!", "\\u003c!"))


def joined(parts: Iterable[object], between: str = "") -> Html:
    return Html(between.join(map(_escaped, parts)))


@lru_cache(maxsize=4096, typed=True)
def _attribute(key: str, value: object) -> str:
    if value is None or value is False:
        return ""
    text = "" if value is True else f"{round(value, 2) + 0:g}" if isinstance(value, float) else escape(str(value))
    return f' {key.rstrip("_").replace("_", "-")}="{text}"'


def element(name: str, *children: object, **attributes: object) -> Html:
    """`data_act` gives `data-act`, and `class_` gives `class`. None and False are left out."""
    start = f"<{name}{''.join(map(_attribute, attributes, attributes.values()))}"
    if name in _CLOSED and not children:
        return Html(f"{start}/>")
    return Html(f"{start}>{''.join(map(_escaped, children))}</{name}>")


def block(style: str, *children: str) -> str:
    return element("div", *children, class_=f"ori-{style}") if any(children) else ""


def paragraph(text: object, style: str = "") -> str:
    return element("p", text, class_=f"ori-{style}" if style else None) if text else ""


def bullets(texts: Iterable[str]) -> str:
    items = [element("li", text) for text in texts]
    return element("ul", *items) if items else ""


def details(summary: str, *children: str) -> str:
    return element("details", element("summary", summary), *children)


def table(headings: Iterable[object], rows: Iterable[Iterable[object]]) -> Html:
    head = element("tr", *(element("th", heading) for heading in headings))
    return element("table", head, *(element("tr", *(element("td", cell) for cell in row)) for row in rows))


def labelled(label: str, control: str) -> str:
    return element("label", element("span", label), control)
