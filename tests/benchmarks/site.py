"""A built site's sizes and times, and its bots against Numba's in one run: python -m tests.benchmarks.site DIR"""

import inspect
import json
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.benchmarks.report import finish, ratio
from tests.benchmarks.speed import report, timed
from tests.browser.visitor import Host, Visitor, download_size, site_python

REPEATS = 5


def bot_times():
    """Seconds over every third decision of a game. Its source is run on the site too."""
    import json
    import time
    from collections import Counter

    import oriflamme as ori
    from oriflamme.bots import players
    from oriflamme.coach.hints import PLAYOUTS, advise

    game, seconds, machine = ori.example("games/four-players"), Counter(), players.machine()
    entry, cores = machine.entry, machine.CORES

    def timing(function):
        def run(*arguments):
            began = time.perf_counter()
            result = entry(function)(*arguments)
            seconds[function.__name__] += time.perf_counter() - began
            return result

        return run

    machine.entry, machine.CORES = timing, 1
    for position in [game.at(step) for step in range(game.steps) if game.view(step=step).to_move is not None][::3]:
        view = position.view(position.to_move)
        players.choose("master", view, 1)
        players.choose("search:10000", view, 1)
        began = time.perf_counter()
        advise(view, 1, PLAYOUTS)
        seconds["slowest hint"] = max(seconds["slowest hint"], time.perf_counter() - began)
    machine.entry, machine.CORES = entry, cores
    return json.dumps(seconds)


def a_visit(chromium, host):
    """Seconds to the first lesson, then to Python, then to another lesson, and to Python again the next day."""
    with tempfile.TemporaryDirectory() as profile:
        reader = Visitor(chromium, host, profile)
        seconds = [timed(lambda: reader.visit("01").board()), timed(reader.arrive)]
        reader.wait_until_kept()
        seconds.append(timed(reader.open, "04"))
        reader.restart()
        seconds.append(timed(reader.open, "01"))
        reader.context.close()
    return seconds


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    with Host(folder) as host, sync_playwright() as playwright, tempfile.TemporaryDirectory() as profile:
        host.held = "worker"
        reader = Visitor(playwright.chromium, host, profile)
        reader.visit("01").board()['[data-go="next"]'].click()
        first_lesson = sum(size for _, size in host.sent)
        host.release.set()
        reader.wait_until_kept()
        there = site_python(reader.page, host)
        there(inspect.getsource(bot_times))
        runs = [(json.loads(there("bot_times()")), json.loads(bot_times())) for _ in range(REPEATS + 1)][1:]
        reader.context.close()
        visits = [a_visit(playwright.chromium, host) for _ in range(REPEATS)]
    names = "The first lesson", "Python, after that", "Another lesson", "Python, on a later visit"
    for name, seconds in zip(names, zip(*visits, strict=True), strict=True):
        report(name, seconds, " s")
    report("The slowest hint", [wasm["slowest hint"] for wasm, _ in runs], " s")
    finish(
        ratio("kB for the first lesson", first_lesson / 1e3, most=300),
        ratio("MB for everything", download_size(folder) / 1e6, most=10),
        *(
            ratio(f"{name} against Numba", statistics.median(wasm[name] / numba[name] for wasm, numba in runs), most=2)
            for name in ("search", "master", "weigh")
        ),
    )
