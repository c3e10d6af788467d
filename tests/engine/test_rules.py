"""Corners of the rules that the shared cases leave out, and what an illegal move says."""

import pytest

import oriflamme as ori
from oriflamme.engine.names import CARDS, Rule
from oriflamme.engine.state import MAX_MOVES
from tests.support import NAMES, position


def row(game):
    return [[str(card.kind) for card in stack] for stack in game.view("all").row]


def test_a_shapeshifter_that_springs_an_ambush_is_the_one_discarded():
    game = position("row 1: Green, Ambush down 3", "row 2: Red, Shapeshifter up, Heir up", "row 3: Blue, Soldier up")
    game = game.play("wait").play("copy 3").play("eliminate 1")
    assert game.scores == {"Red": 4, "Blue": 1, "Green": 5}
    assert row(game) == [["Heir"], ["Soldier"]]


def test_copying_a_shapeshifter_is_compulsory_and_does_nothing():
    game = position("row 1: Red, Shapeshifter up", "row 2: Blue, Shapeshifter up")
    assert [str(move) for move in game.legal_moves] == ["copy 2"]
    assert game.play("copy 2").to_move == "Blue"
    assert game.play("copy 2").scores == game.scores


def test_a_lone_decree_has_no_target_and_is_discarded():
    game = position("row 1: Red, Decree down 2, Heir up").play("reveal")
    assert (game.scores["Red"], row(game)) == (5, [["Heir"]])


def test_an_assassination_on_its_own_ambush_is_discarded_under_the_revised_rules():
    game = position("rules: revised", "row 1: Red, Assassination down", "row 2: Red, Ambush down 2")
    game = game.play("reveal").play("eliminate 2")
    assert (game.scores["Red"], row(game)) == (2, [])


@pytest.mark.slow
def test_the_largest_row_fills_the_move_list_exactly():
    kinds = sorted(CARDS, key=lambda kind: kind is not ori.Card.ROYAL_DECREE)
    rows = [f"row {n + 1}: {NAMES[n % 5]}, {kinds[n // 5]} down" for n in range(50)]
    game = ori.loads("\n".join([f"players: {', '.join(NAMES)}", "start: round 6, resolution", *rows])).play("reveal")
    assert len(game.legal_moves) == MAX_MOVES == 2401
    assert len(ori.hint(game, playouts=1)) == 2401


@pytest.mark.parametrize(
    ("move", "rule"),
    [("eliminate 3", Rule.SOLDIER), ("eliminate 9", Rule.ROW), ("wait", Rule.MUST), ("place Heir front", Rule.ROUND)],
)
def test_an_illegal_move_names_the_rule_and_what_was_legal_and_changes_nothing(move, rule):
    game = position("row 1: Red, Soldier up", "row 2: Blue, Heir up", "row 3: Green, Lord up")
    before = game.dumps(), game.view("all")
    with pytest.raises(ori.IllegalMove, match=f'Rule "{rule}".*Legal here: eliminate 2') as caught:
        game.play(move)
    assert (caught.value.rule, caught.value.legal) == (rule, game.legal_moves)
    assert (game.dumps(), game.view("all")) == before


def test_a_move_out_of_turn_learns_nothing_of_the_hand():
    with pytest.raises(ori.IllegalMove, match=r"Legal here: place \? front\.$"):
        ori.Game.new(NAMES[:3], 1).play("Blue: place Heir front")


def test_an_unreadable_move_is_not_an_illegal_one():
    with pytest.raises(ori.OriflammeError, match='Did you mean "place"') as caught:
        ori.Game.new(NAMES[:3], 1).play("plase Heir front")
    assert not isinstance(caught.value, ori.IllegalMove)


def test_a_seed_deals_the_same_hands_on_every_machine():
    hand = ori.Game.new(NAMES[:3], 1).view("Red").hands[0]
    assert ", ".join(map(str, hand)) == "Heir, Shapeshifter, Lord, Assassination, Royal Decree, Ambush, Conspiracy"


def test_a_player_called_table_is_not_the_default_seat():
    game = ori.Game.new(["table", "all", "Ann"], 1)
    assert game.view().hands == ((), (), ())
    assert [bool(hand) for hand in game.view("all").hands] == [False, True, False]
