"""Judging a player's decisions on what that player could know at the time.

The best other move is measured afresh against the move played, because the top one of many estimates is flattered.
"""

from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest
from math import sqrt

from .. import progress_bars
from ..bots import players
from ..bots.card_reading import read_cards, redeal_as_read
from ..bots.knowledge import row_cards, with_evidence
from ..bots.outcome import SHARES, share
from ..bots.players import check_count, check_seed
from ..engine import turns
from ..engine.chance import stream
from ..engine.history import History
from ..engine.moves import Move
from ..engine.names import ROUNDS, Card, Phase
from ..engine.position import Position, kinds
from ..engine.state import State
from ..engine.view import View, view_of
from ..intervals import PARTS
from .hints import MAX_PLAYOUTS, Advice, advise, decided, gap_noise, is_equal

REVIEW_PLAYOUTS = 16_000
NOISE = 3  # Standard errors. A game has about 20 decisions, so two would call something a mistake in most games.
SMALLEST = PARTS * 2 // 100  # A smaller loss of winning chances is no mistake, however sure.
BLOW = PARTS * 12 // 100  # A smaller fall is the usual run of a game.


@dataclass(frozen=True, slots=True)
class Judgement:
    """A decision. `made` and `best` are None where the record doesn't say what the player held."""

    step: int
    view: View
    move: Move
    made: Advice | None = None
    best: Advice | None = None
    rival: Advice | None = None  # The best of the other moves.
    decided: str = ""  # As `advice.decided` says.
    after: View | None = None  # The player's next decision, or the end.
    chance_after: int | None = None  # The chance to win there, in PARTS.

    @property
    def cost(self) -> float:
        return self.best.win.mean - self.made.win.mean if self.made and self.best else 0.0

    @property
    def error(self) -> float:
        """The standard error of `cost`."""
        if not (self.made and self.best) or self.best is self.made:
            return 0.0
        return sqrt(gap_noise(self.best, self.made)) / PARTS

    @property
    def equal(self) -> bool:
        """Is the move within the noise of the best one?"""
        return bool(self.made and self.best and is_equal(self.made, self.best))

    @property
    def verdict(self) -> str:
        if self.made is None or self.best is None:
            return "unknown"
        if len(self.view.legal_moves) == 1:
            return "forced"
        if self.best is self.made:
            return "best"
        gap = self.best.win.parts - self.made.win.parts
        return "mistake" if gap > SMALLEST and gap**2 > NOISE**2 * gap_noise(self.best, self.made) else "close"

    @property
    def _luck(self) -> int | None:
        return None if self.made is None or self.chance_after is None else self.chance_after - self.made.win.parts

    @property
    def luck(self) -> float | None:
        """What the hidden cards and the others' moves did to the player's chances, up to `after`."""
        return None if self._luck is None else self._luck / PARTS

    @property
    def unlucky(self) -> bool:
        """Was it a sound move that turned out badly?"""
        return self.verdict != "mistake" and self._luck is not None and self._luck <= -BLOW


def _can_judge(view: View, move: Move) -> bool:
    """Does the record give all of the player's own cards that still matter?"""
    if any(card.owner == view.seat and card.kind is Card.UNKNOWN for stack in view.row for card in stack):
        return False
    if view.round == ROUNDS and view.phase is Phase.RESOLUTION:
        return True
    return view.knows_hand(view.seat) and move in view.legal_moves


def compare(step: int, view: View, move: Move, seed: int, playouts: int, best: Move | None = None) -> Judgement:
    """Find the best other move, then measure it against `move` afresh: the top one of many estimates is flattered."""
    check_count("playouts", playouts, MAX_PLAYOUTS)
    half = (playouts + 1) // 2
    others = [best] if best else [other for other in view.legal_moves if other != move]
    sifted = advise(view, stream(seed, 2 * step), half, others) if len(others) > 1 else []
    pair = tuple(dict.fromkeys((move, *([sifted[0].move] if sifted else others))))
    ranked = advise(view, stream(seed, 2 * step + 1), half, pair)
    made, *rivals = sorted(ranked, key=lambda advice: advice.move != move)
    return Judgement(step, view, move, made, ranked[0], next(iter(rivals), None), decided([*ranked, *sifted[1:]]))


def _with_outcome(history: History, item: Judgement, following: Judgement | None) -> Judgement:
    """Add how things stood at the next decision or the end, unless a correction came between."""
    last = history.steps[following.step if following else -1]
    if len(last.replaced) != len(history.steps[item.step].replaced):
        return item
    if following:
        return replace(item, after=following.view, chance_after=following.best.win.parts) if following.best else item
    if last.state.phase != Phase.OVER:
        return item
    seat = item.view.seat
    return replace(item, after=view_of(last, seat), chance_after=share(last.state, seat) * PARTS // SHARES)


def judge(history: History, seat: int, seed: int, playouts: int) -> list[Judgement]:
    """Each of a player's decisions, in order."""
    seed = check_seed(seed)
    pairs = enumerate(pairwise(history.named.steps))
    decisions = [(index, before, after.move) for index, (before, after) in pairs if after.move and after.mover == seat]
    judged = []
    with progress_bars.bar(len(decisions)) as report:
        for index, before, move in decisions:
            view = view_of(before, seat)
            known = _can_judge(view, move)
            judged.append(compare(index, view, move, seed, playouts) if known else Judgement(index, view, move))
            report(len(judged))
    return [_with_outcome(history.named, item, following) for item, following in zip_longest(judged, judged[1:])]


def continuation(history: History, seat: int, move: Move, seed: int, bot: str = "master") -> History:
    """How the game might go on after a move. All that the seat can't see is dealt anew, so it tells no secret."""
    corrections = [index for index, entry in enumerate(history.entries) if isinstance(entry, Position)]
    step = history.steps[-1]
    recent = History.begin(step.base, history.entries[corrections[-1] + 1 :]) if corrections else history
    view = view_of(recent.steps[-1], seat)
    world = State(seed=stream(seed, 0))
    seen, work = with_evidence(view, ())
    read_cards(seen, work)
    redeal_as_read(seen, work, world)
    names = [card.kind for card in view.cards]
    for local, card in enumerate(row_cards(view)):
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
