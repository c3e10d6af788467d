"""How well `beliefs` reads the face-down top cards at each round's end: python -m tests.benchmarks.reading"""

from itertools import pairwise
from math import log

import numpy as np
import pandas as pd

import oriflamme as ori
from oriflamme.engine.names import EventKind
from tests.benchmarks.report import finish, ratio
from tests.support import bot_game

GAMES = {"instinct": 150, "search:1000": 300, "search:100": 150, "random": 300}
EDGES = [0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.9, 1]


def readings(bot, games):
    """A row for each kind that each card could be, as a spectator reads it."""
    tables = []
    for seed in range(games):
        game = bot_game(bot, 1000 + seed)
        for step, (_, after) in enumerate(pairwise(game.record.history.steps)):
            if after.events[0].kind in (EventKind.NEW_ROUND, EventKind.END):
                true = {at: str(stack[0].kind) for at, stack in enumerate(game.view("all", step).row, 1)}
                table = ori.beliefs(game, "table", step).query("depth == 0")
                tables.append(table.assign(game=seed, step=step, true=table.card == table.position.map(true)))
    return pd.concat(tables)


def scores(table):
    """The share of cards whose likeliest kind is right, and the log-loss over that of even odds. Each has a margin."""
    cards = table.groupby(["game", "step", "position"])
    loss = -table[table.true].set_index(["game", "step", "position"]).chance.map(log)
    each = pd.DataFrame({"cards": 1, "right": cards.true.first(), "loss": loss, "even": cards.size().map(log)})
    games = each.groupby("game").sum()

    def share(part, whole):
        """A game's cards aren't independent, so the interval is worked out by game."""
        mean = part.sum() / whole.sum()
        return mean, 1.96 * np.sqrt(((part - mean * whole) ** 2).sum()) / whole.sum()

    return share(games.right, games.cards), share(games.loss, games.even)


if __name__ == "__main__":
    tables = {bot: readings(bot, games) for bot, games in GAMES.items()}
    found = {bot: scores(table) for bot, table in tables.items()}
    for bot, (right, loss) in found.items():
        print(f"| `{bot}` | {GAMES[bot]} | {right[0] * 100:.1f} ± {right[1]:.1%} | {loss[0]:.2f} ± {loss[1]:.2f} |")
    shares = {bot: table.groupby(pd.cut(table.chance, EDGES)).true.mean() for bot, table in tables.items()}
    print((pd.DataFrame(shares) * 100).round().to_string())
    finish(
        ratio("right on search:1000", found["search:1000"][0][0], least=0.45),
        ratio("log-loss on search:1000", found["search:1000"][1][0], most=0.75),
        ratio("log-loss on random", found["random"][1][0], most=1.15),
    )
