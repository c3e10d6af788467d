"""The analysis notebooks: their shape, their charts, and what they say that a click will show."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import plotly.express as px
import plotly.io as pio
import pytest

import oriflamme as ori
from oriflamme.analysis.studies import BUILDERS, Run
from oriflamme.text import say
from tests.analysis.claims import CLAIMS
from tests.analysis.pages import cells, path_of, prose, run, solutions
from tests.support import TRANSLATIONS

PLOTLY = "application/vnd.plotly.v1+json"


@pytest.fixture(autouse=True)
def _plotly_as_it_was(monkeypatch):
    monkeypatch.setattr(px.defaults, "template", px.defaults.template)
    monkeypatch.setattr(pio.renderers, "default", "plotly_mimetype")  # As in a kernel.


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
    command = [sys.executable, "-m", "nbconvert", "--to", "html", "--output-dir", tmp_path, path_of("41")]
    subprocess.run(command, check=True, capture_output=True)
    page = next(tmp_path.glob("*.html")).read_text(encoding="utf-8")
    assert page.count("data:image/png;base64") >= len(charts("41", "en")) == 3
    assert all(chart["image/png"].strip()[-200:] in page for chart in charts("41", "en"))


def drawn(figure):
    return json.dumps(figure._repr_mimebundle_()[PLOTLY], ensure_ascii=False)


def test_a_page_leaves_a_users_own_figure_as_it_is():
    ori.Page("fi")
    figure = px.bar({"surname": ["Archer", "Lord"], "card": ["Heir", "<b>none</b>"]}, "surname", color="card")
    sent = json.loads(drawn(figure))
    assert {key: sent[key] for key in ("data", "layout")} == json.loads(figure.to_json())
    assert "Archer" in drawn(figure) and "Jousiampuja" not in drawn(figure)


@pytest.mark.parametrize("column", ["player", "surname"])
@pytest.mark.parametrize("kind", ["str", "object", "category"])
def test_a_chart_keeps_names_as_text_and_translates_only_the_courses_words(column, kind):
    ori.Page("fi")
    names = ["<b>$Bo$", "Archer"]
    table = pd.DataFrame({column: names, "card": ["Heir", "Lord"]}, dtype=kind).assign(win=[1, 2])
    before, grid = table.copy(), table.pivot_table("win", column, "card", observed=True)
    for figure in (
        ori.chart(px.bar, table, column, "win", color="card", category_orders={column: names}),
        ori.chart(px.bar, table, "card", "win", color=column),
        ori.chart(px.bar, table, "card", "win", facet_col=column),
        ori.chart(px.imshow, grid),
        ori.chart(px.imshow, grid.T),
    ):
        shown = drawn(figure)
        assert all(text in shown for text in ("&lt;b&gt;&#36;Bo&#36;", "Archer", "Perillinen", "kortti"))
        assert not any(text in shown for text in ("<b>", "Jousiampuja", "Heir"))
    assert table.equals(before) and grid.columns.name == "card"


@pytest.mark.parametrize("draw", [px.bar, px.scatter])
def test_a_mean_without_an_interval_says_so(draw):
    scores = ori.estimate(ori.load_games().results.query("game < 5"), "score", "player")
    marks = ori.chart(draw, scores, "score", "player", error_x="margin").data[0].text
    assert list(marks) == ["" if n > 3 else "too few games" for n in scores.n]
    assert len(set(marks)) == 2


@pytest.mark.parametrize("number", CLAIMS)
def test_a_page_says_that_its_text_is_of_the_shipped_run_or_folds_its_figures_away(number):
    unfolded = re.sub("(?s)<details>.*?</details>", "", prose(number))
    assert "as it was shipped" in unfolded.partition("\n## ")[0] or not re.search(r"\*\*\d", unfolded)


@pytest.mark.parametrize(
    ("other", "said"),
    [("random", "No bot failed"), (Path("missing.py"), "other was set aside")],
    ids=["sound", "unloaded"],
)
def test_the_league_page_runs_where_no_bot_fails_in_a_game(other, said):
    (source,) = (cell.source for cell in cells("45", "en", "code") if "league.failures" in cell.source)
    assert said in repr(run(source, {"ori": ori, "league": ori.league({"dice": "random", "other": other}, 2)}))


# What each "Try it by clicking" says will happen.


def test_a_small_run_on_waiting_has_wide_intervals():
    small, large = (BUILDERS["waiting"]([Run("beginner", 4, "2019", games, 1)], "en") for games in (200, 4000))
    assert small.table.win_margin.median() > 3 * large.table.win_margin.median()
    assert any(sentence.startswith("Too rare to tell") for sentence in small.answer)


def test_among_random_bots_the_two_measures_of_a_card_agree():
    for games in (30_000, 300_000):
        finding = BUILDERS["cards"]([Run("random", 4, "2019", games, 1)], "en")
        dealt, played = (finding.table.query(f"measure == '{name}'").set_index("card") for name in ("dealt", "played"))
        assert say("study.cards-agree") in finding.answer
        assert ((dealt.low.sub(played.high) < 0) & (played.low.sub(dealt.high) < 0)).all()
    assert played.gap.abs().sum() / dealt.gap.abs().sum() == pytest.approx(1, abs=0.06)


def test_what_a_small_run_of_random_bots_shows_of_the_seats_is_luck():
    true = ori.simulate(["random"] * 4, 200_000, 1).query("by == 'seat'").win
    seen = [BUILDERS["fairness"]([Run("random", 4, "2019", 600, seed)], "en").table.win for seed in range(1, 6)]
    assert max((wins - 0.25).abs().max() for wins in seen) > 5 * (true - 0.25).abs().max()
