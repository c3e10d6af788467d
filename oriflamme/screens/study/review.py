"""A review: the winning chances, each mistake with its reason, and the bad luck that was none."""

from functools import cached_property, partial

from ...bots import judging
from ...bots.advice import Z
from ...bots.judging import PLAYOUTS, Judgement
from ...drawing.chances import Graph
from ...drawing.film import Frame
from ...drawing.markup import block, details, element, escape, paragraph
from ...game import Game
from ...sitting.saving import Saver
from ...sitting.sitting import Sitting
from ..board import BoardScreen
from ..controls import Handler
from ..screen import Screen
from ..stage import Stage
from .findings import Findings
from .retry import SEED, RetryScreen


class ReviewScreen(BoardScreen):
    """A review tells of the player's own cards, so only a seat that sees those is shown it."""

    at_hand = ("tool.hint", "tool.read", "tool.back")

    def __init__(self, stage: Stage, game: Game, player: int, back: Screen, seat: int) -> None:
        super().__init__(stage, Sitting(game, Saver(stage.host.store), seat, -1), back)
        self.player = player
        self.judgements = list(judging.judge(game.record.history, player, SEED, PLAYOUTS))
        self.findings = Findings(self.judgements, self.lang)
        self._points = self.findings.points(game.view(player), player, game.steps - 1)
        self._unfolded: int | None = None  # The step of the finding that was last looked at.

    def extras(self) -> dict[str, Handler]:
        return {"tool.hint": self.hint, "tool.read": self.read, "tool.save": self.save, "tool.hand-out": self.hand_out}

    # The steps

    @cached_property
    def _remarks(self) -> dict[int, str]:
        """The verdict on each decision, by the step that shows it made."""
        findings = self.findings
        return {
            item.step + 1: element(
                "p",
                element("b", escape(findings.verdict(item))),
                escape(f" {findings.why(item)}"),
                class_="ori-note ori-question" if item.verdict == "mistake" else "ori-note",
            )
            for item in self.judgements
        }

    def frames(self) -> list[Frame]:
        """A side line has the chart, but none of its steps is pointed out there, or judged."""
        frames = super().frames()
        if not (self.sitting.sees(self.player) and self._points):
            return frames
        if self.sitting.on_side_line:
            return [frame._replace(graph=Graph(self._points)) for frame in frames]
        return [
            frame._replace(graph=Graph(self._points, step), notes=self._remarks.get(step, "") + frame.notes)
            for step, frame in enumerate(frames)
        ]

    # The list

    def top(self) -> str:
        if not self.sitting.sees(self.player):
            return super().top()
        mistakes, unlucky = self.findings.mistakes, self.findings.unlucky
        judged = [item for item in self.judgements if item.made]
        unknown, settled = len(self.judgements) - len(judged), [item for item in judged if item.decided]
        name = self.sitting.game.players[self.player]
        summary = self.say("review.costliest" if mistakes else "review.clean", n=len(judged), player=name)
        remarks = [self.say("review.unjudged", n=unknown)] if unknown or not judged else []
        for outcome in dict.fromkeys(item.decided for item in settled):
            alike = [item for item in settled if item.decided == outcome]
            remarks.append(self.say(f"review.{outcome}", n=len(alike), round=alike[0].view.round))
        method = f"{self.say('review.method')} {self.say('bots.assumes')}"
        return super().top() + block(
            "findings",
            paragraph(summary if judged else "", "prompt"),
            *map(self._mistake, mistakes),
            paragraph(self.say("review.unlucky") if unlucky else "", "prompt"),
            *map(self._bad_luck, unlucky),
            *map(paragraph, remarks),
            details(self.say("review.how"), paragraph(method, "small")),
        )

    def _finding(self, item: Judgement, badge: str, *explained: str) -> str:
        """A decision's name, which opens to its explanation."""
        findings = self.findings
        fall = element("small", escape(f"{findings.fall(item)} "), element("u", escape(self.say("review.why"))))
        summary = element("summary", badge, element("span", escape(findings.move(item)), " ", fall))
        show = "" if self.sitting.on_side_line else self.button("review.show", partial(self.show, item.step))
        return element("details", summary, *explained, show, name_="ori-finding", open=item.step == self._unfolded)

    def _mistake(self, item: Judgement) -> str:
        number = self.findings.numbers[item.step]
        cost = self.say("review.cost", cost=item.cost * 100, margin=Z * item.error * 100)
        badge = element("b", number, class_="ori-badge")
        named = self._finding(item, badge, paragraph(self.findings.why(item), "reason"), paragraph(cost, "small"))
        retry = self.button("review.retry", partial(self.retry, item.step), main=number == "1")
        return element("div", named, retry, class_="ori-finding", data_finding=number)

    def _bad_luck(self, item: Judgement) -> str:
        letter = self.findings.letters[item.step]
        badge = element("b", letter, class_="ori-badge ori-luck")
        named = self._finding(item, badge, paragraph(self.findings.luck(item), "reason"))
        return element("div", named, class_="ori-finding", data_finding=letter)

    def show(self, step: int) -> None:
        self.forget()
        self._unfolded = step
        self.sitting.go(step)

    def retry(self, step: int) -> None:
        self.stage.show(RetryScreen(self, next(item for item in self.judgements if item.step == step)))
