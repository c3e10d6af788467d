"""Who in the class got what wrong: pupils by tasks, and a task's first answers on the board."""

import csv
import io
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache, partial

from ...course import hand_ins
from ...course.hand_ins import ClassAnswers, result
from ...course.worksheet import Item, Worksheet, moves_of
from ...drawing.board import Marks, pointing_at
from ...drawing.frames import Frame
from ...drawing.markup import block, bullets, details, element, labelled, paragraph
from ...engine.view import View
from ...game import Game
from ...records import files
from ...session import secrecy
from ...session.saving import Saver, slug
from ...session.session import Session
from ...text import OriflammeError, say
from ...text.narration import decision_label
from ..board import BoardScreen
from ..screen import Screen

SIGNS = {"at-once": "✓", "after-tries": "(✓)", "wrong": "✗", "not-tried": "–"}
_LISTED = 6  # The commonest answers, which is what a projector has room for.


def _as_text(words: str) -> str:
    """A spreadsheet would take much else for a formula, a number or a date."""
    return words if words[:1].isalpha() else f"'{words}"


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

    def __init__(self, back: Screen, name: str, sheet: Worksheet) -> None:
        super().__init__(back.controller, back)
        self.name, self.sheet, self.store = name, sheet, back.controller.host.store
        self.pastes = 0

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
        return (
            self._grid() + remarks + details(self.say("answers.more"), adding) if answers.starts else remarks + adding
        )

    def read(self) -> None:
        self._add(self.controller.click.fields["text"])

    def upload(self, _path: str) -> None:
        if len(self.controller.click.upload) > files.MAX_BYTES:
            raise OriflammeError("answers-large")
        self._add(files.decode(self.controller.click.upload))

    def _add(self, text: str) -> None:
        if len(text) > files.MAX_BYTES:
            raise OriflammeError("answers-large")
        new = ClassAnswers(self.sheet).read(text)
        if not (new.codes or new.problems):
            raise OriflammeError("answers-none")
        hand_ins.collect(self.store, self.name, new.codes)
        standing = {remark(self.lang) for remark in self.answers.remarks}
        left_out = [words for problem in new.problems if (words := problem(self.lang)) not in standing]
        self.pastes += 1
        self.notice = block("box", paragraph(self.say("answers.read-n", n=len(new.codes))), bullets(left_out))

    def show(self, index: int) -> None:
        firsts = [attempts[index][0] for attempts in self.answers.pupils.values() if attempts[index]]
        self.controller.show(FirstAnswersScreen(self, self.sheet.items[index], firsts))

    def download(self) -> None:
        name = f"{slug(self.sheet.title, 50) or 'answers'}.csv"
        self.controller.host.download(name, "text/csv", as_csv(self.answers, self.lang))

    def clear(self) -> None:
        remove = partial(self.store.remove, hand_ins.file_of(self.name))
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


class FirstAnswersScreen(BoardScreen):
    """It has no names, and doesn't say which answers are right until it is asked to."""

    has_chart = False

    def __init__(self, back: Screen, item: Item, attempts: Sequence[str]) -> None:
        start = item.task.start if item.task else Game.new("ABC")  # A question brings its own board.
        seat = item.task.player if item.task else 0
        super().__init__(back.controller, _AsSet(start, Saver(back.controller.host.store), seat), back)
        self.item, self.counts, self.marked = item, Counter(attempts), False

    @property
    def stepping(self) -> bool:
        return False

    def tools(self) -> str:
        present = self.button("tool.enter", self.present, class_="ori-extra")
        mark = self.button("answers.mark", self.mark, aria_pressed=str(self.marked).lower())
        back = self.button("tool.back", self.leave, class_="ori-extra")
        return present + mark + back + self.button("tool.leave", self.stop_presenting, class_="ori-leave")

    def top(self) -> str:
        item, task = self.item, self.item.task
        asked = f"{task.goal(self.lang)} {task.setting}" if task else item.question(self.lang).text
        return self.heading(item.title(self.lang)) + paragraph(asked.strip(), "goal")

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

    def frames(self) -> list[Frame]:
        view = self.item.task.view if self.item.task else self.item.question(self.lang).table
        common, rows = self.counts.most_common(_LISTED), []
        for attempt, count in common:
            sign = SIGNS["at-once" if self.item.is_right(attempt) else "wrong"] if self.marked else ""
            rows.append(element("b", count) + element("span", self._label(attempt)) + element("b", sign))
        if others := self.counts.total() - sum(count for _, count in common):
            rows.append(element("b", others) + element("span", self.say("answers.others")) + element("b"))
        listed = block("counts", *rows) or paragraph(self.say("answers.nobody"))
        return [Frame(view, options=listed, marks=Marks(counts=self._places(view)), told=False)]

    def overlay(self) -> Frame | None:
        return None

    def pick(self, what: str) -> None:
        """Nothing is played here."""

    def mark(self) -> None:
        self.marked = not self.marked
