"""The compiled loops of `train_bots.py`. They work in integers, so a seed gives the same weights on every machine."""

from math import sqrt

from oriflamme.bots.card_reading import describe_covering, describe_move
from oriflamme.bots.choice import INSTINCT, RANDOM
from oriflamme.bots.dealing import conceal
from oriflamme.bots.features import (
    describe_aim,
    describe_found,
    describe_landing,
    describe_place,
    describe_turn,
    survey,
)
from oriflamme.bots.instinct import instinct, odds, rate
from oriflamme.bots.outcome import reward
from oriflamme.bots.search import search
from oriflamme.bots.weights import READER
from oriflamme.engine.abilities import ability
from oriflamme.engine.chance import below, scramble, stream
from oriflamme.engine.names import FAMILY, MAX_PLAYERS, NONE, ROUNDS, Action, Card, Phase
from oriflamme.engine.state import MAX_CARDS, WHOLE_FAMILY
from oriflamme.engine.turns import decider, decode, legal_moves, play
from oriflamme.simulation.game_loop import new_game

ONE = 4096  # A chance of 1.
FINE = 16  # Training keeps this many more bits of each weight, and the baseline of each reward.
STANDINGS = 41
BASELINES = (MAX_PLAYERS + 1) * ROUNDS * 2 * STANDINGS
PAST = 200  # Room for a card's facts. Its first number counts them.
LONGEST = 512  # Room for a game's moves.
SCRATCH = (MAX_CARDS + 1) * PAST


def begin(state, seed, game):
    """Half of the games have four players, and a quarter have the revised rules."""
    new_game(state, (3, 4, 5, 4)[game % 4], 1 if game // 4 % 4 == 0 else 0, stream(seed, game))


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


def push(state, work, move, amount, gradient):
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
        gradient[work.facts[index] + column] += amount


def reinforce(state, work, made, advantage, entropy, gradient):
    """One decision's policy gradient, with a bonus of `entropy` thousandths of a win for each nat of mixing."""
    count = rate(state, work, 0)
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
            push(state, work, work.moves[index], (advantage * (taken - chance) - mixing + 128) >> 8, gradient)


def policy_batch(states, work, moves, seed, first, last, entropy, baseline, gradient):
    """Play games of `instinct` against itself, and go through each again for the gradient."""
    state, end = states[0], states[1]
    for game in range(first, last):
        begin(end, seed, game)
        length = 0
        while end.phase != Phase.OVER:
            moves[length] = instinct(end, work, scramble(stream(end.seed, length)), 0)
            play(end, moves[length])
            length += 1
        begin(state, seed, game)
        for turn in range(length):
            entry = situation(state, work)
            surprise = (reward(end, decider(state)) << FINE) - baseline[entry]
            baseline[entry] += surprise >> 9
            reinforce(state, work, moves[turn], surprise >> (FINE - 4), entropy, gradient)
            play(state, moves[turn])


def fit_card(state, work, card, kind, owner, past, fresh, gradient):
    """Add the noted facts to a card's past, and pull the reading of that past towards its true kind."""
    start = card * PAST
    count = 0 if fresh else past[start]
    for index in range(min(work.fact_count, PAST - 1 - count)):
        count += 1
        past[start + count] = READER + work.facts[index]
    past[start] = count
    possible = WHOLE_FAMILY & ~state.shown[owner]
    best = -(1 << 40)
    for other in range(FAMILY):
        work.scores[other] = 0
        for index in range(1, count + 1):
            work.scores[other] += work.weights[past[start + index] + other]
        if possible >> other & 1:
            best = max(best, work.scores[other])
    whole = 0
    for other in range(FAMILY):
        work.shares[other] = odds(best - work.scores[other]) if possible >> other & 1 else 0
        whole += work.shares[other]
    for other in range(FAMILY):
        error = (ONE if other == kind else 0) - (work.shares[other] * ONE + whole // 2) // whole
        for index in range(1, count + 1):
            gradient[past[start + index] + other] += error


def fit_layout(state, work, past, gradient):
    for position in range(state.length):
        card = state.row[position]
        survey(state, work, state.owner[card], 1)
        while card != NONE:
            if not state.face_up[card]:
                work.fact_count = 0
                describe_found(state, work, position, card)
                fit_card(state, work, MAX_CARDS, state.kind[card], state.owner[card], past, True, gradient)
            card = state.under[card]


def record_games(states, work, tree, bot, seed, first, games):
    """Fill each row of `games` with the moves of a game between equal bots."""
    state, seen, world = states[0], states[1], states[2]
    for index in range(len(games)):
        begin(state, seed, first + index)
        turn = 0
        while state.phase != Phase.OVER:
            world.seed = stream(state.seed, turn)
            work.option_count = legal_moves(state, work.options)
            if bot == RANDOM or work.option_count == 1:
                games[index, turn] = work.options[below(world, work.option_count)]
            elif bot == INSTINCT:
                games[index, turn] = instinct(state, work, scramble(world.seed), 0)
            else:
                conceal(state, decider(state), seen, work)
                games[index, turn] = search(seen, work, world, tree, bot)
            play(state, games[index, turn])
            turn += 1


def fit_games(state, work, past, seed, first, games, gradient):
    """Go through recorded games, and fit the reader to their true cards."""
    for index in range(len(games)):
        begin(state, seed, first + index)
        turn = 0
        while state.phase != Phase.OVER:
            mover, move = decider(state), games[index, turn]
            card = describe_move(state, work, move)
            if card != NONE:
                is_new = card == state.cards
                kind = decode(move)[1] if is_new else state.kind[card]
                fit_card(state, work, card, kind, mover, past, is_new, gradient)
            card = describe_covering(state, work, move)
            if card != NONE:
                fit_card(state, work, card, state.kind[card], mover, past, False, gradient)
            if (turn + index) % 16 == 0:
                fit_layout(state, work, past, gradient)
            play(state, move)
            turn += 1


def adam(work, fine, gradient, drift, power, first, last, rate_of_learning, floor):
    """One step of Adam on some of the weights. `floor` holds back those that few decisions have told of."""
    for index in range(first, last):
        drift[index] += (gradient[index] * 16 - drift[index] + 2) >> 2
        power[index] += (gradient[index] * gradient[index] - power[index]) >> 5
        gradient[index] = 0
        size = int(sqrt(max(power[index], 0))) + floor  # A correctly rounded root is the same everywhere.
        fine[index] += drift[index] * rate_of_learning // (16 * size) if abs(drift[index]) > 2 else 0
        work.weights[index] = max(-32767, min(32767, (fine[index] + (1 << (FINE - 1))) >> FINE))
