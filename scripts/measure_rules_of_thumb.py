"""Measure the rules of thumb again, for the card. Run it after a change to them, to a rule or to `instinct`."""

import json

from oriflamme.bots.choice import THUMB
from oriflamme.bots.thumb import Tip
from oriflamme.records import files
from oriflamme.simulation import game_loop, matches
from oriflamme.simulation.thumb_figures import FILE, OPPONENTS, WHOLE_CARD, Sums, measured
from oriflamme.ui.learn.rules_of_thumb import figure

GAMES, SEED = 100_000, 26
SAMPLE = 400  # The first games, whose sums are kept too, so that a test can replay them.


def play(opponent: str, games: int, seed: int) -> Sums:
    def shares(bot: int) -> list[int]:
        rows = matches.games(matches.Match((bot, opponent, opponent, opponent), seed), 0, games)
        by_seat = rows[:, :, game_loop.SHARE].tolist()
        return [seats[game % len(seats)] for game, seats in enumerate(by_seat)]

    whole = shares(THUMB)
    columns = {WHOLE_CARD: whole}
    for tip in Tip:
        columns[str(tip)] = [a - b for a, b in zip(whole, shares(THUMB - 1 - tip), strict=True)]
    return {name: [sum(column), sum(value * value for value in column)] for name, column in columns.items()}


def rebuild() -> None:
    stored: dict[str, object] = {"games": GAMES, "seed": SEED}
    for opponent in OPPONENTS:
        stored[opponent] = {"all": play(opponent, GAMES, SEED), "sample": play(opponent, SAMPLE, SEED)}
    lines = (f" {json.dumps(name)}: {json.dumps(value)}" for name, value in stored.items())
    files.write(FILE, "{\n" + ",\n".join(lines) + "\n}\n", overwrite=True)


if __name__ == "__main__":
    rebuild()
    for opponent, worth in measured().items():
        print(f"Against three {opponent}: {worth.wins.mean:.1%}")
        for tip, gain in worth.gains.items():
            print(f"  {tip!s:10} {figure(gain, 'en')}")
