"""How often `estimate`'s intervals cover in small clubs: python -m tests.benchmarks.coverage"""

from tests.analysis.clubs import coverage, questions
from tests.benchmarks.report import finish

SIZES, CLUBS = (4, 5, 10, 15, 40), 400

if __name__ == "__main__":
    met = []
    print("| Figure |", " | ".join(f"{size} games" for size in SIZES), "| Given at 15 | Width at 15 |")
    for name, question in questions(["instinct", "thumb", "beginner", "greedy"], max(SIZES) * CLUBS, 17).items():
        found = {size: coverage(question, size, CLUBS) for size in SIZES}
        shares = " | ".join(f"{each.covered:.1%}" for each in found.values())
        print(f"| {name} | {shares} | {found[15].given:.0%} | {found[15].width:.2f} |", flush=True)
        met += [*(each.covered >= 0.92 for each in found.values()), found[15].given > 0.5, found[15].width <= 1.5]
    finish(*met)
