"""All the Python of one browser tab."""

import json
import traceback
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from ..course import outline
from ..course.progress import progress_of
from ..text import LANGUAGES, current_language, set_language
from ..text.catalogue import catalogue
from ..ui.file_picker import OpenScreen
from ..ui.screen import Controller, Update
from ..ui.stepper import StepperScreen
from ..ui.widgets import ScreenFactory
from . import cells
from .store import BrowserStore


def prepare() -> None:
    """Read what every visit needs. The snapshot that later visits start from is taken after this."""
    for lang in LANGUAGES:
        catalogue(lang)
        outline.pages(lang)


class CellHost:
    """The controller's `Host`."""

    words = "site"

    def __init__(self, store: BrowserStore, lang: str, address: str, post: Callable[[dict[str, Any]], object]) -> None:
        self.store = store
        self.address = address
        self.post = post
        self.controller = Controller(self, lang)

    def open(self, first: ScreenFactory, *, phone: bool) -> None:
        self.controller.phone = phone
        self.controller.begin(first)

    def show(self, update: Update) -> None:
        self.post({"update": self.controller.whole() if self.controller.serial == 1 else update})

    def report(self, html: str) -> None:
        self.post({"progress": html})

    def download(self, name: str, media_type: str, content: str) -> None:
        self.post({"download": {"name": name, "type": media_type, "content": content}})


# All the Python of one browser tab: the pages that it has opened, and their hosts.


class Tab:
    """`report` sends a message at once. All others wait for the answer, so nothing is shown before it is stored."""

    def __init__(self, report: Callable[[str], object]) -> None:
        self.report = report
        self.store = BrowserStore()
        self._names: dict[str, dict[str, Any]] = defaultdict(cells.namespace)
        self._hosts: dict[tuple[str, int], CellHost] = {}
        self._outgoing: list[dict[str, Any]] = []

    def receive(self, text: str, upload: bytes = b"") -> str:
        """Take a message for one cell, with the stored files. Returns the messages back, and the files' changes."""
        message = json.loads(text)
        place = message["page"], message["cell"]
        self.store.stock(message["files"], refused=message["refused"])
        self._outgoing = []
        before = current_language()
        set_language(message["lang"])
        try:
            if "code" in message:
                self._run(place, message)
            elif "carry" in message:
                self._carry((message["carry"], message["cell"]), place)
            else:
                self._hosts[place].controller.answer(message, upload)
        except Exception:
            self._post(place, {"failed": traceback.format_exc()})
        finally:
            set_language(before)
        self._post(place, {"done": message.get("id", "")})
        achieved = progress_of(self.store).read()
        lessons = outline.lessons(message["lang"]).values()
        ticks = {
            "finished": [page.key for page in lessons if page.is_finished(achieved.done)],
            "begun": not achieved.is_empty,
        }
        return json.dumps({"messages": self._outgoing, "changes": self.store.changes, **ticks})

    def _carry(self, left: tuple[str, int], place: tuple[str, int]) -> None:
        """The language has been switched. A game that was opened on the page that was left opens on its twin."""
        if left in self._hosts and place in self._hosts:
            old, new = self._hosts[left].controller, self._hosts[place].controller
            board, picker = old.screen, new.home
            if isinstance(board, StepperScreen) and board.back is old.home and isinstance(picker, OpenScreen):
                there = new.screen.session
                if not (there and there.unsaved and there.opened.players != board.session.opened.players):
                    new.run(partial(board.reopen, picker))

    def _run(self, place: tuple[str, int], message: Mapping[str, Any]) -> None:
        names = self._names[message["page"]]
        names["link"] = message["link"]  # What follows the page's name in its address. It is never code.
        if widget := cells.run(message["code"], names):
            host = CellHost(self.store, message["lang"], message["address"], partial(self._post, place))
            host.open(widget, phone=message["phone"])
            self._hosts[place] = host

    def _post(self, place: tuple[str, int], content: dict[str, Any]) -> None:
        message = {"page": place[0], "cell": place[1], **content}
        if "progress" in content:
            self.report(json.dumps(message))
        else:
            self._outgoing.append(message)
