"""The board fits its place on a laptop and on a phone. These tests measure the SVG itself."""

import re
import xml.etree.ElementTree as ET
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import pytest

import oriflamme as ori
from oriflamme.drawing import sheet
from oriflamme.drawing.board import Marks, board, move_to_gap
from oriflamme.drawing.layout import NARROW, WIDE
from oriflamme.drawing.svg import hyphenated, length, wrap
from oriflamme.engine.names import CARDS, Action, Card
from oriflamme.engine.view import ALL
from oriflamme.records.card_keys import position_at
from oriflamme.records.score_sheet import sheet_at
from oriflamme.text import LANGUAGES, say
from oriflamme.text.catalogue import short_name
from tests.support import NAMES, ROOT, long_row, position, random_game, seeds

LONG = ["Anna-Maria Kristiina Virtanen", "Wolfeschlegelsteinhausenberge", "山田" * 9, "Keltainen", "WWWWWWWW"]
LIVE = Marks(live=True, players=True)


class Shape(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other):
        across = min(self.right, other.right) - max(self.left, other.left)
        return across > 0.1 and min(self.bottom, other.bottom) - max(self.top, other.top) > 0.1


class Drawing:
    """The boxes of a picture's rectangles, circles and texts, and of each target that they make up."""

    def __init__(self, markup):
        self.root = ET.fromstring(markup)
        _, _, self.width, self.height = map(float, self.root.get("viewBox").split())
        self.shapes, self.texts, self.targets = [], [], {}
        self._read(self.root, 0, 0, 1, None)

    def _read(self, node, x, y, scale, pick):
        transform, pick = node.get("transform", ""), node.get("data-pick") or node.get("data-key", pick)
        if moved := re.match(r"translate\((\S+) (\S+?)\)", transform):
            x, y = x + scale * float(moved[1]), y + scale * float(moved[2])
        if scaled := re.search(r"scale\((\S+)\)", transform):
            scale *= float(scaled[1])
        if own := self._box(node):
            shape = Shape(*(origin + scale * value for origin, value in zip((x, y, x, y), own, strict=True)))
            self.shapes.append(shape)
            if node.text:
                self.texts.append((node.text, scale * float(node.get("font-size")), shape))
            if pick:
                old = self.targets.get(pick, shape)
                self.targets[pick] = Shape(*map(min, old[:2], shape[:2]), *map(max, old[2:], shape[2:]))
        for child in node:
            self._read(child, x, y, scale, pick)

    @staticmethod
    def _box(node):
        def get(*names):
            return (float(node.get(name, 0)) for name in names)

        match node.tag.rpartition("}")[2]:
            case "rect":
                x, y, width, height = get("x", "y", "width", "height")
                return x, y, x + width, y + height
            case "circle":
                x, y, r = get("cx", "cy", "r")
                return x - r, y - r, x + r, y + r
            case "text":
                x, y, size = get("x", "y", "font-size")
                width = length(node.text, size, "font-weight" in node.attrib)
                x -= width * {"start": 0, "middle": 0.5, "end": 1}[node.get("text-anchor")]
                return x, y - size * 0.72, x + width, y
        return None


def checked(markup):
    drawing = Drawing(markup)
    assert "textLength" not in markup
    assert all(
        len(ET.fromstring(f"<g>{line}</g>")) for line in markup.split("\n")[1:-1]
    )  # A page draws each by itself.
    assert min(size for _, size, _ in drawing.texts) >= (12 if drawing.width == NARROW else 11)
    for shape in drawing.shapes:
        assert min(shape.left, shape.top, drawing.width - shape.right, drawing.height - shape.bottom) > -1.1, shape
    if drawing.width == NARROW:
        for pick, (left, top, right, bottom) in drawing.targets.items():
            assert min(right - left, bottom - top) > 39.99, pick
        assert not [(a, b) for (a, one), (b, other) in combinations(drawing.targets.items(), 2) if one.overlaps(other)]
    return drawing


def table(players, count, depths, spear="right", names=NAMES):
    """A placement with `count` positions. `depths` gives the number of covered cards, by position."""
    spare = [list(CARDS) for _ in range(players)]
    lines = [f"players: {', '.join(names[:players])}", f"spear: {spear}", "start: round 6, placement"]
    for index in range(count):
        stack = (f"{spare[index % players].pop()} down {index}" for _ in range(1 + depths.get(index + 1, 0)))
        lines.append(f"row {index + 1}: {names[index % players]}, {', '.join(stack)}")
    return ori.loads("\n".join(lines)).view("all")


@pytest.mark.parametrize("seed", seeds(7, quick={4}))
def test_a_game_is_readable_and_every_legal_move_has_its_target(seed):
    game, lang, stride = random_game(seed), LANGUAGES[seed % len(LANGUAGES)], 9 if seed == 4 else 2
    for step in range(0, game.steps, stride):
        view = game.view("all", step)
        for width in (WIDE, NARROW):
            checked(sheet.picture(sheet_at(game.record, ALL, step), lang, width))
            targets = set(checked(board(view, lang, width, LIVE)).targets)
            assert {f"at {n + 1}" for n in range(len(view.row))} <= targets
            if any(move.is_placement for move in view.legal_moves):
                assert {"gap 0", f"gap {len(view.row)}"} <= targets
            for picked in {move.position for move in view.legal_moves if move.action is Action.MOVE}:
                picks = checked(board(view, lang, width, Marks(True, picked))).targets
                reached = {move_to_gap(view, picked, int(pick[4:])) for pick in picks if pick.startswith("gap")}
                assert reached >= {move for move in view.legal_moves if move.position == picked}


@pytest.mark.parametrize("spear", ["right", "left"])
@pytest.mark.parametrize(
    ("players", "count", "depths", "wide", "narrow"),
    [
        (3, 0, {}, 370, 310),
        (3, 4, {1: 1}, 370, 310),
        (3, 7, {2: 2, 6: 1}, 370, 310),
        (4, 9, {1: 2, 2: 1, 7: 3}, 370, 480),
        (5, 15, {2: 1, 8: 1, 11: 1}, 400, 525),
        (5, 15, {2: 2, 8: 1, 11: 2}, 470, 555),
    ],
)
def test_the_board_keeps_to_its_height(players, count, depths, wide, narrow, spear):
    view = table(players, count, depths, spear, LONG)
    assert 370 <= checked(board(view, "fi", WIDE, LIVE)).height <= wide
    assert checked(board(view, "fi", NARROW, LIVE)).height <= narrow


@pytest.mark.parametrize("width", [WIDE, NARROW])
@pytest.mark.parametrize("count", [1, 4, 5, 8, 11, 30])
def test_every_gap_can_be_offered_and_the_ends_are_named_beside_their_cards(count, width):
    view = ori.loads(long_row(count, "left" if count % 2 else "right")).view("all")
    drawing = checked(board(view, "en", width, Marks(gaps=True)))
    assert {f"gap {gap}" for gap in range(count + 1)} <= set(drawing.targets)
    for word, gap in (("front", 0), ("back", count)):
        assert next(shape for text, _, shape in drawing.texts if text == word).overlaps(drawing.targets[f"gap {gap}"])


def test_the_header_and_the_players_stay_put():
    game = random_game(2)
    for width in (WIDE, NARROW):
        drawings = [Drawing(board(game.view(step=step), "en", width, LIVE)) for step in range(0, game.steps, 25)]
        assert len({tuple(drawing.targets[f"player {n}"] for n in range(5)) for drawing in drawings}) == 1


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("width", [WIDE, NARROW])
def test_the_score_sheet_holds_five_players_ten_rounds_and_a_correction_with_nothing_overprinted(width, lang):
    game = random_game(2, rules=ori.Rules(rounds=10, hand=10))
    table = replace(position_at(game.record.history.steps[-1]), scores=(120, 3, 0, 45, 9))
    for record in (game.record, game.record.play(table), random_game(2).record):
        points = sheet_at(record, ALL, len(record.history.steps) - 1)
        drawing = checked(sheet.picture(points, lang, width))
        assert len(drawing.targets) == len(points.cells()) == 5 * record.history.start.rules.rounds
        assert not [(a, b) for (a, _, one), (b, _, other) in combinations(drawing.texts, 2) if one.overlaps(other)]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("width", "count"), [(WIDE, 10), (NARROW, 4), (NARROW, 10)])
def test_no_covered_cards_name_is_cut(width, count, lang):
    drawing = checked(board(table(5, count, dict.fromkeys(range(1, count + 1), 2)), lang, width))
    assert not [text for text, _, _ in drawing.texts if "…" in text]


def test_the_cards_of_a_short_row_grow_to_the_boards_foot():
    short, long = (checked(board(table(3, count, {}), "en", WIDE)) for count in (3, 8))
    assert short.height == long.height and short.targets["at 1"].bottom > short.height - 8
    assert short.targets["at 1"].right - short.targets["at 1"].left > 140


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("width", "count"), [(WIDE, 5), (WIDE, 9), (NARROW, 3), (NARROW, 4), (NARROW, 10)])
def test_a_card_has_its_whole_name_and_in_a_single_tier_its_ability(lang, width, count):
    for first in range(0, len(CARDS), count):
        kinds = (CARDS * 2)[first : first + count]
        view = position(*(f"row {n + 1}: {NAMES[n % 3]}, {kind} down" for n, kind in enumerate(kinds))).view("all")
        drawing = checked(board(view, lang, width))
        for number, kind in enumerate(kinds, 1):
            card = drawing.targets[f"at {number}"]
            lines = [text for text, _, shape in drawing.texts if shape.overlaps(card)]
            words = re.sub("- ?", "", " ".join(lines))
            wanted = [
                short_name(kind, lang),
                *([say(f"rule.{kind.rule}.short", lang, rules=ori.Rules())] if count < 10 else []),
            ]
            assert all(text.replace("-", "") in words for text in wanted), lines
            assert round(card.right - card.left) == round(drawing.targets["at 1"].right - drawing.targets["at 1"].left)


def test_a_long_word_is_divided_at_its_joint():
    assert wrap(hyphenated(short_name(Card.SHAPESHIFTER, "fi"), "fi"), 12, 60, True) == ["Muodon-", "muuttaja"]
    assert wrap(hyphenated("Muodonmuuttaja", "fi"), 12, 200) == ["Muodonmuuttaja"]


@pytest.mark.parametrize("width", [WIDE, NARROW])
def test_a_chosen_place_is_ticked_and_players_are_targets_only_on_request(width):
    view = position("row 1: Red, Spy down", "row 2: Blue, Heir up, Lord up").view()
    assert not [pick for pick in Drawing(board(view, "en", width, Marks(True))).targets if pick[:4] in ("play", "card")]
    for pick, target in (("at 1", "at 1"), ("player 1", "player 1"), ("covered 2", None)):
        drawing = checked(board(view, "en", width, Marks(chosen=frozenset({pick}), players=True)))
        (ring,) = drawing.root.findall("*[@class='ori-chosen']")
        box = Shape(*Drawing._box(ring[0]))
        if target:
            assert box == pytest.approx(drawing.targets[target], abs=1.6)
        else:
            assert [text for text, _, shape in drawing.texts if shape.overlaps(box)] == ["Lord"]


def test_the_card_that_has_acted_or_else_is_due_can_be_found():
    game = position("row 1: Red, Spy down", "row 2: Blue, Heir down", "row 3: Red, Lord down").play("wait").play("wait")
    roots = (ET.fromstring(board(game.view(step=step), "en", NARROW)) for step in range(3))
    assert [root.find("*[@class='ori-current']").get("data-pick") for root in roots] == ["at 1", "at 1", "at 2"]


def test_no_style_makes_every_change_restyle_a_whole_board():
    """A browser can't narrow down what `:has(...) > *` affects. One such rule tripled a lesson's work on the site."""
    sheets = [sheet.read_text(encoding="utf-8") for sheet in (ROOT / "oriflamme").rglob("*.css")]
    assert len(sheets) > 4 and not re.search(r":has\([^{,]*\) *>? \* *[,{]", "".join(sheets))
