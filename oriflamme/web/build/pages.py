"""The notebooks as the site's pages: HTML, and the code cells that Python is to run in the browser.

A notebook's cell says by its tags what the site does with it:

- `site-setup` runs, and shows nothing.
- `site-drawn-ahead` starts the same for everyone, but for a tick, so the page can show it before Python is there.
- `site-live` runs although it is on an analysis page, whose other cells show their stored outputs.
- `try-it` shows its code and its stored result.
- `site-score` comes first on its page, so that it fills a phone at the table.
"""

import json
import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from posixpath import normpath
from typing import Any

from markdown_it import MarkdownIt
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from ...course import course_files, outline
from ...drawing.markup import Html, element, joined, literal
from ...records import shipped
from ...text import LANGUAGES, OriflammeError, say
from ..tab import Tab

Cell = Mapping[str, Any]

_IMPORT = "import oriflamme as ori"
_PLOTLY = "application/vnd.plotly.v1+json"
_TABLE = 'class="dataframe"'
# Of a stored output: a table's own style, and a widget's word that it isn't live.
_FOR_NOTEBOOKS = re.compile(r"<style\b.*?</style>|\A<p style=.*?</p>", re.DOTALL)


def prefix(lang: str) -> str:
    return "" if lang == "en" else f"{lang}/"


def notebook_routes() -> dict[str, str]:
    """Each notebook's address, by its path from the English ones, without `.ipynb`."""
    listed = outline.every_page().values()
    return {prefix(page.lang) + page.file.removesuffix(".ipynb"): prefix(page.lang) + page.id for page in listed}


@dataclass
class SitePage:
    lang: str
    key: str  # The same in every language.
    name: str
    title: str = ""
    section: str = ""
    parts: list[str] = field(default_factory=list)
    codes: list[tuple[str, bool]] = field(default_factory=list)

    @property
    def route(self) -> str:
        """Its address, after the `#`."""
        return prefix(self.lang) + self.name

    def add(self, style: str, content: str, **attributes: object) -> None:
        self.parts.append(element("div", content, class_=f"site-cell site-{style}", **attributes))

    def add_prose(self, markdown: str, style: str = "prose") -> None:
        def address(link: re.Match[str]) -> str:
            notebook = normpath(prefix(self.lang) + link[1])
            return f'href="#{notebook_routes().get(notebook, notebook)}"'

        rendered = MarkdownIt("commonmark", {"highlight": lambda code, *_: _coloured(code)}).enable("table")
        self.add(style, Html(re.sub(r'href="([^":]+)\.ipynb"', address, rendered.render(markdown))))

    def add_code(self, code: str, tags: Collection[str] = ()) -> None:
        if "site-setup" not in tags:
            self.add("widget", "", data_place=len(self.codes))
        self.codes.append((code, "site-drawn-ahead" in tags))

    def dumps(self) -> bytes:
        content = {"html": "".join(self.parts), "cells": list(self._cells())}
        return json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode()

    def _cells(self) -> Iterator[dict[str, Any]]:
        """Each is run as a browser will run it, so that one that can't stops the build."""
        tab = Tab(lambda _: None)
        order = {"page": "", "lang": self.lang, "files": [], "refused": False, "link": "", "address": "."}
        for index, (code, is_drawn_ahead) in enumerate(self.codes):
            answer = tab.receive(json.dumps(order | {"cell": index, "code": code, "phone": True}))
            said = {key: value for message in json.loads(answer)["messages"] for key, value in message.items()}
            if "failed" in said:
                raise OriflammeError("site-cell", page=self.route, code=code, said=said["failed"].splitlines()[-1])
            yield {"code": code, "whole": said.get("update") if is_drawn_ahead else None}


def _coloured(code: str) -> str:
    return str(highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)))


def _source(cell: Cell) -> str:
    return "".join(cell["source"])


def _tags(cell: Cell) -> list[str]:
    return list(cell.get("metadata", {}).get("tags", ()))


def _add_outputs(page: SitePage, cell: Cell) -> None:
    for data in (output.get("data", {"text/plain": output.get("text", "")}) for output in cell["outputs"]):
        if figure := data.get(_PLOTLY):
            style, coming = f"height: {figure['layout'].get('height', 450)}px", say("kernel.chart-coming", page.lang)
            page.add("chart", element("div", coming, data_figure=json.dumps(figure), style=style))
        elif "text/html" not in data:
            page.add("output", element("pre", literal("".join(data.get("text/plain", "")))))
        elif shown := _FOR_NOTEBOOKS.sub("", "".join(data["text/html"])):
            page.add("output", Html(shown))


def _add_cell(page: SitePage, cell: Cell) -> None:
    """A lesson's cell runs, unless it needs pandas. An analysis is there to read, with its example on a live board."""
    code = _source(cell)
    if page.section == "analysis" or course_files.TRY_IT in _tags(cell):
        page.add("code", element("pre", Html(_coloured(code))))
        if "site-live" in _tags(cell):
            page.add_code(f"{_IMPORT}\n{code}", _tags(cell))
        else:
            _add_outputs(page, cell)
    elif any(_TABLE in "".join(output.get("data", {}).get("text/html", "")) for output in cell["outputs"]):
        _add_outputs(page, cell)
    else:
        page.add_code(code, _tags(cell))


def _cells_of(name: str) -> list[Cell]:
    try:
        cells = json.loads((shipped.COURSE / name).read_bytes())["cells"]
        return [cell for cell in cells if _source(cell).strip()]
    except (OSError, *course_files.NOT_AS_EXPECTED):
        raise OriflammeError("site-notebook", path=shipped.COURSE / name) from None


def _from_notebook(listed: outline.CoursePage, cells: list[Cell]) -> SitePage:
    page = SitePage(listed.lang, listed.key, listed.id, listed.title, listed.section)
    if any("site-score" in _tags(cell) for cell in cells):
        cells = sorted(cells, key=lambda cell: cell["cell_type"] != "code")
    for index, cell in enumerate(cells):
        if cell["cell_type"] == "markdown":
            page.add_prose(_source(cell))
        elif cell["cell_type"] == "code":
            _add_cell(page, cell)
        if page.section == "analysis" and not index:
            page.add_prose(say("site.how-to-run", page.lang), "prose site-aside")
    return page


def _own(lang: str, name: str, code: str, below: str, *, headed: bool = False) -> SitePage:
    """A page that is one widget. A board comes first, so that it fills a phone."""
    page = SitePage(lang, name, name, say(f"site.{name}", lang))
    if headed:
        page.add_prose(f"# {page.title}")
    page.add_code(f"{_IMPORT}\n{code}")
    page.add_prose(below)
    return page


def pages(licences: Mapping[str, str]) -> Iterator[SitePage]:
    for path, listed in outline.every_page().items():
        yield _from_notebook(listed, _cells_of(path))
    for lang in LANGUAGES:
        yield _own(lang, "games", "ori.Games()", say("site.games-about", lang), headed=True)
        yield _own(lang, "shared", "ori.Shared(link)", say("site.shared-about", lang))
        yield _own(lang, "worksheet", "ori.LinkedWorksheet(link)", say("site.worksheet-about", lang))
        page = SitePage(lang, "licences", "licences", say("site.licences", lang))
        page.add_prose(f"# {page.title}\n\n{say('page.credit', lang)}\n\n{say('site.licences-about', lang)}")
        texts = (element("summary", of) + element("pre", literal(text)) for of, text in licences.items())
        page.add("prose", joined(element("details", text) for text in texts))
        yield page
