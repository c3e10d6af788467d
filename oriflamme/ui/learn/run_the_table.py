"""You run the table: the learner calls every turn of a row, and is stopped at a slip."""

from collections import Counter
from functools import partial

from ...course import outline, run_the_table
from ...course.run_the_table import OVER, Row, RowAttempt, TableQuestion
from ...drawing import picture
from ...drawing.board import Marks, board, describe
from ...drawing.frames import Frame
from ...drawing.markup import block, paragraph
from ...engine.rules import STANDARD
from ...text.narration import position_label, signed
from ..dialogs.handouts import download_reference
from ..screen import Controller, Screen
from .exercise import Tick

_ROOM = 640  # Letters of a correction that the panel holds.
_MOST_MISSED = 4  # Rules that a summary has room for.


class RunScreen(Screen):
    """Rows, one after another. Nothing of a question's answer is sent before it has been given."""

    is_exercise = True

    def __init__(self, controller: Controller, row: Row) -> None:
        super().__init__(controller)
        self.index = 0
        self._begin(row)

    def _begin(self, row: Row) -> None:
        self.run = RowAttempt(row)
        self._moved_on()

    def _moved_on(self) -> None:
        self.chosen: frozenset[str] = frozenset()
        self._since = self.controller.serial + 1  # A click on an earlier page state was meant for an earlier question.
        if self.run.is_over:
            self.finish()

    def finish(self) -> None:
        """The row has been run to its end."""

    def ways_on(self) -> str:
        """The buttons under the summary of a row that was passed."""
        raise NotImplementedError

    def way_past(self) -> str:
        """A button that leaves a failed row behind."""
        raise NotImplementedError

    # What is shown

    @property
    def stepping(self) -> bool:
        return False

    def frames(self) -> list[Frame]:
        run = self.run
        if run.is_over:
            return [Frame(run.row.views[-1], paragraph(run.row.questions[-1].why.text), told=False)]
        return [self._correction(run.question) if run.slipped else self._asking(run.question)]

    def form(self) -> str:
        run = self.run
        return self._summary() if run.is_over else "" if run.slipped else self._question(run.question)

    def _asking(self, question: TableQuestion) -> Frame:
        acting = question.table.resolving if question.topic == "points" else None
        marks = Marks(picked=acting or 0, chosen=self.chosen, players=question.topic in ("first", "winner"))
        praised = self.run.was_right and not self.run.settled
        right = paragraph(f"✓ {self.say('table.right')}" if praised else "", "settled")
        return Frame(question.table, right + paragraph(question.story), marks=marks, told=False)

    def _question(self, question: TableQuestion) -> str:
        right = " ".join(settled.verdict for settled in self.run.settled)
        confirm = ""
        if self.chosen:
            confirm = self.button("table.these", self.check, main=True)
        elif question.several:
            confirm = (
                self.button("table.none", self.check)
                if question.topic == "leaving"
                else self.button("table.these", None)
            )
        choices = (self._choice(question, choice) for choice in question.choices)
        return block(
            "call",
            paragraph(right and f"✓ {right}", "settled"),
            paragraph(question.text, "prompt"),
            block("amounts" if question.topic == "points" else "choices", *choices, confirm),
        )

    def _choice(self, question: TableQuestion, choice: str) -> str:
        label = question.choices[choice]
        name = position_label(question.table, int(label), self.lang) if choice.startswith("at ") else None
        pressed = str(choice in self.chosen).lower() if question.several else None
        handler = partial(self.choose, choice)
        return self.controller.controls.button(label, handler, aria_label=name, title=name, aria_pressed=pressed)

    def _correction(self, question: TableQuestion) -> Frame:
        """The main rule is open where the panel has room for it."""
        verdict, rules = self.say("table.wrong", verdict=question.verdict), self.run.slips[-1]
        fits = (
            not self.controller.phone
            and len(verdict + question.why.text + picture.rule_text(rules[0], STANDARD, self.lang)) <= _ROOM
        )
        chips = (
            picture.rule_chip(
                rule, STANDARD, self.lang, used=rule in question.why.rulings, shown=fits and rule is rules[0]
            )
            for rule in rules
        )
        words = block("bad", paragraph(verdict), paragraph(question.why.text)) + block("rules", *chips)
        onward = block("choices", self.button("table.go-on", self.go_on, main=True))
        found = Marks(chosen=question.answer - {OVER} if question.topic == "next" else frozenset())
        return Frame(question.outcome, words, onward, marks=found, told=False)

    def _summary(self) -> str:
        slips, (first, *_, last) = self.run.slips, self.run.row.views
        gains = [
            f"{name}\N{NO-BREAK SPACE}{signed(end - start)}"
            for name, start, end in zip(first.players, first.scores, last.scores, strict=True)
        ]
        missed = [rule for rule, _ in Counter(rules[0] for rules in slips).most_common(_MOST_MISSED)]
        chips = block("rules", *(picture.rule_chip(rule, STANDARD, self.lang) for rule in missed))
        if not self.run.is_passed:
            verdict = self.say("table.failed", right=self.run.right, of=self.run.right + len(slips))
            ways = self.button("table.again", self.again, main=True), self.way_past()
            advice = paragraph(self.say("table.advice"))
            return block("bad", paragraph(verdict, "prompt"), advice, chips, block("buttons", *ways))
        return block(
            "box" if slips else "good",
            paragraph(self.say("table.slips", n=len(slips)) if slips else self.say("table.clean"), "prompt"),
            paragraph(self.say("table.gains", gains=gains)),
            chips,
            self.ways_on(),
        )

    def second_try(self) -> str:
        return self.button("table.again", self.again) if self.run.slips else ""

    # Clicks

    def pick(self, what: str) -> None:
        if self.run.is_over or self.run.slipped:
            return
        question = self.run.question
        if what in question.choices or (what.startswith("covered") and question.topic in ("next", "leaving")):
            self.choose(what)

    def choose(self, choice: str) -> None:
        if self.controller.click.serial >= self._since:
            self.chosen ^= {choice}
            if not self.run.question.several:
                self.check()

    def check(self) -> None:
        if self.controller.click.serial >= self._since:
            self.run.answer(self.chosen)
            self._moved_on()

    def go_on(self) -> None:
        self.run.go_on()
        self._moved_on()

    def again(self) -> None:
        self._begin(self.run.row)


class CourseRunScreen(RunScreen):
    """The rows that end the rules course."""

    def __init__(self, controller: Controller) -> None:
        self.rows = run_the_table.course(controller.lang)
        super().__init__(controller, self.rows[0])
        self.tick = Tick(self, outline.TABLE_KEY)
        self.open_row(0 if self.done else self._next_row() or 0)

    @property
    def done(self) -> bool:
        return self.tick.done

    def _rows_to_pass(self) -> list[int]:
        done = self.tick.progress_file.read().done
        return [row for row in range(len(self.rows)) if outline.row_key(row) not in done]

    def _next_row(self) -> int | None:
        """The next that is still to pass, or once the exercise is done the next in order."""
        if self.done:
            return self.index + 1 if self.index + 1 < len(self.rows) else None
        rows = self._rows_to_pass()
        later = [row for row in rows if row > self.index] if self.run.is_over else []
        return next(iter(later or rows), None)

    def finish(self) -> None:
        if self.run.is_passed:
            self.notice = paragraph(self.tick.progress_file.tick(outline.row_key(self.index))(self.lang), "small")
            if not self._rows_to_pass():
                self.tick.earn()

    def _title(self) -> str:
        return self.say("table.heading", n=self.index + 1, of=len(self.rows), title=self.run.row.title)

    def top(self) -> str:
        return self.tick.heading(self._title(), onward=not (self.run.is_passed and self._next_row() is None))

    def stored(self) -> str:
        table = self.rows[0].questions[0].table
        return paragraph(self.say("table.about")) + picture.image(board(table, self.lang), describe(table, self.lang))

    def ways_on(self) -> str:
        if (row := self._next_row()) is not None:
            onward = self.button("table.next-row", partial(self.open_row, row), main=True)
            return block("buttons", onward, self.second_try())
        again = self.second_try() or self.button("table.restart", partial(self.open_row, 0))
        reference = self.button("hand-out.reference", self.reference)
        return self.tick.word + block("buttons", self.onward(), reference, again)

    def way_past(self) -> str:
        row = self._next_row()
        return "" if row is None or row == self.index else self.button("table.next-row", partial(self.open_row, row))

    def open_row(self, index: int) -> None:
        self.index = index
        self._begin(self.rows[index])

    def reference(self) -> None:
        download_reference(self, self.lang, STANDARD)


class EndlessRunScreen(RunScreen):
    """Fresh rows. One counts as clean only at the first try."""

    def __init__(self, controller: Controller, seed: int) -> None:
        self.seed = seed
        self.finished = self.clean = 0
        super().__init__(controller, run_the_table.deal(seed, 0, controller.lang))

    def finish(self) -> None:
        if self.finished == self.index:
            self.finished += 1
            self.clean += not self.run.slips

    def top(self) -> str:
        return self.heading(self.say("table.endless", n=self.index + 1, clean=self.clean))

    def stored(self) -> str:
        return paragraph(self.say("table.about")) + paragraph(self.say("table.about-endless"))

    def ways_on(self) -> str:
        return block("buttons", self.button("table.next-row", self.next_row, main=True), self.second_try())

    def way_past(self) -> str:
        return self.button("table.next-row", self.next_row)

    def next_row(self) -> None:
        self.index += 1
        self._begin(run_the_table.deal(self.seed, self.index, self.lang))
