"""An estimate of the two courses' lengths: python -m tests.benchmarks.course_time

It counts the English words, steps and decisions, at the paces below. Those are assumed, and nobody has been timed.
"""

import re

import nbformat

import oriflamme as ori
from oriflamme.course import choice_tasks, outline, questions, run_the_table
from oriflamme.course.goal_tasks import LEARNER, GoalTask
from tests.support import ROOT

WORDS_A_MINUTE = 200
STEP, DECISION, QUESTION, CALL = 2, 5, 10, 4  # Seconds, beside the reading. A question is one answer at the table.
CHALLENGE_TRIES = 2
THOUGHT, DRILL = 30, 120  # Seconds: weighing a choice in playing well, and the whole drill.


def reading(*texts):
    return len(re.findall(r"\w[\w'-]*", " ".join(texts))) * 60 / WORDS_A_MINUTE


def demonstration(name):
    """Every sentence and note is read."""
    game = ori.example(f"lessons/{name}")
    return reading(*game.narrate(LEARNER), *(note.text for note in game.record.notes)) + STEP * game.steps


def choice_task(name):
    task = choice_tasks.ChoiceTask.named(name, "en")
    return reading(task.setting, task.why, task.sequel) + THOUGHT + STEP * (task.model.steps - task.step)


def task(name):
    """The goal and the verdict are read, and the steps are watched."""
    if name in choice_tasks.names():
        return choice_task(name)
    exercise = GoalTask.named(name, "en")
    record = exercise.model.record
    decisions = sum(step.mover == LEARNER for step in record.history.steps)
    playing = DECISION * decisions + STEP * (exercise.model.steps - exercise.start.steps)
    tries = CHALLENGE_TRIES if name.startswith("challenge-") else 1
    return reading(exercise.goal("en"), *(note.text for note in record.notes)) + playing * tries


def quiz(rules):
    asked = [questions.deal(rule, 1, index, "en") for index, rule in enumerate(rules)]
    return sum(reading(text.text) + QUESTION + STEP * (len(text.views) - 1) for text in asked)


def table():
    """The few forms of question soon need no reading, but what the players announce does."""
    return sum(
        reading(*{question.story for question in row.questions}) + CALL * len(row.questions)
        for row in run_the_table.course("en")
    )


def seconds(page):
    """By the kind of exercise."""
    cells = nbformat.read(ROOT / "notebooks" / page.file, 4).cells
    spent = {"prose": reading(*(re.sub(r"\]\(.*?\)", "", c.source) for c in cells if c.cell_type == "markdown"))}
    for part in page.parts:
        kind, _, name = part.key.partition("/")
        time = {"task": task, "demonstration": demonstration}[kind](name) if part.record else None
        rest = table() if part.key == outline.TABLE_KEY else DRILL
        spent[kind] = spent.get(kind, 0) + (time or (quiz(part.rules) if part.rules else rest))
    return spent


if __name__ == "__main__":
    for name, course in outline.courses("en")._asdict().items():
        total = 0
        for page in course:
            spent = seconds(page)
            total += sum(spent.values())
            parts = ", ".join(f"{kind} {time / 60:.1f}" for kind, time in spent.items())
            print(f"{page.title}: {sum(spent.values()) / 60:.1f} min ({parts})")
        print(f"In all, {name}: {total / 60:.1f} min")
