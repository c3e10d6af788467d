"""Measure every legal move of the tasks in playing well. Run it after a change to the bots or to such a task.

It names each move whose verdict the new figures don't bear out, and then fails.
"""

import json
import sys

from oriflamme.coach.hints import advise
from oriflamme.course import choice_tasks
from oriflamme.engine.moves import Move
from oriflamme.records import files

SEED, PLAYOUTS = 1, 10_000  # For each move.
AS_GOOD, WORSE = 0.02, 0.04  # A right move costs at most so much winning chance, and a wrong one at least so much.


def chances(task: choice_tasks.ChoiceTask) -> dict[str, float]:
    """A hint spends little on poor moves, so each is measured alone."""
    view = task.view
    wins = {str(move): advise(view, SEED, PLAYOUTS, [move])[0].win.mean for move in view.legal_moves}
    return {move: round(wins[move], 3) for move in sorted(wins, key=lambda move: -wins[move])}


def misjudged(task: choice_tasks.ChoiceTask, chances: dict[str, float]) -> list[Move]:
    """The offered moves whose verdicts these winning chances don't bear out."""
    best = max(chances[str(move)] for move in task.offered)
    costs = {move: best - chances[str(move)] for move in task.offered}
    return [move for move, cost in costs.items() if (cost > AS_GOOD if task.accepts(move) else cost < WORSE)]


if __name__ == "__main__":
    tasks = [choice_tasks.ChoiceTask.named(name, "en") for name in choice_tasks.names()]
    found = {task.name: chances(task) for task in tasks}
    whole = {"seed": SEED, "playouts": PLAYOUTS, "chances": found}
    files.write(choice_tasks.MEASURED, json.dumps(whole, indent=1) + "\n", overwrite=True)
    doubts = [f"{task.name}: {move}" for task in tasks for move in misjudged(task, found[task.name])]
    sys.exit("\n".join(["These verdicts no longer hold:", *doubts]) if doubts else 0)
