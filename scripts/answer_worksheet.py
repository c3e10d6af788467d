"""Write the sample class: bots' hand-ins for the worksheet "Combinations". Run it after changing that or a bot."""

import random

import oriflamme as ori
from oriflamme.analysis.class_answers import SAMPLE
from oriflamme.course import worksheet_files
from oriflamme.course.hand_ins import HandIn
from oriflamme.course.worksheet import Item
from oriflamme.records import files

BOTS, EACH, SEED = ("random", "beginner", "greedy", "thumb", "instinct", "search:100"), 4, 20
SKIPS, TRIES = 0.08, 3


def attempt(item: Item, bot: str, dice: random.Random) -> str:
    """A bot doesn't know the goal, and guesses at a question."""
    if item.task is None:
        return str(dice.choice(list(item.question("en").choices)))
    moves, choose = [], ori.bot(bot, dice.randrange(10**6))
    while not item.task.is_over(game := item.task.after(moves)):
        moves.append(choose(game.view(item.task.player)))
    return ";".join(map(str, moves))


def codes() -> str:
    sheet, dice, lines = worksheet_files.example("en"), random.Random(SEED), []
    for number, bot in enumerate(bot for bot in BOTS for _ in range(EACH)):
        name = f"{bot.partition(':')[0]} {number % EACH + 1}"
        hand_in = HandIn(sheet.family, sheet.version, f"{number:06x}", name, ((),) * len(sheet.items))
        for index, item in enumerate(sheet.items):
            for _ in range(0 if dice.random() < SKIPS else TRIES if item.task else 1):
                hand_in = hand_in.with_attempt(index, made := attempt(item, bot, dice))
                if item.is_right(made):
                    break
        lines.append(f"{hand_in.code}\n")
    return "".join(lines)


if __name__ == "__main__":
    files.write(SAMPLE, codes(), overwrite=True)
