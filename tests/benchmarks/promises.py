"""What a hint promises, beside what following every hint wins: python -m tests.benchmarks.promises [BOT ...]

The hints are told no style. Every other game has three players, and the rest four.
"""

import sys

import pandas as pd

import oriflamme as ori
from oriflamme.coach.hints import advise
from tests.benchmarks.report import finish, ratio

SEED, PLAYOUTS = 5000, 1500  # A hint's chance hardly depends on its playouts, and this many make the run short.
GAMES = {"beginner": 800, "thumb": 800, "instinct": 80, "search:1000": 80, "greedy": 40, "random": 40}
TARGETED = ("beginner", "thumb")


def promises(bot, games):
    """A row for each hint: the chance that it `said`, and the share of the win that came of it."""
    rows = []
    for number in range(games):
        game, said = ori.Game.new(list("ABCD"[: 3 + number % 2]), SEED + number), []
        learner, rival = game.players[number // 2 % len(game.players)], ori.bot(bot, number)
        while game.to_move:
            view = game.view(game.to_move)
            if game.to_move == learner:
                best = advise(view, number, PLAYOUTS)[0]
                said.append(best.win.mean)
            game = game.play(best.move if game.to_move == learner else rival(view))
        rows += [(number, chance, (learner in game.winners) / len(game.winners)) for chance in said]
    return pd.DataFrame(rows, columns=["game", "said", "won"])


def fifths(hints):
    groups = hints.groupby((hints.said * 5).clip(upper=4).astype(int))
    return groups.agg(games=("game", "nunique"), said=("said", "mean"), won=("won", "mean"))


if __name__ == "__main__":
    met = []
    for bot in sys.argv[1:] or GAMES:
        table = fifths(promises(bot, GAMES[bot]))
        cells = (f"{row.said:.0%} → {row.won:.0%} ({row.games})" for row in table.itertuples())
        print(f"| `{bot}` | {' | '.join(cells)} |", flush=True)
        if bot in TARGETED:
            met.append(ratio(f"widest gap on {bot}", (table.said - table.won).abs().max(), most=0.1))
    finish(*met)
