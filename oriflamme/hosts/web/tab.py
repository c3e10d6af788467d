"""All the Python of one browser tab: the pages that it has opened, and their windows."""

import json
import traceback
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from ...learning import outline
from ...screens.board import BoardScreen
from ...screens.opening import OpenScreen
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
        self.shelf.stock(message["files"], refused=message["refused"])
        self._outgoing = []
        set_language(message["lang"])
        try:
            if "code" in message:
                self._run(place, message)
            elif "carry" in message:
                self._carry((message["carry"], message["cell"]), place)
            else:
                self._windows[place].stage.answer(message, upload)
        except Exception:
            self._post(place, {"failed": traceback.format_exc()})
        self._post(place, {"done": message.get("id", "")})
        achieved = logbook_of(self.shelf).read()
        lessons = outline.lessons(message["lang"]).values()
        ticks = {
            "finished": [page.file[:2] for page in lessons if page.is_finished(achieved.done)],
            "begun": not achieved.is_empty,
        }
        return json.dumps({"messages": self._outgoing, "changes": self.shelf.changes, **ticks})

    def _carry(self, left: tuple[str, int], place: tuple[str, int]) -> None:
        """The language has been switched. A game that was opened on the page that was left opens on its twin."""
        if left in self._windows and place in self._windows:
            old, new = self._windows[left].stage, self._windows[place].stage
            board, picker = old.screen, new.home
            if isinstance(board, BoardScreen) and board.back is old.home and isinstance(picker, OpenScreen):
                there = new.screen.sitting
                if not (there and there.unsaved and there.opened.players != board.sitting.opened.players):
                    new.run(partial(board.reopen, picker))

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
