"""This checkout's costs as ratios to another commit's, in one run: python -m tests.benchmarks.against COMMIT

Both start with no compiled code, and then take turns. A shared machine's speed drifts, so a figure is the median of
the turns' own ratios. Only the documented names are used, so any release will do.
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
WORKER = """
import sys, time, tracemalloc, oriflamme as ori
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
for line in sys.stdin:
    began = time.process_time()
    result = eval(line)
    print(result if line.startswith(("held", "slowest")) else time.process_time() - began, flush=True)
"""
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
        for name, code in (ONCE | REPEATED | MEMORY).items():
            runs = [[cost(code) for cost in sides] for _ in range(REPEATS if name in REPEATED else 1)]
            theirs, ours = map(statistics.median, zip(*runs, strict=True))
            paired = statistics.median(now / before for before, now in runs)
            met.append(ratio(f"{name}, {ours:.2f} against {theirs:.2f}", paired, most=1.1))
    finish(*met)
