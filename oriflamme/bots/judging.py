"""Judging a player's decisions on what that player could know at the time."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import hypot

from ..engine import turns
from ..engine.chance import stream
from ..engine.history import History
from ..engine.moves import Move
from ..engine.names import ROUNDS, Card, Phase
from ..engine.position import Position, kinds
from ..engine.state import State
from ..engine.view import View, view_of
from . import players, progress
from .advice import Advice, advise, check_seed
from .redealing import redeal

PLAYOUTS = 16_000
NOISE = 3  # Standard errors. A game has about 20 decisions, so two would call something a mistake in most games.
SMALLEST = 0.02  # A smaller loss of winning chances is no mistake, however sure.


@dataclass(frozen=True, slots=True)
class Judgement:
    """A decision. `made` and `best` are None where the record doesn't say what the player held."""

    step: int
    view: View
    move: Move
    made: Advice | None = None
    best: Advice | None = None

    @property
    def cost(self) -> float:
        return self.best.win.mean - self.made.win.mean if self.made and self.best else 0.0

    @property
    def error(self) -> float:
        """The standard error of `cost`."""
        return (
            hypot(self.best.win.error, self.made.win.error)
            if self.made and self.best != self.made and self.best
            else 0.0
        )

    @property
    def verdict(self) -> str:
        if self.made is None or self.best is None:
            return "unknown"
        if len(self.view.legal_moves) == 1:
            return "forced"
        if self.best is self.made:
            return "best"
        return "mistake" if self.cost > max(NOISE * self.error, SMALLEST) else "close"


def _can_judge(view: View, move: Move) -> bool:
    """Does the record give all of the player's own cards that still matter?"""
    if any(card.owner == view.seat and card.kind is Card.UNKNOWN for stack in view.row for card in stack):
        return False
    if view.round == ROUNDS and view.phase is Phase.RESOLUTION:
        return True
    return view.knows_hand(view.seat) and move in view.legal_moves


def compare(step: int, view: View, move: Move, seed: int, playouts: int, best: Move | None = None) -> Judgement:
    """Find the best move, then measure it against `move` afresh: the top one of many estimates is flattered."""
    best = best or advise(view, stream(seed, 2 * step), playouts)[0].move
    ranked = advise(view, stream(seed, 2 * step + 1), playouts, tuple(dict.fromkeys((move, best))))
    return Judgement(step, view, move, next(advice for advice in ranked if advice.move == move), ranked[0])


def judge(history: History, seat: int, seed: int, playouts: int) -> Iterator[Judgement]:
    """Each of a player's decisions, in order."""
    seed = check_seed(seed)
    pairs = enumerate(pairwise(history.named.steps))
    decisions = [(index, before, after.move) for index, (before, after) in pairs if after.move and after.mover == seat]
    with progress.bar(len(decisions)) as report:
        for done, (index, before, move) in enumerate(decisions, 1):
            view = view_of(before, seat)
            yield compare(index, view, move, seed, playouts) if _can_judge(view, move) else Judgement(index, view, move)
            report(done)


def continuation(history: History, seat: int, move: Move, seed: int, bot: str = "search:1000") -> History:
    """How the game might go on after a move. All that the seat can't see is dealt anew, so it tells no secret."""
    corrections = [index for index, entry in enumerate(history.entries) if isinstance(entry, Position)]
    step = history.steps[-1]
    recent = History.begin(step.base, history.entries[corrections[-1] + 1 :]) if corrections else history
    view = view_of(recent.steps[-1], seat)
    world = State(seed=stream(seed, 0))
    redeal(*players.knowledge(view, ()), world)
    names = [card.kind for card in view.cards]
    for local, card in enumerate(sorted(card for stack in view.row for card in stack)):
        names[card.number] = Card(world.kind[local])
    placed = view.cards[sum(len(stack.cards) for stack in step.base.row) :]
    hands = {
        player: [*kinds(world.hand[player]), *(names[card.number] for card in placed if card.owner == player)]
        for player in range(len(view.players))
    }
    game = recent.renamed(names, hands).play(move)
    while game.state.phase != Phase.OVER:
        mover = view_of(game.steps[-1], turns.to_move(game.state))
        game = game.play(players.choose(bot, mover, stream(seed, len(game.entries))))
    return game
