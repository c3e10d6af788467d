"""A review: the winning chances, and the decisions that cost most."""

from collections.abc import Mapping
from functools import cached_property, partial
from typing import Any

from ...bots import judging
from ...bots.advice import Z
from ...bots.judging import PLAYOUTS, Judgement
from ...drawing.markup import block, details, paragraph
from ...game import Game
from ...sitting.saving import Saver
from ...sitting.sitting import Sitting
from ...text.narration import move_label
from ..board import BoardScreen
from ..controls import Handler
from ..screen import Screen
from ..stage import Stage
from .charts import figure_json
from .retry import SEED, RetryScreen

_FEW = 3


class ReviewScreen(BoardScreen):
    """A review tells of the player's own cards, so only a seat that sees those is shown it."""

    at_hand = ("tool.hint", "tool.back")

    def __init__(self, stage: Stage, game: Game, player: int, back: Screen, seat: int) -> None:
        super().__init__(stage, Sitting(game, Saver(stage.host.store), seat, -1), back)
        self.player = player
        self.judgements = list(judging.judge(game.record.history, player, SEED, PLAYOUTS))
        self.costliest = sorted((j for j in self.judgements if j.verdict == "mistake"), key=lambda j: -j.cost)[:_FEW]

    def extras(self) -> dict[str, Handler]:
        return {"tool.hint": self.hint, "tool.save": self.save, "tool.hand-out": self.hand_out}

    @cached_property
    def _chart(self) -> Mapping[str, Any]:
        from ...analysis import reviews

        return figure_json(reviews.review_chart(reviews.table_of(self.judgements), self.lang))

    def figure(self) -> Mapping[str, Any] | None:
        return self._chart if self.sitting.sees(self.player) else None

    def top(self) -> str:
        if not self.sitting.sees(self.player):
            return super().top()
        unknown = sum(item.verdict == "unknown" for item in self.judgements)
        judged = len(self.judgements) - unknown
        rows = [
            block(
                "heading", self.button("review.retry", partial(self.retry, n), main=not n), paragraph(self._cost(item))
            )
            for n, item in enumerate(self.costliest)
        ]
        name = self.sitting.game.players[self.player]
        summary = self.say("review.costliest" if rows else "review.clean", n=judged, player=name)
        method = f"{self.say('review.method', n=PLAYOUTS // 4)} {self.say('bots.assumes')}"
        return super().top() + block(
            "box",
            paragraph(summary if judged else "", "prompt"),
            *rows,
            paragraph(self.say("review.unjudged", n=unknown) if unknown or not judged else ""),
            details(self.say("review.how"), paragraph(method, "small")),
        )

    def _cost(self, item: Judgement) -> str:
        view = item.view
        move = move_label(view, item.move, self.lang)
        if view.resolving:
            move = self.say("move.with-card", card=view.row[view.resolving - 1][0].kind, where=move)
        return self.say("review.cost", round=view.round, move=move, cost=item.cost * 100, margin=Z * item.error * 100)

    def retry(self, index: int) -> None:
        self.stage.show(RetryScreen(self, self.costliest[index]))
