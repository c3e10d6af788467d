"""Who in the class got what wrong: pupils by tasks, and a task's first answers on the board."""

import csv
import io
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial
from pathlib import PureWindowsPath

from ...course import hand_ins
from ...course.hand_ins import ClassAnswers, result
from ...course.worksheet import Worksheet, moves_of
from ...drawing.board import Marks, pointing_at
from ...drawing.frames import Frame
from ...drawing.markup import block, bullets, details, element, labelled, paragraph
from ...engine.view import View
from ...game import Game
from ...records import files
from ...records.spelling import narrow
from ...session import secrecy
from ...session.saving import Saver, slug
from ...session.session import Session
from ...text import OriflammeError, say
from ...text.narration import decision_label
from ..screen import Screen
from ..stepper import StepperScreen

SIGNS = {"at-once": "✓", "after-tries": "(✓)", "wrong": "✗", "begun": "…", "not-tried": "–"}
_LISTED = 6  # The commonest answers, which is what a projector has room for.
# What a spreadsheet takes for a formula, a number, a time or a date.
_NO_TEXT = re.compile(
    r"[-+=@].*|\W*\d[\W\d]*(e|[ap]m?|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)?[\W\d]*", re.IGNORECASE
)


def _as_text(words: str) -> str:
    return f"'{words}" if _NO_TEXT.fullmatch(narrow(words)) else words


def as_csv(answers: ClassAnswers, lang: str) -> str:
    """With the mark and the separator that a spreadsheet in that language expects."""
    text, marked = io.StringIO(), answers.sheet.marked
    writer = csv.writer(text, delimiter="," if say("number.decimal", lang) == "." else ";")
    writer.writerow(
        [
            say("answers.pupil", lang),
            *(f"{say('answers.task', lang)} {i + 1}: {item.title(lang)}" for i, item in marked.items()),
        ]
    )
    for pupil, attempts in answers.pupils.items():
        writer.writerow(
            [_as_text(pupil), *(say(f"sheet.{result(item, attempts[i])}", lang) for i, item in marked.items())]
        )
    return f"\ufeff{text.getvalue()}"


@lru_cache(maxsize=2)
def _marked(sheet: Worksheet, codes: str) -> ClassAnswers:
    return ClassAnswers(sheet).read(codes)


class GridScreen(Screen):
    watches = True

    def __init__(self, back: Screen, name: str, sheet: Worksheet, left_out: dict[str, None]) -> None:
        super().__init__(back.controller, back)
        self.name, self.sheet, self.store = name, sheet, back.controller.host.store
        self.left_out, self.pastes = left_out, 0

    @property
    def answers(self) -> ClassAnswers:
        return _marked(self.sheet, hand_ins.collected(self.store, self.name))

    def top(self) -> str:
        return self.heading(self.say("answers.heading", title=self.sheet.title))

    def tools(self) -> str:
        csv_file = self.button("answers.csv", self.download) if self.answers.starts else ""
        clear = self.button("answers.clear", self.clear) if self.store.exists(hand_ins.file_of(self.name)) else ""
        return self.button("tool.back", self.leave) + csv_file + clear

    def _grid(self) -> str:
        marked, rows = self.sheet.marked, []
        at_once = Counter[int]()
        for pupil, attempts in self.answers.pupils.items():
            results = {index: result(item, attempts[index]) for index, item in marked.items()}
            at_once.update(index for index, how in results.items() if how == "at-once")
            cells = (
                element("td", SIGNS[how], data_result=how, title=self.say(f"sheet.{how}")) for how in results.values()
            )
            rows.append(element("tr", element("th", pupil, scope="row"), *cells))
        buttons = (
            self.controller.controls.button(str(index + 1), partial(self.show, index), title=item.title(self.lang))
            for index, item in marked.items()
        )
        head = element("tr", element("th", self.say("answers.pupil")), *(element("th", button) for button in buttons))
        sums = (element("td", f"{at_once[index]}/{len(rows)}") for index in marked)
        foot = element("tr", element("th", self.say("sheet.at-once"), scope="row"), *sums)
        key = " · ".join(f"{sign} {self.say(f'sheet.{how}')}" for how, sign in SIGNS.items())
        titles = " · ".join(f"{index + 1}. {item.title(self.lang)}" for index, item in marked.items())
        told = paragraph(f"{key}. {self.say('answers.click')}", "small")
        return told + block("grid", element("table", head, foot, *rows)) + paragraph(titles, "small")

    def form(self) -> str:
        answers = self.answers
        # A new id for the field empties it, once its codes have been read.
        paste = element("textarea", data_field="text", rows=4, spellcheck="false", id=f"ori-paste-{self.pastes}")
        adding = block(
            "box",
            labelled(self.say("answers.paste"), paste),
            block("buttons", self.button("answers.read", self.read, main=not self.consent)),
            self.field("answers.upload", "upload", then=self.upload, type="file", multiple=True),
        )
        remarks = block("box", bullets(remark(self.lang) for remark in answers.remarks))
        if answers.starts:
            return self._left_out() + self._grid() + remarks + details(self.say("answers.more"), adding)
        return self._left_out() + remarks + adding

    def _left_out(self) -> str:
        if not self.left_out:
            return ""
        heading = block("title", paragraph(self.say("answers.left-out")), self.button("answers.dismiss", self.dismiss))
        return block("bad", heading, bullets(self.left_out))

    def dismiss(self) -> None:
        self.left_out.clear()

    def read(self) -> None:
        if len(text := self.controller.click.fields["text"]) > files.MAX_BYTES:
            raise OriflammeError("answers-large")
        self._add(ClassAnswers(self.sheet).read(text))

    def upload(self, path: str) -> None:
        """A browser gives the name under a made-up Windows folder."""
        name = PureWindowsPath(path).name
        self._add(ClassAnswers(self.sheet).read_file(name, lambda: self.controller.click.upload))

    def _add(self, new: ClassAnswers) -> None:
        if not (new.codes or new.left_out):
            raise OriflammeError("answers-none")
        hand_ins.collect(self.store, self.name, new.codes)
        self.left_out.update(dict.fromkeys(words(self.lang) for words in new.left_out))
        self.pastes += 1
        self.notice = paragraph(self.say("answers.read-n", n=len(self.answers.starts)), "box")

    def show(self, index: int) -> None:
        self.controller.show(FirstAnswersScreen(self, index))

    def download(self) -> None:
        name = f"{slug(self.sheet.title, 50) or 'answers'}.csv"
        self.controller.host.download(name, "text/csv", as_csv(self.answers, self.lang))

    def clear(self) -> None:
        def remove() -> None:
            self.store.remove(hand_ins.file_of(self.name))
            self.dismiss()

        raise secrecy.ask("answers.clear-question", "answers.clear", remove)


class _AsSet(Session):
    """The one view that every pupil has had, so a room may see it."""

    @property
    def public(self) -> bool:
        return True

    def seats(self) -> Sequence[int]:
        return (self.seat,)

    def present(self) -> None:
        self.presenting = True

    def can_move(self, view: View, step: int) -> bool:
        return False


class FirstAnswersScreen(StepperScreen):
    """It has no names, and doesn't say which answers are right until it is asked to."""

    def __init__(self, grid: GridScreen, index: int) -> None:
        item = grid.sheet.items[index]
        start = item.task.start if item.task else Game.new(["A", "B", "C"])  # A question brings its own board.
        seat = item.task.player if item.task else 0
        super().__init__(grid.controller, _AsSet(start, Saver(grid.store), seat), grid)
        self.grid, self.index, self.item, self.marked = grid, index, item, False
        self.counts = Counter(attempts[index][0] for attempts in grid.answers.pupils.values() if attempts[index])

    @property
    def stepping(self) -> bool:
        return False

    def tools(self) -> str:
        present = self.button("tool.enter", self.present, class_="ori-extra")
        mark = self.button("answers.mark", self.mark, aria_pressed=str(self.marked).lower())
        back = self.button("tool.back", self.leave, class_="ori-extra")
        before = self._way("answers.previous", [index for index in self.grid.sheet.marked if index < self.index][-1:])
        after = self._way("answers.next", [index for index in self.grid.sheet.marked if index > self.index][:1])
        leave = self.button("tool.leave", self.stop_presenting, class_="ori-leave")
        return present + mark + before + after + back + leave

    def _way(self, key: str, indexes: Sequence[int]) -> str:
        """Straight to another task, since the grid has everyone's names and marks."""
        return self.button(key, partial(self.grid.show, indexes[0]) if indexes else None)

    def top(self) -> str:
        item, task = self.item, self.item.task
        asked = f"{task.goal(self.lang)} {task.setting}" if task else item.question(self.lang).text
        return self.heading(f"{self.index + 1}. {item.title(self.lang)}") + paragraph(asked.strip(), "goal")

    def _label(self, attempt: str) -> str:
        if not (task := self.item.task):
            return " + ".join(self.item.question(self.lang).choices[choice] for choice in self.item.choices_of(attempt))
        moves = moves_of(attempt)
        views = (task.after(moves[:made]).view(task.player) for made in range(len(moves)))
        return "; ".join(decision_label(view, move, self.lang) for view, move in zip(views, moves, strict=True))

    def _places(self, view: View) -> tuple[tuple[str, int], ...]:
        """How many first moves went to each place. Waiting and revealing have the same one, so they get no number."""
        places = Counter[str]()
        for attempt, count in self.counts.items() if self.item.task else ():
            if (move := moves_of(attempt)[0]).is_placement or move.position:
                places.update(dict.fromkeys(pointing_at(view, move, Marks(), pick_up=False).chosen, count))
        return tuple(sorted(places.items()))

    def _row(self, count: int, answer: str, sign: str) -> str:
        return element("b", self.say("answers.pupils", n=count)) + element("span", f" {answer} ") + element("b", sign)

    def frames(self) -> list[Frame]:
        view = self.item.task.view if self.item.task else self.item.question(self.lang).table
        common, rows = self.counts.most_common(_LISTED), []
        for attempt, count in common:
            sign = SIGNS[result(self.item, [attempt])] if self.marked else ""
            rows.append(self._row(count, self._label(attempt), sign))
        if others := self.counts.total() - sum(count for _, count in common):
            rows.append(self._row(others, self.say("answers.others"), ""))
        listed = block("counts", *rows) or paragraph(self.say("answers.nobody"))
        return [Frame(view, options=listed, marks=Marks(counts=self._places(view)), told=False)]

    def overlay(self) -> Frame | None:
        return None

    def pick(self, what: str) -> None:
        """Nothing is played here."""

    def mark(self) -> None:
        self.marked = not self.marked
