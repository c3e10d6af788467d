"""A board's dialogs for notes and for saving."""

from dataclasses import dataclass
from functools import partial

from ...drawing.markup import block, paragraph
from ...drawing.picture import notes_html
from ...records import Mark
from ...session.saving import Autosaver
from ...text import say
from ..stepper import StepperScreen


@dataclass
class NoteDialog:
    screen: StepperScreen

    def __call__(self) -> str:
        screen = self.screen
        marks = {m.value: screen.say(f"note.{m.name.lower()}") for m in (Mark.PUBLIC, Mark.QUESTION, Mark.PRIVATE)}
        notes = (
            block(
                "buttons", notes_html([note], screen.lang), screen.button("note.remove", partial(self.remove_note, n))
            )
            for n, note in enumerate(screen.session.notes())
        )
        new = block(
            "buttons",
            screen.field("note.text", "text", size=46, data_enter="add-note", data_draft=True, autofocus=True),
            screen.select("note.kind", "mark", marks),
            screen.button("note.add", self.add_note, main=True),
            screen.button("app.close", screen.cancel),
        )
        return block("box", new, *notes)

    def add_note(self) -> None:
        fields = self.screen.controller.click.fields
        session = self.screen.session
        listed = session.notes()
        session.add_note(fields["text"], fields["mark"])
        self.screen.notice = paragraph(
            self.screen.say("note.unseen" if session.notes() == listed else "note.added"), "small"
        )

    def remove_note(self, index: int) -> None:
        self.screen.session.remove_note(self.screen.session.notes()[index])
        self.screen.dialog = self


@dataclass
class SaveDialog:
    screen: StepperScreen

    def __call__(self) -> str:
        screen = self.screen
        name = screen.session.saver.name_for(screen.session.game)
        asks = screen.session.on_side_line
        recorded = "save.recorded" if screen.session.has_recorded_moves else "save.start"
        lines = {recorded: self.save_as, "save.side-line": self.save_side_line} if asks else {"save.save": self.save_as}
        controls = block(
            "buttons",
            screen.field("save.file", "file", name, size=40, data_enter=not asks and "save-as", autofocus=True),
            *(screen.button(key, handler, main=not asks) for key, handler in lines.items()),
            screen.button("app.cancel", screen.cancel),
        )
        return block("box", controls, paragraph(screen.say("save.holds"), "small"))

    def save_as(self) -> None:
        self.screen.session.save_as(self.screen.controller.click.fields["file"], side_line=False)

    def save_side_line(self) -> None:
        self.screen.session.save_as(self.screen.controller.click.fields["file"], side_line=True)


def autosave_status(saver: Autosaver, lang: str) -> str:
    """That the game is saved. It claims nothing while a save has failed. The file's name is under More."""
    if saver.problem:
        return ""
    if saver.opened and not saver.is_in_place:
        return say("save.left-alone", lang)
    return say("save.by-itself", lang) if saver.has_file else ""
