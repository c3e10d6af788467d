"""Questions on the board: a lesson's few, and endless practice."""

from collections.abc import Sequence
from functools import partial

from ...drawing import picture
from ...drawing.board import board
from ...drawing.film import Frame
from ...drawing.markup import block, bullets, element, escape, paragraph
from ...engine.names import Rule
from ...learning import questions
from ...learning.questions import Mastery
from ...records import words
from ..screen import Screen
from ..stage import Stage


class QuizScreen(Screen):
    """One question on each of `rules`. The steps that answer it are sent only once it has been answered."""

    def __init__(self, stage: Stage, rules: Sequence[Rule], seed: int) -> None:
        super().__init__(stage)
        self.rules = rules
        self.seed = seed
        self.asked = self.right = 0
        self._deal()

    @property
    def stepping(self) -> bool:
        return self.answered

    def next_rule(self) -> Rule:
        return self.rules[self.asked % len(self.rules)]

    def _deal(self) -> None:
        self.question = questions.deal(self.next_rule(), self.seed, self.asked, self.lang)
        self.asked += 1
        self.chosen: set[int] = set()
        self.answered = self._autoplay = False
        self.go(0)

    def take_autoplay(self) -> bool:
        autoplay, self._autoplay = self._autoplay, False
        return autoplay

    def frames(self) -> list[Frame]:
        return [Frame(view) for view in self.question.views[: None if self.answered else 1]]

    def overlay(self) -> Frame | None:
        """While the question stands, the last step's words and marks would only distract."""
        return None if self.answered else Frame(self.question.table, told=False)

    def title(self) -> str:
        return self.say("quiz.heading", n=(self.asked - 1) % len(self.rules) + 1, of=len(self.rules))

    def top(self) -> str:
        return self.heading(self.title()) + paragraph(self.question.text, "goal")

    def stored(self) -> str:
        return self.top() + picture.image(board(self.question.table, self.lang), self.question.text)

    def form(self) -> str:
        question = self.question
        if not self.answered:
            buttons = (
                self.stage.controls.button(label, partial(self.choose, n), aria_pressed=str(n in self.chosen).lower())
                for n, label in question.choices.items()
            )
            check = (
                self.button("quiz.check", self.check if self.chosen else None, main=True) if question.several else ""
            )
            return block("buttons", *buttons, check)
        right = self.chosen == question.answer
        answer = [question.choices[choice] for choice in sorted(question.answer)]
        slips = [question.why_not[c].cause(self.lang) for c in sorted(self.chosen) if c in question.why_not]
        return block(
            "good" if right else "bad",
            paragraph(self.say("quiz.right" if right else "quiz.wrong", answer=answer)),
            bullets(slips),
            "" if right else paragraph(self.say("quiz.missed", name=picture.rule_name(question.rule, self.lang))),
            block("rules", picture.rule_chip(question.rule, self.lang, shown=not right)),
            self.onwards(),
        )

    def onwards(self) -> str:
        if self.asked % len(self.rules):
            return block("buttons", self.button("quiz.next", self.next, main=True))
        score = paragraph(self.say("quiz.score-line", right=self.right, of=self.asked), "prompt")
        return block("buttons", score, self.button("quiz.more", self.next))

    def pick(self, what: str) -> None:
        if what in self.question.on_board and not self.answered:
            self.choose(self.question.on_board[what])

    def choose(self, choice: int) -> None:
        self.chosen ^= {choice}
        if not self.question.several:
            self.check()

    def check(self) -> None:
        self.answered = self._autoplay = True
        self.mark(self.chosen == self.question.answer)
        self.go(1)

    def mark(self, right: bool) -> None:
        self.right += right

    def next(self) -> None:
        self._deal()


class PracticeScreen(QuizScreen):
    def __init__(self, stage: Stage, seed: int) -> None:
        self.mastery = Mastery(seed)
        self.only: Rule | None = None
        super().__init__(stage, questions.RULES, seed)

    def next_rule(self) -> Rule:
        return self.mastery.next_rule() if self.only is None else self.only

    def mark(self, right: bool) -> None:
        super().mark(right)
        self.mastery.mark(self.question.rule, right)

    def title(self) -> str:
        return self.say("quiz.practice", n=self.asked)

    def stored(self) -> str:
        return paragraph(self.say("quiz.practice-about")) + bullets(picture.rule_name(r, self.lang) for r in self.rules)

    def onwards(self) -> str:
        return block("buttons", self.button("quiz.next", self.next, main=True))

    def tools(self) -> str:
        rules = {str(rule): picture.rule_name(rule, self.lang) for rule in self.rules}
        only = "" if self.only is None else str(self.only)
        return self.select("quiz.only", "only", {"": self.say("quiz.any-rule"), **rules}, only, self._ask_about)

    def _ask_about(self, rule: str) -> None:
        self.only = words.rule(rule) if rule else None
        self._deal()

    def form(self) -> str:
        mastered = [rule for rule in self.rules if self.mastery.is_mastered(rule)]
        chips = []
        for rule in self.rules:
            state = "mastered" if rule in mastered else "missed" if rule in self.mastery.missed else ""
            mark = {"mastered": "✓ ", "missed": "✗ "}.get(state, "")
            chips.append(
                element("span", escape(mark + picture.rule_name(rule, self.lang)), class_=state and f"ori-{state}")
            )
        summary = self.say("quiz.mastered", n=len(mastered), of=len(self.rules), streak=questions.MASTERED)
        return super().form() + paragraph(summary, "small") + block("mastery", *chips)
