"""The stepper: a game on the board, with its steps, seats, moves and undo. Every other screen with a game builds on it.

It has no tools of its own. Those in `dialogs/`, and a teacher's, are handed to it.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import PurePosixPath
from types import MethodType
from typing import Any, Protocol, runtime_checkable

from ..drawing import picture
from ..drawing.board import Marks
from ..drawing.frames import Frame, frames_of
from ..drawing.markup import block, details, element, joined, paragraph
from ..drawing.pages import seat_name
from ..engine.moves import Move
from ..engine.view import TABLE, View
from ..session.saving import RECORD_TYPE, Autosaver
from ..session.session import Session
from ..session.solo import Solo
from ..text import OriflammeError
from . import move_picking
from .controls import Handler
from .file_picker import OpenScreen
from .move_picking import PartialMove, card_button
from .screen import Controller, Screen

Tools = Mapping[str, Callable[[Any], object]]
"""Functions that are given the stepper when their buttons are pressed, by the keys of the buttons' labels."""


@runtime_checkable
class BoardDialog(Protocol):
    """A dialog that uses the board too."""

    def __call__(self) -> str: ...

    def on(self, frame: Frame) -> Frame:
        """The step's frame, as it is to be shown while this is open."""

    def takes_pick(self, what: str) -> bool:
        """Deal with a click on the board, or leave it to the stepper."""


class StepperScreen(Screen):
    leave_label = "tool.back"
    # The tools that are always in view, by the keys of their labels. The others are under More.
    at_hand: Collection[str] = ("tool.seat", "tool.enter", "tool.hint", "tool.read", "tool.back")

    def __init__(
        self, controller: Controller, session: Session, back: Screen | None = None, tools: Tools | None = None
    ) -> None:
        super().__init__(controller, back)
        self._session, self._tools = session, tools or {}
        self.begun = PartialMove()
        self.reading: Callable[[Frame, str], Frame] | None = None  # It writes on each frame what its cards may be.
        self.board_dialog: BoardDialog | None = None  # The one that was open when the click came.

    @property
    def session(self) -> Session:
        return self._session

    @property
    def step(self) -> int:
        return self.session.step

    def go(self, step: int) -> None:
        self.session.go(step)

    def take_autoplay(self) -> bool:
        autoplay, self.session.autoplay = self.session.autoplay, False
        return autoplay

    @property
    def unsaved(self) -> bool:
        return self.session.unsaved or super().unsaved

    @property
    def follows(self) -> bool:
        return bool(self.session.saver.name) and isinstance(self.back, OpenScreen)

    def catch_up(self) -> bool:
        """A game that has gone on elsewhere is opened anew, unless that would drop what was added here."""
        session, saver = self.session, self.session.saver
        if (
            isinstance(self.back, OpenScreen)
            and not (session.unsaved or session.on_side_line)
            and (game := saver.newer())
        ):
            with suppress(OriflammeError):
                self.back.open_game(game, saver.name)
                self.controller.screen.go(-1 if self.step == session.game.steps - 1 else self.step)
                self.controller.screen.notice = paragraph(self.say("save.caught-up"), "box")
                return True
        return False

    def reopen(self, picker: OpenScreen) -> None:
        """Show this game on another page, which is the same one in another language."""
        saver = self.session.saver
        if isinstance(saver, Autosaver):
            picker.open_game(saver.newer() or self.session.to_save(), "" if saver.problem else saver.name)
        else:
            picker.controller.show(StepperScreen(picker.controller, self.session, picker, self._tools))

    @property
    def _choices(self) -> move_picking.Choices:
        return move_picking.Choices(self.controller.controls, self.lang, self.pick, self.play, self.cancel)

    def options(self, view: View, step: int) -> str:
        return self._choices.options(view, PartialMove()) if self.session.can_move(view, step) else ""

    def frames(self) -> list[Frame]:
        frames = frames_of(self.session.game.record, self.session.seat, self.lang)
        fork = self.session.fork if self.session.on_side_line else len(frames)
        for step, frame in enumerate(frames):
            live = self.session.can_move(frame.view, step)
            hand = self._choices.hand(frame.view, PartialMove()) if live else ""
            options = self.options(frame.view, step)
            frames[step] = frame._replace(options=options, hand=hand, marks=Marks(live), side=step > fork)
        return [self.reading(frame, self.lang) for frame in frames] if self.reading else frames

    def overlay(self) -> Frame | None:
        dialog = self.dialog if isinstance(self.dialog, BoardDialog) else None
        if self.begun == PartialMove() and not dialog:
            return None
        frame, begun, choices = self.frames()[self.step], self.begun, self._choices
        if begun != PartialMove():
            marks = frame.marks._replace(picked=begun.position)
            options, hand = choices.options(frame.view, begun), choices.hand(frame.view, begun)
            frame = frame._replace(options=options, hand=hand, marks=marks)
        return dialog.on(frame) if dialog else frame

    def top(self) -> str:
        return self.heading(self.session.game.title)

    def warning(self) -> str:
        if (problem := self.session.saver.problem) is None:
            return super().warning()
        ways = self.button("save.again", self.save_again), self.button("save.download", self.download_record)
        warning = paragraph(self.say("save.failed", cause=problem.cause(self.lang)))
        return block("bad", warning, block("buttons", *ways))

    def extras(self) -> dict[str, Handler]:
        """The tools beside the stepper's own. Only the switch of them is shown while presenting."""
        return {key: MethodType(tool, self) for key, tool in self._tools.items()}

    def _tool(self, key: str, handler: Handler) -> str:
        if key != "tool.read":
            return self.button(key, handler, class_="ori-extra")
        label = self.say(key)
        state = {"role": "switch", "aria_checked": str(bool(self.reading)).lower(), "aria_label": label, "title": label}
        html = move_picking.long_and_short(label, self.say("tool.read-short"))
        return self.controller.controls.button("", handler, main=False, html=html, class_="ori-switch", **state)

    def _more(self, *tools: str) -> str:
        """A menu of the tools that most don't need."""
        opener = element("summary", self.say("tool.more"), role="button")
        return element("details", opener, block("menu", *tools), class_="ori-more") if tools else ""

    def _way_back(self) -> str:
        """From a side line. It is the thing to press only where the record has more to show."""
        main = self.session.has_left_moves_behind and not (self.dialog or self.consent)
        return self.button(
            "tool.recorded" if self.session.has_recorded_moves else "tool.start", self.recorded, main=main
        )

    def _where_saved(self) -> list[str]:
        saver = self.session.saver
        is_saved = isinstance(saver, Autosaver) and saver.has_file and not saver.problem
        return [paragraph(self.say("save.as-it-goes", path=saver.name), "small")] if is_saved else []

    def own_tools(self) -> dict[str, str]:
        """The choice of seat, and Present."""
        session = self.session
        seats = {seat: seat_name(session.game.players, seat, self.lang) for seat in session.seats()}
        return {
            "tool.seat": self.select("tool.seat", "seat", seats, session.seat, self.sit),
            "tool.enter": self.button("tool.enter", self.present, class_="ori-extra"),
        }

    def tools(self) -> str:
        session, timeline = self.session, self.session.timeline
        extras = self.extras() | ({self.leave_label: self.leave} if self.back else {})
        tools = self.own_tools() | {key: self._tool(key, handler) for key, handler in extras.items()}
        seatless = session.public and isinstance(session, Solo)  # Then View is the way back into the game.
        at_hand = {*self.at_hand, *(["tool.seat"] if seatless else [])}
        return joined(
            [
                self._way_back() if session.on_side_line else "",
                "" if session.public else element("span", self.say("tool.secrets"), class_="ori-warning"),
                *(html for key, html in tools.items() if key in at_hand),
                self.undo_and_redo(self.undo if timeline.past else None, self.redo if timeline.future else None),
                self._more(*(html for key, html in tools.items() if key not in at_hand), *self._where_saved()),
                self.button("tool.leave", self.stop_presenting, class_="ori-leave") if "tool.enter" in tools else "",
            ]
        )

    def stored(self) -> str:
        game = self.session.game
        told = (element("li", words) for words in game.narrate(self.session.seat, self.lang)[1:])
        listed = details(self.say("app.all-steps"), element("ol", *told)) if game.steps > 1 else ""
        notes = game.record.notes_at(self.step, TABLE)
        return (
            self.top() + picture.still(self.session.view(), self.lang, notes, self.frames()[self.step].points) + listed
        )

    def handle(self, handler: Handler) -> bool:
        """A half-made move goes with the game that it was begun in."""
        lines = self.session.timeline.now
        self.board_dialog = self.dialog if isinstance(self.dialog, BoardDialog) else None
        done = super().handle(handler)
        if self.session.timeline.now is not lines:
            self.begun = PartialMove()
        return done

    def asides(self) -> str:
        """What the session has to say is passed on, and lasts as any notice does."""
        self.notice += joined(paragraph(remark(self.lang), "box") for remark in self.session.remarks)
        self.session.remarks.clear()
        return super().asides()

    def forget(self) -> bool:
        had, self.begun = self.begun != PartialMove(), PartialMove()
        return super().forget() or had

    # Seats and lines

    def sit(self, seat: int) -> None:
        self.begun = PartialMove()
        self.session.sit(seat)

    def present(self) -> None:
        self.forget()
        self.session.present()

    def stop_presenting(self) -> None:
        self.session.stop_presenting()

    def undo(self) -> None:
        self.session.undo()

    def redo(self) -> None:
        self.session.redo()

    def recorded(self) -> None:
        self.session.leave_side_line()

    def leave(self) -> None:
        self.session.leave(super().leave)

    # Moves

    def pick(self, what: str) -> None:
        if self.board_dialog and self.board_dialog.takes_pick(what):
            return
        picked = move_picking.pick(self.session.deciding(), self.begun, what)
        if isinstance(picked, PartialMove):
            self.begun = picked
        else:
            self.play(picked)

    def play(self, move: Move) -> None:
        self.session.offer(move, self._ask_name)
        self.begun = PartialMove()

    def _ask_name(self, moves: Sequence[Move]) -> None:
        view = self.session.view()
        position = moves[0].position or view.resolving or 0
        owner = view.players[view.row[position - 1][0].owner]

        def dialog() -> str:
            cards = (
                card_button(self.controller.controls, m.card, view.rules, self.lang, partial(self.name, m))
                for m in moves
            )
            question = paragraph(self.say("pick.name", player=owner, position=position), "prompt")
            question += self.button("app.cancel", self.cancel)
            return block("box", block("heading", question), block("cards", *cards))

        self.dialog = dialog

    def name(self, move: Move) -> None:
        self.session.play(move)

    # For the tools

    def can_advise(self, mover: int) -> bool:
        """Where nobody in particular is learning, a seat that can't see the mover's cards gets a spectator's hint."""
        return True

    def save_again(self) -> None:
        self.session.save_again()

    def download_record(self) -> None:
        name = PurePosixPath(self.session.saver.name_for(self.session.game)).name
        self.controller.host.download(name, RECORD_TYPE, self.session.to_save().dumps())
