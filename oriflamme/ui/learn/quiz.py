"""Questions on the board: a lesson's few, and endless practice."""

from collections.abc import Sequence
from functools import partial

from ...course import outline, questions
from ...course.progress import progress_of
from ...course.questions import Mastery
from ...drawing import picture
from ...drawing.board import Marks, board
from ...drawing.frames import Frame
from ...drawing.markup import block, bullets, details, element, paragraph
from ...engine.names import Rule
from ...engine.rules import STANDARD
from ...records import words
from ...text.narration import narrate
from ..screen import Controller, Screen
from .exercise import Ticker, in_a_lesson


class QuizScreen(Screen):
    """One question on each of `rules`. The steps that answer it are sent only once it has been answered."""

    is_exercise = True

    def __init__(self, controller: Controller, rules: Sequence[Rule], seed: int, ticker: Ticker | None = None) -> None:
        super().__init__(controller)
        self.rules = rules
        self.seed = seed
        self.asked = self.right = 0
        self.progress_file = progress_of(controller.host.store)
        self.tick = (ticker or in_a_lesson(outline.quiz_key(rules)))(self)
        self.back = self.tick.back
        self._deal()

    @property
    def done(self) -> bool | None:
        return self.tick.done

    @property
    def _is_over(self) -> bool:
        return self.answered and not self.asked % len(self.rules)

    @property
    def stepping(self) -> bool:
        return self.answered and len(self.question.views) > 1

    def next_rule(self) -> Rule:
        return self.rules[self.asked % len(self.rules)]

    def _deal(self) -> None:
        self.question = questions.deal(self.next_rule(), self.seed, self.asked, self.lang)
        self.asked += 1
        self.chosen: set[int] = set()
        self.answered = self._autoplay = False
        self.word = ""  # HTML: what the progress file had to say of the answer.
        self.go(0)

    def take_autoplay(self) -> bool:
        autoplay, self._autoplay = self._autoplay, False
        return autoplay

    def frames(self) -> list[Frame]:
        """A sentence comes without its rules' names, since the verdict has the one that was asked about."""
        question = self.question
        if len(question.views) == 1:  # Its answer is positions on this very board.
            right = frozenset(f"at {position}" for position in question.answer if self.answered)
            return [Frame(question.table, marks=Marks(chosen=right), told=False)]
        views = question.views[: None if self.answered else 1]
        return [Frame(view, paragraph(narrate(view, self.lang).text, "say"), told=False) for view in views]

    def overlay(self) -> Frame | None:
        """While the question stands, the last step's words and marks would only distract."""
        chosen = frozenset(place for place, choice in self.question.on_board.items() if choice in self.chosen)
        return None if self.answered else Frame(self.question.table, marks=Marks(chosen=chosen), told=False)

    def title(self) -> str:
        if len(self.rules) == 1:
            return self.say("sheet.question-on", rule=self.say(f"rule.{self.rules[0]}.name"))
        return self.say("quiz.heading", n=(self.asked - 1) % len(self.rules) + 1, of=len(self.rules))

    def top(self) -> str:
        has_score = self._is_over and self.asked > 1
        title = self.say("quiz.score-line", right=self.right, of=self.asked) if has_score else self.title()
        heading = self.tick.heading(
            title, onward=not self._is_over, praise=self.right == self.asked or not self._is_over
        )
        return heading + paragraph(self.question.text, "goal")

    def stored(self) -> str:
        text, drawn = self.question.text, board(self.question.table, self.lang)
        return self.heading(self.title()) + paragraph(text, "goal") + picture.image(drawn, text)

    def form(self) -> str:
        return self._verdict() if self.answered else self._choices()

    def _choices(self) -> str:
        question = self.question
        check = self.button("quiz.check", self.check if self.chosen else None, main=True) if question.several else ""
        return block("choices", *map(self._choice, question.choices)) + block("choices", check)

    def _choice(self, choice: int) -> str:
        name = self.question.choices[choice]
        label = self.question.short.get(choice)
        handler, pressed = partial(self.choose, choice), str(choice in self.chosen).lower()
        full = name if label else None
        return self.controller.controls.button(
            label or name, handler, aria_pressed=pressed, aria_label=full, title=full
        )

    def _verdict(self) -> str:
        question = self.question
        right = self.chosen == question.answer
        answer = [question.choices[choice] for choice in sorted(question.answer)]
        slips = [question.why_not[c].cause(self.lang) for c in sorted(self.chosen) if c in question.why_not]
        missed = self.say("quiz.missed", name=picture.rule_name(question.rule, self.lang))
        rule = details(missed, picture.rule_text(question.rule, STANDARD, self.lang))
        return block(
            "good" if right else "bad",
            paragraph(self.say("quiz.right" if right else "quiz.wrong", answer=answer)),
            paragraph(slips[0] if slips else ""),
            block("rules", picture.rule_chip(question.rule, STANDARD, self.lang) if right else rule),
            self.word,
        )

    def tools(self) -> str:
        """The way on stands in the bar, where no long sentence can push it out of sight."""
        if self._is_over:
            return (self.tick.way_back() or self.button("quiz.more", self.next)) + self.tick.onward()
        return self.button("quiz.next", self.next, main=True) if self.answered else self.tick.way_back()

    def pick(self, what: str) -> None:
        if what in self.question.on_board and not self.answered:
            self.choose(self.question.on_board[what])

    def choose(self, choice: int) -> None:
        self.chosen ^= {choice}
        if not self.question.several:
            self.check()

    def check(self) -> None:
        self.answered = True
        self._autoplay = self.stepping
        right = self.chosen == self.question.answer
        self.right += right
        self.tick.tried("+".join(map(str, sorted(self.chosen))))
        self.word = paragraph(self.progress_file.answer(self.question.rule, right)(self.lang), "small")
        if self._is_over:
            self.tick.earn()
            self.word += self.tick.word
        self.go(int(self.stepping))

    def next(self) -> None:
        self._deal()


class PracticeScreen(QuizScreen):
    def __init__(self, controller: Controller, seed: int) -> None:
        self.mastery = Mastery(seed)
        self.only: Rule | None = None
        super().__init__(controller, questions.RULES, seed)

    @property
    def done(self) -> None:
        return None

    @property
    def _is_over(self) -> bool:
        return False

    def _recalled(self) -> Mastery:
        self.mastery.recall(self.progress_file.read().streaks)
        return self.mastery

    def next_rule(self) -> Rule:
        return self._recalled().next_rule() if self.only is None else self.only

    def title(self) -> str:
        return self.say("quiz.practice", n=self.asked)

    def top(self) -> str:
        mastered = sum(map(self._recalled().is_mastered, self.rules))
        count = self.say("path.mastered", n=mastered, of=len(self.rules))
        title = block("title", self.heading(self.title()), self.controller.controls.button(count, self.show_mastery))
        return title + ("" if self.dialog else paragraph(self.question.text, "goal"))

    def stored(self) -> str:
        return paragraph(self.say("quiz.practice-about")) + bullets(picture.rule_name(r, self.lang) for r in self.rules)

    def tools(self) -> str:
        if self.answered and not self.dialog:
            return super().tools()
        rules = {str(rule): picture.rule_name(rule, self.lang) for rule in self.rules}
        only = "" if self.only is None else str(self.only)
        return self.select("quiz.only", "only", {"": self.say("quiz.any-rule"), **rules}, only, self._ask_about)

    def _ask_about(self, rule: str) -> None:
        self.only = words.rule(rule) if rule else None
        self._deal()

    def form(self) -> str:
        """The rules' chips take the question's place while they are open."""
        return "" if self.dialog else super().form()

    def show_mastery(self) -> None:
        self.dialog = self._chips

    def _chips(self) -> str:
        mastery, chips = self._recalled(), []
        for rule in self.rules:
            state = "mastered" if mastery.is_mastered(rule) else "missed" if rule in mastery.missed else ""
            mark = {"mastered": "✓ ", "missed": "✗ "}.get(state, "")
            name = self.say(f"rule.{rule}.name")
            chips.append(element("span", mark + name, class_=f"ori-{state}" if state else None))
        about = paragraph(self.say("quiz.mastered", streak=questions.MASTERED), "small")
        return block("mastery", *chips) + about + block("buttons", self.button("app.close", self.cancel, main=True))
