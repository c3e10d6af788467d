"""What each rule of thumb is worth: the games behind the card's figures, and their stored sums.

The card's bot plays the same deals with and without a rule. Reading the sums needs no NumPy and no compiler.
"""

import json
from functools import cache
from typing import NamedTuple

from ..bots.choice import THUMB
from ..bots.thumb import Tip
from ..intervals import Estimate
from ..records import files, shipped
from . import game_loop

FILE = shipped.DATA / "studies" / "rules-of-thumb.json"
OPPONENTS = ("greedy", "instinct")
GAMES, SEED = 100_000, 26
SAMPLE = 400  # The first games, whose sums are kept too, so that a test can replay them.
WHOLE_CARD = "card"

Sums = dict[str, list[int]]
"""A sum and a sum of squares, in `outcome.SHARES`: of the whole card's wins, and of what each rule adds to them."""


class CardFigures(NamedTuple):
    """The card against three of one opponent."""

    wins: Estimate
    gains: dict[Tip, Estimate]  # The wins with a rule less those without it.


def play(opponent: str, games: int, seed: int) -> Sums:
    from . import matches

    def shares(bot: int) -> list[int]:
        rows = matches.games(matches.Match((bot, opponent, opponent, opponent), seed), 0, games)
        by_seat = rows[:, :, game_loop.SHARE].tolist()
        return [seats[game % len(seats)] for game, seats in enumerate(by_seat)]

    whole = shares(THUMB)
    columns = {WHOLE_CARD: whole}
    for tip in Tip:
        columns[str(tip)] = [a - b for a, b in zip(whole, shares(THUMB - 1 - tip), strict=True)]
    return {name: [sum(column), sum(value * value for value in column)] for name, column in columns.items()}


def worth_of(sums: Sums, games: int) -> CardFigures:
    gains = {tip: Estimate.of_wins(games, *sums[str(tip)]) for tip in Tip}
    return CardFigures(Estimate.of_wins(games, *sums[WHOLE_CARD]), gains)


def rebuild() -> None:
    stored: dict[str, object] = {"games": GAMES, "seed": SEED}
    for opponent in OPPONENTS:
        stored[opponent] = {"all": play(opponent, GAMES, SEED), "sample": play(opponent, SAMPLE, SEED)}
    lines = (f" {json.dumps(name)}: {json.dumps(value)}" for name, value in stored.items())
    files.write(FILE, "{\n" + ",\n".join(lines) + "\n}\n", overwrite=True)


@cache
def measured() -> dict[str, CardFigures]:
    """The stored figures, by opponent."""
    stored = json.loads(FILE.read_bytes())
    return {opponent: worth_of(stored[opponent]["all"], stored["games"]) for opponent in OPPONENTS}
