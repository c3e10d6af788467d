"""A built site's sizes and times, and its bots against Numba's in one run: python -m tests.benchmarks.site DIR [OLD]

OLD is a site that release 15d159e has built. Python's start is then timed against that one's.
"""

import inspect
import json
import statistics
import sys
import tempfile
from contextlib import ExitStack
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
    """Seconds to the first lesson, then to Python, and then to another lesson."""
    with tempfile.TemporaryDirectory() as profile:
        reader = Visitor(chromium, host, profile)
        seconds = [timed(lambda: reader.visit("01").board()), timed(reader.arrive)]
        reader.wait_until_kept()
        seconds.append(timed(reader.open, "04"))
        reader.context.close()
    return seconds


def later_starts(chromium, *folders):
    """For each site, the seconds from its address to a live lesson in a browser that has kept it. They take turns."""
    seconds = {folder: [] for folder in folders}
    with ExitStack() as stack:
        readers = {}
        for folder in folders:
            host, profile = stack.enter_context(Host(folder)), stack.enter_context(tempfile.TemporaryDirectory())
            readers[folder] = reader = Visitor(chromium, host, profile)
            reader.open("01").wait_until_kept()
            reader.context.close()
        for folder in folders * REPEATS:
            reader = readers[folder]
            reader.start()
            reader.visit("01").page.wait_for_function("() => document.querySelector('.site-page[data-live]')")
            seconds[folder].append(reader.page.evaluate("performance.now()") / 1000)
            reader.context.close()
    return seconds.values()


if __name__ == "__main__":
    folder, *old = map(Path, sys.argv[1:])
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
        starts, *old_starts = later_starts(playwright.chromium, folder, *old)
    names = "The first lesson", "Python, after that", "Another lesson"
    for name, seconds in zip(names, zip(*visits, strict=True), strict=True):
        report(name, seconds, " s")
    report("Python, on a later visit", starts, " s")
    for seconds in old_starts:
        report("The same in 15d159e", seconds, " s")
    report("The slowest hint", [wasm["slowest hint"] for wasm, _ in runs], " s")
    finish(
        ratio("kB for the first lesson", first_lesson / 1e3, most=300),
        ratio("MB for everything", download_size(folder) / 1e6, most=12),
        *(
            ratio("A later start against 15d159e", statistics.median(starts) / statistics.median(seconds), most=0.5)
            for seconds in old_starts
        ),
        *(
            ratio(f"{name} against Numba", statistics.median(wasm[name] / numba[name] for wasm, numba in runs), most=2)
            for name in ("search", "master", "weigh")
        ),
    )
