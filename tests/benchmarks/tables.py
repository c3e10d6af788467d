"""What games as data cost, as ratios in one run: python -m tests.benchmarks.tables"""

import resource
import statistics

import oriflamme as ori
from tests.benchmarks.report import finish, ratio
from tests.benchmarks.speed import REPEATS, timed

BOTS, GAMES = ["instinct"] * 4, 20_000


def tables(count):
    games = ori.play_games(BOTS, count)
    return games.results, games.cards, games.moves


def continuations(count):
    return ori.play_games(BOTS, count, start=ori.Game.new(["A", "B", "C", "D"], 1).view(0)).results


if __name__ == "__main__":
    tables(1)
    tables(GAMES)
    # All of the process, so run it on a warm cache. Linux counts in kB.
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    runs = [
        (
            timed(ori.simulate, BOTS, GAMES),
            timed(tables, GAMES),
            timed(tables, GAMES // 10),
            timed(continuations, GAMES),
        )
        for _ in range(REPEATS)
    ]
    simulated, whole, tenth, continued = map(statistics.median, zip(*runs, strict=True))
    print(
        f"simulate {simulated:.2f} s, the tables {whole:.2f} s, continuations {continued / simulated:.2f} of simulate"
    )
    finish(
        ratio("the three tables against simulate", whole / simulated, most=3),
        ratio("ten times the games", whole / tenth, most=11),
        ratio("peak MB", megabytes, most=500),
    )
