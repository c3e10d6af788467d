"""The course's lessons and their exercises, as the shipped notebooks have them."""

import ast
import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..engine.names import Rule
from ..records import shipped, words
from ..text import OriflammeError, say
from . import dilemmas, questions
from .tasks import specs

TABLE_KEY, DRILL_KEY = "table", "drill"
RULES_LESSONS = 6  # The first course. The lessons after it are the second, in playing well.


def task_key(name: str) -> str:
    return f"task/{name}"


def demonstration_key(name: str) -> str:
    return f"demonstration/{name}"


def row_key(index: int) -> str:
    """One of the rows before the last, which ticks the whole exercise."""
    return f"{TABLE_KEY}/{index + 1}"


def quiz_key(rules: Iterable[Rule]) -> str:
    return f"quiz/{'+'.join(map(str, rules))}"


class Part(NamedTuple):
    """One exercise of a lesson."""

    key: str  # What its tick is kept under.
    record: str = ""  # The name of the one that it shows.
    rules: tuple[Rule, ...] = ()  # Those that it practises.

    def title(self, lang: str) -> str:
        if self.record:
            return shipped.load(self.record, lang).title
        return say({TABLE_KEY: "path.table", DRILL_KEY: "path.drill"}.get(self.key, "path.questions"), lang)


class Page(NamedTuple):
    file: str
    title: str
    widgets: frozenset[str]
    parts: tuple[Part, ...]
    lesson: int | None  # A page is a lesson if it has a finish, which gives its number.

    def is_finished(self, done: set[str]) -> bool:
        return all(part.key in done for part in self.parts)

    def is_begun(self, done: set[str]) -> bool:
        return any(part.key in done for part in self.parts)


class Courses(NamedTuple):
    """The lessons of each, in order."""

    rules: tuple[Page, ...]
    strategy: tuple[Page, ...]


class _Call(NamedTuple):
    widget: str
    args: list[Any]
    named: dict[str | None, Any]


def _calls(cells: Iterable[str]) -> Iterator[_Call]:
    """Each `ori.Widget(...)` with plain values that is a cell of its own."""
    for source in cells:
        with suppress(SyntaxError, ValueError):
            match ast.parse(source).body:
                case [ast.Expr(ast.Call(ast.Attribute(ast.Name("ori"), widget), args, named))]:
                    values = {keyword.arg: ast.literal_eval(keyword.value) for keyword in named}
                    yield _Call(widget, [ast.literal_eval(arg) for arg in args], values)


def _part(call: _Call) -> Part | None:
    match call:
        case ("Task", [str(name), *_], _) if name in specs():
            return Part(task_key(name), f"lessons/{name}", tuple(map(words.rule, specs()[name]["rules"])))
        case ("Task", [str(name), *_], _) if name in dilemmas.specs():
            return Part(task_key(name), f"lessons/{name}")
        case ("Demonstration", [str(name), *_], _) if name in demonstrations():
            return Part(demonstration_key(name), f"lessons/{name}")
        case ("Quiz", names, _):
            rules = tuple(map(words.rule, names)) or questions.RULES
            return Part(quiz_key(rules), rules=rules)
        case ("RunTheTable", _, named) if not named.get("endless"):
            return Part(TABLE_KEY)
        case ("Drill", _, named) if not named.get("endless"):
            return Part(DRILL_KEY)
    return None


def _page(path: Path) -> Page:
    cells = [(cell["cell_type"], "".join(cell["source"])) for cell in json.loads(path.read_bytes())["cells"]]
    calls = list(_calls(source for kind, source in cells if kind == "code"))
    title = re.search("^# (.+)", "\n".join(source for kind, source in cells if kind == "markdown"), re.MULTILINE)
    return Page(
        path.name,
        title[1] if title else path.stem,
        frozenset(call.widget for call in calls),
        tuple(filter(None, map(_part, calls))),
        next((call.named.get("lesson") for call in calls if call.widget == "Progress"), None),
    )


@cache
def demonstrations() -> list[str]:
    return [name.removeprefix("lessons/") for name in shipped.names("lessons") if name.startswith("lessons/watch-")]


@cache
def pages(lang: str) -> tuple[Page, ...]:
    """In a checkout these are the user's pages too, so a copy of one, or one that is damaged, is passed over."""
    folder = shipped.COURSE / "notebooks" / ("" if lang == "en" else lang)
    found: dict[str, Page] = {}
    for path in sorted(folder.glob("[0-9][0-9]-*.ipynb"), key=lambda path: (path.name[:2], len(path.name))):
        with suppress(OSError, ValueError, LookupError, TypeError, OriflammeError):
            found.setdefault(path.name[:2], _page(path))
    return tuple(found.values())


def lessons(lang: str) -> dict[int, Page]:
    return {page.lesson: page for page in pages(lang) if page.lesson is not None}


def courses(lang: str) -> Courses:
    numbered = lessons(lang).items()
    return Courses(
        tuple(page for number, page in numbered if number <= RULES_LESSONS),
        tuple(page for number, page in numbered if number > RULES_LESSONS),
    )


def page_with(widget: str, lang: str) -> Page | None:
    return next((page for page in pages(lang) if widget in page.widgets), None)


def page_after(page: Page, lang: str) -> Page | None:
    return next((other for other in pages(lang) if other.file > page.file), None)
