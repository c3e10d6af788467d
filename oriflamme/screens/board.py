"""A sitting on the board: the stepper, and the base of every screen that has a game."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial
from pathlib import PurePosixPath

from ..drawing import picture
from ..drawing.board import Marks
from ..drawing.film import Frame, frames_of
from ..drawing.markup import block, details, element, escape, paragraph
from ..drawing.pages import seat_name
from ..engine.moves import Move
from ..engine.names import Rule
from ..engine.view import TABLE, View
from ..sitting.saving import Autosaver
from ..sitting.sitting import Sitting
from ..sitting.solo import Solo
from ..text import OriflammeError
from . import picking, reading
from .controls import Handler
from .handouts import RECORD_TYPE, HandoutDialog
from .hints import HintDialog
from .keeping import NoteDialog, SaveDialog, record_name
from .opening import OpenScreen
from .picking import PartialMove
from .screen import Screen
from .stage import Stage


class BoardScreen(Screen):
    leave_label = "tool.back"
    # The tools that are always in view, by the keys of their labels. The others are under More.
    at_hand: Collection[str] = ("tool.seat", "tool.enter", "tool.hint", "tool.read", "tool.back")

    def __init__(self, stage: Stage, sitting: Sitting, back: Screen | None = None) -> None:
        super().__init__(stage, back)
        self._sitting = sitting
        self.begun = PartialMove()
        self.reading = False  # The face-down cards show what they may be.
        self._hint: HintDialog | None = None  # The one that was open when the click came.

    @property
    def sitting(self) -> Sitting:
        return self._sitting

    @property
    def step(self) -> int:
        return self.sitting.step

    def go(self, step: int) -> None:
        self.sitting.go(step)

    def take_autoplay(self) -> bool:
        autoplay, self.sitting.autoplay = self.sitting.autoplay, False
        return autoplay

    @property
    def unsaved(self) -> bool:
        return self.sitting.unsaved or super().unsaved

    @property
    def follows(self) -> bool:
        return bool(self.sitting.saver.name) and isinstance(self.back, OpenScreen)

    def catch_up(self) -> bool:
        """A game that has gone on elsewhere is opened anew, unless that would drop what was added here."""
        sitting, saver = self.sitting, self.sitting.saver
        if (
            isinstance(self.back, OpenScreen)
            and not (sitting.unsaved or sitting.on_side_line)
            and (game := saver.newer())
        ):
            with suppress(OriflammeError):
                self.back.open_game(game, saver.name)
                self.stage.screen.go(-1 if self.step == sitting.game.steps - 1 else self.step)
                self.stage.screen.notice = paragraph(self.say("save.caught-up"), "box")
                return True
        return False

    def reopen(self, picker: OpenScreen) -> None:
        """Show this game on another page, which is the same one in another language."""
        saver = self.sitting.saver
        if isinstance(saver, Autosaver):
            picker.open_game(saver.newer() or self.sitting.to_save(), "" if saver.problem else saver.name)
        else:
            picker.stage.show(BoardScreen(picker.stage, self.sitting, picker))

    @property
    def _choices(self) -> picking.Choices:
        return picking.Choices(self.stage.controls, self.lang, self.pick, self.play, self.cancel)

    def options(self, view: View, step: int) -> str:
        return self._choices.options(view, PartialMove()) if self.sitting.can_move(view, step) else ""

    def frames(self) -> list[Frame]:
        frames = frames_of(self.sitting.game.record, self.sitting.seat, self.lang)
        for step, frame in enumerate(frames):
            live = self.sitting.can_move(frame.view, step)
            hand = self._choices.hand(frame.view, PartialMove()) if live else ""
            frames[step] = frame._replace(options=self.options(frame.view, step), hand=hand, marks=Marks(live))
        return [reading.read(frame, self.lang) for frame in frames] if self.reading else frames

    def overlay(self) -> Frame | None:
        hint = self.dialog if isinstance(self.dialog, HintDialog) else None
        if self.begun == PartialMove() and not hint:
            return None
        frame, begun, choices = self.frames()[self.step], self.begun, self._choices
        if begun != PartialMove():
            marks = frame.marks._replace(picked=begun.position)
            options, hand = choices.options(frame.view, begun), choices.hand(frame.view, begun)
            frame = frame._replace(options=options, hand=hand, marks=marks)
        return hint.on(frame) if hint else frame

    def top(self) -> str:
        return self.heading(self.sitting.game.title)

    def warning(self) -> str:
        if (problem := self.sitting.saver.problem) is None:
            return super().warning()
        ways = self.button("save.again", self.save_again), self.button("save.download", self.download_record)
        warning = paragraph(self.say("save.failed", cause=problem.cause(self.lang)))
        return block("bad", warning, block("buttons", *ways))

    def extras(self) -> dict[str, Handler]:
        """The screen's own tools, by the keys of their labels. Only the switch of them is shown while presenting."""
        tools = {"hint": self.hint, "read": self.read, "note": self.note, "save": self.save, "hand-out": self.hand_out}
        return {f"tool.{name}": handler for name, handler in tools.items()}

    def _tool(self, key: str, handler: Handler) -> str:
        if key != "tool.read":
            return self.button(key, handler, class_="ori-extra")
        label = self.say(key)
        state = {"role": "switch", "aria_checked": str(self.reading).lower(), "aria_label": label, "title": label}
        html = picking.long_and_short(label, self.say("tool.read-short"))
        return self.stage.controls.button("", handler, main=False, html=html, class_="ori-switch", **state)

    def tools(self) -> str:
        sitting, timeline = self.sitting, self.sitting.timeline
        seats = {seat: seat_name(sitting.game.players, seat, self.lang) for seat in sitting.seats()}
        extras = self.extras() | ({self.leave_label: self.leave} if self.back else {})
        tools = {
            "tool.seat": self.select("tool.seat", "seat", seats, sitting.seat, self.sit),
            "tool.enter": self.button("tool.enter", self.present, class_="ori-extra"),
            **{key: self._tool(key, handler) for key, handler in extras.items()},
        }
        seatless = sitting.public and isinstance(sitting, Solo)  # Then View is the way back into the game.
        at_hand = {*self.at_hand, *(["tool.seat"] if seatless else [])}
        return "".join(
            [
                self.button("tool.recorded", self.recorded, main=True) if sitting.on_side_line else "",
                "" if sitting.public else element("span", escape(self.say("tool.secrets")), class_="ori-warning"),
                *(html for key, html in tools.items() if key in at_hand),
                self.undo_and_redo(self.undo if timeline.past else None, self.redo if timeline.future else None),
                self.more(*(html for key, html in tools.items() if key not in at_hand)),
                self.button("tool.leave", self.stop_presenting, class_="ori-leave"),
            ]
        )

    def stored(self) -> str:
        game = self.sitting.game
        told = (element("li", escape(words)) for words in game.narrate(self.sitting.seat, self.lang)[1:])
        listed = details(self.say("app.all-steps"), element("ol", *told)) if game.steps > 1 else ""
        notes = game.record.notes_at(self.step, TABLE)
        return self.top() + picture.still(self.sitting.view(), self.lang, notes) + listed

    def handle(self, handler: Handler) -> bool:
        """A half-made move goes with the game that it was begun in."""
        lines = self.sitting.timeline.now
        self._hint = self.dialog if isinstance(self.dialog, HintDialog) else None
        done = super().handle(handler)
        if self.sitting.timeline.now is not lines:
            self.begun = PartialMove()
        return done

    def asides(self) -> str:
        """What the sitting has to say is passed on, and lasts as any notice does."""
        self.notice += "".join(paragraph(remark(self.lang), "box") for remark in self.sitting.remarks)
        self.sitting.remarks.clear()
        return super().asides()

    def forget(self) -> bool:
        had, self.begun = self.begun != PartialMove(), PartialMove()
        return super().forget() or had

    # Seats and lines

    def sit(self, seat: int) -> None:
        self.begun = PartialMove()
        self.sitting.sit(seat)

    def present(self) -> None:
        self.forget()
        self.sitting.present()

    def stop_presenting(self) -> None:
        self.sitting.stop_presenting()

    def undo(self) -> None:
        self.sitting.undo()

    def redo(self) -> None:
        self.sitting.redo()

    def recorded(self) -> None:
        self.sitting.leave_side_line()

    def leave(self) -> None:
        self.sitting.leave(super().leave)

    # Moves

    def pick(self, what: str) -> None:
        if self._hint and self._hint.takes_pick(what):
            return
        picked = picking.pick(self.sitting.deciding(), self.begun, what)
        if isinstance(picked, PartialMove):
            self.begun = picked
        else:
            self.play(picked)

    def play(self, move: Move) -> None:
        self.sitting.offer(move, self._ask_name)
        self.begun = PartialMove()

    def _ask_name(self, moves: Sequence[Move]) -> None:
        view = self.sitting.view()
        position = moves[0].position or view.resolving or 0
        owner = view.players[view.row[position - 1][0].owner]

        def dialog() -> str:
            cards = (picking.card_button(self.stage.controls, m.card, self.lang, partial(self.name, m)) for m in moves)
            question = paragraph(self.say("pick.name", player=owner, position=position), "prompt")
            question += self.button("app.cancel", self.cancel)
            return block("box", block("heading", question), block("cards", *cards))

        self.dialog = dialog

    def name(self, move: Move) -> None:
        self.sitting.play(move)

    # Tools

    def hint(self) -> None:
        HintDialog(self).show_advice()

    def read(self) -> None:
        """A hint that is open stays so, since the two are read together."""
        self.reading, self.dialog = not self.reading, self._hint

    def note(self) -> None:
        self.dialog = NoteDialog(self)

    def save(self) -> None:
        self.dialog = SaveDialog(self)

    def save_again(self) -> None:
        self.sitting.save_again()

    def download_record(self) -> None:
        name = PurePosixPath(record_name(self.sitting)).name
        self.stage.host.download(name, RECORD_TYPE, self.sitting.to_save().dumps())

    def hand_out(self) -> None:
        self.dialog = HandoutDialog(self)

    def rules(self) -> None:
        chips = block("rules", *(picture.rule_chip(rule, self.lang) for rule in Rule))
        title = paragraph(self.say("tool.rules"), "prompt")
        self.dialog = lambda: block("box", block("heading", title, self.button("app.close", self.cancel)), chips)
