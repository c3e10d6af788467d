"""This checkout's costs as ratios to another commit's, in one run: python -m tests.benchmarks.against COMMIT [stepping]

Both start with no compiled code, and then take turns. A shared machine's speed drifts, so a figure is the median of
the turns' own ratios. Only the documented names are used, so any release will do. `stepping` measures only
the games that are played from Python, which need no compilation.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.benchmarks.report import finish, ratio
from tests.support import ROOT

REPEATS = 21
WORKER = '''
import itertools, random, sys, time, tracemalloc, oriflamme as ori
game = ori.example("games/five-players")
club = (ori.example(f"club/game-{number:02}") for number in range(1, 41))
seeds = iter(range(99))
def held(work):
    tracemalloc.start()
    kept = work()
    size = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return size / 1e6
def slowest_hint():
    times = []
    for step in (step for step in range(0, game.steps, 4) if game.view(step=step).to_move is not None):
        began = time.process_time()
        ori.hint(game.at(step))
        times.append(time.process_time() - began)
    return max(times)
deals, dice = itertools.count(), random.Random(0)
def any_move(view):
    return dice.choice(view.legal_moves)
def played(move_of=any_move):
    """Fresh games of three to five players, with their seeds and moves."""
    for seed in itertools.islice(deals, 30):
        game, moves = ori.Game.new(list("ABCDE")[: 3 + seed % 3], seed), []
        while game.to_move:
            moves.append(move_of(game))
            game = game.play(moves[-1])
        yield game, seed, moves
def spent_playing():
    games, began = list(played()), time.process_time()
    for ended, seed, moves in games:
        game = ori.Game.new(ended.players, seed)
        for move in moves:
            game = game.play(move)
        assert game.scores == ended.scores
    return time.process_time() - began
def spent_viewing():
    games, began = list(played()), time.process_time()
    for game, _, _ in games:
        for seat in ("A", "C", "table"):
            for step in range(game.steps):
                game.view(seat, step)
    return time.process_time() - began
def against(rival):
    ori.simulate([any_move, rival, rival, rival], 30, seed=next(deals))
for line in sys.stdin:
    began = time.process_time()
    result = eval(line)
    print(result if line.startswith(("held", "slowest", "spent")) else time.process_time() - began, flush=True)
'''
ONCE = {
    "the first hint's compilation": "ori.hint(game.at(0), playouts=10)",
    "the rest of the compilation": "ori.bot('master')(game.view(0, 0)), ori.play_games(['random'] * 4, 1).moves",
}
REPEATED = {
    "random games": "ori.simulate(['random'] * 4, 100_000)",
    "games of instinct": "ori.simulate(['instinct'] * 4, 10_000)",
    "games of master": "ori.simulate(['master'] * 3, 2, seed=next(seeds))",
    "the three tables": "ori.play_games(['instinct'] * 4, 5000).moves",
    "the slowest hint": "slowest_hint()",
    "drawing a game": "next(club).export('a.html', overwrite=True)",
    "load_games": "ori.load_games()",
}
STEPPING = {
    "Game.play": "spent_playing()",
    "Game.play of one of legal_moves": "sum(1 for _ in played())",
    "Game.play with a view at each decision": "sum(1 for _ in played(lambda game: any_move(game.view(game.to_move))))",
    "Game.view of every step from three seats": "spent_viewing()",
    "simulate with four functions": "against(any_move)",
    "simulate with a function against random": "against('random')",
    "simulate with a function against greedy": "against('greedy')",
    "simulate with a function against instinct": "against('instinct')",
}
SLOW_STEPPING = "15d159e"  # Stepping has to be three times as fast as it was there.
MEMORY = {"load_games' memory": "held(ori.load_games)"}


def worker(source, folder):
    """A function that gives an expression's cost, in processor seconds or megabytes."""
    folder.mkdir()
    environment = os.environ | {"PYTHONPATH": str(source), "NUMBA_CACHE_DIR": str(folder)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
    process = subprocess.Popen([sys.executable, "-c", WORKER], cwd=folder, env=environment, **pipes)

    def cost(code):
        print(code, file=process.stdin, flush=True)
        return float(process.stdout.readline())

    return cost


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        other = Path(folder, "other")
        subprocess.run(["git", "clone", "-q", "--no-checkout", ROOT, other], check=True)
        subprocess.run(["git", "checkout", "-q", sys.argv[1]], cwd=other, check=True)
        sides, met = (worker(other, Path(folder, "theirs")), worker(ROOT, Path(folder, "ours"))), []
        measures = STEPPING if sys.argv[2:] == ["stepping"] else ONCE | REPEATED | STEPPING | MEMORY
        for name, code in measures.items():
            runs = [[cost(code) for cost in sides] for _ in range(1 if name in ONCE | MEMORY else REPEATS)]
            theirs, ours = map(statistics.median, zip(*runs, strict=True))
            paired = statistics.median(now / before for before, now in runs)
            label = f"{name}, {ours:.3f} against {theirs:.3f}"
            if name in STEPPING and sys.argv[1].startswith(SLOW_STEPPING):
                met.append(ratio(f"{label}, times as fast", 1 / paired, least=3))
            else:
                met.append(ratio(label, paired, most=1.1))
    finish(*met)
