"""One game's charts as they are drawn, and the clicks on their marks."""

import pytest
from playwright.sync_api import expect

import oriflamme as ori
from tests.support import swept

GAME = ori.example("games/three-players")


def click_on(mark):
    """plotly lays a sheet of its own over the marks, and hears of a click there."""
    mark.scroll_into_view_if_needed()
    box = mark.bounding_box()
    mark.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, delay=50)


@pytest.mark.parametrize("host", ["quick", swept("lab")])
def test_a_click_on_a_mark_moves_the_board_from_its_own_chart_and_from_a_follower(request, host):
    pages = request.getfixturevalue("quick")() if host == "quick" else request.getfixturevalue("lab")
    made = "import oriflamme as ori\nboard = ori.Stepper(ori.example('games/three-players'), step=-1, charts=True)"
    board = pages.write("charts", f"{made}\nboard", "board.follow(ori.earnings_chart)").run_all().board()
    own, follower = (pages.page.locator(".ori-figure:has(.main-svg)").nth(n) for n in (0, 1))

    lord = ori.earnings_chart(GAME).data[0].text.index("Lord <b>7</b>")
    expect(own.locator(".annotation-text").first).to_have_text("Red 16")
    click_on(follower.locator(".bars .point").nth(lord))
    expect(board.root).to_have_attribute("data-step", str(ori.earnings_chart(GAME).data[0].customdata[lord]))

    first = next(trace for trace in ori.points_chart(GAME).data if trace.legendgroup == "gained")
    board.settle()
    click_on(own.locator(".scatterlayer .trace:has(.textpoint)").first.locator(".point").first)
    expect(board.root).to_have_attribute("data-step", str(first.customdata[0]))
    expect(own.locator(".annotation-text").first).to_have_text("Red 3")


@pytest.mark.parametrize("size", [swept("laptop"), "phone"])
def test_a_whole_game_has_its_row_and_its_chart_in_view_together(quick, size):
    reader = quick(size).open("26")
    board = reader.board()
    board["input[type=range]"].fill("8")
    expect(board[".ori-figure .annotation-text"]).to_have_count(6)
    board.root.scroll_into_view_if_needed()
    row, chart = (board[part].bounding_box() for part in (".ori-board", ".ori-figure"))
    assert 0 <= row["y"] < row["y"] + row["height"] <= chart["y"] + 1
    assert chart["height"] > 150 and chart["y"] + chart["height"] <= reader.page.viewport_size["height"]
