"""A worksheet as a pupil has it: its items, which are our lessons' own exercises, and the code to hand in."""

import secrets
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from ...course import hand_ins, worksheet, worksheet_files
from ...course.hand_ins import LONGEST_NAME, SEEN, HandIn, result, tidy_name
from ...course.progress import progress_of
from ...course.worksheet import QUESTION_SEED, Item, Worksheet
from ...drawing.markup import block, bullets, details, element, paragraph
from ...engine.names import Rule
from ...engine.view import TABLE
from ...game import Game
from ...records.spelling import loose
from ...session import secrecy
from ...session.saving import slug
from ...session.secrecy import Answer, NeedsConsent, phrase
from ...text import OriflammeError
from ..dialogs.handouts import copyable
from ..screen import Controller, Screen
from .exercise import DemonstrationScreen, Tick, Ticker, tick_mark
from .goal_task import task_screen
from .quiz import QuizScreen

RIGHT = ("at-once", "after-tries")
UNANSWERED = ("not-tried", "begun")


def item_screen(controller: Controller, item: Item, ticker: Ticker) -> Screen:
    if item.task:
        return task_screen(controller, item.task, ticker)
    if item.record:
        return DemonstrationScreen(controller, Game(item.record), TABLE, ticker)
    assert item.rule is not None
    return QuizScreen(controller, [item.rule], QUESTION_SEED, ticker)


class _SheetTick(Tick):
    """Every move is kept as it is made, so a closed tab loses nothing, and takes no wrong answer back."""

    def __init__(self, page: "WorksheetScreen", index: int, screen: Screen) -> None:
        super().__init__(screen, "")
        self.page, self.index, self.back = page, index, page
        self._is_earned = page.results()[index] in RIGHT

    @property
    def done(self) -> bool:
        return self._is_earned

    @property
    def last_attempt(self) -> str:
        return "".join(self.page.hand_in().attempts[self.index][-1:])

    def earn(self, known: Iterable[Rule] = ()) -> None:
        if self.page.sheet.items[self.index].kind == "demonstration":
            self.tried(SEEN)
        self._is_earned = self.page.results()[self.index] in RIGHT

    def tried(self, attempt: str) -> None:
        self.word = paragraph(self.page.change(lambda old: old.with_attempt(self.index, attempt)), "small")

    def onward(self, *, main: bool = True) -> str:
        return self.screen.button("app.continue", partial(self.page.go_on, self.index), main=main)


class WorksheetScreen(Screen):
    """With a `key` it is a lesson's exercise too. A `trial` is a teacher's look, which keeps nothing."""

    watches = True

    def __init__(
        self,
        controller: Controller,
        sheet: Worksheet,
        back: Screen | None = None,
        key: str = "",
        *,
        trial: bool = False,
    ) -> None:
        super().__init__(controller, back)
        self.sheet, self.key, self.trial = sheet, key, trial
        self.progress_file = progress_of(controller.host.store)
        self._fresh = self._blank()  # It stands until something is stored.
        self._shows_code = False

    def _blank(self) -> HandIn:
        return HandIn(self.sheet.family, self.sheet.version, secrets.token_hex(3), "", ((),) * len(self.sheet.items))

    def _from(self, code: str) -> HandIn:
        kept = hand_ins.decoded(code)
        return kept if kept and len(kept.attempts) == len(self.sheet.items) else self._fresh

    def hand_in(self) -> HandIn:
        return self._from("" if self.trial else self.progress_file.read().answers.get(self.sheet.version, ""))

    def change(self, edit: Callable[[HandIn], HandIn]) -> str:
        """Returns what the progress file has to say, if anything."""
        if self.trial:
            self._fresh = edit(self._fresh)
            return ""
        word = self.progress_file.keep_answers(self.sheet.version, lambda code: edit(self._from(code)).code)
        if self.key and not self._open():
            self.progress_file.tick(self.key)
        return word(self.lang)

    def results(self) -> list[str]:
        return list(map(result, self.sheet.items, self.hand_in().attempts))

    def _open(self) -> list[int]:
        """A task stays open until it is right. A question has shown its answer."""
        pairs = enumerate(zip(self.sheet.items, self.results(), strict=True))
        return [index for index, (item, how) in pairs if how in UNANSWERED or (how == "wrong" and item.task)]

    @property
    def _is_alone(self) -> bool:
        """Is it a lesson's exercise, which nobody has signed for a teacher?"""
        return bool(self.key) and not self.hand_in().name

    def top(self) -> str:
        return self.heading("" if self.key else self.sheet.title)

    def stored(self) -> str:
        return self.top() + bullets(item.title(self.lang) for item in self.sheet.items)

    def tools(self) -> str:
        return self.button("tool.back", self.leave) if self.back else ""

    def _entry(self, index: int, how: str) -> str:
        item = self.sheet.items[index]
        mark = tick_mark(self.say("path.done")) if how in RIGHT else element("span", class_="ori-tick")
        state = element(
            "small", self.say(f"sheet.{'seen' if how in RIGHT and index not in self.sheet.marked else how}")
        )
        html = mark + element("span", f"{index + 1}. {item.title(self.lang)}") + state
        label = f"{index + 1}. {item.title(self.lang)}"
        return self.controller.controls.button("", partial(self.open, index), html=html, aria_label=label)

    def form(self) -> str:
        results, still_open, hand_in = self.results(), self._open(), self.hand_in()
        untried = [index for index, how in enumerate(results) if how in UNANSWERED]
        if self._shows_code and hand_in.name:
            return self._code(hand_in)
        is_begun = any(hand_in.attempts)
        afresh = self.button("sheet.anew" if self._is_alone else "sheet.afresh", self.afresh)
        way_on = paragraph(self.say("sheet.all-done"), "good") + self.onward() if self.key else ""
        if following := untried or still_open:
            label = "app.continue" if is_begun else "path.begin"
            way_on = self.button(label, partial(self.open, following[0]), main=bool(untried or self.key))
        whose = paragraph(self.say("sheet.whose", name=hand_in.name) if hand_in.name else "", "prompt")
        handing = self._handing(hand_in, main=not (untried or self.key))
        return (
            paragraph(self.progress_file.trouble()(self.lang), "box")
            + paragraph(self.say("sheet.trial") if self.trial else "", "small")
            + ("" if self.consent else whose + block("buttons", way_on))
            + block("items", *map(self._entry, range(len(results)), results))
            + (details(self.say("sheet.hand-in"), handing) if untried or self.key else handing)
            + block("buttons", afresh if (is_begun or hand_in.name) and not self.consent else "")
        )

    def _handing(self, hand_in: HandIn, *, main: bool) -> str:
        name = self.field("sheet.name", "name", hand_in.name, maxlength=LONGEST_NAME, data_enter="get-code")
        get = self.button("sheet.get-code", self.get_code, main=main and not self.consent)
        return block("box", block("buttons", name, get))

    def _code(self, hand_in: HandIn) -> str:
        ways = self.button("sheet.download", self.download), self.button("sheet.to-tasks", self.hide_code)
        return block(
            "good",
            paragraph(self.say("sheet.your-code", name=hand_in.name), "prompt"),
            element("code", hand_in.code) if self.consent else copyable(self, hand_in.code, "sheet.code"),
            paragraph(self.say("sheet.send")),
            block("buttons", *ways, self.button("sheet.afresh", self.afresh)),
        )

    def open(self, index: int) -> None:
        self.controller.show(item_screen(self.controller, self.sheet.items[index], partial(_SheetTick, self, index)))

    def go_on(self, index: int) -> None:
        """To the next item that is open, or after the last to the list."""
        if following := [other for other in self._open() if other > index]:
            self.open(following[0])
        else:
            self.controller.show(self)

    def get_code(self) -> None:
        if not (name := tidy_name(self.controller.click.fields["name"])[:LONGEST_NAME]):
            raise OriflammeError("sheet-name")
        if (old := self.hand_in().name) and loose(old) != loose(name):
            same = Answer(phrase("sheet.same-pupil", name=name), partial(self._sign, name))
            other = Answer(phrase("sheet.other-pupil", name=name), partial(self._clear, name))
            raise NeedsConsent([phrase("sheet.who-question", name=old)], same, other)
        self._sign(name)

    def _sign(self, name: str) -> None:
        self.notice = paragraph(self.change(lambda old: replace(old.renamed(name), family=self.sheet.family)), "small")
        self._shows_code = True

    def hide_code(self) -> None:
        self._shows_code = False

    def download(self) -> None:
        hand_in = self.hand_in()
        name = "-".join(filter(None, (slug(hand_in.name, 40), slug(self.sheet.title, 40)))) or "answers"
        self.controller.host.download(f"{name}.txt", "text/plain", f"{hand_in.code}\n")

    def afresh(self) -> None:
        question = "sheet.anew-question" if self._is_alone else "sheet.afresh-question"
        raise secrecy.ask(question, "sheet.afresh-yes", self._clear)

    def _clear(self, name: str = "") -> None:
        self._fresh, self._shows_code = self._blank().renamed(name), False
        self.notice = paragraph(self.change(lambda _: self._fresh), "small")


def received(controller: Controller, sheet: Worksheet, back: Screen | None = None) -> Screen:
    """It is kept if it can be, so that it is at hand without the link or the file."""
    screen = WorksheetScreen(controller, sheet, back)
    try:
        worksheet_files.keep(controller.host.store, sheet)
    except OriflammeError as error:
        screen.notice = paragraph(error.cause(controller.lang), "small")
    return screen


class ShelfScreen(Screen):
    """The worksheets that are kept here, and ways to bring in another."""

    watches = True
    about = "sheet.choose"

    def stored(self) -> str:
        return paragraph(self.say(self.about))

    def form(self) -> str:
        titles = worksheet_files.titles(self.controller.host.store)
        kept = (self.controller.controls.button(title, partial(self.open, name)) for name, title in titles.items())
        bring = (
            self.field("sheet.upload", "upload", then=self.upload, type="file"),
            block(
                "buttons", self.field("sheet.paste", "link", data_enter="follow"), self.button("open.open", self.follow)
            ),
        )
        return paragraph(self.say(self.about)) + block("items", *kept) + self.more_ways(block("box", *bring))

    def more_ways(self, bringing: str) -> str:
        return bringing

    def open(self, name: str) -> None:
        sheet = worksheet_files.parsed(self.controller.host.store.read(name))
        self.controller.show(WorksheetScreen(self.controller, sheet, self))

    def take(self, sheet: Worksheet) -> None:
        self.controller.show(received(self.controller, sheet, self))

    def upload(self, _path: str) -> None:
        self.take(worksheet_files.parsed(self.controller.click.upload))

    def follow(self) -> None:
        if not (link := self.controller.click.fields["link"].strip()):
            raise OriflammeError("link-empty")
        self.take(worksheet.from_link(link))
