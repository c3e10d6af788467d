"""All the Python of one browser tab: the pages that it has opened, and their windows."""

import json
import traceback
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from ...learning import outline
from ...sitting.logbook import logbook_of
from ...text import set_language
from . import cells
from .shelf import Shelf
from .window import Window


class Tab:
    """`report` sends a message at once. All others wait for the answer, so nothing is shown before it is stored."""

    def __init__(self, report: Callable[[str], object]) -> None:
        self.report = report
        self.shelf = Shelf()
        self._names: dict[str, dict[str, Any]] = defaultdict(cells.namespace)
        self._windows: dict[tuple[str, int], Window] = {}
        self._outgoing: list[dict[str, Any]] = []

    def receive(self, text: str, upload: bytes = b"") -> str:
        """Take a message for one cell, with the stored files. Returns the messages back, and the files' changes."""
        message = json.loads(text)
        place = message["page"], message["cell"]
        self.shelf.stock(dict(message["files"]), refused=message["refused"])
        self._outgoing = []
        set_language(message["lang"])
        try:
            if "code" in message:
                self._run(place, message)
            else:
                self._windows[place].stage.answer(message, upload)
        except Exception:
            self._post(place, {"failed": traceback.format_exc()})
        self._post(place, {"done": message.get("id", "")})
        done = logbook_of(self.shelf).read().done
        finished = [page.file[:2] for page in outline.lessons(message["lang"]).values() if page.is_finished(done)]
        return json.dumps({"messages": self._outgoing, "changes": self.shelf.changes, "finished": finished})

    def _run(self, place: tuple[str, int], message: Mapping[str, Any]) -> None:
        names = self._names[message["page"]]
        names["link"] = message["link"]  # What follows the page's name in its address. It is never code.
        if widget := cells.run(message["code"], names):
            window = Window(self.shelf, message["lang"], message["address"], partial(self._post, place))
            window.open(widget, phone=message["phone"])
            self._windows[place] = window

    def _post(self, place: tuple[str, int], content: dict[str, Any]) -> None:
        message = {"page": place[0], "cell": place[1], **content}
        if "progress" in content:
            self.report(json.dumps(message))
        else:
            self._outgoing.append(message)
