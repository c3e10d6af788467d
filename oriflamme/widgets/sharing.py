"""A table's dialogs for notes, saving and handing out."""

import re
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..drawing import pages
from ..drawing.markup import block, field, paragraph, select
from ..drawing.picture import notes_html
from ..engine.view import ALL
from ..game import Game
from ..records import Mark, Note
from ..text import LANGUAGES, OriflammeError, say
from .saving import FOLDER, free_path, record_path
from .window import Click

if TYPE_CHECKING:
    from .table import Table


def _stem(game: Game) -> str:
    return re.sub(r"\W+", "-", game.title.lower()).strip("-")[:60] or "oriflamme"


def _visible_notes(table: "Table") -> list[Note]:
    """The notes on the move on show that its seat may read."""
    steps = table.game.record.history.steps
    entries = steps[table.window.step].entries
    mover = next(step.mover for step in steps if step.entries == entries)
    notes = (note for note in table.game.record.notes if note.after == entries)
    return [note for note in notes if note.mark is not Mark.PRIVATE or table.seat in (ALL, mover)]


def on_note(table: "Table", click: Click) -> None:
    marks = {mark.value: table.say(f"note.{mark.name.lower()}") for mark in (Mark.PUBLIC, Mark.QUESTION, Mark.PRIVATE)}
    table.dialog = block(
        "box",
        block(
            "buttons",
            field(table.say("note.text"), "text", type="text", size=46, data_enter="add-note"),
            select(table.say("note.kind"), "mark", marks),
            table.button("note.add", "add-note", main=True),
            table.button("app.close", "cancel"),
        ),
        *(
            block("buttons", notes_html([note], table.lang), table.button("note.remove", "remove-note", index))
            for index, note in enumerate(_visible_notes(table))
        ),
    )


def on_add_note(table: "Table", click: Click) -> None:
    if not click.fields["text"].strip():
        raise OriflammeError("note-empty")
    table.change(table.game.with_note(click.fields["text"], click.fields["mark"], table.window.step))
    table.notice = paragraph(table.say("note.added"), "small")


def on_remove_note(table: "Table", click: Click) -> None:
    gone = _visible_notes(table)[int(click.arg)]
    notes = tuple(note for note in table.game.record.notes if note is not gone)
    table.change(Game(replace(table.game.record, notes=notes)))
    on_note(table, click)


def on_save(table: "Table", click: Click) -> None:
    name = free_path(FOLDER / f"{_stem(table.game)}.ori").as_posix()
    table.dialog = block(
        "box",
        block(
            "buttons",
            field(table.say("save.file"), "file", name, type="text", size=40, data_enter="save-as"),
            table.button("save.save", "save-as", main=True),
            table.button("app.cancel", "cancel"),
        ),
        paragraph(table.say("save.holds"), "small"),
    )


def on_save_as(table: "Table", click: Click) -> None:
    def save(path: Path, overwrite: bool) -> None:
        table.game.save(path, overwrite=overwrite)
        table.unsaved = False
        table.notice = block("good", paragraph(table.say("save.saved", path=path.as_posix())))

    path = record_path(click.fields["file"])
    if path.exists():
        table.ask(table.say("save.exists", path=path.as_posix()), "save.replace", lambda: save(path, True))
    else:
        save(path, False)


def on_hand_out(table: "Table", click: Click) -> None:
    seat = pages.seat_name(table.game.players, table.seat, table.lang)
    languages = {lang: say("app.language-name", lang) for lang in LANGUAGES}
    left_out = pages.notes_left_out(table.game.record, table.seat)
    table.dialog = block(
        "box",
        block(
            "buttons",
            select(table.say("app.language"), "lang", languages, table.lang),
            *(table.button(f"hand-out.{what}", "download", what) for what in ("page", "png", "svg", "reference")),
            table.button("app.close", "cancel"),
        ),
        paragraph(table.say("hand-out.seat", seat=seat), "small"),
        paragraph(table.say("hand-out.left-out", n=left_out) if left_out else "", "small"),
    )


def on_download(table: "Table", click: Click) -> None:
    lang, game, step = click.fields["lang"], table.game, table.window.step
    if click.arg == "page":
        table.window.download(f"{_stem(game)}.html", "text/html", pages.game_page(game.record, table.seat, lang))
    elif click.arg == "reference":
        table.window.download(f"oriflamme-reference-{lang}.html", "text/html", pages.reference_page(lang))
    else:
        media_type = "image/png" if click.arg == "png" else "image/svg+xml"
        table.window.download(f"{_stem(game)}-{step}.{click.arg}", media_type, game.svg(table.seat, step, lang))
    on_hand_out(table, click)
