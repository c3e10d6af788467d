"""Asking a built-in bot for its move. A bot is a number here: one named below, or its playouts."""

from ..engine.chance import below, scramble
from ..engine.state import State
from ..engine.turns import decider, legal_moves, play
from .beginner import beginner
from .dealing import conceal, copy_table, redeal
from .instinct import instinct
from .master import BUDGET, master
from .outcome import lead
from .search import search, tree_size
from .thumb import follow_card
from .workspace import Workspace

GREEDY, RANDOM, BEGINNER, INSTINCT, MASTER = 0, -1, -2, -3, -4
THUMB = -5  # One less leaves out the card's first rule, two less its second, and so on.


def greedy(seen: State, work: Workspace, world: State) -> int:
    """Try each move on one redeal, and take the one that leads by most at the next decision. Ties go by lot."""
    seat = decider(seen)
    redeal(seen, work, world)
    for card in range(seen.cards):
        work.places[card] = world.kind[card]
    for player in range(seen.players):
        work.dealt[player] = world.hand[player]
    best = 0
    ties = 0
    for index in range(work.option_count):
        copy_table(seen, world)
        for card in range(seen.cards):
            world.kind[card] = work.places[card]
        for player in range(seen.players):
            world.hand[player] = work.dealt[player]
        play(world, work.options[index])
        if not ties or lead(world, seat) > best:
            best = lead(world, seat)
            ties = 0
        if lead(world, seat) == best:
            work.moves[ties] = work.options[index]
            ties += 1
    return work.moves[below(world, ties)]


def choose(bot: int, seen: State, work: Workspace, world: State, tree: list[int]) -> int:
    """A bot's pick among `work.options`. Its chance comes from `world.seed`."""
    if bot == RANDOM or work.option_count == 1:
        return work.options[below(world, work.option_count)]
    if bot == GREEDY:
        return greedy(seen, work, world)
    if bot == BEGINNER:
        return beginner(seen, work, world)
    if bot == INSTINCT:
        return instinct(seen, work, scramble(world.seed))
    if bot == MASTER:
        return master(seen, work, world, tree)
    if bot <= THUMB:
        ignored = 0 if bot == THUMB else 1 << (THUMB - bot - 1)
        return follow_card(seen, work, world, ignored)
    return search(seen, work, world, tree, bot)


def tree_for(bot: int) -> int:
    """The integers that a bot's tree needs."""
    return tree_size(BUDGET if bot == MASTER else bot)


def decide(state: State, bot: int, seed: int, seen: State, work: Workspace, world: State, tree: list[int]) -> int:
    """Show a bot its seat's part of the true state, and return its move."""
    work.option_count = legal_moves(state, work.options)
    world.seed = seed
    if bot == RANDOM:  # It looks at nothing.
        return work.options[below(world, work.option_count)]
    conceal(state, decider(state), seen, work)
    return choose(bot, seen, work, world, tree)
