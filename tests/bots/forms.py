"""A match in the two uncompiled forms that the compiled loop is held to."""

from functools import partial

import numpy as np

from oriflamme.bots import dealing, players
from oriflamme.bots.choice import tree_for
from oriflamme.bots.workspace import Workspace
from oriflamme.engine.chance import stream
from oriflamme.engine.state import State
from oriflamme.simulation import batches, game_loop, matches


def plain_games(match, count):
    """A match's results by the compiled loops' own source, uncompiled."""
    start, bots = match.origin, [players.number_of(bot) for bot in match.bots]
    seeds = [stream(match.seed, game) for game in range(count)]
    begun, out = [0] * (count * start.head), [0] * (count * game_loop.RESULT_SIZE)
    dealing.deal_encoded(start.seen, start.workspace(), State(), 0, [], seeds, begun)
    seatings = matches.play(match, 0, count).seatings.tolist()
    jobs = [n for game, seed in enumerate(seeds) for n in (seed, seatings[game], (game + 1) * start.head, 0)]
    states, tree = [State(), State(), State(), start.position.state(), start.ready()], max(map(tree_for, bots))
    game_loop.play_games(states, Workspace(), [0] * tree, bots, 0, jobs, begun, [0] * dealing.LONGEST, out)
    return np.reshape(out, (count, -1, game_loop.SEAT_SIZE))[:, : len(bots)]


def games_from_views(match, count):
    """A match's games with each built-in bot shown nothing but its seat's view."""
    seeds = [stream(match.seed, game) for game in range(count)]
    seatings = matches.play(match, 0, count).seatings.tolist()
    play = partial(batches._with_views, match.bots, match.origin, paired=bool(match.start))
    return [
        n
        for seed, seating in zip(seeds, seatings, strict=True)
        for n in play(match.origin.encoded(seed), seed, seating)[0]
    ]
