"""The rows of one game's tables, without pandas. Each holds what one seat knows at one step, and nothing later."""

from collections import Counter
from typing import NamedTuple

from ..engine import ledger
from ..engine.names import NONE, EventKind, Phase
from ..engine.view import View
from ..game import Game, Seat


class CardRound(NamedTuple):
    number: int
    owner: str
    card: str
    round: int
    added: int
    taken: int
    lying: int
    fate: str


class Change(NamedTuple):
    round: int
    player: str
    number: int
    card: str
    source: str
    points: int


class Score(NamedTuple):
    step: int
    round: int
    player: str
    score: int


def card_rounds(game: Game, seat: Seat, step: int) -> list[CardRound]:
    view = game.view(seat, step)
    added, taken = Counter[tuple[int, int]](), Counter[tuple[int, int]]()
    fates = {}
    for event in view.log:
        if event.kind is EventKind.DEPOSIT:
            added[event.card, event.round] += event.amount
        elif fate := ledger.fate(event):
            taken[event.card, event.round] += event.amount
            fates[event.card] = fate
    rounds = _rounds_in_row(game, seat, game.step_index(step))
    for number, now in taken:
        rounds[number].add(now)
    rows = []
    for card in view.cards:
        lying, owner = 0, view.players[card.owner]
        fate = fates.get(card.number, ("left" if view.phase is Phase.OVER else "lying") if card.points else "")
        for now in sorted(rounds[card.number]):
            came, went = added[card.number, now], taken[card.number, now]
            lying += came - went
            rows.append(CardRound(card.number + 1, owner, str(card.kind), now, came, went, lying, fate))
    return rows


def _rounds_in_row(game: Game, seat: Seat, last: int) -> list[set[int]]:
    rounds: list[set[int]] = [set() for _ in game.view(seat, last).cards]
    for step in range(last + 1):
        view = game.view(seat, step)
        for stack in view.row:
            for card in stack:
                rounds[card.number].add(view.round)
    return rounds


def changes(game: Game, seat: Seat, step: int) -> list[Change]:
    """A player who starts with no points has a row for that too, so that everyone is in the table."""
    view, start = game.view(seat, step), game.record.history.start
    penniless = (player for player, score in zip(start.players, start.scores, strict=True) if not score)
    return [Change(start.round, player, 0, "", "start", 0) for player in penniless] + [
        Change(e.round, view.players[e.player], e.card + 1, _name(view, e.card), e.source, e.points)
        for e in ledger.changes(view.log)
    ]


def _name(view: View, card: int) -> str:
    return "" if card == NONE else str(view.cards[card].kind)


def scores(game: Game, seat: Seat, step: int) -> list[Score]:
    views = (game.view(seat, index) for index in range(game.step_index(step) + 1))
    return [
        Score(index, view.round, player, score)
        for index, view in enumerate(views)
        for player, score in zip(view.players, view.scores, strict=True)
    ]
