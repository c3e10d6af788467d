"""What a league's processes cost, against the same bots in this one: python -m tests.benchmarks.league"""

import random
import time

import oriflamme as ori
from tests.benchmarks.report import finish, ratio

GAMES = 1000

if __name__ == "__main__":
    began = time.perf_counter()
    played = ori.league({f"bot {n}": lambda view: random.choice(view.legal_moves) for n in range(12)}, GAMES)
    assert played.failures.empty and len(played.ratings) == 12
    middle = time.perf_counter()
    ori.simulate([lambda view: random.choice(view.legal_moves)] * 4, GAMES)
    league, plain = middle - began, time.perf_counter() - middle
    finish(ratio(f"twelve bots and {GAMES} games, {league:.0f} s against {plain:.0f} s", league / plain, most=4))
