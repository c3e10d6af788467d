"""A match in the two uncompiled forms that the compiled loop is held to."""

from functools import partial

import numpy as np

from oriflamme.bots import finishing, loops, players, tapes, tournament
from oriflamme.bots.workspace import Workspace
from oriflamme.engine.chance import stream
from oriflamme.engine.state import State


def plain_games(match, count):
    """A match's results by the compiled loops' own source, uncompiled."""
    start, bots = match.origin, [players.number_of(bot) for bot in match.bots]
    seeds = [stream(match.seed, game) for game in range(count)]
    begun, out = [0] * (count * start.head), [0] * (count * loops.RESULT_SIZE)
    tapes.deal_tapes(start.seen, start.workspace(), State(), 0, [], seeds, begun)
    seatings = tournament.play(match, 0, count).seatings.tolist()
    jobs = [n for game, seed in enumerate(seeds) for n in (seed, seatings[game], (game + 1) * start.head, 0)]
    states, tree = [State(), State(), State(), start.position.state(), start.ready()], max(map(loops.tree_for, bots))
    loops.play_games(states, Workspace(), [0] * tree, bots, 0, jobs, begun, [0] * tapes.LONGEST, out)
    return np.reshape(out, (count, -1, loops.SEAT_SIZE))[:, : len(bots)]


def tapes_from_views(match, count):
    """A match's games with each built-in bot shown nothing but its seat's view."""
    seeds = [stream(match.seed, game) for game in range(count)]
    seatings = tournament.play(match, 0, count).seatings.tolist()
    play = partial(finishing._with_views, match.bots, match.origin, paired=bool(match.start))
    return [
        n
        for seed, seating in zip(seeds, seatings, strict=True)
        for n in play(match.origin.tape(seed), seed, seating)[0]
    ]
