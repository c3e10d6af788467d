"""The quick play that finishes a game for `search`. It reads only what the mover can see."""

from ..engine.chance import below, draw_kind
from ..engine.names import ROUNDS, Action, Card, Phase
from ..engine.row import owns
from ..engine.state import State
from ..engine.turns import decode, encode, placements, placer, play, targets
from .workspace import Workspace


def eagerness(world: State, card: int) -> int:
    """How often in 16 the owner reveals this card."""
    kind = world.kind[card]
    if world.round == ROUNDS:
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
