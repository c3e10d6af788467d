"""The course as a whole. nbval runs the notebooks; these tests read them."""

import os
import re
import shutil
import subprocess
import sys

import nbformat
import pytest

import oriflamme as ori
from oriflamme.engine.names import Rule
from oriflamme.learning.tasks import specs
from oriflamme.text import LANGUAGES
from oriflamme.text.narration import rules_of
from tests.support import ROOT, TRANSLATIONS, course

ENGLISH = course("en")
TRANSLATED = [(english, path) for lang in TRANSLATIONS for english, path in zip(ENGLISH, course(lang), strict=True)]
LESSONS = ENGLISH[1:7]
RULES = """goal players deal start-points round first-player spear row place stack covered wait reveal repeat must
eliminate discards uncover end tie archer soldier spy heir shapeshifter lord assassination royal-decree ambush
conspiracy"""


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def text(path, kind):
    return "\n".join(cell.source for cell in cells(path, kind))


def test_every_rule_and_card_is_explained_on_a_board_in_the_lessons():
    code = "".join(text(path, "code") for path in LESSONS)
    games = [ori.example(f"lessons/{name}") for name in re.findall(r'(?:Task\("|"lessons/)([\w-]+)"', code)]
    cited = {str(rule) for game in games for step in range(game.steps) for rule in rules_of(game.view(0, step))}
    assert cited == set(RULES.split()) == {str(rule) for rule in Rule} - {"revised"}
    assert set(re.findall(r'Task\("([\w-]+)"', code)) == set(specs())


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_ends_with_questions(path):
    assert cells(path, "code")[-1].source.startswith("ori.Quiz(")


@pytest.mark.parametrize(("english", "translated"), TRANSLATED, ids=lambda path: path.stem)
def test_the_languages_are_in_step(english, translated):
    assert text(english, "code").replace('Page("en")', f'Page("{translated.parent.name}")') == text(translated, "code")
    pairs = zip(cells(english, "markdown"), cells(translated, "markdown"), strict=True)
    assert all(ours.source != theirs.source for ours, theirs in pairs)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_notebook_says_how_to_start_it_and_links_to_the_next(lang):
    pages = course(lang)
    for path, following in zip(pages, pages[1:] + pages[:1], strict=True):
        prose = cells(path, "markdown")
        assert "Run All Cells" in prose[0].source
        assert f"({following.name})" in prose[-1].source
        assert all((path.parent / link).is_file() for link in re.findall(r"\]\((.+?)\)", text(path, "markdown")))


@pytest.mark.parametrize("path", [path for lang in LANGUAGES for path in course(lang)], ids=lambda path: path.stem)
def test_outputs_are_stored_without_widget_state(path):
    """It reads what is staged in git, if it can, since JupyterLab saves widgets into a notebook that has been used."""
    show = ["git", "show", f":./{path.name}"]
    staged = shutil.which("git") and subprocess.run(show, cwd=path.parent, capture_output=True).stdout
    assert b"application/vnd.jupyter.widget" not in (staged or path.read_bytes()), "Run scripts/refresh_notebooks.py"
    assert all(cell.outputs or cell.source.startswith("def ") for cell in cells(path, "code"))
    assert "NBVAL_" not in text(path, "code")


def test_nbval_fails_when_a_card_pays_differently(tmp_path):
    for folder in ("oriflamme", "data"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(LESSONS[0], tmp_path)

    def nbval():
        command = [sys.executable, "-B", "-m", "pytest", "--nbval", "--nbval-current-env", LESSONS[0].name]
        return subprocess.run(
            command, env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}, capture_output=True, text=True
        )

    assert nbval().returncode == 0
    rules = tmp_path / "oriflamme" / "engine" / "abilities.py"
    rules.write_text(rules.read_text().replace("pay(state, card, 2, Rule.HEIR", "pay(state, card, 3, Rule.HEIR"))
    assert "Cell outputs differ" in nbval().stdout
