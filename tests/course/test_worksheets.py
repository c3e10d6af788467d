"""Worksheets as files and links, their check, and the codes that come back."""

import json
import random
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import oriflamme as ori
from oriflamme.cli import main
from oriflamme.course import choice_tasks, questions, worksheet, worksheet_files
from oriflamme.course.hand_ins import ClassAnswers, HandIn, decoded, result
from oriflamme.course.task import record_of_task
from oriflamme.course.worksheet import Item, Worksheet
from oriflamme.records import shipped
from oriflamme.text import LANGUAGES
from tests.support import ROOT, position

SHEET = worksheet_files.example("en")
RIGHT, WRONG = "reveal;move 1 to 5", "wait"
CASH_IN = position("points Blue: 4", "row 1: Red, Conspiracy down 3").dumps()
STORED = ROOT / "tests" / "course" / "worksheet-format-1"


def hand_in(name, *first, start="000001"):
    return HandIn(SHEET.family, SHEET.version, start, name, (first, *[()] * (len(SHEET.items) - 1)))


def read(*texts):
    answers = ClassAnswers(SHEET).read("\n".join(texts))
    return {name: attempts[0] for name, attempts in answers.pupils.items()}, [words("en") for words in answers.remarks]


def folder(settings=None, **records):
    Path("week").mkdir()
    for name, text in records.items():
        Path("week", f"{name}.ori").write_text(text, encoding="utf-8")
    if settings is not None:
        Path("week/worksheet.toml").write_text(settings, encoding="utf-8-sig")
    return "week"


def task(line):
    return CASH_IN.replace("start:", f"{line}\nstart:")


def test_ten_tasks_with_their_whole_games_fit_a_link():
    items = (Item.of(name, record_of_task(name, "en")) for name in choice_tasks.names()[-10:])
    sheet = Worksheet("Ten", tuple(items))
    assert worksheet.from_link(f"https://example.org/worksheet/#worksheet/{sheet.link()}") == sheet
    with pytest.raises(ori.OriflammeError, match="link"):
        worksheet.from_link(sheet.link()[:-9] + "z")


@pytest.mark.parametrize("text", ["", "[]", '{"format": 1}', '{"format": 1, "title": "", "items": [{"record": 3}]}'])
def test_a_damaged_file_gets_a_clear_error(text):
    with pytest.raises(ori.OriflammeError, match="no worksheet, or it is damaged"):
        worksheet.loads(text)
    with pytest.raises(ori.OriflammeError, match="newer"):
        worksheet.loads(SHEET.dumps().replace('"format": 1', '"format": 2'))


def test_a_typed_folder_is_in_order_of_name_unless_its_settings_say_otherwise():
    settings = 'Title = "Week 1"\norder = ["10.ori", "Question: Archer"]\n[notes.2]\n"WAIT" = "Too late."'
    sheet = worksheet_files.load(
        folder(settings, **{"10": task("goal: win"), "2": task("right: reveal"), "1": CASH_IN}), "en"
    )
    assert [(item.name, item.kind) for item in sheet.items] == [
        ("10", "task"),
        ("question: archer", "question"),
        ("1", "demonstration"),
        ("2", "task"),
    ]
    assert (sheet.title, sheet.items[3].whys) == ("Week 1", {"wait": "Too late."})


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ("title = Week", "can't be read"),
        ('order = ["b"]', 'names "b"'),
        ("titel = 'x'", '"titel"'),
        ("order = 3", "a list"),
    ],
)
def test_faulty_settings_name_the_cause(settings, words):
    with pytest.raises(ori.OriflammeError, match=words):
        worksheet_files.load(folder(settings, a=CASH_IN), "en")


@pytest.mark.slow
def test_check_has_a_line_for_each_record_and_fails_for_a_faulty_one(capsys):
    records = {"a": "goal: gain 6", "b": "goal: gain 7", "c": "right: eliminate 1", "d": "right: wait; reveal"}
    records |= {"e": "right: wait", "f": "goal: dance", "g": "right: reveal Conspiracy"}
    assert main(["check", folder(**{name: task(line) for name, line in records.items()}), "--json"]) == 1
    lines = {Path(line["file"]).stem: line for line in map(json.loads, capsys.readouterr().out.splitlines())}
    assert {name for name, line in lines.items() if "error" in line} == {"b", "c", "f"}
    assert "can't be met" in lines["b"]["error"] and lines["f"]["line"]
    assert lines["a"]["remarks"] == lines["g"]["remarks"] == [] and "can't be failed" in lines["d"]["remarks"][0]
    assert "refuses" in lines["e"]["remarks"][0]
    assert main(["check", str(shipped.DATA / "combinations"), "--json"]) == 0
    assert not any(json.loads(line)["remarks"] for line in capsys.readouterr().out.splitlines())


def test_each_note_of_the_example_is_on_a_move_that_can_be_made_and_fails():
    for item in (item for item in SHEET.items if item.task):
        model = item.task.moves_in(item.task.model)
        for move in worksheet.moves_of(";".join(item.whys)):
            assert not item.is_right(";".join(map(str, [*model[: move not in item.task.view.legal_moves], move])))


def test_a_code_is_found_in_a_chat_in_any_case_and_across_a_line_break():
    aino, bo = hand_in("Aino", WRONG, RIGHT).code, hand_in("Bo 🙂", RIGHT, start="000002").code
    chat = f"[9:01] A: *{aino.lower()}* is mine and so on", f"B: {bo[:30]}\r\n{bo[30:]} thanks", f"> {aino}"
    assert read(*chat) == ({"Aino": (WRONG, RIGHT), "Bo 🙂": (RIGHT,)}, [])


def test_any_damage_to_a_code_is_named_with_its_line_and_the_rest_count():
    good, code, dice = hand_in("Bo", RIGHT, start="000002").code, hand_in("Aino", WRONG, RIGHT).code, random.Random(1)
    for at in range(8, len(code) - 2):
        for bad in (code[:at], code[:at] + code[at + 1 :], code[:at] + dice.choice("2B0") + code[at + 1 :]):
            pupils, remarks = read("Hello", f"Aino: {bad}", good)
            assert pupils["Bo"] == (RIGHT,)
            assert pupils.get("Aino") == (WRONG, RIGHT) or "line 2: Aino: ORI-1-" in remarks[0]


@pytest.mark.parametrize(
    ("other", "words"),
    [
        (replace(hand_in("Cy"), family="ffff", version="0" * 8).code, "Cy is for another worksheet"),
        (replace(hand_in("Cy"), version="0" * 8).code, "Cy is for another version"),
        (hand_in("Cy", "steal 9", start="000002").code, "damaged"),
        (hand_in("Cy").code.replace("ORI-1", "ORI-2"), "newer"),
    ],
)
def test_a_code_that_does_not_belong_is_named_and_left_out(other, words):
    pupils, (remark,) = read(other, hand_in("Bo", RIGHT).code)
    assert pupils == {"Bo": (RIGHT,)} and words in remark


def test_a_first_answer_stays_the_first_whatever_is_handed_in_later():
    first = hand_in("Aino", WRONG).code
    for later, attempts in (((WRONG, RIGHT), (WRONG, RIGHT)), ((RIGHT,), (WRONG,)), ((), (WRONG,))):
        pupils, (remark,) = read(first, hand_in("Aino", *later).code)
        assert pupils == {"Aino": attempts} and "Aino has handed in again" in remark
    pupils, (remark,) = read(first, hand_in("aino", RIGHT, start="000002").code)
    assert pupils == {"Aino": (WRONG,), "aino (2)": (RIGHT,)} and "2 hand-ins have the name Aino" in remark


def test_load_answers_takes_text_a_file_or_a_folder_and_has_a_row_for_each_attempt():
    codes = hand_in("Aino", WRONG, RIGHT).code, hand_in("Bo", start="000002").code
    Path("in").mkdir()
    for number, code in enumerate(codes):
        Path("in", f"{number}.txt").write_text(code, encoding="utf-16")
    Path("chat.txt").write_text(" and ".join(codes))
    shutil.copytree(shipped.DATA / "combinations", "copy")
    table = ori.load_answers("copy", " ".join(codes))
    assert all(table.equals(ori.load_answers("combinations", source)) for source in ("in", Path("chat.txt")))
    assert table.drop(columns="number").to_numpy().tolist() == [
        ["Aino", "twice", 1, "wait", WRONG, False],
        ["Aino", "twice", 2, "reveal", "reveal; move 1 to 5", True],
    ]
    assert list(table.pupil.cat.categories) == ["Aino", "Bo"]
    with pytest.raises(ori.OriflammeError, match="no file or folder"):
        ori.load_answers("combinations", "chatt.txt")


def test_ten_classes_mark_each_different_attempt_once(monkeypatch):
    sheet, played, after = worksheet.loads(SHEET.dumps()), [], type(SHEET.items[0].task).after
    monkeypatch.setattr(type(SHEET.items[0].task), "after", lambda *args: played.append(args) or after(*args))
    codes = (hand_in(f"Pupil {n}", WRONG, RIGHT, start=f"{n:06}").code for n in range(300))
    assert len(ClassAnswers(sheet).read(" ".join(codes)).pupils) == 300 and len(played) == 2


def test_the_sample_class_is_for_the_example_as_it_stands():
    table = ori.load_answers()
    assert (table.pupil.nunique(), table.attrs["problems"]) == (24, [])


@pytest.mark.parametrize("lang", LANGUAGES)
def test_what_format_1_stored_opens_and_is_marked_as_it_was(lang):
    """Its worksheet has a question on every rule, so this also fails if one of those changes."""
    sheet, stored = worksheet_files.load(STORED / "sheet.oriw", lang), json.loads((STORED / "kept.json").read_bytes())
    assert worksheet.from_link(stored["link"]) == sheet and decoded(stored["code"]).version == sheet.version
    (attempts,) = ClassAnswers(sheet).read(stored["code"]).pupils.values()
    assert list(map(result, sheet.items, attempts)) == ["at-once"] * len(sheet.items)
    assert {item.rule for item in sheet.items} >= set(questions.RULES)
    asked = {str(item.rule): item.question(lang) for item in sheet.items if item.rule is not None}
    assert {rule: sorted(question.choices) for rule, question in asked.items()} == stored["choices"]
