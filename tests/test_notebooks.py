"""The course as a whole. nbval runs the notebooks; these tests read them."""

import os
import re
import shutil
import subprocess
import sys
import textwrap
from itertools import groupby

import nbformat
import pytest

import oriflamme as ori
from oriflamme.course import choice_tasks, course_files, outline
from oriflamme.engine.names import CARDS, Card, EventKind, Rule
from oriflamme.records import shipped
from oriflamme.text import LANGUAGES
from oriflamme.text.narration import rules_of
from scripts import mark_translated
from tests.support import GOAL_TASKS, ROOT, TRANSLATIONS, course

ENGLISH = course("en")
TRANSLATED = [(english, path) for lang in TRANSLATIONS for english, path in zip(ENGLISH, course(lang), strict=True)]
LESSONS = ENGLISH[1:7]
RULES = """goal players deal start-points round first-player spear row place stack covered wait reveal repeat must
eliminate discards uncover end tie archer soldier spy heir shapeshifter lord assassination royal-decree ambush
conspiracy"""


def lessons_in(lang):
    return course(lang)[1:14]


def cells(path, kind):
    return [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == kind]


def text(path, kind):
    return "\n".join(cell.source for cell in cells(path, kind))


def boards(*paths):
    """The names of the records that these notebooks show, in order."""
    return [name for path in paths for name in re.findall(r'(?:Task\("|Demonstration\(")([\w-]+)"', text(path, "code"))]


def views_of(name):
    game = ori.example(f"lessons/{name}")
    return [game.view("all", step) for step in range(game.steps)]


def rules_on(names):
    return {rule for name in names for view in views_of(name) for rule in rules_of(view)}


def disputes_in(view):
    """Which of the points that new players argue over are settled by this step."""
    for event in view.events:
        kind = view.cards[event.card].kind if event.card >= 0 else None
        target = view.cards[event.other] if event.other >= 0 else None
        own = target is not None and target.owner == event.player
        match event.kind:
            case EventKind.UNCOVER if event.detail == 0 and any(e.kind is EventKind.ELIMINATE for e in view.events):
                yield "an attacker leaves a stack"
            case EventKind.UNCOVER if event.detail < 0:
                yield "uncovered behind the resolution"
            case EventKind.NOTHING if event.rule is Rule.MUST:
                yield "no target"
            case EventKind.STEAL if own:
                yield "a Spy on its own family"
            case EventKind.STEAL if event.amount == 0:
                yield "a Spy on an empty purse"
            case EventKind.PAY if kind is Card.LORD and len(view.row[view.position_of(event.card) - 1]) > 1:
                yield "cards under a Lord"
            case EventKind.PAY if kind is Card.SHAPESHIFTER and event.rule is Rule.HEIR:
                yield "the Shapeshifter's name"
            case EventKind.ELIMINATE if event.other == event.card:
                yield "a card hits itself"
            case EventKind.ELIMINATE if own:
                yield "one's own Ambush" if target.kind is Card.AMBUSH else "one's own card"


def test_every_rule_and_card_is_explained_on_a_board_in_the_lessons():
    code = "".join(text(path, "code") for path in LESSONS)
    cited = {str(rule) for rule in rules_on(boards(*LESSONS))}
    assert cited == set(RULES.split()) == {str(rule) for rule in Rule} - {"revised"}
    assert set(re.findall(r'Task\("([\w-]+)"', code)) == set(GOAL_TASKS)


def test_each_dispute_of_a_first_evening_happens_on_a_board_in_the_lessons():
    assert {dispute for name in boards(*LESSONS) for view in views_of(name) for dispute in disputes_in(view)} == {
        "an attacker leaves a stack",
        "uncovered behind the resolution",
        "no target",
        "a Spy on its own family",
        "a Spy on an empty purse",
        "cards under a Lord",
        "the Shapeshifter's name",
        "a card hits itself",
        "one's own card",
        "one's own Ambush",
    }


@pytest.mark.parametrize("lesson", range(2, 7))
def test_a_lesson_s_tasks_end_with_a_challenge_on_what_has_been_taught(lesson):
    *earlier, challenge = boards(*LESSONS[:lesson])
    prose = "".join(text(path, "markdown") for path in LESSONS[:lesson])
    assert challenge.startswith("challenge-")
    assert challenge in boards(LESSONS[lesson - 1])
    assert rules_on([challenge]) <= rules_on(earlier) | {card.rule for card in CARDS if str(card) in prose}


def test_the_heir_s_same_name_is_taught_before_the_shapeshifter_s_task():
    page = "".join(cell.source for cell in nbformat.read(LESSONS[3], 4).cells)
    assert page.index("same name") < page.index('Task("shapeshifter")')


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_outline_has_each_notebook_with_its_title_and_its_exercises_in_order(lang):
    pages = outline.pages(lang)
    assert [ROOT / page.path for page in pages] == course(lang)
    for page in pages:
        code = text(ROOT / page.path, "code")
        assert text(ROOT / page.path, "markdown").startswith(f"# {page.title}\n")
        widgets = re.findall(
            r"^ori\.(Task|Demonstration|Quiz|RunTheTable|Drill|Worksheet(?=..c))\((?!endless)(.*)\)$", code, re.M
        )
        keys = ["/".join([kind.lower(), "+".join(re.findall(r"[\w-]+", given))]) for kind, given in widgets]
        assert [part.key for part in page.parts] == [key.removeprefix("runthe").rstrip("/") for key in keys]
        widget = "Stepper" if page.role == "watch" else page.role.title()
        assert re.search(rf"ori\.{widget}?\(", code) or page.role in (
            "",
            "teach",
            "analyse",
        )  # These two lead on to others.


def test_the_outline_has_every_record_of_the_lessons():
    shown = [part.record for page in outline.pages("en") for part in page.parts if part.record]
    listed = [*shown, *outline.table_rows(), *outline.reference_examples(), "lessons/demonstration"]
    assert sorted({*listed, *(f"lessons/{name}" for name in outline.demonstrations())}) == shipped.names("lessons")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_lesson_ends_with_its_finish_and_the_rules_with_the_table_before_that(lang):
    lessons = lessons_in(lang)
    assert {n: page.file for n, page in outline.lessons(lang).items()} == {n: p.name for n, p in enumerate(lessons, 1)}
    for number, path in enumerate(lessons, 1):
        assert course_files.code_of(path.read_bytes())[-1] == f"ori.Progress(lesson={number})"
    assert course_files.code_of(lessons[5].read_bytes())[-2] == "ori.RunTheTable()"


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_on_the_rules_ends_with_a_cell_to_try_and_the_change_that_it_invites_shows(path):
    *_, words, cell = nbformat.read(path, 4).cells
    old, new = re.search(r"Change `(.+?)` to `(.+?)`", words.source).groups()
    *setting, last = cell.source.splitlines()
    assert words.source.startswith("## Try it in Python") and cell.metadata.tags == ["try-it"]
    assert ".play(" in cell.source and cell.source.count(old) == 1 and len(setting) < 10
    names, pictures = {"ori": ori}, set()
    for change in (old, new):
        exec("\n".join(setting).replace(old, change), names)
        pictures.add(eval(last.replace(old, change), names)._repr_html_())
    assert len(pictures) == 2


def test_the_readme_shows_the_first_lines_of_your_own_notebook():
    lines = [line for line in text(ENGLISH[-1], "code").splitlines() if line][:5]
    assert "\n".join(lines) in (ROOT / "README.md").read_text(encoding="utf-8").replace("\n\n", "\n")


def test_each_lesson_in_playing_well_has_three_tasks_or_more_and_each_task_is_in_one():
    lessons = lessons_in("en")[6:-1]  # The last is a worksheet.
    assert boards(*lessons) == list(choice_tasks.names())
    assert all(len(boards(path)) >= 3 for path in lessons)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_lesson_on_traps_teaches_bluffing_and_counts_the_drill(lang):
    assert "bluff" in text(lessons_in(lang)[9], "markdown")
    assert outline.DRILL_KEY in [part.key for part in outline.lessons(lang)[10].parts]


@pytest.mark.parametrize("path", [path for lang in LANGUAGES for path in lessons_in(lang)], ids=lambda path: path.stem)
def test_the_prose_between_two_exercises_fits_above_a_board(path):
    """That is a heading and four lines."""
    page = nbformat.read(path, 4).cells
    first = next(index for index, cell in enumerate(page) if cell.source.startswith("ori."))
    for kind, run in groupby(page[first:], lambda cell: cell.cell_type):
        if kind == "markdown":
            heading, *paragraphs = "\n\n".join(cell.source for cell in run).split("\n\n")
            assert heading.startswith("## ")
            assert len(paragraphs) <= 1
            assert sum(len(textwrap.wrap(line, 110)) for words in paragraphs for line in words.splitlines()) <= 4


@pytest.mark.parametrize(("english", "translated"), TRANSLATED, ids=lambda path: path.stem)
def test_the_languages_are_in_step(english, translated):
    assert text(english, "code").replace('Page("en")', f'Page("{translated.parent.name}")') == text(translated, "code")
    assert [cell.metadata for cell in cells(english, "code")] == [cell.metadata for cell in cells(translated, "code")]
    pairs = zip(cells(english, "markdown"), cells(translated, "markdown"), strict=True)
    assert all(ours.source != theirs.source for ours, theirs in pairs)


@pytest.mark.parametrize("path", [translated for _, translated in TRANSLATED], ids=lambda path: path.stem)
def test_no_translated_cell_is_stale(path):
    stale = " ".join(mark_translated.stale(path))
    assert not stale, f"Translate anew, and run: python scripts/mark_translated.py {path.relative_to(ROOT)} {stale}"


def test_a_cell_is_stale_from_when_its_english_changes_until_it_is_marked(tmp_path, monkeypatch):
    english, finnish = (tmp_path / outline.pages(lang)[0].path for lang in ("en", "fi"))
    finnish.parent.mkdir(parents=True)
    for path in (english, finnish):
        shutil.copy(ROOT / path.relative_to(tmp_path), path)
    monkeypatch.setattr(shipped, "COURSE", tmp_path)
    english.write_bytes(english.read_bytes().replace(b"king", b"queen").replace(b"unofficial", b"official"))
    first, last = mark_translated.stale(finnish)
    mark_translated.mark(finnish, [first])
    assert mark_translated.stale(finnish) == [last]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_files_are_numbered_as_a_reader_goes(lang):
    numbers = {page: int(page.file[:2]) for page in outline.pages(lang)}
    assert list(numbers.values()) == sorted({int(path.name[:2]) for path in ENGLISH})
    assert {number: page.lesson for page, number in numbers.items() if 0 < number < 20} == {n: n for n in range(1, 14)}
    for section, tens in (("play", 2), ("teach", 3)):
        assert {number // 10 for page, number in numbers.items() if page.section == section} == {tens}
    assert {page.section for page, number in numbers.items() if number >= 40} == {"analysis"}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_job_of_teaching_has_one_board_and_a_link_from_the_start(lang):
    overview, *jobs = (ROOT / page.path for page in outline.pages(lang) if page.section == "teach")
    assert [len(cells(path, "code")) for path in jobs] == [2] * 6  # The first only sets the page up.
    assert all(f"({path.name})" in text(course(lang)[0], "markdown") for path in (overview, *jobs))


def test_the_notebooks_import_only_the_public_package():
    """That each `ori.NAME` is public is tested with the manual's names."""
    sources = "\n".join(text(path, kind) for path in ENGLISH for kind in ("code", "markdown"))
    assert set(re.findall(r"(?:from|import) oriflamme.*", sources)) == {"import oriflamme as ori"}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_each_notebook_links_to_the_next_once_and_none_asks_to_be_run(lang):
    pages = course(lang)
    for path, following in zip(pages, pages[1:] + pages[:1], strict=True):
        stored = "".join(o.get("data", {}).get("text/html", "") for cell in cells(path, "code") for o in cell.outputs)
        in_prose = f"({following.name})" in cells(path, "markdown")[-1].source
        assert in_prose != (f'href="{following.name}"' in stored)
        assert "Run All" not in text(path, "markdown")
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
    for folder in ("oriflamme", "data", "notebooks"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(LESSONS[0], tmp_path)

    def nbval():
        command = [sys.executable, "-B", "-m", "pytest", "--nbval", "--nbval-current-env", LESSONS[0].name]
        return subprocess.run(
            command, env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}, capture_output=True, text=True
        )

    assert nbval().returncode == 0
    rules = tmp_path / "oriflamme" / "engine" / "abilities.py"
    rules.write_text(rules.read_text().replace("state.heir, Rule.HEIR", "3, Rule.HEIR"))
    assert "Cell outputs differ" in nbval().stdout


def test_nbval_sees_neither_the_compilers_notice_nor_a_progress_bar():
    """So a cold cache or a slow machine changes no output."""
    code = """if True:
        import time
        from oriflamme import progress_bars
        with progress_bars.compiling(), progress_bars.bar(3) as report:
            time.sleep(1.1)
            report(1)
        print("done")"""
    cell = nbformat.v4.new_code_cell(code, execution_count=1, outputs=[nbformat.v4.new_output("stream", text="done\n")])
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), "slow.ipynb")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "slow.ipynb"]
    assert "1 passed" in subprocess.run(command, capture_output=True, text=True).stdout
