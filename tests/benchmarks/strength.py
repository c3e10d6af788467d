"""The ladder for 3, 4 and 5 players, from the stored studies: python -m tests.benchmarks.strength"""

import numpy as np

from oriflamme.analysis.studies import wins_of
from oriflamme.simulation import game_loop, ladder


def wins(name):
    """The first bot's, which has seat g % players in game g."""
    study, rows = ladder.stored(name)
    games = np.arange(len(rows))
    return wins_of(rows[games, games % len(study.bots), game_loop.SHARE])


if __name__ == "__main__":
    for name, study in ladder.RUNGS.items():
        if len(set(study.bots)) > 1:
            low, high = wins(name).wilson
            table = f"{len(study.bots)}{', revised' * study.revised}"
            figures = f"{study.games:,} | {wins(name).mean:.1%} | {low * 100:.1f}–{high:.1%}"
            print(f"| {table} | `{study.bots[0]}` | `{study.bots[1]}` | {figures} |")
