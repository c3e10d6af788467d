"""The scorekeeper against a simulated table: whatever the slips, it ends on the game that was really played."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

import oriflamme as ori
from oriflamme.engine import moves
from oriflamme.engine.names import NONE
from oriflamme.records.corrections import position_at
from tests.screens.user import User
from tests.support import NAMES


class Table:
    """The real game. Cards are told apart by owner and kind, as only this test can."""

    def __init__(self, seed):
        self.dice = random.Random(seed)
        self.game = ori.Game.new(NAMES[: 3 + seed % 3], seed)

    def play(self):
        """Make a move, and return it as a spectator would write it."""
        state, move = self.game.record.history.state, self.dice.choice(self.game.legal_moves)
        self.game, card = self.game.play(move), moves.exposed(state, move)
        return move.unnamed if card == NONE or state.face_up[card] else replace(move, card=ori.Card(state.kind[card]))

    def misplay(self):
        """A player takes a point too many, or a card gets one. Returns the field that shows it."""
        now = position_at(self.game.record.history.steps[-1])
        hidden = [index for index, stack in enumerate(now.row) if not stack.cards[0].face_up]
        if hidden and self.dice.random() < 0.3:
            index = self.dice.choice(hidden)
            top, *rest = now.row[index].cards
            stack = replace(now.row[index], cards=(replace(top, points=top.points + 1), *rest))
            field, now = f"points {index} 0", replace(now, row=(*now.row[:index], stack, *now.row[index + 1 :]))
        else:
            player = self.dice.randrange(len(now.players))
            scores = tuple(score + (p == player) for p, score in enumerate(now.scores))
            field, now = f"score {player}", replace(now, scores=scores)
        self.game = ori.Game(self.game.record.play(now))
        return field


def seen(game):
    view = game.view()
    return view.round, view.phase, view.to_move, view.resolving, view.scores, [[c[1:5] for c in s] for s in view.row]


def layout(game):
    """What must agree for the table's next move to be clicked on the scorekeeper's board."""
    view = game.view()
    owners = [[card.owner for card in stack] for stack in view.row]
    return view.round, view.phase, view.to_move, view.resolving, view.ability, owners


def entered(user, move):
    """Click a move if the board offers it. A card that a slip has turned already needs no name."""
    history = user.sitting.base().record.history
    if move.unnamed not in moves.legal(history.state, named=False):
        return False
    names = history.candidates(move)
    if names and move.card not in names:
        return False
    user.move(move if names else move.unnamed)
    return True


class Evening:
    def __init__(self, seed):
        self.table, self.dice = Table(seed), random.Random(-seed)
        self.user = User(ori.Scorekeeper()).paste(f"players: {', '.join(self.table.game.players)}")
        self.real = []  # Each entry of the real game: a move, or the field that a correction raises.
        self.slip = None  # The step at which a wrong move was entered, and the entry that should have been.
        self.counts = dict.fromkeys(["slips", "corrections", "carried", "restarts", "waited"], 0)

    def count(self, what):
        self.counts[what] += 1

    def restart(self):
        self.user = User(ori.Scorekeeper()).press("Open")
        self.count("restarts")

    def correct(self, field):
        user = self.user.press("Correct the position")
        if user.can("Show it"):
            user.press("Show it")
        user.fill(field, int(user.rendered.values[field]) + 1).press("Go on from this position")
        self.agree()

    def agree(self):
        """The table's misplay and the scorekeeper's slip are two things, so both count."""
        answers = [button for button in self.user.rendered.buttons if button.act == "confirm"]
        if answers:
            self.user.click(*answers[0][1:])

    def make_a_slip(self, move):
        user, history = self.user, self.user.game.record.history
        wrong = [other for other in moves.legal(history.state, named=False) if other != move.unnamed]
        wrong += [move.unnamed] * bool(history.candidates(move))
        if not wrong:
            return False
        slip = self.dice.choice(wrong)
        names = [name for name in history.candidates(slip) if replace(slip, card=name) != move]
        if history.candidates(slip) and not names:
            return False
        self.slip = user.step, len(self.real) - 1
        user.move(replace(slip, card=self.dice.choice(names)) if names else slip)
        self.count("slips")
        return True

    def mend(self):
        """Click the right move, and then whatever the board is missing of the real game."""
        (step, index), self.slip = self.slip, None
        self.counts["carried"] += any(isinstance(entry, str) for entry in self.real[index:])
        assert entered(self.user.go(step), self.real[index])
        self.agree()
        while (done := len(self.user.game.record.history.entries)) < len(self.real):
            self.counts["waited"] += bool(self.user.sitting.waiting.cues)
            if self.dice.random() < 0.3:
                self.restart()
            if isinstance(self.real[done], str):
                self.correct(self.real[done])
            else:
                assert entered(self.user, self.real[done])
                self.agree()
        assert seen(self.user.game) == seen(self.table.game)

    def turn(self):
        table, chance = self.table, self.dice.random()
        if self.slip and (chance > 0.9 or layout(self.user.game) != layout(table.game)):
            self.mend()
        elif chance < 0.07 and table.game.view().ability is None:
            self.real.append(table.misplay())
            if self.slip and self.user.game.view().row != table.game.view().row and self.real[-1].startswith("points"):
                self.mend()
            else:
                self.correct(self.real[-1])
            self.count("corrections")
        elif chance < 0.1:
            self.restart()
        else:
            self.real.append(move := table.play())
            slips = not self.slip and chance < 0.3 and self.make_a_slip(move)
            if not slips and not entered(self.user, move):
                self.mend()

    def play(self):
        while self.table.game.to_move:
            self.turn()
        if self.slip:
            self.mend()


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 12))])
def test_slips_mends_corrections_and_restarts_end_on_the_real_score(seed):
    evening = Evening(seed)
    evening.play()
    (path,) = Path("my-games").iterdir()
    real, kept = evening.table.game, ori.load(path)
    assert (kept.scores, kept.winners, seen(kept)) == (real.scores, real.winners, seen(real))
    assert not kept.record.notes
    assert min(evening.counts["slips"], evening.counts["restarts"]) > 0
    print(evening.counts)
