"""The ladder for 3, 4 and 5 players, from the stored studies: python -m tests.benchmarks.strength"""

from oriflamme.simulation.ladder import wins
from scripts.rebuild_studies import RUNGS

if __name__ == "__main__":
    for name, study in RUNGS.items():
        if len(set(study.bots)) > 1:
            low, high = wins(name).wilson
            table = f"{len(study.bots)}{', revised' * study.revised}"
            figures = f"{study.games:,} | {wins(name).mean:.1%} | {low * 100:.1f}–{high:.1%}"
            print(f"| {table} | `{study.bots[0]}` | `{study.bots[1]}` | {figures} |")
