"""A task with a goal to reach, against opponents who follow the record."""

from collections import Counter
from dataclasses import replace
from functools import cached_property

from ..engine import ledger, turns
from ..engine.moves import Move
from ..engine.names import Action, EventKind, Rule
from ..engine.view import View
from ..game import Game
from ..records import words
from ..records.replay import Replay
from ..text import say
from ..text.narration import card_label
from . import outline
from .task import Task

LEARNER = 0  # The seat that the learner has in our own demonstrations and games.


class GoalTask(Task):
    """Its last public note says why the recorded way works."""

    @property
    def rules(self) -> tuple[Rule, ...]:
        """Those that meeting it shows a learner of our course to know."""
        return tuple(map(words.rule, outline.tasks()[self.name]["rules"])) if self.name else ()

    @property
    def last_round(self) -> int:
        return self.aim.last_round(self.view)

    @property
    def lesson(self) -> str:
        return "".join(self.comments[-1:])

    @cached_property
    def _replay(self) -> Replay:
        return Replay.of(replace(self.model.record, notes=()), self.before)

    def goal(self, lang: str) -> str:
        aim, span = self.aim, "" if self.last_round == self.view.round else "-by"
        wanted = {"win": aim.win, f"keep{span}": aim.keep is not None, f"gain{span}": aim.gain}
        values = {"n": aim.gain, "round": self.last_round, "card": aim.keep}
        return " ".join(say(f"task.{key}", lang, **values) for key in wanted if wanted[key])

    def is_over(self, game: Game) -> bool:
        return game.to_move is None or game.round > self.last_round

    def answer(self, game: Game) -> Game:
        """Play the opponents up to the learner's next decision.

        They place, wait and reveal as recorded. Off the recorded line, they aim at the learner.
        """
        while not self.is_over(game) and (mover := turns.to_move(game.record.history.state)) != self.player:
            view, entries = game.view(mover), game.record.history.entries
            as_recorded = view.ability is None or entries == self.model.record.history.entries[: len(entries)]
            followed = self._replay.follow(game.record) if as_recorded else None
            game = Game(followed[0]) if followed else game.play(_plain_move(view, self.player))
        return game

    def gained(self, game: Game) -> int:
        """Since the question, or since the position was set up."""
        began = self.start.view(step=-1 if self.before else 0)
        return game.view().scores[self.player] - began.scores[self.player]

    def _is_kept(self, end: View) -> bool:
        return any(card.kind is self.aim.keep for stack in end.row for card in stack if card.owner == self.player)

    def is_met(self, game: Game) -> bool:
        """Every one of its goals, if it has several."""
        end, aim = game.view(self.player), self.aim
        kept, won = aim.keep is None or self._is_kept(end), not aim.win or end.winners == (self.player,)
        return self.is_over(game) and kept and won and (not aim.gain or self.gained(game) >= aim.gain)

    def account(self, game: Game, lang: str) -> str:
        """What came of the learner's play, in the goal's terms."""
        end = game.view(self.player)
        since = len(self.view.log) if self.before else 0
        told, log = blows(end, lang, since), list(end.log)[since:]
        if self.aim.keep is not None:
            told.append(say("task.kept" if self._is_kept(end) else "task.not-kept", lang, card=self.aim.keep))
        if not (self.aim.gain or self.aim.win):
            return " ".join(told)
        if not self.aim.gain:
            scores = [f"{name} {score}" for name, score in game.scores.items()]
            return " ".join([*told, say("cli.scores", lang, scores=scores)])
        sources = Counter[str]()
        for change in ledger.changes(log):
            if change.player == self.player and change.source != "start":
                sources[change.source] += change.points
        parts = [f"{say(f'source.{source}', lang, rules=end.rules)} {points:+}" for source, points in sources.items()]
        told.append(say("task.gained", lang, n=self.gained(game), goal=self.aim.gain))
        told += [say("task.from", lang, parts=parts)] if parts else []
        if lying := sum(card.points for stack in end.row for card in stack if card.owner == self.player):
            told.append(say("task.lying", lang, n=lying))
        if lost := sum(e.amount for e in log if e.kind is EventKind.LOSE and e.player == self.player):
            told.append(say("task.lost", lang, n=lost))
        return " ".join(told)


def blows(view: View, lang: str, since: int = 0) -> list[str]:
    """The seat's cards that fell to rivals, and what an Ambush paid for it, after so many events."""
    events, told = list(view.log)[since:], []
    paid = {e.card: e.amount for e in events if e.kind is EventKind.PAY and e.rule is Rule.AMBUSH}
    for attacker, target in (
        (view.cards[e.card], view.cards[e.other]) for e in events if e.kind is EventKind.ELIMINATE
    ):
        if attacker.owner != view.seat == target.owner:
            told.append(say("task.eliminated", lang, card=target.kind, who=card_label(view, attacker.number, lang)))
        elif attacker.owner == view.seat != target.owner and target.number in paid:
            told.append(say("task.trapped", lang, card=attacker.kind, who=card_label(view, target.number, lang)))
        else:
            continue
        if target.number in paid:
            told.append(say("event.ambush-sprung", lang, player=view.players[target.owner], n=paid[target.number]))
    return told


def _plain_move(view: View, learner: int) -> Move:
    """Wait until the last round. Aim at the learner's richest card, else at anyone's before one's own."""

    def appeal(move: Move) -> tuple[int, ...]:
        if move.is_placement or not move.position:
            return (move.action in (Action.BACK, Action.REVEAL if view.round == view.rules.rounds else Action.WAIT),)
        target = view.row[move.position - 1][0]
        return (-1 if target.owner == view.seat else target.owner == learner), target.points, move.position

    return max(view.legal_moves, key=appeal)
