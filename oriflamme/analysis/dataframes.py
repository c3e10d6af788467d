"""The three tables of a collection of games, from columns of integers. `collection.Games` describes every column."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from functools import cache, lru_cache
from typing import Any, NamedTuple, cast

import numpy as np
import pandas as pd

from ..bots.outcome import SHARES
from ..engine.names import CARDS, NONE, Action, Card
from ..engine.position import kinds
from ..engine.rules import PRESETS, Rules
from ..simulation import game_loop
from ..simulation.batches import Rows
from ..simulation.table_rows import Fate, Place

Columns = dict[str, Any]
"""Integer arrays by name: `game`, and the fields of `CardLine` or `MoveLine`."""

DECISIONS = ("placement", "wait or reveal", "target")
# What matters most to each card: a count in `MoveLine`, and the situation's name where that is above 0 and where not.
_BESIDE = ("rival_neighbours", "a rival beside it", "no rival beside it")
_THREAT = ("threats", "under threat", "no threat showing")
SITUATIONS = {
    Card.ARCHER: ("rival_ends", "a rival at an end", "no rival at an end"),
    Card.SOLDIER: _BESIDE,
    Card.SPY: _BESIDE,
    Card.HEIR: ("heirs", "another Heir showing", "no other Heir showing"),
    Card.SHAPESHIFTER: ("face_up_neighbours", "a face-up card beside it", "no face-up card beside it"),
    Card.LORD: ("own_neighbours", "family beside it", "no family beside it"),
    Card.ASSASSINATION: _THREAT,
    Card.ROYAL_DECREE: _THREAT,
    Card.AMBUSH: _THREAT,
    Card.CONSPIRACY: _THREAT,
}
_KINDS = {"card", "attacker", "ability", "target"}
_PLAYERS = {"player", "attacker_player", "target_player"}
_NAMED = {"place": Place, "fate": Fate, "action": Action}
_OPTIONAL_NAMES = {"attacker", "attacker_player", "ability", "target", "target_player"}
_OPTIONAL = {"revealed", "left", "target_number", "target_position", "target_points", "to"}


class Seating(NamedTuple):
    """Who sat where. `codes` has a row for each game, with an index into `names` for each seat, or NONE."""

    names: Sequence[str]
    codes: Rows

    def at(self, games: Any, seats: Any) -> "pd.Categorical[str]":
        return _named(np.where(seats == NONE, NONE, self.codes.astype(np.int32)[games, seats]), self.names)


@lru_cache(maxsize=256)
def _categories(*names: str) -> Any:
    """They take longer to make than the rest of a small table."""
    return pd.CategoricalDtype(pd.Index(list(names), dtype="str"))


def _named(codes: Any, names: Iterable[str]) -> "pd.Categorical[str]":
    return cast("pd.Categorical[str]", pd.Categorical.from_codes(codes, dtype=_categories(*names)))


def _texts(named: "pd.Categorical[str]") -> Any:
    """Names that may be missing are plain text, since a category refuses `fillna("none")`."""
    return named.categories.take(named.codes, allow_fill=True, fill_value=np.nan).array


@cache
def _hand_name(hand: int) -> str:
    return "?" if hand == NONE else ", ".join(map(str, kinds(hand)))


def _hands(hands: Rows) -> "pd.Categorical[str]":
    found, codes = np.unique(hands, return_inverse=True)
    return _named(codes, map(_hand_name, found.tolist()))


def leads(scores: Rows) -> Rows:
    """Each seat's score less the best of the others', by game and seat."""
    second, best = np.sort(scores, axis=1)[:, -2:].T
    rivals: Rows = np.where(scores == best[:, None], second[:, None], best[:, None])
    return scores - rivals


def results(
    seating: Seating, outcomes: Rows, rules: Sequence[Rules], days: Sequence[date | None] = (None,)
) -> pd.DataFrame:
    """`outcomes` are by game, seat and the fields that `game_loop` names, with NONE for what isn't known.

    `rules` and `days` are each game's, or one for all.
    """
    spelt = list(map(str, rules))
    numbers = {name: number for number, name in enumerate(dict.fromkeys([*PRESETS, *sorted(spelt)]))}
    taken = seating.codes != NONE
    game, seat = np.nonzero(taken)
    share, score, dealt, kept = (
        outcomes[game, seat, n] for n in (game_loop.SHARE, game_loop.SCORE, game_loop.DEALT, game_loop.KEPT)
    )
    return pd.DataFrame(
        {
            "game": game.astype(np.int32),
            "player": seating.at(game, seat),
            "seat": (seat + 1).astype(np.int32),
            "score": score.astype(np.int32),
            "win": np.where(share == NONE, np.nan, share / SHARES),
            "lead": leads(outcomes[:, :, game_loop.SCORE])[game, seat].astype(np.int32),
            "hand": _hands(dealt),
            "kept": _hands(kept),
            "players": taken.sum(axis=1, dtype=np.int32)[game],
            "rules": _named(np.broadcast_to(np.array([*map(numbers.get, spelt)], int), len(taken))[game], numbers),
            "date": np.broadcast_to(np.array(days, "datetime64[s]"), len(taken))[game],
        }
    )


def _situations(moves: Mapping[str, Any]) -> "pd.Categorical[str]":
    names = list(dict.fromkeys(name for _, *pair in SITUATIONS.values() for name in pair))
    codes = np.full(len(moves["card"]), NONE, np.int8)
    for card in CARDS:
        count, holds, _ = SITUATIONS[card]
        rows = np.flatnonzero(moves["card"] == card)
        codes[rows] = names.index(holds) + (moves[count][rows] == 0)
    return _named(codes, names)


def _table(columns: Columns, seating: Seating, cards: Sequence[Card]) -> pd.DataFrame:
    """It empties `columns` as it goes, so that no table is in memory twice."""
    table: Columns = {}
    for name in list(columns):
        values = columns.pop(name)
        if name in _KINDS:
            table[name] = _named(values, map(str, cards))
        elif name in _PLAYERS:
            table[name] = seating.at(table["game"], values)
        elif name in _NAMED:
            table[name] = _named(values, (member.name.lower().replace("_", " ") for member in _NAMED[name]))
        elif name in _OPTIONAL:
            table[name] = pd.arrays.IntegerArray(values.astype(np.int32), values == NONE)
        elif name == "target_face_up":
            table[name] = pd.arrays.BooleanArray(values == 1, values == NONE)
        else:
            table[name] = values.astype(np.int32) if isinstance(values, np.ndarray) else values
        if name in _OPTIONAL_NAMES:
            table[name] = _texts(table[name])
    return pd.DataFrame(table, copy=False)


def cards_and_moves(cards: Columns, moves: Columns, seating: Seating) -> tuple[pd.DataFrame, pd.DataFrame]:
    named = tuple(Card) if (cards["card"] == Card.UNKNOWN).any() else CARDS
    decision = (moves["action"] > Action.STACK).astype(np.int8) + (moves["action"] > Action.REVEAL)
    situation = _situations(moves)
    table = _table(moves, seating, named)
    table.insert(list(table).index("action"), "decision", pd.Series(_named(decision, DECISIONS)))
    table.insert(list(table).index("score"), "situation", pd.Series(_texts(situation)))
    return _table(cards, seating, named), table
