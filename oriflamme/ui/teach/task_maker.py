"""Turning a step of a game into a task, and putting it in a worksheet."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from ...course import checking, hand_ins, worksheet_files
from ...course.task_drafts import KINDS, Draft
from ...course.worksheet import Item, Worksheet
from ...drawing.board import Marks, pointing_at
from ...drawing.card_odds import percent
from ...drawing.frames import Frame
from ...drawing.markup import block, details, element, paragraph
from ...engine.moves import Move
from ...engine.names import Card
from ...game import Game
from ...session import secrecy
from ...session.saving import Store, slug
from ...text import OriflammeError
from ...text.catalogue import card_name
from ...text.narration import decision_label
from ..controls import Handler
from ..dialogs import tools
from ..learn.worksheet import WorksheetScreen
from ..screen import Screen
from ..stepper import StepperScreen

_LISTED = 6  # The moves that are on show at first, beside the right ones.
_LONGEST = 400  # Letters in a field.


def change_worksheet(store: Store, name: str, edit: Callable[[Worksheet], Worksheet], then: Handler) -> None:
    """It asks first, if answers that have been collected would no longer count."""

    def change() -> None:
        worksheet_files.change(store, name, edit)
        then()

    sheet = worksheet_files.parsed(store.read(name))
    keys = {item.key for item in edit(sheet).items}
    gone = [index for index, item in sheet.marked.items() if item.key not in keys]
    pupils = hand_ins.ClassAnswers(sheet).read(hand_ins.collected(store, name)).pupils if gone else {}
    if any(attempts[index] for attempts in pupils.values() for index in gone):
        raise secrecy.ask("classroom.change-question", "classroom.change-yes", change)
    change()


class AddingScreen(Screen):
    """A screen that ends in putting an item in a worksheet."""

    def __init__(self, back: Screen, old: Item | None = None) -> None:
        super().__init__(back.controller, back)
        self.store, self.old = back.controller.host.store, old
        self.target = back.worksheet[0] if back.worksheet else next(iter(self.store.worksheets()), "")

    def item(self) -> Item:
        raise NotImplementedError

    def tools(self) -> str:
        return self.button("app.cancel", self.leave) + self.button("make.try", self.try_it)

    def adding(self, *, ready: bool = True) -> str:
        add = self.button("make.save" if self.old else "make.add", self.add if ready else None, main=not self.consent)
        if self.worksheet:
            return block("buttons", add)
        sheets = worksheet_files.titles(self.store) | {"": self.say("make.new-sheet")}
        title = "" if self.target else self.field("classroom.title", "sheet", self.say("classroom.untitled"))
        return block("fields", self.select("make.sheet", "target", sheets, self.target, self.aim_at), title) + add

    def aim_at(self, name: str) -> None:
        self.target = name

    def try_it(self) -> None:
        page = WorksheetScreen(self.controller, Worksheet("", (self.item(),)), self, trial=True)
        page.open(0)
        self.controller.screen.back = self

    def add(self) -> None:
        item = self.item()
        if not self.target:
            title = self.controller.click.fields.get("sheet", "").strip() or self.say("classroom.untitled")
            self.target = worksheet_files.keep(self.store, Worksheet(title))
        edit = partial(worksheet_files.with_item, item=item, replacing=self.old)
        change_worksheet(self.store, self.target, edit, self._added)

    def _added(self) -> None:
        assert self.back
        sheet = worksheet_files.parsed(self.store.read(self.target))
        self.controller.show(self.worksheet[1] if self.worksheet else self.back)
        if not self.worksheet:
            self.back.notice = paragraph(self.say("make.added", title=sheet.title, n=len(sheet.items)), "box")


class MakerScreen(AddingScreen):
    """The board is as a pupil will see it, with the right moves marked."""

    def __init__(self, back: Screen, draft: Draft, old: Item | None = None) -> None:
        super().__init__(back, old)
        self.view = draft.start.view(draft.start.players.index(draft.start.to_move or ""))
        self.moves = [advice.move for advice in checking.ranked(self.view)]
        if old is None:
            draft = replace(draft, right=frozenset(checking.good_moves(draft.start, self.view)))
        self.draft = self._first = draft
        self.lists_all = False

    @property
    def stepping(self) -> bool:
        return False

    @property
    def unsaved(self) -> bool:
        return self.draft != self._first or super().unsaved

    def leave(self) -> None:
        if self.draft != self._first:
            raise secrecy.ask("make.leave-question", "ask.go-on", super().leave)
        super().leave()

    def frames(self) -> list[Frame]:
        right = self.draft.right if self.draft.kind == "right" else ()
        places = (pointing_at(self.view, move, Marks(), pick_up=False).chosen for move in right)
        return [Frame(self.view, marks=Marks(chosen=frozenset().union(*places)), told=False)]

    def top(self) -> str:
        return self.heading(self.say("make.heading", player=self.view.players[self.view.seat]))

    def set(self, name: str, value: Any) -> None:
        changed: dict[str, Any] = {name: " ".join(value.split())[:_LONGEST] if isinstance(value, str) else value}
        self.draft = replace(self.draft, **changed)

    def _text(self, name: str, placeholder: str = "") -> str:
        more = {"placeholder": placeholder or None, "maxlength": _LONGEST}
        return block(
            "fields", self.field(f"make.{name}", name, getattr(self.draft, name), partial(self.set, name), **more)
        )

    def _choice(self, name: str, options: dict[Any, str]) -> str:
        return self.select(f"make.{name}", name, options, getattr(self.draft, name), partial(self.set, name))

    def _goal(self) -> str:
        draft, view = self.draft, self.view
        more = ""
        if draft.kind == "gain":
            more = self._choice("gain", {n: str(n) for n in range(1, 31)})
            more += self._choice("rounds", {n: str(n) for n in range(1, draft.most_rounds + 1)})
        elif draft.kind == "keep":
            own = [card.kind for stack in view.row for card in stack if card.owner == view.seat]
            own += [move.card for move in view.legal_moves if move.card is not Card.UNKNOWN]
            more = self._choice("keep", {None: "", **{kind: card_name(kind, self.lang) for kind in own}})
        return block("fields", self._choice("kind", {kind: self.say(f"make.kind-{kind}") for kind in KINDS}), more)

    def _move(self, move: Move) -> str:
        draft, controls = self.draft, self.controller.controls
        label, is_right = decision_label(self.view, move, self.lang), move in draft.right
        wins = next(advice.win.mean for advice in checking.ranked(self.view) if advice.move == move)
        named = paragraph(label)
        if draft.kind == "right":
            html = element("span", f"{'✓' if is_right else '✗'} {label}") + element("small", percent(wins, self.lang))
            pressed = str(is_right).lower()
            named = controls.button("", partial(self.toggle, move), html=html, aria_label=label, aria_pressed=pressed)
        why = self.say("make.why-right" if is_right and draft.kind == "right" else "make.why-wrong")
        name, text = f"why {move}", draft.whys.get(str(move), "")
        note = controls.field(why, name, text, partial(self.explain, move), placeholder=why, maxlength=_LONGEST)
        return block("answer", named, note)

    def _moves(self) -> str:
        draft = self.draft
        shown = [
            move
            for rank, move in enumerate(self.moves)
            if self.lists_all or rank < _LISTED or move in draft.right or str(move) in draft.whys
        ]
        more = self.button("hint.all", self.list_all) if len(shown) < len(self.moves) else ""
        listed = block("answers", *map(self._move, shown), more)
        if draft.kind == "right":
            return paragraph(self.say("make.moves"), "small") + listed
        return (self._text("why") if draft.has_way else "") + details(self.say("make.first-moves"), listed)

    def form(self) -> str:
        errors, remarks, way = self.draft.checked()
        found = [paragraph(error(self.lang), "bad") for error in errors]
        found += [paragraph(remark(self.lang), "box") for remark in remarks]
        if way:
            steps = range(self.draft.start.steps - 1, way.steps - 1)
            views = [(way.view(self.view.seat, step), way.view(self.view.seat, step + 1).move) for step in steps]
            labels = [decision_label(v, move, self.lang) for v, move in views if move and v.to_move == self.view.seat]
            found.append(paragraph(self.say("make.way", moves="; ".join(labels)), "small"))
        words = self._text("title", self._title), self._text("question", self.say("make.default-question"))
        parts = *words, self._goal(), self._moves(), self._text("hint"), *found, self.adding(ready=not errors)
        return block("editor", *parts)

    @property
    def _title(self) -> str:
        return self.say("make.default-title", round=self.view.round)

    def toggle(self, move: Move) -> None:
        self.set("right", self.draft.right ^ {move})

    def explain(self, move: Move, text: str) -> None:
        self.set("whys", {**self.draft.whys, str(move): " ".join(text.split())[:_LONGEST]})

    def list_all(self) -> None:
        self.lists_all = True

    def item(self) -> Item:
        if errors := self.draft.checked().errors:
            raise OriflammeError("task-faulty", problem=errors[0](self.lang))
        return self.draft.item(self._title, self.say("make.default-question"))


class DemonstratingScreen(AddingScreen):
    def __init__(self, back: Screen, game: Game) -> None:
        super().__init__(back)
        self.record = replace(game.record, goal=None, title=game.title or self.say("make.demonstration"))

    def top(self) -> str:
        return self.heading(self.say("tool.demonstrate"))

    def form(self) -> str:
        title = block("fields", self.field("make.title", "title", self.record.title, self.retitle, maxlength=_LONGEST))
        return block("editor", paragraph(self.say("make.demonstration-about")), title, self.adding())

    def retitle(self, title: str) -> None:
        self.record = replace(self.record, title=" ".join(title.split()) or self.say("make.demonstration"))

    def item(self) -> Item:
        return Item.of(slug(self.record.title, 30) or "demonstration", self.record)


def make_task(stepper: StepperScreen) -> None:
    """At the step on show, or at the next one that has a decision."""
    game = stepper.session.game
    steps = (step for step in range(stepper.step, game.steps) if game.view(step=step).to_move is not None)
    if (step := next(steps, None)) is None:
        raise OriflammeError("task-no-decision")
    stepper.session.show_all(lambda: stepper.controller.show(MakerScreen(stepper, Draft.at(game, step))))


def demonstrate(stepper: StepperScreen) -> None:
    if stepper.session.game.steps == 1:
        raise OriflammeError("demonstration-empty")
    stepper.controller.show(DemonstratingScreen(stepper, stepper.session.game))


ALL_TOOLS = {**tools.FOR_STUDY, **tools.labelled(make_task, demonstrate)}
FOR_A_WORKSHEET = ("tool.make-task", "tool.demonstrate", "tool.back")  # What is at hand while one is being made.
