"""What users stored with a release opens whole. Beside each record is what that release read from it."""

import json
import re
import shutil
import tarfile
from collections import Counter
from pathlib import Path

import pytest

import oriflamme as ori
from oriflamme.course import course_files
from oriflamme.jupyter import course_copy, launcher
from oriflamme.records import sharing
from tests.release.support import RELEASES, reading
from tests.ui.user import User
from tests.web.cell import Cell

LATEST = Path(__file__).parent / "a620ac8"
RECORDS = [path for release in RELEASES for path in sorted(release.glob("*.ori"))]
each_record = pytest.mark.parametrize("path", RECORDS, ids=lambda path: f"{path.parent.name}/{path.stem}")


def lines(text):
    """The lines that say something of the game."""
    return [line for line in text.split("\n") if line and not re.fullmatch(r"oriflamme: \d+|Round \d", line)]


def test_every_releases_records_are_here():
    assert Counter(path.parent.name for path in RECORDS) == {"09df5db": 26, "a620ac8": 4}


@each_record
def test_a_saved_record_reads_as_it_did(path):
    assert reading(ori.load(path)) == json.loads(path.with_suffix(".json").read_bytes())


@each_record
def test_saving_it_again_loses_no_note_move_or_header_line(path):
    game = ori.load(path)
    game.save("again.ori")
    again = ori.load("again.ori")
    assert again == game
    written = iter(lines(again.dumps()))
    assert [line for line in lines(path.read_bytes().decode()) if line not in written] == []


@each_record
def test_it_opens_in_the_stepper(path):
    assert ori.Stepper(path, "all").game == ori.load(path)


def has_its_ticks(open_widget):
    contents = User(open_widget("Progress()")).text
    assert "2 of 2 done" in contents and "1 of 22 solved" in contents
    assert User(open_widget("Task('wait')")).page_state["done"]


def here(code):
    return eval(f"ori.{code}")


def test_a_progress_file_keeps_its_ticks_through_a_new_one():
    Path("my-games").mkdir()
    path = Path(shutil.copy(LATEST / "progress.json", "my-games"))
    before = json.loads(path.read_bytes())
    has_its_ticks(here)
    User(ori.Demonstration("watch-placing")).go(-1)
    assert json.loads(path.read_bytes()) == before | {"done": sorted([*before["done"], "demonstration/watch-placing"])}


def test_unfinished_games_resume_with_their_bots_and_their_waiting_moves():
    shutil.copytree(LATEST, "my-games", ignore=shutil.ignore_patterns("*.xz"))
    assert "Later moves that are waiting" in User(ori.Scorekeeper()).open("my-games/table-2026-12-31-2.ori").text
    player = User(ori.Play()).open("my-games/play-2026-12-31.ori")
    assert player.game == ori.load(LATEST / "play-2026-12-31.ori")
    assert player.move(player.game.legal_moves[0]).game.steps > ori.load(LATEST / "play-2026-12-31.ori").steps


def test_the_sites_files_open():
    """`tests/browser/test_site.py` puts the same ones into a real IndexedDB."""
    files = {file["name"]: file["text"] for file in json.loads((LATEST / "site-files.json").read_bytes())}
    has_its_ticks(lambda code: Cell(f"ori.{code}", files))
    records = [name for name in files if name.endswith(".ori")]
    assert [User(Cell("ori.Games()", files)).open(name).game.dumps() for name in records] == [files[n] for n in records]
    assert len(records) == 3


@pytest.mark.parametrize("made", json.loads((LATEST / "links.json").read_bytes()), ids=lambda made: made["seat"])
def test_a_link_opens_at_its_seat_and_step(made):
    record, seat, step = sharing.unpack(made["link"])
    game = ori.Game(record)
    assert (game.dumps(), seat, step) == (made["record"], game.seat_index(made["seat"]), made["step"])


def test_a_copy_of_the_course_is_renewed_around_the_users_work(tmp_path):
    with tarfile.open(LATEST / "course.tar.xz") as archive:
        archive.extraction_filter = lambda member, _: member  # It is ours. Python 3.11.2 has no `filter=`.
        archive.extractall(tmp_path)
    edited = "notebooks/19-our-club.ipynb"
    own = {path: path.read_bytes() for path in (tmp_path / edited, *tmp_path.glob("notebooks/my-games/*"))}
    outcome = course_copy.update(tmp_path)
    assert (outcome.kept, outcome.damaged, outcome.failed, len(own)) == ([edited], [], {}, 6)
    assert {path: path.read_bytes() for path in own} == own
    assert [name for name, new in course_files.contents().items() if (tmp_path / name).read_bytes() != new] == [edited]
    assert launcher.to_open(tmp_path, None) == "notebooks/fi/03-toteuttaminen.ipynb"
