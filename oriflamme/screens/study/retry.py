"""A second try at a decision that cost much."""

from collections.abc import Sequence
from dataclasses import replace
from math import hypot

from ...bots import judging
from ...bots.advice import Advice, Z
from ...bots.judging import PLAYOUTS, Judgement
from ...drawing.markup import block, escape, paragraph, table
from ...engine.moves import Move
from ...engine.view import TABLE, View
from ...game import Game
from ...records import Record
from ...sitting.saving import Saver
from ...sitting.sitting import Sitting
from ...text.narration import move_label
from ..board import BoardScreen
from ..controls import Handler
from ..hints import chance
from ..picking import PartialMove

SEED = 0


class _OneDecision(Sitting):
    """A game cut off at a decision, from the seat that had it."""

    def seats(self) -> Sequence[int]:
        return (TABLE, self.game.view().to_move or 0)

    def can_move(self, view: View, step: int) -> bool:
        return step == self.game.steps - 1 and not self.public


class RetryScreen(BoardScreen):
    """A move made here is weighed, not played, so it turns up no card."""

    def __init__(self, review: BoardScreen, judgement: Judgement) -> None:
        game, saver = review.sitting.recorded.at(judgement.step), Saver(review.stage.host.store)
        super().__init__(review.stage, _OneDecision(game, saver, judgement.view.seat, -1), review)
        self.judgement = judgement
        self.tried: Advice | None = None
        self.answered = False

    def extras(self) -> dict[str, Handler]:
        return {}

    def top(self) -> str:
        return paragraph(self.say("review.try", round=self.judgement.view.round), "goal")

    def play(self, move: Move) -> None:
        item = self.judgement
        if move not in self.sitting.deciding().legal_moves:
            self.sitting.game.play(move)  # The engine says why not.
        known = {advice.move: advice for advice in (item.made, item.best) if advice}
        rival = item.best.move if item.best else None
        self.tried = known.get(move) or judging.compare(item.step, item.view, move, SEED, PLAYOUTS, rival).made
        self.begun, self.answered = PartialMove(), True

    def answer(self) -> None:
        self.answered = True

    def _row(self, key: str, advice: Advice) -> list[str]:
        move = move_label(self.judgement.view, advice.move, self.lang)
        cells = self.say(key), move, chance(advice.win, self.lang), self.say("number.tenths", n=advice.points.mean)
        return list(map(escape, cells))

    def form(self) -> str:
        item = self.judgement
        if self.sitting.public or item.made is None or item.best is None:
            return ""
        if not self.answered:
            return block("buttons", self.button("review.answer", self.answer))
        lines = {"review.played": item.made, "review.your-try": self.tried, "review.better": item.best}
        headings = ["", *(self.say(f"hint.{name}") for name in ("move", "chance-interval", "points"))]
        difference = self.say(
            "review.difference",
            cost=item.cost * 100,
            margin=Z * item.error * 100,
            points=item.best.points.mean - item.made.points.mean,
            points_margin=Z * hypot(item.best.points.error, item.made.points.error),
            n=item.best.win.n,
        )
        found = self.tried and replace(item, made=self.tried).verdict != "mistake"
        return block(
            "good" if found else "box",
            paragraph(self.say("review.found" if found else "review.not-found") if self.tried else ""),
            table(headings, (self._row(key, advice) for key, advice in lines.items() if advice)),
            paragraph(difference),
            block("buttons", self.button("review.continuation", self.continuation, main=True)),
        )

    def continuation(self) -> None:
        if self.judgement.best is None:
            return
        earlier, seat = self.sitting.game.record.history.named, self.sitting.seat
        history = judging.continuation(earlier, seat, self.judgement.best.move, SEED)
        step = sum(len(step.replaced) == len(earlier.steps[-1].replaced) for step in earlier.steps)
        imagined = Sitting(Game(Record(history, self.say("review.imagined"))), self.sitting.saver, seat, step)
        self.stage.show(BoardScreen(self.stage, imagined, self))
