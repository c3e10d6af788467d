"""The notes on face-down cards, and a review's chart, measured in the SVG itself."""

import re
from itertools import combinations

import pytest

import oriflamme as ori
from oriflamme.drawing.board import Marks, board, pointing_at
from oriflamme.drawing.card_odds import Reading, percent
from oriflamme.drawing.chances_chart import Graph, Point, chances_chart
from oriflamme.drawing.layout import NARROW, WIDE, Layout
from oriflamme.engine.names import CARDS
from oriflamme.text import LANGUAGES
from oriflamme.text.narration import decision_label
from oriflamme.ui.move_picking import PartialMove, pick
from tests.drawing.test_fit import Drawing
from tests.support import long_row, position, random_game

SETTINGS = [(width, lang) for width in (WIDE, NARROW) for lang in LANGUAGES]


def is_legible(drawing):
    inside = all(s.left >= 0 and s.right <= drawing.width and s.bottom <= drawing.height for *_, s in drawing.texts)
    return inside and not any(a[2].overlaps(b[2]) for a, b in combinations(drawing.texts, 2))


@pytest.mark.parametrize(("width", "lang"), SETTINGS)
@pytest.mark.parametrize("length", [4, 10, 15])
def test_a_cards_chances_stay_on_it_in_type_that_can_be_read(length, width, lang):
    view = ori.loads(long_row(length)).view()
    read = tuple(Reading(n, ((CARDS[-n % 10], 0.995), (CARDS[4], 0.004), (CARDS[6], 0.001))) for n in range(length))
    drawn = board(view, lang, width, Marks(read=read))
    notes = re.findall(r'<g class="ori-read">.*?</g>', drawn)
    layout = Layout(view, width)
    assert len(notes) == length
    for note in notes:
        drawing = Drawing(f'<svg viewBox="0 0 {layout.card_width} {layout.card_height}">{note}</svg>')
        assert drawing.texts[0][0] == ">99%" and len(drawing.texts) > 1
        assert is_legible(drawing) and min(size for _, size, _ in drawing.texts) >= 12


def test_only_the_impossible_and_the_certain_are_called_so():
    assert [percent(n, "en") for n in (0.0, 0.004, 0.456, 0.996, 1.0)] == ["0%", "<1%", "46%", ">99%", "100%"]


@pytest.mark.parametrize(("width", "lang"), SETTINGS)
def test_a_crowd_of_findings_gets_a_badge_each_and_none_covers_another(width, lang):
    points = [Point(n, 1 + n // 5, 0.2, "", 0.9, str(n + 1)) for n in range(12)]
    points += [Point(n, 1 + n // 5, None if n == 20 else 0.3, "", unlucky="A" * (n == 29)) for n in range(12, 30)]
    drawn = chances_chart(Graph(tuple(points), 3), lang, width)
    assert re.findall('data-finding="(.*?)"', drawn) == [*map(str, range(1, 13)), "A"]
    assert is_legible(Drawing(drawn))


def test_the_chart_points_out_the_latest_decision_and_keeps_names_as_text():
    points = tuple(Point(step, 1, 0.4, "<b>Ann</b>") for step in (2, 5))
    drawn = [chances_chart(Graph(points, step), "en", WIDE) for step in (None, 1, 2, 4, 5)]
    assert (drawn[0], drawn[2]) == (drawn[1], drawn[3])
    assert ["ori-now" in chart for chart in drawn] == [False, False, True, True, True]
    assert drawn[4] != drawn[3] and "<b>" not in drawn[4]


def test_a_click_on_what_is_marked_makes_the_move():
    decree = position("row 1: Red, Royal Decree down", "row 2: Blue, Heir up, Lord up", "row 3: Green, Spy down")
    for view in (decree.play("reveal").view(0), *(random_game(0, n).view("all") for n in (0, 7, 9, 14))):
        for move in (move for move in view.legal_moves if str(move) != "wait"):
            (place,) = pointing_at(view, move, Marks()).chosen
            assert pick(view, PartialMove.of(move), place) == move


def test_a_decision_is_named_by_its_cards_as_far_as_the_view_knows_them():
    def labels(game, seat):
        return [decision_label(game.view(seat), move, "en") for move in game.legal_moves]

    game = position("row 1: Red, Soldier down", "row 2: Blue, Ambush down")
    assert labels(game, "Red") == ["Wait with the Soldier at 1", "Reveal the Soldier at 1"]
    assert labels(game, "Blue") == ["Wait", "Reveal"]
    game = position("row 1: Red, Archer up", "row 2: Blue, Ambush down")
    assert labels(game, "Red")[1] == "Archer: eliminate Blue's face-down card at 2"
