"""The compiled loops of `train_styles.py`."""

from self_play import ONE, begin, push, reinforce

from oriflamme.bots.beginner import beginner
from oriflamme.bots.card_reading import rate_kinds
from oriflamme.bots.choice import greedy
from oriflamme.bots.dealing import conceal
from oriflamme.bots.instinct import draw_move, instinct, rate, sum_of_shares
from oriflamme.bots.search import search
from oriflamme.bots.styles import STYLES, Style, counter_of, policy_of, reader_of
from oriflamme.bots.thumb import follow_card
from oriflamme.engine.chance import below, scramble, stream
from oriflamme.engine.names import FAMILY, NONE, Action, Card, Phase
from oriflamme.engine.turns import decider, encode, legal_moves, play

NEVER = 9  # A patience that only the last round ends.


def style_at(seed, game, player, main):
    """Three seats in four have the `main` style, if there is one. The rest go by lot, but never to a slow search."""
    lot = stream(stream(seed, game), 100 + player)
    if main != NONE and lot % 4:
        return main
    style = lot // 4 % (STYLES - 1)
    return style + (1 if style >= Style.SEARCH else 0)


def patience(habit, kind):
    """The points that a player of style `OTHER` lets gather on a kind. One in two treats all characters alike."""
    if kind == Card.AMBUSH:
        return (NEVER, NEVER, NEVER, 3, 2, 1, 0, 0)[stream(habit, kind) % 8]
    if kind == Card.CONSPIRACY:
        return (NEVER, NEVER, 4, 3, 2, 2, 1, 0)[stream(habit, kind) % 8]
    return (0, 0, 0, 1, 1, 2, 3, NEVER)[stream(habit, kind if habit & 1 else FAMILY) % 8]


def by_habit(seen, work, world, habit):
    """A player of style `OTHER`. Some wait by `patience`, and some by their mood. They pick like a quick bot."""
    if seen.phase == Phase.RESOLUTION and not seen.face_up[seen.row[seen.at]]:
        card = seen.row[seen.at]
        is_moody = below(world, 8) < (1, 1, 4, 7)[habit >> 1 & 3]
        waits = below(world, 2) == 0 if is_moody else seen.points[card] < patience(habit, seen.kind[card])
        return encode(Action.WAIT.value if waits and seen.round < seen.rounds else Action.REVEAL.value, 0, 0)
    lot = below(world, 16)
    if lot < (10 if seen.phase == Phase.PLACEMENT and habit >> 3 & 1 else 1):
        return work.options[below(world, work.option_count)]
    if lot % 4 == 0:
        return instinct(seen, work, scramble(world.seed))
    return follow_card(seen, work, world, 0) if lot == 15 else beginner(seen, work, world)


def record_games(states, work, tree, playouts, main, seed, first, games):
    """Fill each row of `games` with the moves of a game between the bots themselves."""
    state, seen, world = states[0], states[1], states[2]
    for index in range(len(games)):
        begin(state, seed, first + index)
        turn = 0
        while state.phase != Phase.OVER:
            world.seed = stream(state.seed, turn)
            work.option_count = legal_moves(state, work.options)
            conceal(state, decider(state), seen, work)
            style = style_at(seed, first + index, decider(state), main)
            if style == Style.RANDOM or work.option_count == 1:
                move = work.options[below(world, work.option_count)]
            elif style == Style.BEGINNER:
                move = beginner(seen, work, world)
            elif style == Style.THUMB:
                move = follow_card(seen, work, world, 0)
            elif style == Style.GREEDY:
                move = greedy(seen, work, world)
            elif style == Style.INSTINCT:
                move = instinct(seen, work, scramble(world.seed))
            elif style == Style.OTHER:
                move = by_habit(seen, work, world, stream(state.seed, 1000 + decider(state)))
            else:
                move = search(seen, work, world, tree, playouts)
            games[index, turn] = move
            play(state, move)
            turn += 1


def imitate(state, work, made, table, public, gradient):
    """Pull a table towards the move that was made."""
    count = rate(state, work, table, public, 0)
    whole = sum_of_shares(work, count)
    for index in range(count):
        error = (ONE if work.moves[index] == made else 0) - (work.shares[index] * ONE + whole // 2) // whole
        if error:
            push(state, work, work.moves[index], error, table, gradient)


def fit_found(state, work, position, card, table, gradient):
    rate_kinds(state, work, position, card, table)
    whole = sum_of_shares(work, FAMILY)
    for kind in range(FAMILY):
        error = (ONE if kind == state.kind[card] else 0) - (work.shares[kind] * ONE + whole // 2) // whole
        for index in range(work.fact_count):
            gradient[table + work.facts[index] + kind] += error


def fit_games(state, work, main, seed, first, games, gradient):
    """Go through recorded games, and fit each style's reader and policy to its players. `random` needs no fitting."""
    for index in range(len(games)):
        begin(state, seed, first + index)
        turn = 0
        while state.phase != Phase.OVER:
            style = style_at(seed, first + index, decider(state), main)
            if style != Style.RANDOM:
                imitate(state, work, games[index, turn], reader_of(style), 1, gradient)
            if style != Style.RANDOM and style != Style.INSTINCT:
                imitate(state, work, games[index, turn], policy_of(style), 0, gradient)
            for position in range(0 if (turn + index) % 16 else state.length):
                card = state.row[position]
                style = style_at(seed, first + index, state.owner[card], main)
                while card != NONE:
                    if not state.face_up[card] and style != Style.RANDOM:
                        fit_found(state, work, position, card, reader_of(style), gradient)
                    card = state.under[card]
            play(state, games[index, turn])
            turn += 1


def counter_batch(states, work, moves, style, seed, first, last, entropy, baseline, gradient):
    """One seat plays by a style's counter against its policy, and learns. One rival in eight has any other style."""
    state, end = states[0], states[1]
    for game in range(first, last):
        begin(end, seed, game)
        seat = below(end, end.players)
        for player in range(end.players):
            work.tables[player] = policy_of(style if below(end, 8) else below(end, STYLES))
        work.tables[seat] = counter_of(style)
        length = 0
        while end.phase != Phase.OVER:
            count = rate(end, work, work.tables[decider(end)], 0, 0)
            moves[length] = draw_move(work, count, scramble(stream(end.seed, length)))
            play(end, moves[length])
            length += 1
        begin(state, seed, game)
        for turn in range(length):
            if decider(state) == seat:
                reinforce(state, work, moves[turn], end, entropy, baseline, counter_of(style), gradient)
            play(state, moves[turn])
