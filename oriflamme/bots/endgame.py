"""The last round's search: `search`'s tree, led by the policy, which finds wins of several exact moves."""

from ..engine.names import Phase
from ..engine.state import State
from ..engine.turns import decider
from .instinct import CERTAIN, LOOSE, instinct, luck_of, play_on, rate
from .search import REWARD, RIPE, ROOT, VISITS, find, is_blind, label_of, step
from .workspace import MAX_DEPTH, Workspace

FINE = 256  # A mean reward's parts.
URGE = 40  # In rewards, of which a win is 60.
NOISE = 30  # The usual spread of a reward.
TRUST = 12  # What the policy's liking a move best counts for.
SEASONED = 48  # Stands for RIPE among hidden cards, where a few playouts tell little.
CURIOSITY = CERTAIN  # Added to each share, so a move that the policy scorns is tried half as keenly as its first.


def root_of(number: int) -> int:
    """The square root, rounded up roughly."""
    root = 1
    while root * root < number:
        root += 1 + root // 16
    return root


def select(tree: list[int], size: int, node: int, visits: int, world: State, work: Workspace, explore: bool) -> int:
    """Pick the likeliest untried move, or else the most promising.

    Without `explore`, pick the most visited. Among hidden cards, keep to the policy unless a move is clearly better.
    """
    urge = URGE * FINE * root_of(visits)
    best = -1
    choice = 0
    for index in range(rate(world, work, LOOSE)):
        child = find(tree, size, node, label_of(world, work.moves[index]))
        tried, share = tree[child + VISITS], work.shares[index]
        if not explore and work.unknown:
            sure = tree[child + REWARD] * FINE // max(tried, 1) - NOISE * FINE // root_of(tried)
            value = max(0, sure) + TRUST * FINE * share // CERTAIN
        elif not explore:
            value = (tried * FINE + tree[child + REWARD] // max(tried, 1)) * 2 * CERTAIN + share
        elif tried:
            value = (tree[child + REWARD] * FINE + urge * (share + CURIOSITY) // CERTAIN) // tried
        else:
            value = (1 << 40) + share
        if value > best:
            best = value
            choice = work.moves[index]
    return choice


def descend(tree: list[int], size: int, world: State, work: Workspace, move: int, seed: int, grow: bool) -> None:
    """Play a move and the rest of the game: by the tree as far as it is ripe, then by instinct.

    The opponents are searched only where no card is hidden. Otherwise the tree's luck swamps what it learns of them.
    """
    seat = decider(world)
    node = ROOT
    ripe = SEASONED if work.unknown else RIPE
    work.depth = 0
    while True:
        node = step(tree, size, node, world, work, seat, move, grow)
        if world.phase == Phase.OVER or tree[node + VISITS] < ripe or work.depth >= MAX_DEPTH:
            break
        if decider(world) != seat and (work.unknown or is_blind(world, seat)):
            move = instinct(world, work, luck_of(world, seed), LOOSE)
        else:
            move = select(tree, size, node, tree[node + VISITS], world, work, grow)
    play_on(world, work, seed)
