import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

import oriflamme as ori
from oriflamme.records import files
from tests.support import OPENING

GAME = ori.loads(OPENING)


def refusing(code):
    def refuse(*_, **__):
        raise OSError(code, os.strerror(code))

    return refuse


def folder():
    return {path.name: path.read_text() for path in Path().iterdir()}


@pytest.mark.parametrize(
    "lacks",
    [
        {"chmod": errno.EPERM},
        {"fsync": errno.EINVAL},
        {"fsync": errno.ENOTSUP},
        {"chmod": errno.ENOTSUP, "fsync": errno.ENOSYS},
    ],
    ids=str,
)
def test_saving_works_on_a_file_system_that_can_do_little(lacks, monkeypatch):
    for name, code in lacks.items():
        monkeypatch.setattr(os, name, refusing(code))
    files.write("a.ori", "the first")
    with pytest.raises(ori.OriflammeError, match="exists already"):
        files.write("a.ori", "unasked")
    assert folder() == {"a.ori": "the first"}
    files.write("a.ori", "next", overwrite=True)
    files.write("b.ori", "new", overwrite=True)
    assert folder() == {"a.ori": "next", "b.ori": "new"}


def test_a_failed_first_write_without_links_leaves_no_file(monkeypatch):
    monkeypatch.delattr(os, "link")
    monkeypatch.setattr(os, "replace", refusing(errno.EIO))
    with pytest.raises(ori.OriflammeError, match="can't be written"):
        files.write("a.ori", "new")
    assert folder() == {}


@pytest.mark.parametrize("code", [errno.EBUSY, errno.EACCES, errno.EXDEV])
def test_where_a_rename_is_refused_the_save_fails_and_the_old_file_stays(monkeypatch, code):
    files.write("a.ori", "old")
    monkeypatch.setattr(os, "replace", refusing(code))
    with pytest.raises(ori.OriflammeError, match="can't be written"):
        files.write("a.ori", "new and longer", overwrite=True)
    assert folder() == {"a.ori": "old"}


def test_a_rename_that_is_refused_for_a_moment_is_tried_again(monkeypatch):
    files.write("a.ori", "old")
    tries = iter([refusing(errno.EACCES), os.replace])
    monkeypatch.setattr(os, "replace", lambda *paths: next(tries)(*paths))
    files.write("a.ori", "new", overwrite=True)
    assert folder() == {"a.ori": "new"}


def test_the_next_save_clears_what_a_killed_one_left_but_not_a_running_ones_draft():
    killed = "import os; from oriflamme.records import files; os.fsync = os._exit; files.write('a.ori', 'half')"
    subprocess.run([sys.executable, "-c", killed], check=False)
    assert list(folder().values()) == ["half"]
    running, old = Path(f".oriflamme-{os.getpid()}-{'a' * 12}.tmp"), Path(f".oriflamme-{'b' * 12}.tmp")
    running.touch(), old.touch(), os.utime(old, (0, 0))
    files.write("b.ori", "new")
    assert folder() == {"b.ori": "new", running.name: ""}


def test_windows_is_given_no_name_that_it_would_take_for_a_stream_or_a_device(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    for name in ("Friday 19:30.ori", "NUL.ori"):
        with pytest.raises(ori.OriflammeError, match="no file can have"):
            GAME.save(name)
    assert folder() == {}


def test_a_private_file_stays_private_without_chmod(monkeypatch):
    path = files.write("a.ori", "old")
    path.chmod(0o600)
    monkeypatch.setattr(os, "chmod", refusing(errno.EPERM))
    assert files.write(path, "new", overwrite=True).stat().st_mode & 0o777 == 0o600


def test_a_read_only_file_is_not_overwritten():
    files.write("a.ori", "old").chmod(0o444)
    with pytest.raises(ori.OriflammeError, match=r"a\.ori is read-only"):
        GAME.save("a.ori", overwrite=True)
    assert folder() == {"a.ori": "old"}


@pytest.mark.parametrize("make", [Path.mkdir, os.mkfifo])
def test_only_a_file_is_overwritten(make):
    make(Path("a.ori"))
    with pytest.raises(ori.OriflammeError, match="isn't an ordinary file"):
        GAME.save("a.ori", overwrite=True)


@pytest.mark.parametrize("name", ["~$game.ori", "~game.ori", "~root", "a" * 251 + ".ori"], ids=range(4))
def test_an_odd_name_is_a_file_in_this_folder(name, tmp_path):
    assert files.path_of(name) == Path(name)
    GAME.save(name)
    assert ori.load(name) == ori.load(tmp_path / name) == GAME


def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert GAME.save("~/a.ori") == files.path_of("~/a.ori") == tmp_path / "a.ori"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        pytest.param("a" * 300, "too long", id="long"),
        ("a\0.ori", "no file can have"),
        ("~a\0/b.ori", "no file can have"),
        ("\ud800.ori", "no file can have"),
        ("loop", "symbolic links"),
        ("loop/a.ori", "symbolic links"),
        ("~no one/a.ori", "no such file|no folder ~no one"),
    ],
    ids=ascii,
)
def test_an_impossible_name_gets_its_cause(name, cause):
    Path("loop").symlink_to("loop")
    for act in (ori.load, GAME.save, GAME.export, lambda path: GAME.save(path, overwrite=True)):
        with pytest.raises(ori.OriflammeError, match=cause):
            act(name)
    assert [path.name for path in Path().iterdir()] == ["loop"]
