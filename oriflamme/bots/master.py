"""The strongest bot. It races the policy's likeliest moves over the same deals, dealt as it reads the cards."""

from ..engine.chance import stream
from ..engine.names import ROUNDS
from ..engine.state import State
from ..engine.turns import decider, play
from .endgame import descend, select
from .instinct import play_on, rate
from .outcome import reward
from .reading import read_cards, redeal_as_read
from .search import ROOT, clear, learn
from .workspace import CANDIDATES, Workspace

BUDGET = 4000  # Playouts for a move.
LAP = 16  # Deals between two looks at the race.
SPREAD = 70  # About twice the usual difference between two moves' rewards on one deal.
PRIOR = 20  # A move starts the race with its policy score over this.
HEAD_START = 80  # That start is worth about so many deals, and is as unsure.


def shortlist(seen: State, work: Workspace) -> int:
    """Fill `work.candidates`, and return their number."""
    count = rate(seen, work, 0)
    for rank in range(min(count, CANDIDATES)):
        best = 0
        for index in range(count - rank):
            if work.scores[index] > work.scores[best]:
                best = index
        work.candidates[rank] = work.moves[best]
        work.totals[rank] = work.scores[best] // PRIOR
        work.moves[best] = work.moves[count - rank - 1]
        work.scores[best] = work.scores[count - rank - 1]
    return min(count, CANDIDATES)


def drop_stragglers(work: Workspace, count: int, deals: int, left: int) -> int:
    """Keep the candidates that may still catch up. The fewer playouts are left, the closer they must be."""
    best = work.totals[0]
    for index in range(count):
        best = max(best, work.totals[index])
    kept = 0
    for index in range(count):
        gap = best - work.totals[index]
        if gap * gap * BUDGET <= SPREAD * SPREAD * (HEAD_START + deals) * left:
            work.candidates[kept] = work.candidates[index]
            work.totals[kept] = work.totals[index]
            kept += 1
    return kept


def race(seen: State, work: Workspace, world: State, seed: int) -> int:
    seat = decider(seen)
    count = shortlist(seen, work)
    left = BUDGET
    deals = 0
    while count > 1 and left > 0:
        for index in range(count):
            for deal in range(deals, deals + LAP):
                luck = world.seed = stream(seed, deal)
                redeal_as_read(seen, work, world)
                play(world, work.candidates[index])
                play_on(world, work, luck)
                work.totals[index] += reward(world, seat)
        deals += LAP
        left = max(0, left - count * LAP)
        count = drop_stragglers(work, count, deals, left)
    return work.candidates[0]


def search_ending(seen: State, work: Workspace, world: State, tree: list[int], seed: int) -> int:
    size = clear(tree, BUDGET)
    for playout in range(BUDGET):
        luck = world.seed = stream(seed, playout)
        redeal_as_read(seen, work, world)
        descend(tree, size, world, work, select(tree, size, ROOT, playout, world, work, True), luck, True)
        learn(tree, world, work)
    return select(tree, size, ROOT, BUDGET, seen, work, False)


def master(seen: State, work: Workspace, world: State, tree: list[int]) -> int:
    """Return a move. `work.evidence` must hold what the play so far has shown."""
    read_cards(seen, work)
    if seen.round == ROUNDS and not work.unknown:  # Among hidden cards a tree does worse than the race.
        return search_ending(seen, work, world, tree, world.seed)
    return race(seen, work, world, world.seed)
