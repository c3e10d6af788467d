"""Simulated seasons of known strength."""

import numpy as np
import pandas as pd

import oriflamme as ori


def season(strengths, games, dice, table_of=None):
    """A score is a strength plus normal luck, in whole points. A strength of 1 is 200 in ratings.

    Tables of 3 to 5 are drawn by lot.
    """
    rows = []
    for game in range(games):
        table = table_of(game) if table_of else dice.choice(len(strengths), dice.integers(3, 6), replace=False)
        rows += [(game, f"P{n}", round(12 + 4 * (strengths[n] + dice.normal()))) for n in table]
    return pd.DataFrame(rows, columns=["game", "player", "score"])


def quality(players, games, spread, seasons, seed=22):
    """How often an interval holds the strength, its mean width, and the share of pairs that are in the right order."""
    dice, found = np.random.default_rng(seed), []
    for _ in range(seasons):
        strengths = dice.normal(0, spread, players)
        table = ori.ratings(season(strengths, games, dice))
        true = strengths[table.player.str[1:].astype(int)]
        true = 1500 + 200 * (true - true.mean())
        in_order = (true[:, None] > true)[np.triu_indices(len(true), 1)].mean()
        found.append([((table.low < true) & (true < table.high)).mean(), (table.high - table.low).mean(), in_order])
    return np.mean(found, axis=0)
