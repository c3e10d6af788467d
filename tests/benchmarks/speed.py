"""The bots' speed, as ratios in one run: python -m tests.benchmarks.speed"""

import statistics
import time
import tracemalloc

import oriflamme as ori
from oriflamme.bots import players
from oriflamme.simulation.matches import Match
from tests.benchmarks.report import finish, ratio
from tests.bots.forms import plain_games
from tests.support import bot_game

BOTS = ["random"] * 4
GAMES, PLAIN_GAMES, REPEATS = 200_000, 2_000, 9


def timed(work, *arguments):
    began = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - began


def plain():
    """The very functions that `simulate` compiles."""
    return timed(plain_games, Match(tuple(BOTS), 1), PLAIN_GAMES)


def compiled(games, workers=1):
    return ori.simulate(BOTS, games, 1, workers=workers).attrs["seconds"]


def peak_memory(games):
    tracemalloc.start()
    compiled(games)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def decisions(game):
    return [game.at(step) for step in range(game.steps) if game.view(step=step).to_move is not None]


def move_times(bots):
    """Each bot's mean time over the same decisions: those of five games of `instinct`."""
    games = [position for seed in range(5) for position in decisions(bot_game("instinct", seed))]
    views = [game.view(game.to_move) for game in games]
    times = [[timed(players.choose, bot, view, 1) for bot in bots] for view in [views[0], *views]][1:]
    return map(statistics.mean, zip(*times, strict=True))


def report(name, values, unit=""):
    print(f"{name}: median {statistics.median(values):,.2f}{unit}, from {min(values):,.2f} to {max(values):,.2f}")


if __name__ == "__main__":
    compiled(1)
    # The measurements take turns, so that a slow spell on the machine falls on all of them.
    runs = [(plain(), compiled(GAMES), compiled(GAMES * 10), compiled(GAMES * 10, 2)) for _ in range(REPEATS)]
    slow, one, ten, two = map(statistics.median, zip(*runs, strict=True))
    print(f"Games a second: plain {PLAIN_GAMES / slow:,.0f}, compiled {GAMES / one:,.0f}")
    print(f"A million games: {ten / (GAMES * 10) * 1e6:.1f} s on one core, {two / (GAMES * 10) * 1e6:.1f} s on two")
    instinct = [20_000 / ori.simulate(["instinct"] * 4, 20_000).attrs["seconds"] for _ in range(REPEATS)]
    report("Games of instinct a second", instinct)
    master, search = move_times(["master", "search:1000"])
    print(f"A move: master {master * 1000:.1f} ms, search:1000 {search * 1000:.1f} ms")
    game = ori.example("games/five-players")
    ori.hint(game.at(0), playouts=10)
    report("A hint", hints := [timed(ori.hint, position) for position in decisions(game)], " s")
    report("A review", reviews := [timed(ori.review, game, player) for player in game.players], " s")
    finish(
        ratio("compiled against plain", GAMES / one / (PLAIN_GAMES / slow), least=50),
        ratio("two workers against one", ten / two, least=1.7),
        ratio("time for ten times the games", ten / one, most=11),
        ratio("peak memory for ten times the games", peak_memory(GAMES * 10) / peak_memory(GAMES), most=1.1),
        ratio("master's time against search:1000's", master / search, most=15),
        ratio("games of instinct a second", statistics.median(instinct), least=10_000),
        ratio("seconds for the slowest hint", max(hints), most=0.5),
        ratio("seconds for the slowest review", max(reviews), most=10),
    )
