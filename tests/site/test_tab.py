import inspect

import pytest

import oriflamme as ori
from oriflamme.screens import openers
from tests.screens.user import User
from tests.site.cell import Cell
from tests.support import random_game


def keeper(files, **options):
    user = User(Cell("ori.Scorekeeper()", files, **options))
    return user.fill("name1", "A").fill("name2", "B").fill("name3", "C").press("Start the game")


@pytest.mark.parametrize("name", sorted(set(openers.BY_WIDGET) - {"RulesOfThumb", "Scorekeeper"}))
def test_a_widget_takes_the_same_arguments_on_either_host(name):
    def arguments(function):
        found = inspect.signature(function).parameters.values()
        return [(argument.name, argument.default) for argument in found if argument.name not in ("self", "lang")]

    assert arguments(openers.BY_WIDGET[name]) == arguments(getattr(ori, name).__init__)


def test_two_tabs_that_start_a_game_get_a_file_each():
    files = {}
    one, other = keeper(files), keeper(files)
    one.pick("gap 0")
    other.pick("gap 0").pick("gap 0")
    assert sorted(len(ori.loads(text).view().row) for text in files.values()) == [1, 2]


def test_play_goes_on_where_nothing_is_stored():
    files = {}
    user = keeper(files, refused=True).pick("gap 0").press("Download the record")
    assert (files, [len(ori.loads(text).view().row) for text in user.downloads.values()]) == ({}, [1])


def test_an_upload_is_kept_once_and_deleted_only_after_a_question():
    files, text = {}, random_game(0, 9).dumps()
    for _ in range(2):
        User(Cell("ori.Games()", files)).upload(text.encode("utf-16"))
    assert list(files.values()) == [text]
    user = User(Cell("ori.Games()", files)).press("Download", "Delete")
    assert list(user.downloads.values()) == list(files.values()) == [text]
    user.click(*next(button[1:] for button in user.rendered.buttons if button.act == "confirm"))
    assert files == {}
