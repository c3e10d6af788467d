"""Seeded games, and small ways to look into them."""

import os
import random
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

import oriflamme as ori
from oriflamme.bots.players import choose
from oriflamme.course import outline
from oriflamme.engine.chance import stream
from oriflamme.engine.names import CARDS
from oriflamme.engine.rules import NUMBERS
from oriflamme.records import Record
from oriflamme.text import LANGUAGES

ROOT = Path(__file__).parent.parent
CASES = Path(__file__).parent / "cases"
NAMES = ["Red", "Blue", "Green", "Yellow", "Black"]
TRANSLATIONS = [lang for lang in LANGUAGES if lang != "en"]
OPENING = "players: Red, Blue, Green\n"
GOAL_TASKS = [name for name, entry in outline.tasks().items() if "rules" in entry]
AWKWARD = ["<b>$x$</b>", "</script>", "a&amp \\(y\\)"]


def course(lang):
    return sorted((ROOT / "notebooks" / ("" if lang == "en" else lang)).glob("*.ipynb"))


def seeds(count, quick):
    """A property test's seeds. The quick run takes only some."""
    return [pytest.param(seed, marks=() if seed in quick else pytest.mark.slow) for seed in range(count)]


def swept(*values):
    """One more case of a test, which only the sweep before a release runs."""
    return pytest.param(*values, marks=pytest.mark.sweep)


def printed_by(code):
    """The words that some code prints in a Python of its own, where it can import the tests' helpers."""
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    return subprocess.check_output([sys.executable, "-c", code], env=environment, text=True).split()


def position(*lines, start="round 6, resolution"):
    return ori.loads(f"{OPENING}start: {start}\n" + "\n".join(lines))


def long_row(length, spear="right"):
    rows = [f"row {n + 1}: {NAMES[n % 5]}, {CARDS[n // 5]} down {n % 4}" for n in range(length)]
    return "\n".join([f"players: {', '.join(NAMES)}", f"spear: {spear}", "start: round 6, resolution", *rows]) + "\n"


def random_rules(seed):
    """Seeds 0 to 2 have every number at a limit. In the others, a number is at one half of the time."""
    if seed < 3:
        return ori.Rules(
            **dict.fromkeys(NUMBERS[2:], 9 * (seed == 2)), rounds=10 if seed else 1, hand=10 if seed else 1
        )
    dice, rules = random.Random(seed), ori.Rules(["2019", "revised"][seed // 3 % 2])
    for name in NUMBERS:
        allowed = rules.allowed(name)
        rules = ori.Rules(rules, **{name: dice.choice([allowed[0], allowed[-1], *dice.choices(allowed, k=2)])})
    return rules


@cache
def random_game(seed, moves=1000, rules=None):
    """3 to 5 players and either rule set, by the seed."""
    dice = random.Random(seed)
    game = ori.Game.new(NAMES[: 3 + seed % 3], seed, rules=rules or ["2019", "revised"][seed // 3 % 2])
    while game.to_move and len(game.record.history.entries) < moves:
        game = game.play(dice.choice(game.legal_moves))
    return game


@cache
def bot_game(bot, seed, moves=1000, players=4):
    game = ori.Game.new(NAMES[:players], seed)
    while game.to_move and (made := len(game.record.history.entries)) < moves:
        game = game.play(choose(bot, game.view(game.to_move), stream(seed, made)))
    return game


def redealt(game, seat, seed):
    """The same game for `seat`, but with every card that it never sees shuffled."""
    dice = random.Random(seed)
    view, history = game.view(seat), game.record.history
    names, hands = history.names, {}
    for player in range(len(game.players)):
        if view.sees(player):
            continue
        own = [card for card in view.cards if card.owner == player]
        pool = [kind for kind in CARDS if kind not in {card.kind for card in own}]
        dice.shuffle(pool)
        for card in own:
            if card.kind is ori.Card.UNKNOWN:
                names[card.number] = pool.pop()
        hands[player] = [names[card.number] for card in own] + pool[: view.hand_sizes[player]]
    other = ori.Game(Record(history.renamed(names, hands), game.title, notes=game.record.notes))
    assert other != game
    return other


def watched(game):
    """A game as someone at the table would write it down: no hands, and a card named only when it turns."""
    seen = ori.Game.new(game.players, rules=game.rules)
    for step in range(game.steps):
        if (move := (view := game.view(step=step)).move) is None:
            continue
        event = next(e for e in view.events if e.kind.name != "FIRE")
        shown = {"TURN": event.card, "ELIMINATE": event.other}.get(event.kind.name)
        seen = seen.play(f"{move}" + ("" if shown is None else f" {view.cards[shown].kind}"))
    return seen
