"""A teacher's worksheets: putting one together, and the ways to try it, hand it out and see the answers."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from ...course import hand_ins, questions, worksheet_files
from ...course.task_drafts import Draft
from ...course.worksheet import Item, Worksheet
from ...drawing import picture
from ...drawing.markup import block, details, element, paragraph
from ...engine.names import Rule
from ...game import Game
from ...session import secrecy
from ...session.saving import Saver
from ...session.session import Session
from ...text import OriflammeError
from ..file_picker import OpenScreen
from ..learn.worksheet import ShelfScreen, WorksheetScreen
from ..screen import Screen
from ..stepper import StepperScreen
from .class_answers import GridScreen
from .editor import editing
from .sheet_handout import HandOutScreen
from .task_maker import ALL_TOOLS, FOR_A_WORKSHEET, MakerScreen, change_worksheet


class ClassroomScreen(ShelfScreen):
    about = "classroom.about"

    def more_ways(self, bringing: str) -> str:
        title = self.field("classroom.title", "title", maxlength=80, data_enter="create")
        is_first = not self.controller.host.store.worksheets()
        new = (
            self.button("classroom.new", self.create, main=is_first),
            self.button("classroom.example", self.copy_example),
        )
        return block("box", block("buttons", title, *new)) + details(self.say("classroom.bring"), bringing)

    def open(self, name: str) -> None:
        worksheet_files.parsed(self.controller.host.store.read(name))  # It says why, if it can't be read.
        self.controller.show(SheetScreen(self, name))

    def take(self, sheet: Worksheet) -> None:
        self.open(worksheet_files.keep(self.controller.host.store, sheet))

    def create(self) -> None:
        self.take(Worksheet(self.controller.click.fields["title"].strip() or self.say("classroom.untitled")))

    def copy_example(self) -> None:
        self.take(worksheet_files.example(self.lang))


class SheetScreen(Screen):
    """It shows the file, and every change goes into that at once. Items go by their names, which no change moves."""

    watches = True

    def __init__(self, back: Screen, name: str) -> None:
        super().__init__(back.controller, back)
        self.name, self.store = name, back.controller.host.store
        self.left_out: dict[str, None] = {}  # What the grid couldn't count, in words. It outlasts a look at the tasks.

    @property
    def worksheet(self) -> tuple[str, Screen]:
        return self.name, self

    @property
    def sheet(self) -> Worksheet:
        return worksheet_files.parsed(self.store.read(self.name))

    def _change(self, edit: Callable[[Worksheet], Worksheet]) -> None:
        change_worksheet(self.store, self.name, edit, self.cancel)

    def tools(self) -> str:
        return self.button("classroom.all", self.leave) + self.button("classroom.delete", self.delete)

    def _row(self, number: int, item: Item, last: int) -> str:
        def arrow(sign: str, key: str, by: int, *, can: bool) -> str:
            handler = partial(self.shift, item.name, by) if can else None
            return self.controller.controls.button(sign, handler, aria_label=self.say(key), title=self.say(key))

        words = element("span", f"{number}. {item.title(self.lang)} ", element("small", self.say(f"sheet.{item.kind}")))
        return block(
            "item",
            words,
            arrow("↑", "classroom.up", -1, can=number > 1),
            arrow("↓", "classroom.down", 1, can=number < last),
            self.button("classroom.edit", partial(self.edit, item.name) if item.task else None),
            self.button("classroom.remove", partial(self.remove, item.name)),
        )

    def form(self) -> str:
        try:
            sheet = self.sheet
        except OriflammeError as error:
            return paragraph(error.cause(self.lang), "bad")
        items = sheet.items
        rules = [rule for rule in questions.RULES if all(item.rule is not rule for item in items)]
        asking: dict[Rule | None, str] = {None: "", **{rule: picture.rule_name(rule, self.lang) for rule in rules}}
        adding = (
            self.button("classroom.from-game", self.from_game, main=not (items or self.consent)),
            self.button("classroom.from-editor", self.from_editor),
            self.select("classroom.add-question", "rule", asking, None, self.ask),
        )
        using = (
            self.button("make.try", self.try_it),
            self.button("classroom.hand-out", self.hand_out, main=not self.consent),
            self.button("classroom.answers", self.see_answers),
        )
        return (
            block("fields", self.field("classroom.title", "title", sheet.title, self.retitle, maxlength=80))
            + block("items", *(self._row(number, item, len(items)) for number, item in enumerate(items, 1)))
            + block("box", paragraph(self.say("classroom.add"), "prompt"), block("buttons", *adding))
            + (block("buttons", *using) if items else "")
            + paragraph(self.say("classroom.saved", path=self.name), "small")
        )

    def retitle(self, title: str) -> None:
        self._change(lambda sheet: replace(sheet, title=" ".join(title.split()) or sheet.title))

    def shift(self, name: str, by: int) -> None:
        def shifted(sheet: Worksheet) -> Worksheet:
            places = {item.name: index + 1.5 * by * (item.name == name) for index, item in enumerate(sheet.items)}
            return replace(sheet, items=tuple(sorted(sheet.items, key=lambda item: places[item.name])))

        self._change(shifted)

    def remove(self, name: str) -> None:
        def without(sheet: Worksheet) -> Worksheet:
            return replace(sheet, items=tuple(item for item in sheet.items if item.name != name))

        title = "".join(item.title(self.lang) for item in self.sheet.items if item.name == name)
        raise secrecy.ask("classroom.remove-question", "classroom.remove", partial(self._change, without), title=title)

    def edit(self, name: str) -> None:
        for item in (item for item in self.sheet.items if item.name == name):
            self.controller.show(MakerScreen(self, Draft.of(item), item))

    def ask(self, rule: Rule | None) -> None:
        if rule is not None:
            self._change(partial(worksheet_files.with_item, item=Item.asking(rule)))

    def from_game(self) -> None:
        def board(game: Game, name: str) -> None:
            stepper = StepperScreen(self.controller, Session(game, Saver(self.store, name, game)), picker, ALL_TOOLS)
            stepper.at_hand = FOR_A_WORKSHEET
            self.controller.show(stepper)
            self.controller.screen.notice = paragraph(self.say("classroom.step"), "box")

        picker = OpenScreen(self.controller, board, examples=["games", "puzzles"], back=self)
        self.controller.show(picker)

    def from_editor(self) -> None:
        self.controller.show(editing(self.controller, back=self))

    def try_it(self) -> None:
        self.controller.show(WorksheetScreen(self.controller, self.sheet, self, trial=True))

    def hand_out(self) -> None:
        self.controller.show(HandOutScreen(self, self.sheet))

    def see_answers(self) -> None:
        self.controller.show(GridScreen(self, self.name, self.sheet, self.left_out))

    def delete(self) -> None:
        def go_on() -> None:
            for name in (hand_ins.file_of(self.name), self.name):
                self.store.remove(name)
            self.leave()

        raise secrecy.ask("classroom.delete-question", "classroom.delete", go_on, path=self.name)
