"""A reason's numbers, against the same playouts played in plain Python and counted from their events."""

import re
from collections import Counter
from fractions import Fraction
from math import floor

import pytest

import oriflamme as ori
from oriflamme.bots import instinct, players, search
from oriflamme.bots.knowledge import row_cards, with_evidence
from oriflamme.coach import hint_playouts, reasons
from oriflamme.coach.hints import _Scales, advise, decided
from oriflamme.engine import ledger, turns
from oriflamme.engine.events import drain
from oriflamme.engine.names import NONE, EventKind, Phase
from oriflamme.engine.state import State
from oriflamme.text import LANGUAGES
from tests.support import bot_game, random_game


class Witness:
    """Has a hint run uncompiled with the log on, and keeps each measured playout's events and last table."""

    def __init__(self, monkeypatch):
        self.events, self.playouts = [], {}
        for module in (instinct, search, hint_playouts):
            monkeypatch.setattr(module, "play", self.play)
        deal = hint_playouts.redeal_for
        monkeypatch.setattr(hint_playouts, "redeal_for", lambda *args: self.begin(args[-1]) or deal(*args))
        count = hint_playouts.count
        monkeypatch.setattr(
            hint_playouts, "count", lambda seen, world, tally: self.keep(world) or count(seen, world, tally)
        )
        monkeypatch.setattr(players.machine(), "CORES", 1)
        monkeypatch.setattr(_Scales, "play", lambda scales, *args: self.weigh(scales, *args))

    def weigh(self, scales, option, seed, first, last):
        seen, work = with_evidence(self.view, scales.options)
        work.options[0] = scales.options[option].code
        tree, tally = scales.tree.tolist(), scales.tallies[option].tolist()
        hint_playouts.weigh(seen, work, State(logging=1), tree, seed, scales.growth, first, last, tally)
        scales.tree[:], scales.tallies[option][:] = tree, tally

    def begin(self, move):
        self.move, self.events = move, []

    def play(self, state, move):
        turns.apply(state, move)
        self.events += drain(state)
        while state.phase != Phase.OVER and turns.to_move(state) == NONE:
            turns.advance(state)
            self.events += drain(state)

    def keep(self, world):
        self.playouts.setdefault(self.move, []).append((self.events, world.copy()))

    def count(self, move):
        """Means over a move's playouts, by what and by the card's number in the view."""
        view, seat, sums = self.view, self.view.to_move, Counter()
        numbers = [card.number for card in row_cards(view)] + [len(view.cards)] * move.is_placement
        for events, end in self.playouts[move.code]:
            winners = [player for player in range(end.players) if end.winners >> player & 1]
            sums["win", None] += Fraction(seat in winners, len(winners))
            sums["rivals", None] += max(end.score[player] for player in range(end.players) if player != seat)
            for change in ledger.changes(events):
                if 0 <= change.card < len(numbers):
                    sums["earned", numbers[change.card]] += change.points
                elif change.card != NONE and change.player == seat:
                    sums["later", None] += change.points
            for e in events:
                is_followed = e.kind is EventKind.ELIMINATE and e.other < len(numbers)
                if is_followed and e.round <= view.round + 1 and e.player != end.owner[e.other]:
                    sums["fell", numbers[e.other]] += 1
                    sums[numbers[e.card] if e.card < len(numbers) else "another", numbers[e.other]] += 1
            sums.update(("ambush", n) for card, n in enumerate(numbers) if end.kind[card] == ori.Card.AMBUSH)
        return Counter({key: Fraction(total) / len(self.playouts[move.code]) for key, total in sums.items()})


def tenths(mean):
    return f"{floor(mean * 10 + Fraction(1, 2)) / 10:.1f}"


def percent(share):
    return f"{min(max(floor(share * 100 + Fraction(1, 2)), int(share > 0)), 99 + (share == 1))}%"


def expected(remark, first, second):
    """The numbers that a remark should give, in their order."""
    key, card = remark.key.removeprefix("price-"), remark.card
    if key == "falls-to":
        assert 2 * first[remark.attacker, card] > first["fell", card]
    means = {"earns": "earned", "outearns": "earned", "denies": "earned", "later": "later", "rivals": "rivals"}
    if key in means:
        return [tenths(counts[means[key], card]) for counts in (first, second)]
    shares = {
        "safer": [first["fell", card], second["fell", card]],
        "avoids": [second["ambush", card]],
        "trap": [first["ambush", card]],
        "falls": [first["fell", card]],
        "falls-to": [first["fell", card]],
        "unsprung": [1 - first["fell", card]],
        "alike": [],
    }
    return list(map(percent, shares[key]))


def test_every_number_in_a_reason_is_what_its_playouts_show(monkeypatch):
    games = [bot_game("instinct", seed, 7 + seed, players=3 + seed % 2) for seed in range(40)]
    views = [game.view(game.to_move) for game in games if len(game.legal_moves) > 1]
    compiled = [advise(view, 1, 60) for view in views]
    witness, kinds = Witness(monkeypatch), set()
    for view, ranked in zip(views, compiled, strict=True):
        witness.view, witness.playouts = view, {}
        assert advise(view, 1, 60) == ranked
        best, first = ranked[0], witness.count(ranked[0].move)
        for other in ranked[1:]:
            second = witness.count(other.move)
            gain, risk = reasons.gain(view, best, other), reasons.risk(view, best, other)
            wins = [] if decided([best, other]) else [percent(c["win", None]) for c in (first, second)]
            numbers = [*expected(gain, first, second), *wins, *(expected(risk, first, second) if risk else [])]
            assert re.findall(r"\d+%|\d+\.\d", reasons.reason(view, best, other, "en")) == numbers
            kinds |= {remark.key for remark in (gain, risk) if remark}
    assert kinds >= {"earns", "outearns", "denies", "later", "safer", "avoids", "trap", "falls", "falls-to", "unsprung"}
    assert any(kind.startswith("price-") for kind in kinds)


@pytest.mark.parametrize("seed", range(6))
def test_every_move_has_a_reason_in_each_language(seed):
    """Also for a spectator, who knows neither the mover's hand nor the mover's cards."""
    game = random_game(seed)
    for step in range(0, game.steps, 3):
        mover = game.view(step=step).to_move
        for view in () if mover is None else (game.view(mover, step), game.view("table", step)):
            best, *rest = advise(view, seed, 80)
            for lang in LANGUAGES:
                told = [reasons.reason(view, best, next(iter(rest), None), lang)]
                told += [reasons.reason(view, other, best, lang) for other in rest]
                assert all(text.endswith(".") and not re.search("None|True|False|  ", text) for text in told)


def test_a_card_that_the_move_itself_eliminates_is_not_called_safer():
    view = ori.example("games/four-players").view("Yellow", 35)
    own, other = sorted(advise(view, 0, 2000), key=lambda item: item.move.position)
    lord = view.row[0][0].number
    assert own.stories[lord].fell == 0 < other.stories[lord].fell
    assert ("safer", lord) not in {(gain.key, gain.card) for gain in reasons.gains(view, own, other)}
