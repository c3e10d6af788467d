"""Which file a game goes into, which are listed, and what happens when none can be written."""

import errno
import os
from pathlib import Path

import pytest

import oriflamme as ori
from tests.screens.user import User
from tests.support import OPENING, random_game, watched

GAME = watched(random_game(0, 3))
OWN = "my-games/table-2020-01-01.ori"


def put(name, text, mode=0o644):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)
    Path(name).chmod(mode)


@pytest.mark.parametrize(
    ("name", "text", "mode"),
    [
        ("typed.ori", GAME.dumps().replace(",", ";"), 0o644),
        ("my-games/lesson.ori", GAME.dumps(), 0o644),
        ("my-games/play-2020-01-01.ori", GAME.dumps(), 0o644),
        (OWN, GAME.dumps(), 0o444),
        (OWN, GAME.dumps() + "check Red: 1\n", 0o644),
    ],
    ids=["typed", "lesson", "game against bots", "read-only", "edited"],
)
def test_a_file_that_is_not_the_scorekeepers_own_is_left_as_it_is(name, text, mode):
    put(name, text, mode)
    user = User(ori.Scorekeeper()).open(name)
    assert "stays as it is" in user.text
    user.press("Undo")
    (copy,) = set(Path("my-games").iterdir()) - {Path(name)}
    assert (Path(name).read_text(), ori.load(copy)) == (text, GAME.undo())
    assert copy.as_posix() in user.text


def test_two_tabs_never_overwrite_each_other():
    put(OWN, GAME.dumps())
    one, other = (User(ori.Scorekeeper()).open(OWN) for _ in range(2))
    one.move("wait"), other.press("Undo"), one.move("wait")
    assert {ori.load(path).dumps() for path in Path("my-games").iterdir()} == {one.game.dumps(), other.game.dumps()}


def refuse(monkeypatch, function, number):
    def fail(*_, **__):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr(os, function, fail)


def test_a_failed_autosave_is_told_until_one_succeeds(monkeypatch):
    user = User(ori.Play(1)).press("Deal").go(-1)
    with monkeypatch.context() as full_disk:
        refuse(full_disk, "fsync", errno.ENOSPC)
        user.moves(user.game.legal_moves[0]).go(0).press("Rules")
        assert ("NOT SAVED" in user.text, "No space left" in user.text, "is saved" in user.text) == (True, True, False)
        assert ori.loads(*user.press("Download the record").downloads.values()) == user.game
        assert "isn't saved" in user.press("Leave the game").text
        assert "NOT SAVED" in user.press("Cancel").scene["panel"]
    assert "NOT SAVED" not in user.press("Try to save again").text
    assert [ori.load(path) for path in Path("my-games").iterdir()] == [user.game]


def test_a_failed_save_is_still_told_while_the_position_is_corrected():
    put("my-games", "")
    assert "a file has that name" in User(ori.Scorekeeper()).paste(OPENING).press("Correct the position").text


def test_in_a_read_only_folder_games_still_start_and_the_real_cause_is_named(monkeypatch):
    refuse(monkeypatch, "mkdir", errno.EROFS)
    for user in (User(ori.Play(1)).press("Deal").go(-1), User(ori.Scorekeeper()).paste(OPENING)):
        assert (
            "Read-only file system"
            in user.moves(user.game.legal_moves[0].unnamed if user.sitting.public else user.game.legal_moves[0]).text
        )
        assert user.game.record.history.entries


def test_the_list_holds_the_real_records_newest_first_in_both_languages(monkeypatch):
    real = ["my-games/A.ORI", "fi/my-games/vanha.ori", "b.ori"]
    junk = ["my-games/._a.ori", "my-games/~$a.ori", ".ipynb_checkpoints/b-checkpoint.ori", "my-games/folder.ori/x"]
    for age, name in enumerate(junk + real):
        put(f"notebooks/{name}", OPENING)
        os.utime(f"notebooks/{name}", (0, 1000 - age))
    Path("notebooks/broken.ori").symlink_to("nowhere")
    top = Path("notebooks").resolve()
    for folder in (top, top / "fi"):
        monkeypatch.chdir(folder)
        assert list(User(ori.Scorekeeper()).rendered.options["path"]) == real
    User(ori.Scorekeeper()).open("my-games/A.ORI").move("place ? front")
    assert len(list(top.glob("my-games/table-*.ori"))) == 1
