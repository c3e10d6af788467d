"""The compiled loops of learning by play. They work in integers, so a seed gives the same weights on every machine."""

from math import sqrt

from oriflamme.bots.features import (
    describe_aim,
    describe_landing,
    describe_place,
    describe_turn,
)
from oriflamme.bots.instinct import instinct, rate
from oriflamme.bots.outcome import reward
from oriflamme.bots.weights import POLICY
from oriflamme.engine.abilities import ability
from oriflamme.engine.chance import scramble, stream
from oriflamme.engine.names import MAX_PLAYERS, Action, Card, Phase
from oriflamme.engine.rules import STANDARD
from oriflamme.engine.turns import decider, decode, play
from oriflamme.simulation.game_loop import new_game

ROUNDS, HAND = STANDARD.rounds, STANDARD.hand
ONE = 4096  # A chance of 1.
FINE = 16  # Training keeps this many more bits of each weight, and the baseline of each reward.
STANDINGS = 41
BASELINES = (MAX_PLAYERS + 1) * ROUNDS * 2 * STANDINGS
LONGEST = 512  # Room for a game's moves.


def begin(state, seed, game):
    """Half of the games have four players, and a quarter have the revised rules."""
    state.revised = 1 if game // 4 % 4 == 0 else 0
    new_game(state, (3, 4, 5, 4)[game % 4], HAND, stream(seed, game))


def situation(state, work):
    """The baseline's entry: the moment, and the mover's lead with a rough worth for the cards in the row."""
    seat = decider(state)
    for player in range(state.players):
        work.dealt[player] = 2 * state.score[player]
    for position in range(state.length):
        card = state.row[position]
        kind = state.kind[card]
        pays = 2 if kind == Card.HEIR or kind == Card.LORD or kind == Card.CONSPIRACY else 1
        turns = ROUNDS - state.round + (1 if state.phase == Phase.PLACEMENT or position >= state.at else 0)
        lying = 0 if kind == Card.AMBUSH else 4 if kind == Card.CONSPIRACY else 2
        work.dealt[state.owner[card]] += lying * state.points[card] + pays * min(turns + 1, 2 * turns)
    best = 0
    for player in range(state.players):
        if player != seat:
            best = max(best, work.dealt[player])
    standing = max(0, min(STANDINGS - 1, (work.dealt[seat] - best) // 2 + STANDINGS // 2))
    return ((state.players * ROUNDS + state.round - 1) * 2 + state.phase) * STANDINGS + standing


def push(state, work, move, amount, table, gradient):
    """Add to the gradient of every weight in a move's score."""
    action, first, second = decode(move)
    work.fact_count = 0
    column = first
    if action <= Action.STACK:
        describe_place(state, work, action, second)
    elif action == Action.REVEAL:
        describe_turn(state, work)
        column = state.kind[state.row[state.at]]
    elif action != Action.WAIT:
        describe_aim(state, work, first)
        column = ability(state)
        if action == Action.MOVE:
            describe_landing(state, work, first, second)
    for index in range(work.fact_count):
        gradient[table + work.facts[index] + column] += amount


def reinforce(state, work, made, end, entropy, baseline, table, gradient):
    """One decision's policy gradient, with a bonus of `entropy` thousandths of a win for each nat of mixing."""
    entry = situation(state, work)
    surprise = (reward(end, decider(state)) << FINE) - baseline[entry]
    baseline[entry] += surprise >> 9
    advantage = surprise >> (FINE - 4)
    count = rate(state, work, table, 0, 0)
    whole = mean = 0
    for index in range(count):
        whole += work.shares[index]
        mean += work.shares[index] * work.scores[index]
    mean //= whole
    for index in range(count):
        chance = work.shares[index] * ONE // whole
        taken = ONE if work.moves[index] == made else 0
        if taken != chance:
            # A nat is 369 of a score, a win is 60 of a reward, and `advantage` is in 16ths of a reward.
            mixing = chance * (work.scores[index] - mean) * entropy // 384
            push(state, work, work.moves[index], (advantage * (taken - chance) - mixing + 128) >> 8, table, gradient)


def policy_batch(states, work, moves, seed, first, last, entropy, baseline, gradient):
    """Play games of `instinct` against itself, and go through each again for the gradient."""
    state, end = states[0], states[1]
    for game in range(first, last):
        begin(end, seed, game)
        length = 0
        while end.phase != Phase.OVER:
            moves[length] = instinct(end, work, scramble(stream(end.seed, length)))
            play(end, moves[length])
            length += 1
        begin(state, seed, game)
        for turn in range(length):
            reinforce(state, work, moves[turn], end, entropy, baseline, POLICY, gradient)
            play(state, moves[turn])


def adam(work, fine, gradient, drift, power, first, last, rate_of_learning, floor):
    """One step of Adam on some of the weights. `floor` holds back those that few decisions have told of."""
    for index in range(first, last):
        drift[index] += (gradient[index] * 16 - drift[index] + 2) >> 2
        power[index] += (gradient[index] * gradient[index] - power[index]) >> 5
        gradient[index] = 0
        size = int(sqrt(max(power[index], 0))) + floor  # A correctly rounded root is the same everywhere.
        fine[index] += drift[index] * rate_of_learning // (16 * size) if abs(drift[index]) > 2 else 0
        work.weights[index] = max(-32767, min(32767, (fine[index] + (1 << (FINE - 1))) >> FINE))
