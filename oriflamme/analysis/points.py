"""The points per card, as tidy DataFrames. Each holds what one seat knows at one step, and nothing later."""

from collections import Counter

import pandas as pd

from ..engine import ledger as book
from ..engine.names import NONE, EventKind, Phase
from ..engine.view import View
from ..game import Game, Seat, check_game


def card_points(game: Game, seat: Seat = "table", step: int = -1) -> pd.DataFrame:
    """The points lying on each card, with a row for each round that it spent in the row.

    `number` is the card's order of placement. `added` points came in that round, `taken` left it, and `lying` were
    on it at the round's end, or now. `fate` is what has become of them: lying, collected, doubled, forfeited, lost,
    left or corrected.
    """
    check_game(game)
    view = game.view(seat, step)
    added, taken = Counter[tuple[int, int]](), Counter[tuple[int, int]]()
    fates = {}
    for event in view.log:
        if event.kind is EventKind.DEPOSIT:
            added[event.card, event.round] += event.amount
        elif fate := book.fate(event):
            taken[event.card, event.round] += event.amount
            fates[event.card] = fate
    rounds = _rounds_in_row(game, seat, game.step_index(step))
    for number, now in taken:
        rounds[number].add(now)
    rows = []
    for card in view.cards:
        lying = 0
        fate = fates.get(card.number, ("left" if view.phase is Phase.OVER else "lying") if card.points else "")
        for now in sorted(rounds[card.number]):
            came, went = added[card.number, now], taken[card.number, now]
            lying += came - went
            rows.append((card.number + 1, view.players[card.owner], str(card.kind), now, came, went, lying, fate))
    return _frame(rows, number=int, owner=str, card=str, round=int, added=int, taken=int, lying=int, fate=str)


def _rounds_in_row(game: Game, seat: Seat, last: int) -> list[set[int]]:
    rounds: list[set[int]] = [set() for _ in game.view(seat, last).cards]
    for step in range(last + 1):
        view = game.view(seat, step)
        for stack in view.row:
            for card in stack:
                rounds[card.number].add(view.round)
    return rounds


def ledger(game: Game, seat: Seat = "table", step: int = -1) -> pd.DataFrame:
    """Every change to a score, with the player's card behind it and its source. It adds up to the scores.

    Starting points and those lost to a Spy belong to no card: their `number` is 0.
    """
    check_game(game)
    view = game.view(seat, step)
    rows = [
        (e.round, view.players[e.player], e.card + 1, _name(view, e.card), e.source, e.points)
        for e in book.changes(view.log)
    ]
    return _frame(rows, round=int, player=str, number=int, card=str, source=str, points=int)


def scores(game: Game, seat: Seat = "table", step: int = -1) -> pd.DataFrame:
    """Each player's score after each step."""
    check_game(game)
    views = (game.view(seat, index) for index in range(game.step_index(step) + 1))
    rows = [
        (index, view.round, player, score)
        for index, view in enumerate(views)
        for player, score in zip(view.players, view.scores, strict=True)
    ]
    return _frame(rows, step=int, round=int, player=str, score=int)


def _name(view: View, card: int) -> str:
    return "" if card == NONE else str(view.cards[card].kind)


def _frame(rows: object, **columns: type) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=list(columns)).astype(columns)  # type: ignore[call-overload, no-any-return]
