"""What each rule of thumb is worth: the stored sums of the games behind the card's figures.

The card's bot plays the same deals with and without a rule. Reading the sums needs no NumPy and no compiler.
"""

import json
from functools import cache
from typing import NamedTuple

from ..bots.thumb import Tip
from ..intervals import Estimate
from ..records import shipped

FILE = shipped.DATA / "studies" / "rules-of-thumb.json"  # Written by scripts/measure_rules_of_thumb.py.
OPPONENTS = ("greedy", "instinct")
WHOLE_CARD = "card"

Sums = dict[str, list[int]]
"""A sum and a sum of squares, in `outcome.SHARES`: of the whole card's wins, and of what each rule adds to them."""


class CardFigures(NamedTuple):
    """The card against three of one opponent."""

    wins: Estimate
    gains: dict[Tip, Estimate]  # The wins with a rule less those without it.


def worth_of(sums: Sums, games: int) -> CardFigures:
    gains = {tip: Estimate.of_wins(games, *sums[str(tip)]) for tip in Tip}
    return CardFigures(Estimate.of_wins(games, *sums[WHOLE_CARD]), gains)


@cache
def measured() -> dict[str, CardFigures]:
    """The stored figures, by opponent."""
    stored = json.loads(FILE.read_bytes())
    return {opponent: worth_of(stored[opponent]["all"], stored["games"]) for opponent in OPPONENTS}
