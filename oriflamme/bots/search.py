"""The bot `search:N`, and the quick play that finishes its games.

The opponents also make the quick play inside the tree when they place, or could attack one of the searcher's face-down
cards. Otherwise the tree would teach them to avoid an Ambush that they can't see.
"""

from math import sqrt

from ..engine.abilities import ability, action_of, may_pick
from ..engine.chance import below, draw_kind
from ..engine.names import Action, Card, Phase
from ..engine.state import State
from ..engine.table import owns
from ..engine.turns import decider, decode, encode, legal_moves, placements, placer, play, targets
from .dealing import redeal
from .outcome import TOP_REWARD, reward
from .workspace import MAX_DEPTH, Workspace


def eagerness(world: State, card: int) -> int:
    """How often in 16 the owner reveals this card."""
    kind = world.kind[card]
    if world.round == world.rounds:
        return 6 if kind == Card.AMBUSH else 15
    if kind == Card.AMBUSH:
        return 1
    if kind == Card.CONSPIRACY:
        return min(1 + world.points[card] ** 2, 12)
    if kind == Card.ASSASSINATION or kind == Card.ROYAL_DECREE:
        return 8
    return 12


def quick_move(world: State, work: Workspace) -> int:
    """Mostly: place at an end, reveal characters, let intrigues wait, and aim at opponents. Any move may come up."""
    if world.phase == Phase.PLACEMENT:
        count = placements(world, draw_kind(world, world.hand[placer(world)]), work.moves, 0)
        return work.moves[below(world, min(count, 2) if below(world, 4) else count)]
    card = world.row[world.at]
    if not world.face_up[card]:
        if below(world, 16) < eagerness(world, card):
            return encode(Action.REVEAL, 0, 0)
        return encode(Action.WAIT, 0, 0)
    count = targets(world, work.moves)
    move = 0
    for _ in range(4):
        move = work.moves[below(world, count)]
        action, position, _to = decode(move)
        if action >= Action.COPY or not owns(world, world.owner[card], position):
            break
    return move


def play_out(world: State, work: Workspace) -> None:
    while world.phase != Phase.OVER:
        play(world, quick_move(world, work))


# Information-set Monte Carlo tree search: one tree for the searching seat, and a new redeal for every playout.
# The method is the single-observer one of Cowling, Powley and Whitehouse, "Information Set Monte Carlo Tree Search"
# (2012), doi:10.1109/TCIAIG.2012.2200894. As there, a move's urge to be tried grows with how often it was on offer.
# The tree is a hash table of integers, with a node for each path of moves as that seat would see them. Its arithmetic
# is exact or correctly rounded, so a seed gives the same move on every machine.


KEY, VISITS, REWARD, OFFERED, NODE = 0, 1, 2, 3, 4  # A node's fields, and its size.
ROOT = -1
MAX_NODES = 1 << 22
RIPE = 8  # Visits before a node's moves are searched, not left to quick play.
EXPLORE = 0.3


def tree_size(playouts: int) -> int:
    """The integers needed for a search. A playout adds at most two nodes, and the table stays half empty."""
    nodes = 64
    while nodes < 4 * playouts and nodes < MAX_NODES:
        nodes *= 2
    return nodes * NODE


def key_of(parent: int, label: int) -> int:
    """A node's parent and its 16-bit move in one number. It is never 0, which marks an empty slot."""
    return (parent + 2) << 16 | label


def find(tree: list[int], size: int, parent: int, label: int) -> int:
    """Return where a child node is, or where it would go."""
    key = key_of(parent, label)
    # Fibonacci hashing: 40503 is 2**16 over the golden ratio. The shift brings the parent down among the bits that the
    # mask keeps. A taken slot sends the search to the next one.
    slot = ((key * 40503) ^ (key >> 13)) * NODE & (size - 1)
    while tree[slot + KEY] != key and tree[slot + KEY] != 0:
        slot = (slot + NODE) & (size - 1)
    return slot


def enter(tree: list[int], size: int, parent: int, label: int, mover: int, work: Workspace) -> int:
    """Step to a child, making it if need be, and note it for `learn`."""
    node = find(tree, size, parent, label)
    tree[node + KEY] = key_of(parent, label)
    work.path[work.depth] = node
    work.movers[work.depth] = mover
    work.depth += 1
    return node


def label_of(world: State, move: int) -> int:
    """A move as its player knows it: waiting and revealing go with the card's kind."""
    action, _first, _second = decode(move)
    if action == Action.WAIT or action == Action.REVEAL:
        return encode(action, world.kind[world.row[world.at]] + 1, 0)
    return move


def is_blind(world: State, seat: int) -> bool:
    """Could an opponent's choice here profit from the searcher's secrets, or give away the opponent's own?

    The searcher's cards are the same in every redeal, so a searched opponent would learn to step around its Ambush.
    """
    if world.phase == Phase.PLACEMENT:
        return True
    if world.face_up[world.row[world.at]] and action_of(ability(world)) == Action.ELIMINATE:
        for position in range(world.length):
            secret = owns(world, seat, position) and not world.face_up[world.row[position]]
            if secret and may_pick(world, ability(world), position):
                return True
    return False


def select(tree: list[int], size: int, node: int, world: State, moves: list[int], count: int, explore: bool) -> int:
    """Pick an untried move, or else the most promising. Without `explore`, pick the most visited."""
    best = -1.0
    choice = moves[0]
    offset = below(world, count)
    for index in range(count):
        move = moves[(index + offset) % count]
        child = find(tree, size, node, label_of(world, move))
        visits = tree[child + VISITS]
        if not visits:
            value = 1e9 if explore else 0.0
        elif explore:
            tree[child + OFFERED] += 1
            urge = EXPLORE * sqrt(sqrt(tree[child + OFFERED]) / visits)
            value = tree[child + REWARD] / (visits * TOP_REWARD) + urge
        else:
            value = visits + tree[child + REWARD] / (visits * TOP_REWARD)
        if value > best:
            best = value
            choice = move
    return choice


def step(tree: list[int], size: int, node: int, world: State, work: Workspace, seat: int, move: int, grow: bool) -> int:
    """Play a move, and return the node that it leads to as the searching seat sees it."""
    mover = decider(world)
    action, _kind, position = decode(move)
    known = label_of(world, move)
    shown = known
    if mover != seat and action <= Action.STACK:
        shown = encode(action, Card.UNKNOWN, position)
    elif mover != seat and action == Action.WAIT:
        shown = move
        if grow:
            enter(tree, size, node, known, mover, work)
    play(world, move)
    return enter(tree, size, node, shown, mover, work) if grow else find(tree, size, node, shown)


def descend(tree: list[int], size: int, world: State, work: Workspace, move: int, grow: bool) -> None:
    """Play a move and the rest of the game: by the tree as far as it is ripe, then by `quick_move`."""
    seat = decider(world)
    node = ROOT
    work.depth = 0
    while True:
        node = step(tree, size, node, world, work, seat, move, grow)
        if world.phase == Phase.OVER or tree[node + VISITS] < RIPE or work.depth >= MAX_DEPTH:
            break
        if decider(world) != seat and is_blind(world, seat):
            move = quick_move(world, work)
        else:
            move = select(tree, size, node, world, work.moves, legal_moves(world, work.moves), grow)
    play_out(world, work)


def learn(tree: list[int], world: State, work: Workspace) -> None:
    """Reward each node for its mover."""
    for depth in range(work.depth):
        tree[work.path[depth] + VISITS] += 1
        tree[work.path[depth] + REWARD] += reward(world, work.movers[depth])


def clear(tree: list[int], playouts: int) -> int:
    size = tree_size(playouts)
    for index in range(size):
        tree[index] = 0
    return size


def grow_once(tree: list[int], size: int, world: State, work: Workspace, move: int, playout: int) -> None:
    """One playout that teaches the tree, unless the largest table could overflow."""
    grow = playout < MAX_NODES // 4
    descend(tree, size, world, work, move, grow)
    if grow:
        learn(tree, world, work)


def search(seen: State, work: Workspace, world: State, tree: list[int], playouts: int) -> int:
    """Return the best of `work.options`. The mover's own cards must be known."""
    size = clear(tree, playouts)
    for playout in range(playouts):
        redeal(seen, work, world)
        grow_once(
            tree, size, world, work, select(tree, size, ROOT, world, work.options, work.option_count, True), playout
        )
    redeal(seen, work, world)
    return select(tree, size, ROOT, world, work.options, work.option_count, False)
