"""The analysis notebooks: their prose must agree with their data, and their exercises' solutions must run."""

import ast
import json
import re
import subprocess
import sys
from types import SimpleNamespace

import nbformat
import plotly.express as px
import plotly.io as pio
import pytest

import oriflamme as ori
from oriflamme.text import LANGUAGES, say
from tests.analysis.claims import CLAIMS
from tests.support import TRANSLATIONS, course

PLOTLY = "application/vnd.plotly.v1+json"


@pytest.fixture(autouse=True)
def _plotly_as_it_was(monkeypatch):
    monkeypatch.setattr(px.defaults, "template", px.defaults.template)
    monkeypatch.setattr(pio.renderers, "default", pio.renderers.default)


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


def figures_of(number, code, solved):
    names = {}
    for source in code:
        run(source, names)
    own = dict(names)  # A solution may reuse a name.
    results = [run(source, names) for source in solved]
    return CLAIMS[number](SimpleNamespace(**names | own), *results)


def localised(figure, lang):
    if lang == "en":
        return figure
    return figure.translate({ord(","): "\u00a0", ord("."): say("number.decimal", lang), ord("%"): "\u00a0%"})


@pytest.mark.parametrize("number", CLAIMS)
def test_the_prose_agrees_with_the_data(number):
    figures = figures_of(number, [cell.source for cell in cells(number, "en", "code")], solutions(prose(number)))
    for lang in LANGUAGES:
        bold = [text for text in prose(number, lang).split("**")[1::2] if re.match(r"[+−]?\d", text)]
        assert bold == [localised(figure, lang) for figure in figures]
        assert solutions(prose(number, lang)) == solutions(prose(number))


@pytest.mark.parametrize("number", CLAIMS)
def test_a_page_asks_tries_answers_and_ends_in_exercises(number):
    text, code = prose(number), [cell.source for cell in cells(number, "en", "code")]
    assert re.search(r"\*\*[^*]+\?\*\*.*guess", text.partition("\n## ")[0], re.DOTALL)
    headings = re.findall("^## (.+)", text, re.MULTILINE)
    assert (headings[0], headings[-1]) == ("One small case", "Exercises") and "At the table" in headings
    assert len(solutions(text)) >= 2
    assert max(len(source.splitlines()) for source in code) <= 12
    assert not re.search(r"\d ± ", "".join(text.split("**")[::2])), "A figure that no test checks"


def charts(number, lang):
    return [out.data for cell in cells(number, lang, "code") for out in cell.outputs if PLOTLY in out.get("data", {})]


@pytest.mark.parametrize("number", CLAIMS)
@pytest.mark.parametrize("lang", TRANSLATIONS)
def test_every_chart_is_stored_with_a_picture_and_speaks_its_language(number, lang):
    def titles(chart):
        axes = (part for name, part in chart[PLOTLY]["layout"].items() if "axis" in name or name == "legend")
        return {axis.get("title", {}).get("text") for axis in axes} - {None, ""}

    pairs = list(zip(charts(number, "en"), charts(number, lang), strict=True))
    assert pairs
    for english, translated in pairs:
        assert not titles(english) & titles(translated)
        assert english["image/png"] != translated["image/png"]
        assert "text/html" not in english


def test_an_export_to_html_has_a_picture_of_every_chart(tmp_path):
    command = [sys.executable, "-m", "nbconvert", "--to", "html", "--output-dir", tmp_path, path_of("15")]
    subprocess.run(command, check=True, capture_output=True)
    page = next(tmp_path.glob("*.html")).read_text(encoding="utf-8")
    assert page.count("data:image/png;base64") >= len(charts("15", "en")) == 3
    assert all(chart["image/png"].strip()[-200:] in page for chart in charts("15", "en"))


def test_a_chart_keeps_names_as_text_and_translates_only_the_tables_words():
    def drawn(figure):
        return json.dumps(figure._repr_mimebundle_()[PLOTLY], ensure_ascii=False)

    ori.Page("fi")
    table = {"player": ["<b>$Bo$", "Heir"], "card": ["Heir", "Lord"], "win": [1, 2]}
    for named in (drawn(px.bar(table, x="player", y="win")), drawn(px.bar(table, y="win", color="player"))):
        assert "&lt;b&gt;&#36;Bo&#36;" in named and "<b>" not in named
        assert "pelaaja" in named and "Perillinen" not in named
    figure = px.bar(table, x="card", y="win")
    assert '["Perillinen", "Lordi"]' in drawn(figure)
    assert list(figure.data[0].x) == ["Heir", "Lord"]
