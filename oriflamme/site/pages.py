"""The notebooks as the site's pages: HTML, and the code cells that Python is to run in the browser."""

import html
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import PurePosixPath
from posixpath import normpath
from typing import Any

from markdown_it import MarkdownIt
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from .. import course
from ..drawing.markup import element, escape
from ..hosts.web.tab import Tab
from ..records import shipped
from ..text import LANGUAGES, OriflammeError, current_language, say, set_language

Cell = Mapping[str, Any]

_IMPORT = "import oriflamme as ori"
_PLOTLY = "application/vnd.plotly.v1+json"
_TABLE = 'class="dataframe"'
# These start the same for everyone, but for a tick. The others deal afresh, show the user's files, or are large.
_DRAWN_AHEAD = re.compile(r'ori\.((Demonstration|Task|Quiz|Progress|Reference|RulesOfThumb)\((?!"choice-)|Stepper\(\w)')
# Of a stored output: a table's own style, and a widget's word that it isn't live.
_FOR_NOTEBOOKS = re.compile(r"<style scoped>.*?</style>|\A<p style=.*?</p>", re.DOTALL)


def prefix(lang: str) -> str:
    return "" if lang == "en" else f"{lang}/"


@dataclass
class Page:
    lang: str
    name: str
    title: str = ""
    is_analysis: bool = False
    parts: list[str] = field(default_factory=list)
    codes: list[str] = field(default_factory=list)

    @property
    def route(self) -> str:
        """Its address, after the `#`."""
        return prefix(self.lang) + self.name

    @property
    def key(self) -> str:
        """The same in every language."""
        return self.name.partition("-")[0]

    def add(self, style: str, content: str, **attributes: object) -> None:
        self.parts.append(element("div", content, class_=f"site-cell site-{style}", **attributes))

    def add_prose(self, markdown: str, style: str = "prose") -> None:
        def address(link: re.Match[str]) -> str:
            return f'href="#{normpath(prefix(self.lang) + link[1])}"'

        rendered = MarkdownIt("commonmark", {"highlight": lambda code, *_: _coloured(code)}).enable("table")
        self.add(style, re.sub(r'href="([^":]+)\.ipynb"', address, rendered.render(markdown)))

    def add_code(self, code: str, *, shows: bool = True) -> None:
        if shows:
            self.add("widget", "", data_place=len(self.codes))
        self.codes.append(code)

    def dumps(self) -> bytes:
        content = {"html": "".join(self.parts), "cells": list(self._cells())}
        return json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode()

    def _cells(self) -> Iterator[dict[str, Any]]:
        """Each is run as a browser will run it, so that one that can't stops the build."""
        tab, before = Tab(lambda _: None), current_language()
        order = {"page": "", "lang": self.lang, "files": [], "refused": False, "link": "", "address": "."}
        for index, code in enumerate(self.codes):
            answer = tab.receive(json.dumps(order | {"cell": index, "code": code, "phone": True}))
            set_language(before)
            said = {key: value for message in json.loads(answer)["messages"] for key, value in message.items()}
            if "failed" in said:
                raise OriflammeError("site-cell", page=self.route, code=code, said=said["failed"].splitlines()[-1])
            yield {"code": code, "whole": said.get("update") if _DRAWN_AHEAD.search(code) else None}


def _coloured(code: str) -> str:
    return str(highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)))


def _source(cell: Cell) -> str:
    return "".join(cell["source"])


def _add_outputs(page: Page, cell: Cell) -> None:
    for data in (output.get("data", {"text/plain": output.get("text", "")}) for output in cell["outputs"]):
        if figure := data.get(_PLOTLY):
            style, coming = f"height: {figure['layout'].get('height', 450)}px", say("kernel.chart-coming", page.lang)
            page.add("chart", element("div", escape(coming), data_figure=json.dumps(figure), style=style))
        elif "text/html" not in data:
            page.add("output", element("pre", html.escape("".join(data.get("text/plain", "")))))
        elif shown := _FOR_NOTEBOOKS.sub("", "".join(data["text/html"])):
            page.add("output", shown)


def _add_cell(page: Page, cell: Cell) -> None:
    """A lesson's cell runs, unless it needs pandas. An analysis is there to read, with its example on a live board."""
    code = _source(cell)
    if page.is_analysis:
        page.add("code", element("pre", _coloured(code)))
        if "ori.Stepper(" in code and "ori.example(" in code:
            page.add_code(f"{_IMPORT}\n{code}")
        else:
            _add_outputs(page, cell)
    elif any(_TABLE in "".join(output.get("data", {}).get("text/html", "")) for output in cell["outputs"]):
        _add_outputs(page, cell)
    else:
        page.add_code(code, shows="ori.Page(" not in code)


def _cells_of(name: str) -> list[Cell]:
    try:
        cells = json.loads((shipped.COURSE / name).read_bytes())["cells"]
        return [cell for cell in cells if _source(cell).strip()]
    except (OSError, *course.NOT_AS_EXPECTED):
        raise OriflammeError("site-notebook", path=shipped.COURSE / name) from None


def _from_notebook(lang: str, name: str, cells: list[Cell], is_analysis: bool) -> Page:
    page = Page(lang, name, _source(cells[0]).partition("\n")[0].lstrip("# "), is_analysis)
    for index, cell in enumerate(cells):
        if cell["cell_type"] == "markdown":
            page.add_prose(_source(cell))
        elif cell["cell_type"] == "code":
            _add_cell(page, cell)
        if is_analysis and not index:
            page.add_prose(say("site.how-to-run", lang), "prose site-aside")
    return page


def _own(lang: str, name: str, code: str, below: str, *, headed: bool = False) -> Page:
    """A page that is one widget. A board comes first, so that it fills a phone."""
    page = Page(lang, name, say(f"site.{name}", lang))
    if headed:
        page.add_prose(f"# {page.title}")
    page.add_code(f"{_IMPORT}\n{code}")
    page.add_prose(below)
    return page


def pages(licences: Mapping[str, str]) -> Iterator[Page]:
    for name, listed in course.listed().items():
        path, cells = PurePosixPath(name), _cells_of(name)
        lang = path.parent.name if path.parent.name in LANGUAGES else "en"
        yield _from_notebook(lang, path.stem, cells, listed["kind"] == "analysis")
        for before, cell in pairwise(cells):
            if _source(cell) == "ori.Scorekeeper()":
                yield _own(lang, "score", _source(cell), _source(before).partition("\n")[2])
    for lang in LANGUAGES:
        yield _own(lang, "games", "ori.Games()", say("site.games-about", lang), headed=True)
        yield _own(lang, "shared", "ori.Shared(link)", say("site.shared-about", lang))
        page = Page(lang, "licences", say("site.licences", lang))
        page.add_prose(f"# {page.title}\n\n{say('page.credit', lang)}\n\n{say('site.licences-about', lang)}")
        texts = (element("summary", escape(of)) + element("pre", html.escape(text)) for of, text in licences.items())
        page.add("prose", "".join(element("details", text) for text in texts))
        yield page
