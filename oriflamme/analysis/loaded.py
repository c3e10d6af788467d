"""Games from records. The code that tabulates simulated games runs on them uncompiled, one table at a time."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import groupby

import numpy as np
import pandas as pd

from ..bots import loops, outcome
from ..bots.tabulating import CardLine, Fate, MoveLine, tabulate
from ..engine.history import History
from ..engine.names import MAX_PLAYERS, NONE, Card, Phase
from ..engine.position import bits
from ..engine.state import MAX_MOVES
from ..engine.view import ALL
from ..game import Game
from ..records.corrections import Key, card_keys
from . import tidy

_SUMMED = [field.name for field in fields(CardLine) if field.name.startswith(("from_", "waits", "earned", "lost"))]


def _tables(history: History) -> Iterator[tuple[int, list[CardLine], list[MoveLine]]]:
    """The first round and the lines of the start's table, then of each correction's. Each numbers its own cards."""
    for _, run in groupby(enumerate(history.steps), lambda item: len(item[1].replaced)):
        steps = dict(run)
        tape = [step.move.code for step in steps.values() if step.move]
        cards, moves = [CardLine() for _ in range(steps[max(steps)].state.cards)], [MoveLine() for _ in tape]
        tabulate(steps[min(steps)].base.state(), min(steps), tape, cards, moves, [0] * MAX_MOVES)
        yield steps[min(steps)].base.round, cards, moves


def _continued(old: CardLine, new: CardLine) -> CardLine:
    """One card on both sides of a correction."""
    return replace(
        old,
        **{name: getattr(old, name) + getattr(new, name) for name in _SUMMED},
        **{name: getattr(new, name) for name in ("fate", "left", "attacker", "attacker_player", "lying")},
        card=old.card if new.card == Card.UNKNOWN else new.card,
        revealed=old.revealed if new.revealed == NONE else new.revealed,
    )


def lines_of(history: History) -> tuple[list[CardLine], list[MoveLine]]:
    """A card keeps one line, and its first number, through every correction."""
    keys = card_keys(history)
    cards: dict[Key, CardLine] = {}
    moves: list[MoveLine] = []
    first = 0
    for now, laid, made in _tables(history):
        for line in cards.values():
            if line.left == NONE:
                line.fate, line.left, line.lying = Fate.CORRECTED, now, 0
        for line in laid:
            line.number += first
            key = keys[line.number - 1]
            cards[key] = _continued(cards[key], line) if key in cards else line
        for move in made:
            move.number += first
            move.target_number += first * (move.target_number != NONE)
        moves += made
        first += len(laid)
    for move in moves:
        card = cards[keys[move.number - 1]]
        move.number, move.card = card.number, card.card
        if move.target_number != NONE:
            target = cards[keys[move.target_number - 1]]
            move.target_number, move.target = target.number, target.card
    return list(cards.values()), moves


def _columns(kind: type, games: Sequence[Sequence[object]]) -> tidy.Columns:
    columns = {"game": np.arange(len(games)).repeat([len(lines) for lines in games])}
    for field in fields(kind):
        columns[field.name] = np.array([getattr(line, field.name) for lines in games for line in lines], np.int32)
    return columns


@dataclass(frozen=True)
class Loaded:
    games: Sequence[Game]
    seen: Sequence[Game]  # As the tables show them.
    people: Mapping[str, str]  # Each player's name in the tables.

    def __len__(self) -> int:
        return len(self.games)

    def game(self, index: int) -> Game:
        return self.games[index]

    @cached_property
    def seating(self) -> tidy.Seating:
        people = sorted({self.people[name] for game in self.games for name in game.players})
        names = {name: code for code, name in enumerate(people)}
        codes = np.full((len(self), MAX_PLAYERS), NONE)
        for row, game in zip(codes, self.games, strict=True):
            row[: len(game.players)] = [names[self.people[name]] for name in game.players]
        return tidy.Seating(list(names), codes)

    def results(self) -> pd.DataFrame:
        outcomes = np.full((len(self), MAX_PLAYERS, loops.SEAT_SIZE), NONE)
        for seats, game in zip(outcomes, self.seen, strict=True):
            history, end = game.record.history, game.view(ALL)
            for player, hand in enumerate(history.start.hands):
                seats[player, loops.SCORE] = end.scores[player]
                if end.phase is Phase.OVER:
                    seats[player, loops.SHARE] = outcome.share(history.state, player)
                if hand is not None:
                    seats[player, loops.DEALT] = bits(hand)
                if end.knows_hand(player):
                    seats[player, loops.KEPT] = bits(end.hands[player])
        return tidy.results(self.seating, outcomes, [game.record.history.start.revised for game in self.games])

    def columns(self) -> tuple[tidy.Columns, tidy.Columns]:
        lines = [lines_of(game.record.history.named) for game in self.seen]
        return _columns(CardLine, [cards for cards, _ in lines]), _columns(MoveLine, [moves for _, moves in lines])
