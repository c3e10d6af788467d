"""What a review has found, in words and as the points of its chart. Both are made from the one list."""

from collections.abc import Sequence
from string import ascii_uppercase

from ...bots import reasons
from ...bots.judging import Judgement
from ...drawing.chances import Point
from ...drawing.reading import percent
from ...engine.view import View
from ...text import say
from ...text.narration import decision_label


def verdict_key(item: Judgement) -> str:
    """A move that can't change the outcome is never called the best."""
    if item.verdict in ("unknown", "forced", "mistake"):
        return item.verdict
    if item.decided:
        return item.decided
    return "best" if item.verdict == "best" else "equal" if item.equal else "worse"


class Findings:
    """Mistakes are numbered, the costliest first. Sound moves that bad luck followed are lettered, in order."""

    def __init__(self, judgements: Sequence[Judgement], lang: str) -> None:
        self.judgements, self.lang = judgements, lang
        self.mistakes = sorted((item for item in judgements if item.verdict == "mistake"), key=lambda item: -item.cost)
        self.unlucky = [item for item in judgements if item.unlucky]
        self.numbers = {item.step: str(n) for n, item in enumerate(self.mistakes, 1)}
        self.letters = {item.step: ascii_uppercase[n % 26] for n, item in enumerate(self.unlucky)}

    def move(self, item: Judgement) -> str:
        return say(
            "review.move", self.lang, round=item.view.round, move=decision_label(item.view, item.move, self.lang)
        )

    def verdict(self, item: Judgement) -> str:
        return say(f"judged.{verdict_key(item)}", self.lang, n=self.numbers.get(item.step))

    def _summary(self, item: Judgement) -> str:
        chance = say("hint.wins", self.lang, chance=percent(item.made.win.mean, self.lang)) if item.made else ""
        return f"{self.move(item)}. {self.verdict(item)} {chance}".strip()

    def fall(self, item: Judgement) -> str:
        """From the chance that was there, to what a mistake or bad luck left of it."""
        made = item.made.win.mean if item.made else 0.0
        ends = (made + item.cost, made) if item.verdict == "mistake" else (made, made + (item.luck or 0.0))
        before, after = (percent(min(1.0, max(0.0, end)), self.lang) for end in ends)
        return say("review.fall", self.lang, before=before, after=after)

    def why(self, item: Judgement) -> str:
        return reasons.of_judgement(item, self.lang)

    def luck(self, item: Judgement) -> str:
        return reasons.of_luck(item, self.lang)

    def points(self, end: View, player: int, last_step: int) -> tuple[Point, ...]:
        """A point for each decision, and one for the end of a finished game."""
        points = [
            Point(
                item.step,
                item.view.round,
                item.made.win.mean if item.made else None,
                self._summary(item),
                item.best.win.mean if item.best and item.step in self.numbers else None,
                self.numbers.get(item.step, ""),
                self.letters.get(item.step, ""),
            )
            for item in self.judgements
        ]
        if end.winners:
            words = say("review.end", self.lang, winners=[end.players[winner] for winner in end.winners])
            points.append(Point(last_step, end.round, (player in end.winners) / len(end.winners), words))
        return tuple(points)
