"""Questions on the board: a lesson's few, and endless practice."""

from collections.abc import Sequence

from ..drawing import picture
from ..drawing.board import board
from ..drawing.film import Frame
from ..drawing.markup import block, bullets, button, element, escape, paragraph, select
from ..engine.names import Rule
from ..learning import questions
from ..learning.questions import Mastery
from .window import Click, Screen, Window


class Questions(Screen):
    """One question on each of `rules`. The steps that answer it are sent only once it has been answered."""

    public = False

    def __init__(self, window: Window, rules: Sequence[Rule], seed: int) -> None:
        super().__init__(window)
        self.rules = rules
        self.seed = seed
        self.asked = self.right = 0
        self._deal()

    @property
    def stepping(self) -> bool:  # type: ignore[override]
        return self.answered

    def next_rule(self) -> Rule:
        return self.rules[self.asked % len(self.rules)]

    def _deal(self) -> None:
        self.question = questions.deal(self.next_rule(), self.seed, self.asked, self.lang)
        self.asked += 1
        self.chosen: set[int] = set()
        self.answered = False

    def frames(self) -> list[Frame]:
        return [Frame(view) for view in self.question.views[: None if self.answered else 1]]

    def overlay(self) -> dict[str, object] | None:
        """While the question stands, the last step's words would only distract."""
        return None if self.answered else {"step": 0, "caption": "", "chart": ""}

    def heading(self) -> str:
        return self.say("quiz.heading", n=(self.asked - 1) % len(self.rules) + 1, of=len(self.rules))

    def top(self) -> str:
        return element("h3", escape(self.heading())) + paragraph(self.question.text, "goal")

    def stored(self) -> str:
        return self.top() + picture.image(board(self.question.views[0], self.lang), self.question.text)

    def form(self) -> str:
        question = self.question
        if not self.answered:
            buttons = (
                button(label, "choose", choice, aria_pressed=str(choice in self.chosen).lower())
                for choice, label in question.choices.items()
            )
            check = self.button("quiz.check", "check", main=True, disabled=not self.chosen) if question.several else ""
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
            return block("buttons", self.button("quiz.next", "next", main=True))
        score = paragraph(self.say("quiz.score-line", right=self.right, of=self.asked), "prompt")
        return block("buttons", score, self.button("quiz.more", "next"))

    def on_pick(self, click: Click) -> None:
        what, _, position = click.arg.partition(" ")
        if what == "at" and int(position) in self.question.on_board:
            self.on_choose(Click(str(self.question.on_board[int(position)])))

    def on_choose(self, click: Click) -> None:
        if not self.answered:
            self.chosen ^= {int(click.arg)}
            if not self.question.several:
                self.on_check(click)

    def on_check(self, click: Click) -> None:
        if not self.answered:
            self.answered = True
            self.mark(self.chosen == self.question.answer)
            self.window.go(1, play=True)

    def mark(self, right: bool) -> None:
        self.right += right

    def on_next(self, click: Click) -> None:
        if self.answered:
            self._deal()
            self.window.go(0)


class Drill(Questions):
    def __init__(self, window: Window, seed: int) -> None:
        self.mastery = Mastery(seed)
        self.only: Rule | None = None
        super().__init__(window, questions.RULES, seed)

    def next_rule(self) -> Rule:
        return self.mastery.next_rule() if self.only is None else self.only

    def mark(self, right: bool) -> None:
        super().mark(right)
        self.mastery.mark(self.question.rule, right)

    def heading(self) -> str:
        return self.say("quiz.practice", n=self.asked)

    def stored(self) -> str:
        return paragraph(self.say("quiz.practice-about")) + bullets(picture.rule_name(r, self.lang) for r in self.rules)

    def onwards(self) -> str:
        return block("buttons", self.button("quiz.next", "next", main=True))

    def tools(self) -> str:
        rules = {"": self.say("quiz.any-rule")} | {str(r.value): picture.rule_name(r, self.lang) for r in self.rules}
        return select(self.say("quiz.only"), "only", rules, "" if self.only is None else self.only.value, act="only")

    def on_only(self, click: Click) -> None:
        self.only = Rule(int(click.fields["only"])) if click.fields["only"] else None
        self._deal()
        self.window.go(0)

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
