"""The bots' speed, as ratios in one run: python -m tests.benchmarks.speed"""

import statistics
import time
import tracemalloc

import oriflamme as ori
from oriflamme.bots import loops
from oriflamme.bots.workspace import Workspace
from oriflamme.engine.state import State
from tests.benchmarks.report import finish, ratio

BOTS = ["random"] * 4
GAMES, PLAIN_GAMES, REPEATS = 200_000, 2_000, 5


def timed(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def plain():
    """The very function that `simulate` compiles."""
    states, out = [State() for _ in range(3)], [0] * (PLAIN_GAMES * loops.RESULT_SIZE)
    return timed(loops.play_games, states, Workspace(), [], [loops.RANDOM] * 4, 0, 1, 0, out)


def compiled(games, workers=1):
    return ori.simulate(BOTS, games, 1, workers=workers).attrs["seconds"]


def peak_memory(games):
    tracemalloc.start()
    compiled(games)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def hint_times():
    """Every decision of the four-player example game."""
    game = ori.example("games/four-players")
    positions = [game.at(step) for step in range(game.steps) if game.view(step=step).to_move is not None]
    ori.hint(positions[0], playouts=10)
    return [timed(ori.hint, position, 1, 10_000) for position in positions]


if __name__ == "__main__":
    # The measurements take turns, so that a slow spell on the machine falls on all of them.
    runs = [(plain(), compiled(GAMES), compiled(GAMES * 10), compiled(GAMES * 10, 2)) for _ in range(REPEATS)]
    slow, one, ten, two = map(statistics.median, zip(*runs, strict=True))
    print(f"Games a second: plain {PLAIN_GAMES / slow:,.0f}, compiled {GAMES / one:,.0f}")
    print(f"A million games: {ten / (GAMES * 10) * 1e6:.1f} s on one core, {two / (GAMES * 10) * 1e6:.1f} s on two")
    hints = hint_times()
    print(
        f"A hint of 10,000 playouts: median {statistics.median(hints) * 1000:.0f} ms, most {max(hints) * 1000:.0f} ms"
    )
    finish(
        ratio("compiled against plain", GAMES / one / (PLAIN_GAMES / slow), least=50),
        ratio("two workers against one", ten / two, least=1.7),
        ratio("time for ten times the games", ten / one, most=11),
        ratio("peak memory for ten times the games", peak_memory(GAMES * 10) / peak_memory(GAMES), most=1.1),
    )
