"""The chart of a learner's improvement, as Chromium draws it."""

import pytest

from oriflamme.text import say
from oriflamme.web.build.pages import prefix
from oriflamme.web.store import BrowserStore, pack
from tests.browser import sight
from tests.support import swept
from tests.ui.test_improvement import twenty_games


@pytest.mark.parametrize(("size", "lang"), [("phone", "fi"), swept("laptop", "en")])
def test_the_verdict_and_the_chart_are_in_sight_and_the_later_line_is_lower(quick, size, lang):
    visitor, store = quick(size), BrowserStore()
    twenty_games(store)
    games = visitor.open("games").board()
    games["[type=file]"].set_input_files({"name": "a.zip", "mimeType": "application/zip", "buffer": pack(store)})
    games.says("kept from that file: 20")
    board = visitor.open(f"{prefix(lang)}23").board()
    board.says(say("mistakes.improved", lang))
    assert sight.faults(board, ".ori-good, .ori-improvement svg") == []
    earlier, later = (line.bounding_box() for line in board[".ori-mean"].all())
    assert later["x"] > earlier["x"] and later["y"] > earlier["y"] + 20
