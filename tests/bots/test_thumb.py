"""The bot `thumb` does what the card says, and the card's figures are those of its games."""

import json

import pytest

import oriflamme as ori
from oriflamme.bots.knowledge import knowledge
from oriflamme.bots.thumb import TIPS, Tip, follow_card
from oriflamme.engine.state import State
from oriflamme.intervals import Z
from oriflamme.simulation import thumb_figures
from scripts.measure_rules_of_thumb import GAMES, SAMPLE, SEED, play
from tests.support import position

REBUILD = "Run scripts/measure_rules_of_thumb.py"
PLACING, TURNING = "round 4, placement", "round 4, resolution"  # Red places first.


def picks(game, ignored=0):
    """Every move that the lot can give."""
    view = game.view(game.to_move)
    seen, work = knowledge(view, view.legal_moves)
    return {str(ori.Move.from_code(follow_card(seen, work, State(seed=seed), ignored))) for seed in range(200)}


def row(*stacks):
    return [f"row {number}: {stack}" for number, stack in enumerate(stacks, 1)]


def placing(hand, *stacks):
    return position(f"hand Red: {hand}", *row(*stacks), start=PLACING)


def turning(*stacks, start=TURNING):
    return position("points Blue: 3", "points Green: 5", *row(*stacks), start=start)


def assassin(*stacks):
    return turning("Red, Assassination down", *stacks).play("reveal")


CASES = [
    (
        Tip.TRAP,
        placing("Heir, Ambush, Spy", "Red, Archer down", "Blue, Soldier up", "Red, Lord up"),
        ["place Ambush on 3"],
    ),
    (Tip.ORDER, placing("Lord, Spy, Ambush", "Blue, Soldier down", "Red, Heir up"), ["place Spy back"]),
    (Tip.ORDER, placing("Royal Decree, Ambush, Assassination", "Blue, Spy up"), ["place Assassination back"]),
    (Tip.COMPANY, placing("Heir, Lord, Spy", "Red, Conspiracy down", "Blue, Spy up"), ["place Heir front"]),
    (Tip.COMPANY, placing("Heir, Lord, Spy", "Red, Conspiracy down"), ["place Heir back"]),
    (Tip.CASH_IN, turning("Red, Ambush down 2", start="round 6, resolution"), ["reveal"]),
    (Tip.NO_TARGET, turning("Red, Soldier down", "Red, Lord down"), ["wait"]),
    (Tip.NO_TARGET, turning("Red, Spy down"), ["wait"]),
    (Tip.NO_GAIN, turning("Red, Lord down", "Blue, Lord down"), ["wait"]),
    (Tip.NO_GAIN, turning("Red, Shapeshifter down", "Blue, Lord down"), ["wait"]),
    (Tip.NO_GAIN, turning("Red, Heir down", "Blue, Lord down", "Green, Heir up"), ["wait"]),
    (Tip.EARN, turning("Red, Heir down", "Green, Lord down, Heir up"), ["reveal"]),
    (Tip.EARN, turning("Red, Lord down", "Red, Spy down"), ["reveal"]),
    (Tip.EARN, turning("Red, Soldier down", "Blue, Lord down"), ["reveal"]),
    (Tip.SAVE, turning("Red, Conspiracy down 3", "Blue, Soldier up"), ["wait"]),
    (Tip.RIVAL, turning("Red, Archer up", "Blue, Spy down"), ["eliminate 2"]),
    (Tip.AIM, assassin("Green, Spy down", "Blue, Heir up"), ["eliminate 3"]),
    (Tip.AIM, assassin("Green, Spy up", "Blue, Heir up", "Green, Lord up"), ["eliminate 2", "eliminate 4"]),
]


@pytest.mark.parametrize(("tip", "game", "moves"), CASES)
def test_a_rule_decides_as_its_sentence_says_and_leaving_it_out_changes_that(tip, game, moves):
    assert picks(game) == set(moves)
    assert picks(game, 1 << tip) != set(moves)


def test_every_rule_has_a_case_and_there_are_at_most_ten():
    assert {case[0] for case in CASES} == set(Tip)
    assert TIPS <= 10


def test_without_its_rules_it_chooses_by_lot():
    game = CASES[0][1]
    assert picks(game, (1 << TIPS) - 1) == set(map(str, game.legal_moves))


@pytest.mark.parametrize("opponent", thumb_figures.OPPONENTS)
def test_the_stored_figures_come_from_these_games(opponent):
    stored = json.loads(thumb_figures.FILE.read_bytes())
    assert (stored["games"], stored["seed"]) == (GAMES, SEED), REBUILD
    assert play(opponent, SAMPLE, SEED) == stored[opponent]["sample"], REBUILD


@pytest.mark.parametrize("opponent", thumb_figures.OPPONENTS)
@pytest.mark.parametrize("tip", Tip, ids=str)
def test_each_rule_gains_more_than_the_noise(tip, opponent):
    gain = thumb_figures.measured()[opponent].gains[tip]
    assert gain.mean - Z * gain.error > 0


def test_the_card_wins_four_games_in_five_against_three_greedy_on_a_fresh_seed():
    table = ori.simulate(["thumb", "greedy", "greedy", "greedy"], 10_000, seed=2027)
    assert table.low[0] >= 0.8
    assert table.win[0] == pytest.approx(thumb_figures.measured()["greedy"].wins.mean, abs=0.015)
