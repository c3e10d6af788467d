"""A lesson's small task: a position, a goal for its first player, and opponents who follow the record."""

from collections import Counter
from dataclasses import dataclass, replace

from ..engine import ledger, turns
from ..engine.moves import Move
from ..engine.names import ROUNDS, Action, EventKind, Rule
from ..engine.view import View
from ..game import Game, example
from ..records import Mark, words
from ..records.goal import Goal
from ..records.replay import Replay
from ..text import OriflammeError, say
from ..text.narration import card_label
from . import outline

LEARNER = 0


def task_named(name: str, lang: str) -> tuple[Game, Goal]:
    """A task of the course, of either kind, and its goal."""
    if name in outline.tasks() and (goal := (model := example(f"lessons/{name}", lang)).record.goal):
        return Game(replace(model.record, goal=None)), goal
    raise OriflammeError("example", word=name, nearest=words.nearest(str(name), outline.tasks()))


@dataclass(frozen=True)
class GoalTask:
    """`model` is one way to do it. Its first public note sets the scene, and its last says why that way works."""

    model: Game
    rules: tuple[Rule, ...]
    aim: Goal

    @staticmethod
    def named(name: str, lang: str) -> "GoalTask":
        model, goal = task_named(name, lang)
        return GoalTask(model, tuple(map(words.rule, outline.tasks()[name]["rules"])), goal)

    @property
    def last_round(self) -> int:
        return self.model.record.history.start.round + self.aim.rounds - 1

    @property
    def lesson(self) -> str:
        return [note.text for note in self.model.record.notes if note.mark is Mark.PUBLIC][-1]

    def goal(self, lang: str) -> str:
        aim = self.aim
        key = "win" if aim.win else "keep" if aim.keep is not None else "gain" if aim.rounds == 1 else "gain-by"
        return say(f"task.{key}", lang, n=aim.gain, round=self.last_round, card=aim.keep)

    def begin(self) -> Game:
        return self.answer(Game(self.model.record.until(0)))

    def is_over(self, game: Game) -> bool:
        return game.to_move is None or game.round > self.last_round

    def answer(self, game: Game) -> Game:
        """Play the opponents up to the learner's next decision.

        They place, wait and reveal as recorded. Off the recorded line, they aim at the learner.
        """
        replay = Replay.of(replace(self.model.record, notes=()))
        while not self.is_over(game) and (mover := turns.to_move(game.record.history.state)) != LEARNER:
            view, entries = game.view(mover), game.record.history.entries
            as_recorded = view.ability is None or entries == self.model.record.history.entries[: len(entries)]
            followed = replay.follow(game.record) if as_recorded else None
            game = Game(followed[0]) if followed else game.play(_plain_move(view))
        return game

    def gained(self, game: Game) -> int:
        return game.view().scores[LEARNER] - game.view(step=0).scores[LEARNER]

    def is_met(self, game: Game) -> bool:
        end = game.view(LEARNER)
        if self.aim.keep is not None:
            return any(card.owner == LEARNER and card.kind is self.aim.keep for stack in end.row for card in stack)
        return self.gained(game) >= self.aim.gain if self.aim.gain else end.winners == (LEARNER,)

    def account(self, game: Game, lang: str) -> str:
        """What came of the learner's play, in the goal's terms."""
        end = game.view(LEARNER)
        told = blows(end, lang)
        if self.aim.keep is not None:
            return " ".join(
                [*told, say("task.kept" if self.is_met(game) else "task.not-kept", lang, card=self.aim.keep)]
            )
        if not self.aim.gain:
            scores = [f"{name} {score}" for name, score in game.scores.items()]
            return " ".join([*told, say("cli.scores", lang, scores=scores)])
        sources = Counter[str]()
        for change in ledger.changes(end.log):
            if change.player == LEARNER and change.source != "start":
                sources[change.source] += change.points
        parts = [f"{say(f'source.{source}', lang)} {points:+}" for source, points in sources.items()]
        told.append(say("task.gained", lang, n=self.gained(game), goal=self.aim.gain))
        told += [say("task.from", lang, parts=parts)] if parts else []
        if lying := sum(card.points for stack in end.row for card in stack if card.owner == LEARNER):
            told.append(say("task.lying", lang, n=lying))
        if lost := sum(e.amount for e in end.log if e.kind is EventKind.LOSE and e.player == LEARNER):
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


def _plain_move(view: View) -> Move:
    """Wait until the last round. Aim at the learner's richest card, else at anyone's before one's own."""

    def appeal(move: Move) -> tuple[int, ...]:
        if move.is_placement or not move.position:
            return (move.action in (Action.BACK, Action.REVEAL if view.round == ROUNDS else Action.WAIT),)
        target = view.row[move.position - 1][0]
        return (-1 if target.owner == view.seat else target.owner == LEARNER), target.points, move.position

    return max(view.legal_moves, key=appeal)
