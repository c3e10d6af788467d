import xml.etree.ElementTree as ET
from itertools import combinations

import pytest

import oriflamme as ori
from oriflamme.drawing import art, motion
from oriflamme.drawing.layout import NARROW, WIDE, Layout
from oriflamme.drawing.picture import picture
from tests.support import AWKWARD, long_row, position, random_game


@pytest.mark.parametrize("width", [WIDE, NARROW])
@pytest.mark.parametrize("length", [1, 9, 12, 13, 30, 50])
def test_a_row_is_never_clipped_or_overlapped(width, length):
    layout = Layout(ori.loads(long_row(length)).view(), width)
    tops = [layout.top(position) for position in range(1, length + 1)]
    assert layout.card_width >= 60
    assert all(layout.card_width / 2 <= x <= width - layout.card_width / 2 for x, _ in tops)
    assert all(y + layout.card_height < layout.height for _, y in tops)
    assert all(abs(a[0] - b[0]) > layout.card_width or a[1] != b[1] for a, b in combinations(tops, 2))


def test_the_spear_decides_which_side_the_front_is_on():
    right, left = (Layout(ori.loads(long_row(3, spear)).view(), WIDE) for spear in ("right", "left"))
    assert right.top(1) == left.top(3) < right.top(3)


@pytest.mark.slow
def test_every_step_is_well_formed_svg():
    game = random_game(2)
    for step in range(game.steps):
        assert ET.fromstring(game.svg("all", step)).tag.endswith("svg")


def test_names_stay_text():
    game = ori.Game.new(AWKWARD, 1).with_note("<i>$y$</i>", "#!")
    assert {*AWKWARD, "<i>$y$</i>"} <= set(ET.fromstring(game.svg()).itertext())
    assert "<b>" not in game._repr_html_()


@pytest.mark.parametrize("width", [WIDE, NARROW])
@pytest.mark.parametrize("name", ["Anna-Maria Kristiina Virtanen", "Wolfeschlegelsteinhausenberge", "山田" * 20])
def test_a_long_name_is_never_squeezed_or_tiny_and_its_tooltip_has_it_whole(name, width):
    view = ori.Game.new([name, *"BCDE"], 1).view()
    root = ET.fromstring(picture(view, "en", width).board)
    panel = next(g for g in root if any((text.text or "").startswith(name[:4]) for text in g.findall("{*}text")))
    lines = panel.findall("{*}text")
    assert all(float(line.get("font-size")) >= 12 and not line.get("textLength") for line in lines)
    assert name.replace(" ", "").startswith("".join(line.text for line in lines).replace(" ", "").rstrip("…"))
    assert (len(lines), panel.findtext("{*}title")) == (2, name)


def test_a_handout_lists_a_questions_choices_as_plain_text():
    game = position("row 1: Red, Spy down").with_note("Well?", "#?")
    page = game.export("page.html").read_text(encoding="utf-8")
    assert "<ul><li>Wait</li><li>Reveal</li></ul>" in page.replace("<\\/", "</")


def test_an_attack_shows_the_acting_card_an_arrow_and_moving_coins():
    game = position("row 1: Red, Soldier up", "row 2: Blue, Heir down 2").play("eliminate 2")
    board = picture(game.view(step=1), "en").board
    assert [board.count(f'class="ori-{name}') for name in ("acting", "arrow", "gone", "fly")] == [1, 1, 1, 2]


def test_a_ruling_is_marked_as_one():
    game = position("row 1: Red, Archer up", "row 2: Blue, Heir up")
    assert "Our ruling: Archer" in picture(game.play("eliminate 1").view(step=1), "en").caption
    assert "Rule: Archer" in picture(game.play("eliminate 2").view(step=1), "en").caption


def test_a_player_called_blue_is_blue_and_no_two_look_alike():
    families = art.families(("Blue", "Ann", "Sininen", "red"))
    assert (families[0], families[3]) == (art.FAMILIES[1], art.FAMILIES[0])
    assert len(set(families)) == 4


@pytest.mark.parametrize("width", [WIDE, NARROW])
@pytest.mark.parametrize("order", [("Soldier", "Ambush"), ("Ambush", "Soldier")])
def test_an_attacker_and_its_ambush_hover_in_their_order_where_they_lay(width, order):
    cards = {"Soldier": "Red, Soldier up", "Ambush": "Blue, Ambush down"}
    rows = ["Green, Spy down", *(cards[name] for name in order), "Green, Heir down", "Green, Lord down"]
    soldier, ambush = (order.index(name) + 2 for name in cards)
    lines = [f"row {n}: {row}" for n, row in enumerate(rows, 1)]
    game = position(*lines, start=f"round 6, resolution, position {soldier}").play(f"eliminate {ambush}")
    view = game.view("all", 1)
    layout = Layout(view, width)
    chips = {str(view.cards[card].kind): x for card, (x, _) in motion._departures(view, layout).items()}
    assert chips[order[0]] < chips[order[1]]
    assert layout.top(1)[0] < chips["Ambush"] < layout.top(2)[0]
