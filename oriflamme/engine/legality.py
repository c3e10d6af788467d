"""Why a move is not legal. `turns` decides whether it is; this module only finds the rule to cite."""

from . import abilities, turns
from .moves import Move, legal
from .names import Action, Card, Phase, Rule
from .row import owns
from .state import State


class Refusal(Exception):
    """A move or position that the rules forbid: a catalogue key, the rule, and the values that the words need."""

    def __init__(self, key: str, rule: Rule | None, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.rule = rule
        self.values = values


def check_move(state: State, move: Move, players: tuple[str, ...], by: int | None = None) -> None:
    """Raise a `Refusal` unless the move is legal, and is player `by`'s to make. A name on it is not checked here."""
    if state.phase == Phase.OVER:
        raise Refusal("game-over", Rule.END)
    mover = turns.to_move(state)
    name = players[mover]
    placing = state.phase == Phase.PLACEMENT
    if by is not None and by != mover:
        if placing or not state.face_up[state.row[state.at]]:
            raise Refusal("out-of-turn", Rule.PLACE if placing else Rule.ROUND, player=name, other=players[by])
        raise Refusal("must-act", Rule.MUST, player=name, ability=Card(abilities.ability(state)))
    if move.unnamed not in legal(state, named=False):
        raise _placement(state, move, name) if placing else _resolution(state, move, name)
    if placing and move.card is not Card.UNKNOWN and not state.hand[mover] >> move.card & 1:
        raise Refusal("not-in-hand", Rule.DEAL, player=name, card=move.card)


def _placement(state: State, move: Move, name: str) -> Refusal:
    if not move.is_placement:
        return Refusal("must-place", Rule.PLACE, player=name)
    if state.round == 1:
        return Refusal("stack-too-early", Rule.STACK)
    if 1 <= move.position <= state.length and not owns(state, turns.to_move(state), move.position - 1):
        return Refusal("stack-on-opponent", Rule.STACK, player=name, position=move.position)
    return Refusal("no-position", Rule.ROW, position=move.position, length=state.length)


def _resolution(state: State, move: Move, name: str) -> Refusal:
    if move.is_placement:
        return Refusal("not-placement", Rule.ROUND)
    if not state.face_up[state.row[state.at]]:
        return Refusal("wait-or-reveal", Rule.REVEAL, player=name, position=state.at + 1)
    kind = Card(abilities.ability(state))
    if move.action != abilities.action_of(kind):
        return Refusal("must-act", Rule.MUST, player=name, ability=kind)
    if not 1 <= move.position <= state.length:
        return Refusal("no-position", Rule.ROW, position=move.position, length=state.length)
    if move.action is Action.MOVE and move.position != state.at + 1:
        key = "decree-stays" if move.to == move.position else "decree-off-row"
        return Refusal(key, kind.rule, position=move.position, to=move.to)
    return Refusal(f"target-{kind.rule}", kind.rule, position=move.position, at=state.at + 1)
