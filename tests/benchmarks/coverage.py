"""How often `estimate`'s intervals cover in small clubs: python -m tests.benchmarks.coverage"""

import sys

from tests.analysis.clubs import coverage, questions

SIZES, CLUBS = (4, 5, 10, 15, 40), 500

if __name__ == "__main__":
    missed = False
    print("| Figure |", " | ".join(f"{size} games" for size in SIZES), "| At 15: given, and width |")
    for name, question in questions(["instinct", "thumb", "beginner", "greedy"], max(SIZES) * CLUBS, 17).items():
        found = {size: coverage(question, size, CLUBS) for size in SIZES}
        shares = " | ".join(f"{each.covered:.1%}" for each in found.values())
        print(f"| {name} | {shares} | {found[15].given:.0%}, {found[15].width:.2f} |", flush=True)
        missed |= any(each.covered < 0.92 for each in found.values()) or found[15].given < 0.5 or found[15].width > 1.5
    sys.exit(missed)
