"""The progress file. Two `ProgressFile`s on one folder stand for two kernels."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from oriflamme.course.progress import FILE, Achieved, ProgressFile, progress_of
from oriflamme.engine.names import Rule
from oriflamme.jupyter.folder import Folder
from tests.support import ROOT

SAMPLE = Path(__file__).with_name("progress-format-1.json").read_bytes()
PATH = Path(FILE)
DAMAGED = [
    b"",
    SAMPLE[:60],
    b"\xff\x00\x80",
    b"[]",
    b"{}",
    b"[" * 100_000,
    b'{"format": true}',
    b'{"format": 0}',
    b'{"format": 1, "done": "table"}',
    b'{"format": 1, "solved": [[]]}',
    b'{"format": 1, "streaks": []}',
    b'{"format": 1, "streaks": {"lord": -1}}',
]


def holding(content):
    PATH.parent.mkdir(exist_ok=True)
    PATH.write_bytes(content)
    return ProgressFile(Folder())


def files():
    return {path.name: path.read_bytes() for path in PATH.parent.iterdir()}


def test_a_saved_file_of_format_1_opens_whole_and_is_written_as_it_was():
    achieved = holding(SAMPLE).read()
    done = {"demonstration/watch-first-round", "quiz/first-player+spear", "table", "task/place"}
    assert achieved == Achieved(done, {"puzzles/01-cash-in"}, {"place"}, {"first-player": 2, "lord": 0, "spear": 1})
    assert json.loads(achieved.dumps()) == json.loads(SAMPLE)


def test_two_kernels_keep_each_other_s_changes_and_a_reset_brings_nothing_back():
    one, other = ProgressFile(Folder()), ProgressFile(Folder())
    for change in (one.tick("a", [Rule.SPY]), other.solve("p"), *(b.answer(Rule.LORD, True) for b in (one, other))):
        assert change("en") == ""
    assert one.read() == other.read() == Achieved({"a"}, {"p"}, {"spy"}, {"lord": 2})
    other.reset()
    one.answer(Rule.HEIR, False)
    assert other.read() == Achieved(streaks={"heir": 0})
    assert list(files()) == [PATH.name]


def test_both_languages_share_it(monkeypatch, tmp_path):
    (finnish := tmp_path / "notebooks" / "fi").mkdir(parents=True)
    monkeypatch.chdir(finnish)
    ProgressFile(Folder()).tick("a")
    monkeypatch.chdir(finnish.parent)
    assert ProgressFile(Folder()).is_done("a")


def test_what_this_release_doesn_t_know_survives():
    progress_file = holding(b'{"format": 1, "done": ["task/new"], "streaks": {"queen": 3}, "badges": {"gold": [1]}}')
    progress_file.tick("a")
    assert progress_file.read() == Achieved({"a", "task/new"}, streaks={"queen": 3}, others={"badges": {"gold": [1]}})
    progress_file.reset()
    assert json.loads(PATH.read_bytes())["badges"] == {"gold": [1]}


@pytest.mark.parametrize("content", DAMAGED, ids=range(len(DAMAGED)))
def test_a_damaged_file_is_set_aside_by_the_first_change_and_not_by_reading(content):
    progress_file = holding(content)
    PATH.with_name("progress-damaged.json").write_bytes(b"earlier")
    before = files()
    assert progress_file.read().is_empty
    assert "damaged" in progress_file.trouble()("en")
    assert files() == before
    assert "my-games/progress-damaged-2.json" in progress_file.tick("a")("en")
    assert files().items() >= {"progress-damaged.json": b"earlier", "progress-damaged-2.json": content}.items()
    assert ProgressFile(Folder()).read() == Achieved({"a"})


def test_a_newer_file_is_left_as_it_is():
    progress_file = holding(content := b'{"format": 2, "done": {"a": 1}}')
    assert "newer" in progress_file.tick("b")("en")
    assert progress_file.tick("c")("en") == ""
    assert progress_file.read().done == {"b", "c"}
    assert "newer" in progress_file.reset()("en")
    assert files() == {PATH.name: content}


@pytest.mark.parametrize("obstacle", ["a read-only file", "a file for the folder", "a folder for the file"])
def test_ticks_that_can_t_be_saved_last_for_the_session_and_are_saved_once_they_can_be(obstacle):
    if obstacle == "a read-only file":
        holding(b'{"format": 1}')
        PATH.chmod(0o444)
        remove = PATH.unlink
    elif obstacle == "a file for the folder":
        PATH.parent.touch()
        remove = PATH.parent.unlink
    else:
        PATH.mkdir(parents=True)
        remove = PATH.rmdir
    assert "can't be saved" in progress_of(Folder()).answer(Rule.LORD, True)("en")
    assert progress_of(Folder()).tick("a")("en") == ""
    assert progress_of(Folder()).read() == Achieved({"a"}, streaks={"lord": 1})
    assert ProgressFile(Folder()).read().is_empty
    remove()
    progress_of(Folder()).tick("b")
    assert ProgressFile(Folder()).read() == Achieved({"a", "b"}, streaks={"lord": 1})


@pytest.mark.slow
def test_two_processes_that_tick_at_once_lose_no_tick_and_leave_no_litter():
    code = "import sys; from tests.course.test_progress import *; book = ProgressFile(Folder())\n"
    code += "print(flush=True); input()\n"
    code += "for n in range(100): book.tick(f'{sys.argv[1]}/{n}')"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": os.environ | {"PYTHONPATH": str(ROOT)}}
    runs = [subprocess.Popen([sys.executable, "-c", code, name], **pipes) for name in "ab"]
    for run in runs:
        run.stdout.readline()
    for run in runs:
        run.stdin.write(b"\n"), run.stdin.flush()
    assert [run.communicate() and run.returncode for run in runs] == [0, 0]
    assert (len(json.loads(PATH.read_bytes())["done"]), list(PATH.parent.iterdir())) == (200, [PATH])
