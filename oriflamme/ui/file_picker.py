"""Choosing a record to open."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date
from functools import lru_cache, partial
from pathlib import PurePosixPath, PureWindowsPath
from typing import NamedTuple

from ..drawing.frames import Frame, frames_of
from ..drawing.markup import block, details, element, labelled, paragraph
from ..drawing.picture import rule_chip
from ..engine.view import TABLE
from ..game import Game, example, loads
from ..records import files, header, lines, shipped
from ..session.saving import FOLDER, Store, date_in, is_autosave
from ..text import OriflammeError, RecordError, say
from .screen import Controller, Screen

_REPLAYED = 60  # Only playing a record through tells whether it is finished, so that is done for the newest alone.


class About(NamedTuple):
    players: tuple[str, ...] = ()
    state: str = ""
    day: date | None = None
    goes_on: bool = False


@lru_cache(maxsize=4096)
def about(content: bytes, lang: str, *, replayed: bool = False) -> About:
    """Without replaying it, only a record's players are known."""
    try:
        if not replayed:
            return About(header.find(list(lines.split(files.decode(content)))).names)
        game = loads(content)
    except OriflammeError:
        return About(about(content, lang).players if replayed else (), say("open.faulty", lang))
    state = "open.result" if game.record.is_result else "open.unfinished" if game.to_move else "open.finished"
    return About(game.players, say(state, lang, round=game.round), game.date, state == "open.unfinished")


def labels(store: Store, lang: str) -> dict[str, str]:
    """By their files' names, newest first. A `.txt` file that names no players is no game."""
    found = {}
    for index, name in enumerate(store.records()):
        try:
            names, state, dated, _ = about(store.read(name), lang, replayed=index < _REPLAYED)
            players, day = ", ".join(names), say("open.date", lang, day=dated or date_in(name) or store.changed(name))
        except OriflammeError:
            players, state, day = "", say("open.faulty", lang), ""
        if players or ".ori" in PurePosixPath(name.lower()).suffixes:
            found[name] = " · ".join(filter(None, (players[:80], day, state, name.removeprefix(f"{FOLDER}/"))))
    return found


# Opening a record: from a list, an upload or pasted text.


_SHIPPED = "course:"


class OpenScreen(Screen):
    """`then` gets the game, and its file's name if it is the user's and reads without a fault."""

    kind = ""  # Of the games that it starts, if it does. Starting is then the main thing, and their files come first.

    def __init__(
        self,
        controller: Controller,
        then: Callable[[Game, str], object],
        title: str = "open.heading",
        examples: Sequence[str] = (),
        back: Screen | None = None,
    ) -> None:
        super().__init__(controller, back)
        self.then = then
        self.title = title
        self.examples = examples
        self.fault: RecordError | None = None
        self.source = ""  # The name of the file that is being opened, also where that is an upload.
        self._listed: dict[str, str] = {}

    @property
    def follows(self) -> bool:
        return True

    def catch_up(self) -> bool:
        return self._listed != labels(self.controller.host.store, self.lang)

    def open_game(self, game: Game, name: str = "", source: str = "") -> None:
        self.source = source or name
        try:
            self.then(game, name)
        finally:
            self.source = ""

    def top(self) -> str:
        return self.heading(self.say(self.title))

    def tools(self) -> str:
        return self.button("tool.back", self.leave) if self.back else ""

    def stored(self) -> str:
        return self.top() + paragraph(self.say(f"{self.title}-about"))

    def frames(self) -> list[Frame]:
        return frames_of(self.fault.partial.record, TABLE, self.lang) if self.fault and self.fault.partial else []

    def asides(self) -> str:
        return super().asides() + (self._explain(self.fault) if self.fault else "")

    def form(self) -> str:
        self._listed = labels(self.controller.host.store, self.lang)
        files = dict(sorted(self._listed.items(), key=lambda item: not is_autosave(item[0], self.kind)))
        for name in (name for folder in self.examples for name in shipped.names(folder)):
            files[_SHIPPED + name] = self.say("open.example", title=example(name, self.lang).title)
        picker = paragraph(self.say("open.none"))
        if files:
            picker = self.select("open.file", "path", files)
            picker += self.button("open.open", self.open_file, main=not (self.kind or self.consent)) + self.for_chosen()
        paste = element("textarea", data_field="text", rows=5, spellcheck="false", aria_label=self.say("open.paste"))
        elsewhere = block(
            "box",
            self.field("open.upload", "upload", then=self.upload, type="file"),
            labelled(self.say("open.paste"), paste),
            block("buttons", self.button("open.read", self.open_text)),
        )
        folded = details(self.say("open.elsewhere"), elsewhere) if self.kind else elsewhere
        return block("box", block("buttons", picker, self.button("open.refresh", self.cancel))) + folded

    def waiting_game(self) -> str:
        """The way back into the last game that was started here, if that is unfinished."""
        store = self.controller.host.store
        name = next((name for name in store.records() if is_autosave(name, self.kind)), "")
        with suppress(OriflammeError):
            if name and (last := about(store.read(name), self.lang, replayed=True)).goes_on:
                words = paragraph(self.say("open.waiting", players=last.players, state=last.state), "prompt")
                go_on = self.button("open.go-on", partial(self.resume, name), main=True)
                return block("box", block("buttons", words, go_on))
        return ""

    def resume(self, name: str) -> None:
        self._read(lambda: loads(self.controller.host.store.read(name)), name)

    def for_chosen(self) -> str:
        """More buttons for the file that is chosen."""
        return ""

    def open_file(self) -> None:
        name = self.controller.click.fields["path"]
        if name.startswith(_SHIPPED):
            self._read(lambda: example(name.removeprefix(_SHIPPED), self.lang))
        else:
            self.resume(name)

    def upload(self, path: str) -> None:
        """A browser gives the file's name under a made-up Windows folder."""
        self._read(lambda: loads(self.controller.click.upload), source=PureWindowsPath(path).name)

    def open_text(self) -> None:
        if not (text := self.controller.click.fields["text"]).strip():
            raise OriflammeError("paste-empty")
        self._read(lambda: loads(text))

    def use_partial(self) -> None:
        if self.fault:
            self.then(self.fault.partial, "")
            self.controller.screen.go(self.fault.partial.steps - 1)

    def _read(self, read: Callable[[], Game], name: str = "", source: str = "") -> None:
        self.fault = None
        try:
            game = read()
        except RecordError as error:
            self.fault = error
            self.go(error.partial.steps - 1 if error.partial else 0)
        else:
            self.go(0)
            self.open_game(game, name, source)

    def _explain(self, error: RecordError) -> str:
        """The line and the cause. What may name a hidden card takes one more click, as this may be on a projector."""
        source = element("code", error.public_source)
        line = element("p", self.say("open.line", line=error.line), " ", source)
        full = element("p", element("code", error.source)) + paragraph(error.text(self.lang))
        go_on = paragraph(self.say("open.partial")) + self.button("open.use-partial", self.use_partial)
        return block(
            "bad",
            line if error.line else "",
            paragraph(error.cause(self.lang, public=True)),
            block("rules", rule_chip(error.rule, error.rules, self.lang)) if error.rule is not None else "",
            details(self.say("open.in-full"), full) if error.line else "",
            block("buttons", go_on) if error.partial else "",
        )
