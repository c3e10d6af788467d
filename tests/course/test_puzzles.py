import pytest

import oriflamme as ori
from oriflamme.course import puzzles
from oriflamme.engine import turns
from oriflamme.engine.moves import legal
from oriflamme.engine.names import CARDS, EventKind
from oriflamme.records import shipped
from tests.support import position, random_game

PUZZLES = shipped.names("puzzles")


def wins(history, player):
    """The definition, with no pruning or memory, to check the solver by."""
    if not (moves := legal(history.state)):
        return history.state.winners == 1 << player
    mover = turns.to_move(history.state)
    return (any if mover == player else all)(wins(history.play(move), player) for move in moves)


@pytest.mark.parametrize("name", PUZZLES)
def test_a_puzzle_is_proved(name):
    game = ori.example(name)
    history, view = game.record.history, game.view("all")
    assert game.round == 6
    assert game.phase == "resolution" or view.placed == len(game.players) - 1
    assert ori.Card.UNKNOWN not in history.names
    assert game.title and game.record.hint
    winning = puzzles.prove(history).winning_moves(history.state)
    assert 0 < len(winning) < len(game.legal_moves)
    assert winning == [move for move in game.legal_moves if wins(history.play(move), view.to_move)]


def best_play(game, proof):
    while game.to_move:
        game = game.play(proof.best_move(game.record.history.state))
    return game


@pytest.mark.parametrize("name", PUZZLES)
def test_every_winning_first_move_wins_and_every_other_is_refuted(name):
    game = ori.example(name)
    proof = puzzles.prove(game.record.history)
    winning = proof.winning_moves(game.record.history.state)
    for move in game.legal_moves:
        assert (best_play(game.play(move), proof).winners == [game.to_move]) == (move in winning)


def test_the_solutions_turn_on_all_ten_cards():
    used = set()
    for name in PUZZLES:
        game = ori.example(name)
        end = best_play(game, puzzles.prove(game.record.history)).view("all")
        own = [e for e in end.log if e.player == game.view().to_move and e.card >= 0]
        used |= {
            end.cards[e.card].kind
            for e in own
            if e.kind in (EventKind.ELIMINATE, EventKind.STEAL, EventKind.COPY, EventKind.MOVE, EventKind.PAY)
        }
    assert len(PUZZLES) >= 20
    assert used == set(CARDS)


@pytest.mark.parametrize("seed", range(30))
def test_the_solver_agrees_with_the_definition_on_random_endgames(seed):
    history = random_game(seed).record.history
    history = history.until(len(history.entries) - 5)
    for player in range(3):
        expected = [move for move in legal(history.state) if wins(history.play(move), player)]
        assert puzzles.Solver(player).winning_moves(history.state) == expected


@pytest.mark.parametrize(
    ("game", "why"),
    [
        (position("row 1: Red, ? down"), r"has a \? card"),
        (position(start="round 6, placement"), "hand must be given"),
        (position("points Red: 9", "row 1: Red, Heir down"), "after every first move"),
        (position("points Blue: 9", "row 1: Red, Heir down"), "can't force a sole win"),
        (random_game(0), "game is over"),
        (random_game(2, 10), "too large to prove"),
    ],
)
def test_a_position_that_is_no_puzzle_is_told_why(game, why):
    with pytest.raises(ori.OriflammeError, match=why):
        puzzles.prove(game.record.history, budget=5000)
