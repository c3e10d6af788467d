"""HTML pieces. Functions here take plain text and escape it, except where an argument is called `html`."""

import html as _html
from collections.abc import Iterable


def escape(text: object) -> str:
    """Text as HTML. `$` and `\\` get an element of their own, so that a notebook doesn't typeset them as maths."""
    return _html.escape(str(text)).replace("$", "<span>$</span>").replace("\\", "<span>\\</span>")


def element(name: str, *html: str, **attributes: object) -> str:
    """`data_act` gives `data-act`, and `class_` gives `class`. None and False are left out."""
    pairs = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{"" if value is True else _html.escape(str(value))}"'
        for key, value in attributes.items()
        if value is not None and value is not False
    )
    return f"<{name}{pairs}>" + ("" if name in ("input", "img") else f"{''.join(html)}</{name}>")


def block(style: str, *html: str) -> str:
    return element("div", *html, class_=f"ori-{style}") if any(html) else ""


def paragraph(text: object, style: str = "") -> str:
    return element("p", escape(text), class_=f"ori-{style}" if style else None) if text else ""


def bullets(texts: Iterable[str]) -> str:
    items = [element("li", escape(text)) for text in texts]
    return element("ul", *items) if items else ""


def details(summary: str, *html: str) -> str:
    return element("details", element("summary", escape(summary)), *html)


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """A table whose cells are HTML already."""
    head = element("tr", *(element("th", escape(heading)) for heading in headings))
    return element("table", head, *(element("tr", *(element("td", cell) for cell in row)) for row in rows))


def labelled(label: str, html: str) -> str:
    return element("label", element("span", escape(label)), html)
