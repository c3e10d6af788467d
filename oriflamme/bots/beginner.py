"""A bot that plays as people do in their first game: nothing absurd, and no plan."""

from ..engine.chance import below
from ..engine.names import Action, Card
from ..engine.state import State
from ..engine.turns import decider, decode
from .workspace import Workspace


def appeal(seen: State, move: int) -> int:
    """Place at an end, reveal at once but for a trap or a young Conspiracy, and aim at others."""
    action, position, _to = decode(move)
    if action <= Action.STACK:
        return 0 if action == Action.STACK else 1
    if action <= Action.REVEAL:
        card = seen.row[seen.at]
        is_young = seen.kind[card] == Card.CONSPIRACY and seen.points[card] < 2 * seen.wait
        waits = seen.round < seen.rounds and (seen.kind[card] == Card.AMBUSH or is_young)
        return 1 if waits == (action == Action.WAIT) else 0
    target = seen.row[position]
    if action == Action.COPY:
        return 0 if seen.kind[target] == Card.SHAPESHIFTER else 1
    return 0 if seen.owner[target] == decider(seen) else 1


def beginner(seen: State, work: Workspace, world: State) -> int:
    """Any of the moves that appeal, by lot."""
    count = 0
    for index in range(work.option_count):
        if appeal(seen, work.options[index]):
            work.moves[count] = work.options[index]
            count += 1
    return work.moves[below(world, count)] if count else work.options[below(world, work.option_count)]
