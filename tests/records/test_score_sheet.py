import random
from dataclasses import replace

import pytest

import oriflamme as ori
from oriflamme.records.card_keys import card_keys, position_at
from oriflamme.records.score_sheet import sheets
from tests.support import position, random_game, random_rules, redealt, seeds


def sheets_of(game, seat="table"):
    return list(sheets(game.view(seat, step) for step in range(game.steps)))


def corrected_game(seed):
    """Now and then the row is shuffled, a card is taken away and the scores are changed."""
    dice, game = random.Random(seed), random_game(seed, 6)
    while game.to_move:
        if dice.random() < 0.1 and game.phase == "placement" and game.view().row:
            table = position_at(game.record.history.steps[-1])
            row = dice.sample(table.row, len(table.row) - dice.randrange(2))
            table = replace(table, row=tuple(row), scores=tuple(dice.randrange(9) for _ in table.scores))
            game = ori.Game(game.record.play(table))
        game = game.play(dice.choice(game.legal_moves))
    return game


@pytest.mark.parametrize("seed", seeds(12, quick={1, 2, 5}))
@pytest.mark.parametrize("make", [lambda seed: random_game(seed, rules=random_rules(seed)), corrected_game])
def test_at_every_step_the_lines_add_up_to_the_scores_and_the_cells_hold_the_rows_points(make, seed):
    game = make(seed)
    for step, sheet in enumerate(sheets_of(game)):
        view = game.view(step=step)
        assert tuple(line.score for line in sheet.lines) == view.scores
        in_row = {card._replace(possible=()) for stack in view.row for card in stack}
        assert {cell.card._replace(possible=()) for cell in sheet.cells().values() if cell.in_row} == in_row
        assert not any(cell.card.points for cell in sheet.cells().values() if not cell.in_row)
        assert max(len(line.cells) for line in sheet.lines) <= sheet.columns


@pytest.mark.parametrize("seed", range(3))
def test_a_card_keeps_its_cell_through_a_correction_as_in_the_tables(seed):
    game = corrected_game(seed)
    keys = card_keys(game.record.history)
    assert game.view().earlier
    assert all(keys[cell.key] == keys[number] for number, cell in sheets_of(game, "all")[-1].cells().items())


def test_lost_points_stand_apart_and_a_theft_is_no_cards():
    game = position("row 1: Red, Soldier up", "row 2: Blue, Lord down 3", "row 3: Green, Spy up")
    red, blue, green = sheets_of(game.play("eliminate 2").play("steal 1"))[-1].lines
    assert (red.start, red.cells[0].earned, red.robbed, green.cells[0].earned) == (1, 1, -1, 1)
    assert (blue.cells[0].lost, blue.cells[0].earned, blue.cells[0].in_row, blue.score) == (3, 0, False, 1)


@pytest.mark.parametrize("seat", ["table", "Blue"])
def test_twin_games_have_the_same_sheets(seat):
    game = random_game(4, 30)
    assert sheets_of(game, seat) == sheets_of(redealt(game, seat, 1), seat)
