"""A board's dialogs for notes and for saving."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from ..drawing.markup import block, paragraph
from ..drawing.picture import notes_html
from ..records import Mark
from ..sitting.saving import Autosaver, free_names
from ..text import say
from .handouts import file_stem

if TYPE_CHECKING:
    from .board import BoardScreen


@dataclass
class NoteDialog:
    screen: "BoardScreen"
    text: str = ""
    mark: Mark = Mark.PUBLIC

    def __call__(self) -> str:
        screen = self.screen
        marks = {m.value: screen.say(f"note.{m.name.lower()}") for m in (Mark.PUBLIC, Mark.QUESTION, Mark.PRIVATE)}
        notes = (
            block(
                "buttons", notes_html([note], screen.lang), screen.button("note.remove", partial(self.remove_note, n))
            )
            for n, note in enumerate(screen.sitting.notes())
        )
        new = block(
            "buttons",
            screen.field("note.text", "text", self.text, size=46, data_enter="add-note"),
            screen.select("note.kind", "mark", marks, self.mark.value),
            screen.button("note.add", self.add_note, main=True),
            screen.button("app.close", screen.cancel),
        )
        return block("box", new, *notes)

    def add_note(self) -> None:
        fields = self.screen.stage.click.fields
        self.screen.sitting.add_note(fields["text"], fields["mark"])
        self.screen.notice = paragraph(self.screen.say("note.added"), "small")

    def remove_note(self, index: int) -> None:
        """The note goes back into the field, so that it can be reworded or put back."""
        note = self.screen.sitting.notes()[index]
        self.screen.sitting.remove_note(note)
        self.screen.dialog = NoteDialog(self.screen, note.text, note.mark)
        self.screen.notice = paragraph(self.screen.say("note.removed"), "small")


@dataclass
class SaveDialog:
    screen: "BoardScreen"

    def __call__(self) -> str:
        screen = self.screen
        name = next(free_names(screen.sitting.saver.store, file_stem(screen.sitting.game)))
        controls = block(
            "buttons",
            screen.field("save.file", "file", name, size=40, data_enter="save-as"),
            screen.button("save.save", self.save_as, main=True),
            screen.button("app.cancel", screen.cancel),
        )
        return block("box", controls, paragraph(screen.say("save.holds"), "small"))

    def save_as(self) -> None:
        self.screen.sitting.save_as(self.screen.stage.click.fields["file"])


def autosave_status(saver: Autosaver, lang: str) -> str:
    """Where the game is saved. It claims nothing while a save has failed."""
    if saver.problem:
        return ""
    status = [say("save.left-alone", lang, path=saver.opened)] if saver.opened and not saver.is_in_place else []
    return " ".join([*status, *([say("save.as-it-goes", lang, path=saver.name)] if saver.has_file else [])])
