"""Bots' games cut into small clubs, and how often a club's intervals cover the value of the whole run."""

from typing import NamedTuple

import pandas as pd

import oriflamme as ori


class Coverage(NamedTuple):
    given: float  # The share of groups that get an interval.
    covered: float  # Of those.
    width: float  # Their median width, against one that would just cover 95%.


def questions(bots, count, seed):
    games = ori.play_games(bots, count, seed)
    results = games.results.assign(heir=games.results.hand.str.contains("Heir"))
    choices = games.moves.query("decision == 'wait or reveal'")
    pairs = games.compare(choices.query("round < 3"), "wait", "reveal")
    return {
        "earned by player and card": (games.cards, "earned", ["player", "card"], None),
        "earned by player": (games.cards, "earned", ["player"], None),
        "score by player": (results, "score", ["player"], None),
        "win by player": (results, "win", ["player"], None),
        "win_gain by player": (pairs, "win_gain", ["player"], None),
        "waited by player": (choices.assign(waited=choices.action == "wait"), "waited", ["player"], None),
        "win between, by player": (results, "win", ["player"], "heir"),
        "score between, by player": (results, "score", ["player"], "heir"),
    }


def coverage(question, size, clubs):
    """Each club is estimated alone, as its members would."""
    table, value, by, between = question
    table = table[["game", value, *by, *filter(None, [between])]]
    truth = ori.estimate(table, value, by, between=between)[[*by, value]].rename(columns={value: "truth"})
    parts = table[table.game < size * clubs].groupby(table.game // size)
    rows = pd.concat(ori.estimate(club, value, by, between=between) for _, club in parts).merge(truth)
    given = rows.dropna(subset="margin")
    needed = 2 * (given[value] - given.truth).abs().quantile(0.95)
    covered = given.truth.between(given.low, given.high).mean()
    return Coverage(len(given) / len(rows), covered, (given.high - given.low).median() / needed)
