"""A built-in bot as a function, for a user's own bot to call."""

import zlib
from dataclasses import dataclass

from ..engine.chance import stream
from ..engine.moves import Move
from ..engine.view import View, view_of
from ..text import OriflammeError
from . import players, starts
from .advice import check_seed, own_cards_unknown


def check_view(view: object) -> View:
    """Only the view of a player who has a decision to make will do."""
    if not isinstance(view, View):
        raise OriflammeError("not-a-view", kind=type(view).__name__)
    if view.to_move is None:
        raise OriflammeError("bot-no-decision")
    if view.seat != view.to_move:
        raise OriflammeError("bot-other-seat", player=view.players[view.to_move])
    return view


@dataclass(frozen=True)
class BuiltIn:
    name: str
    seed: int

    @property
    def __name__(self) -> str:
        return self.name

    def __call__(self, view: View) -> Move:
        check_view(view)
        # Its luck comes from all that it sees, so it mixes its play from game to game and yet keeps no state.
        luck = stream(self.seed, zlib.crc32(repr((len(view.log), view.scores, view.row, view.hands)).encode()))
        if own_cards_unknown(view):
            view = view_of(starts.sample(view, luck).steps[-1], view.seat)
        return players.choose(self.name, view, luck)


def bot(name: str, seed: int = 0) -> BuiltIn:
    """A built-in bot as a function from the mover's view to a move. The same view and seed give the same move."""
    return BuiltIn(players.name_of(str(name)), check_seed(seed))
