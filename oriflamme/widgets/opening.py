"""Opening a record: from a file picker, an upload or pasted text."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from ..drawing.film import Frame, frames_of
from ..drawing.markup import block, details, element, escape, field, labelled, paragraph, select
from ..drawing.picture import rule_chip
from ..engine.view import TABLE
from ..game import Game, example, load, loads
from ..records import shipped
from ..text import OriflammeError, RecordError
from .window import Click, Screen, Window

_SHIPPED = "course:"
_MOST_FILES = 200


def own_records() -> list[Path]:
    """The records beside the notebook and one folder down, newest first."""
    found = [path for pattern in ("*.ori", "*/*.ori") for path in Path().glob(pattern) if path.is_file()]
    return sorted(found, key=lambda path: -path.stat().st_mtime)[:_MOST_FILES]


def _masked(line: str) -> str:
    """A record's line without its note, and without any card that may still be hidden."""
    line = line.partition("#")[0].strip()
    if re.fullmatch(r"[^:]*: *(place \? .*|wait|(reveal|eliminate|steal|copy|move)\b.*|[-+]?\d*)", line, re.IGNORECASE):
        return line
    match = re.match(r"[^:]*:( *place\b)?", line, re.IGNORECASE)
    return f"{match[0] if match else line.partition(' ')[0]} …"


class Opener(Screen):
    """`then` gets the game, and its file if the user has one that reads without a fault."""

    examples: Sequence[str] = ("games",)

    def __init__(
        self,
        window: Window,
        then: Callable[[Game, Path | None], None],
        heading: str = "open.heading",
        back: Screen | None = None,
    ) -> None:
        super().__init__(window)
        self.then = then
        self.heading = heading
        self.back = back
        self.partial: Game | None = None

    def top(self) -> str:
        return element("h3", escape(self.say(self.heading)))

    def tools(self) -> str:
        return self.button("tool.back", "back") if self.back else ""

    def stored(self) -> str:
        return self.top() + paragraph(self.say(f"{self.heading}-about"))

    def frames(self) -> list[Frame]:
        return frames_of(self.partial.record, TABLE, self.lang) if self.partial else []

    def form(self) -> str:
        files = {path.as_posix(): path.as_posix() for path in own_records()}
        for name in (name for folder in self.examples for name in shipped.names(folder)):
            files[_SHIPPED + name] = self.say("open.example", title=example(name, self.lang).title)
        picker = select(self.say("open.file"), "path", files) + self.button("open.open", "open-file", main=True)
        paste = element("textarea", data_field="text", rows=5, spellcheck="false", aria_label=self.say("open.paste"))
        return block(
            "box",
            block(
                "buttons", picker if files else paragraph(self.say("open.none")), self.button("open.refresh", "cancel")
            ),
            field(self.say("open.upload"), "upload", act="upload", type="file"),
            labelled(self.say("open.paste"), paste),
            block("buttons", self.button("open.read", "open-text")),
        )

    def on_open_file(self, click: Click) -> None:
        name = click.fields["path"]
        if name.startswith(_SHIPPED):
            self._read(lambda: example(name.removeprefix(_SHIPPED), self.lang))
        else:
            self._read(lambda: load(name), Path(name))

    def on_upload(self, click: Click) -> None:
        self._read(lambda: loads(click.upload))

    def on_open_text(self, click: Click) -> None:
        if not click.fields["text"].strip():
            raise OriflammeError("paste-empty")
        self._read(lambda: loads(click.fields["text"]))

    def on_use_partial(self, click: Click) -> None:
        if self.partial:
            self.then(self.partial, None)

    def _read(self, read: Callable[[], Game], path: Path | None = None) -> None:
        self.partial = None
        try:
            game = read()
        except RecordError as error:
            self.partial = error.partial
            self.notice = self._fault(error)
            self.window.go(-1)
        else:
            self.then(game, path)

    def _fault(self, error: RecordError) -> str:
        """The line and the cause. What may name a hidden card takes one more click, as this may be on a projector."""
        masked = _masked(error.source)
        secret = bool(error.source) and masked != error.source
        line = element("p", escape(self.say("open.line", line=error.line)), " ", element("code", escape(masked)))
        full = element("p", element("code", escape(error.source))) + paragraph(error.text(self.lang))
        return block(
            "bad",
            line if error.line else "",
            paragraph(
                error.cause(self.lang, public=secret or error.key in ("wrong-name", "needs-name", "impossible-name"))
            ),
            block("rules", rule_chip(error.rule, self.lang)) if error.rule is not None else "",
            details(self.say("open.in-full"), full) if error.line else "",
            block("buttons", paragraph(self.say("open.partial")), self.button("open.use-partial", "use-partial"))
            if self.partial
            else "",
        )
