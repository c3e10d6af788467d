"""A cache that can't be read or written costs a compilation, and never an error."""

import errno
import os
import tempfile

import numba
import pytest

from oriflamme import progress_bars
from oriflamme.bots.native import compiled
from oriflamme.engine.chance import scramble


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))
    return tmp_path


def compiles():
    """Call a tiny entry point as a new process would, and say whether it had to be compiled."""
    notices = []
    with progress_bars.watched_by(lambda *told: notices.append(told)):
        assert compiled.entry.__wrapped__(scramble)(7) == scramble(7)
    return bool(notices)


def failing(code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    return fail


DAMAGE = {
    "emptied": lambda data: b"",
    "cut-short": lambda data: data[: len(data) // 2],
    "overwritten": lambda data: b"junk" * 100,
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_file_is_mended(folder, suffix, damage):
    assert compiles()
    [path] = folder.rglob(f"*.{suffix}")
    path.write_bytes(DAMAGE[damage](path.read_bytes()))
    assert [compiles(), compiles()] == [True, False]


def test_one_changed_byte_of_machine_code_is_noticed(folder):
    assert compiles()
    [path] = folder.rglob("*.nbc")
    data, factor = path.read_bytes(), (277803737).to_bytes(4, "little")
    at = data.index(factor) if factor in data else len(data) // 2  # Not every processor keeps it in one piece.
    path.write_bytes(data[:at] + bytes([data[at] ^ 2]) + data[at + 1 :])
    assert [compiles(), compiles()] == [True, False]


def test_without_a_writable_folder_it_compiles_each_time(folder, monkeypatch):
    monkeypatch.setattr(tempfile, "TemporaryFile", failing(errno.EACCES))  # Numba tries each folder with one.
    assert [compiles(), compiles()] == [True, True]


@pytest.mark.parametrize("damaged", [False, True])
def test_on_a_full_disk_it_compiles_until_there_is_room(folder, monkeypatch, damaged):
    if damaged:
        assert compiles()
        next(folder.rglob("*.nbi")).write_bytes(b"")
    with monkeypatch.context() as full:
        full.setattr(os, "replace", failing(errno.ENOSPC))
        assert [compiles(), compiles()] == [True, True]
    assert [compiles(), compiles()] == [True, False]
