"""An exact solver for open endgames: can one player force a sole win, with all the others against them?"""

from dataclasses import replace

from ..engine import turns
from ..engine.history import History, Step
from ..engine.moves import Move, legal
from ..engine.names import NONE, Card, Phase, Rule
from ..engine.state import MAX_CARDS, State
from ..engine.table import cards_in_row
from ..engine.view import ALL, view_of
from ..game import Game
from ..text import OriflammeError

BUDGET = 100_000
_HUGE = 10**9


class TooLarge(OriflammeError):
    """The solver has used up its budget of positions."""


class Solver:
    """Alpha-beta search on one player's final lead. Each question gets `budget` positions."""

    def __init__(self, player: int, budget: int = BUDGET) -> None:
        self.player = player
        self.budget = budget
        self._left = budget
        self._bounds: dict[object, tuple[int, int]] = {}

    def winning_moves(self, state: State) -> list[Move]:
        """The legal moves after which the player can still force a sole win."""
        self._left = self.budget
        return [move for move in legal(state) if self._value(_after(state, move), 0, 1) > 0]

    def best_move(self, state: State) -> Move:
        """The player's best move, or an opponent's best defence: first to deny the win, then to cut the lead."""
        mine = turns.to_move(state) == self.player
        winning = self.winning_moves(state)
        moves = (winning if mine else [move for move in legal(state) if move not in winning]) or list(legal(state))
        self._left = self.budget
        try:
            return (max if mine else min)(moves, key=lambda move: self._value(_after(state, move), -_HUGE, _HUGE))
        except TooLarge:  # The outcome is proved, and only its margin isn't.
            return moves[0]

    def _lead(self, state: State) -> int:
        """Above 0 exactly for a sole win. Cards in the row count for less than any point."""
        ranks = [state.score[p] * MAX_CARDS + cards_in_row(state, p) for p in range(state.players)]
        lead = ranks.pop(self.player) - max(ranks)
        return max(lead, 1) if state.winners == 1 << self.player else min(lead, 0)

    def _value(self, state: State, alpha: int, beta: int) -> int:
        self._left -= 1
        if self._left < 0:
            raise TooLarge("puzzle-large", budget=self.budget)
        if state.phase == Phase.OVER:
            return self._lead(state)
        key = _key(state)
        low, high = self._bounds.get(key, (-_HUGE, _HUGE))
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        mine = turns.to_move(state) == self.player
        best = -_HUGE if mine else _HUGE
        for move in legal(state):
            if mine:
                best = max(best, self._value(_after(state, move), max(alpha, best), beta))
            else:
                best = min(best, self._value(_after(state, move), alpha, min(beta, best)))
            if best >= beta if mine else best <= alpha:
                break
        self._bounds[key] = (best if best > alpha else low, best if best < beta else high)
        return best


def _after(state: State, move: Move) -> State:
    after = state.copy()
    after.logging = 0
    turns.play(after, move.code)
    return after


def _key(state: State) -> object:
    cards: list[int] = []
    for card in state.row[: state.length]:
        while card != NONE:
            cards += state.owner[card], state.kind[card], state.face_up[card], state.points[card]
            card = state.under[card]
        cards.append(NONE)
    return (state.round, state.phase, state.at, state.copied, *state.score, *state.hand, *cards)


def prove(history: History, budget: int = BUDGET) -> Solver:
    """Return a solver for the player to move, or raise an error that says why this is no puzzle."""
    view = view_of(history.steps[-1], ALL)
    if view.to_move is None:
        raise OriflammeError("game-over", Rule.END, rules=view.rules)
    if any(card.kind is Card.UNKNOWN for stack in view.row for card in stack):
        raise OriflammeError("puzzle-unknown-card")
    for player, name in enumerate(view.players):
        placed = view.phase is not Phase.PLACEMENT or (player - view.first_player) % len(view.players) < view.placed
        if (view.round < view.rules.rounds or not placed) and not view.knows_hand(player):
            raise OriflammeError("puzzle-unknown-hand", player=name)
    solver = Solver(view.to_move, budget)
    winning = solver.winning_moves(history.state)
    if len(winning) in (0, len(view.legal_moves)):
        raise OriflammeError("puzzle-easy" if winning else "puzzle-no-win", player=view.players[view.to_move])
    return solver


class Defence:
    """The solver's best defence in a puzzle. Raises an error that says why, if the game is no puzzle."""

    def __init__(self, game: Game) -> None:
        self.puzzle = Game(replace(game.record, history=game.record.history.named))
        self.solver = prove(self.puzzle.record.history)
        self.player = self.solver.player

    def winning_moves(self, step: Step) -> list[Move]:
        return self.solver.winning_moves(step.state)

    def answer(self, game: Game) -> Game:
        while not self.is_over(game) and turns.to_move(game.record.history.state) != self.player:
            game = game.play(self.solver.best_move(game.record.history.state))
        return game

    def is_over(self, game: Game) -> bool:
        return game.to_move is None
