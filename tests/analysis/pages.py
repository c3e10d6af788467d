"""Reading an analysis notebook, and holding its prose against its data."""

import ast
import re
from contextlib import chdir
from tempfile import TemporaryDirectory
from types import SimpleNamespace

import nbformat

from oriflamme.text import LANGUAGES, say
from tests.analysis.claims import CLAIMS
from tests.support import course


def path_of(number, lang="en"):
    return next(path for path in course(lang) if path.name.startswith(number))


def cells(number, lang, kind):
    return [cell for cell in nbformat.read(path_of(number, lang), 4).cells if cell.cell_type == kind]


def prose(number, lang="en"):
    return "\n\n".join(cell.source for cell in cells(number, lang, "markdown"))


def solutions(text):
    return re.findall(r"<details>.*?```python\n(.*?)```.*?</details>", text, re.DOTALL)


def run(source, names):
    """Run a cell, and return what it shows."""
    tree = ast.parse(source)
    last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, "cell", "exec"), names)
    return last and eval(compile(ast.Expression(last.value), "cell", "eval"), names)


def localised(figure, lang):
    if lang == "en":
        return figure
    return figure.translate({ord(","): "\u00a0", ord("."): say("number.decimal", lang), ord("%"): "\u00a0%"})


def check_prose(number, own):
    """`own` has the names that the page's cells have defined. `conftest.py` calls this in the page's kernel."""
    names = dict(own)  # A solution may reuse a name.
    with TemporaryDirectory() as folder, chdir(folder):
        results = [run(source, names) for source in solutions(prose(number))]
    figures = CLAIMS[number](SimpleNamespace(**names | own), *results)
    for lang in LANGUAGES:
        bold = [text for text in prose(number, lang).split("**")[1::2] if re.match(r"[+−]?\d", text)]
        assert bold == [localised(figure, lang) for figure in figures], (lang, bold, figures)
        assert solutions(prose(number, lang)) == solutions(prose(number))
