"""What a release saved opens whole. Beside each record is what that release read from it."""

import json
import re

import pytest

import oriflamme as ori
from tests.release.support import RELEASES, reading

RECORDS = [path for release in RELEASES for path in sorted(release.glob("*.ori"))]
each_record = pytest.mark.parametrize("path", RECORDS, ids=lambda path: f"{path.parent.name}/{path.stem}")


def lines(text):
    """The lines that say something of the game."""
    return [line for line in text.split("\n") if line and not re.fullmatch(r"oriflamme: \d+|Round \d", line)]


def test_the_first_releases_records_are_here():
    assert len([path for path in RECORDS if path.parent.name == "0.1.0"]) == 26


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
