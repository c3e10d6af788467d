"""Measure every legal move of the tasks in playing well. Run it after a change to the bots or to such a task.

It names each move whose verdict the new figures don't bear out, and then fails.
"""

import json
import sys

from oriflamme.coach.hints import advise
from oriflamme.course import choice_tasks
from oriflamme.records import files

SEED, PLAYOUTS = 1, 10_000  # For each move.


def chances(task: choice_tasks.ChoiceTask) -> dict[str, float]:
    """A hint spends little on poor moves, so each is measured alone."""
    view = task.view
    wins = {str(move): advise(view, SEED, PLAYOUTS, [move])[0].win.mean for move in view.legal_moves}
    return {move: round(wins[move], 3) for move in sorted(wins, key=lambda move: -wins[move])}


if __name__ == "__main__":
    tasks = [choice_tasks.ChoiceTask.named(name, "en") for name in choice_tasks.names()]
    found = {task.name: chances(task) for task in tasks}
    whole = {"seed": SEED, "playouts": PLAYOUTS, "chances": found}
    files.write(choice_tasks.MEASURED, json.dumps(whole, indent=1) + "\n", overwrite=True)
    doubts = [f"{task.name}: {move}" for task in tasks for move in task.misjudged(found[task.name])]
    sys.exit("\n".join(["These verdicts no longer hold:", *doubts]) if doubts else 0)
