"""A stage in a browser's page. Its messages are those that `link.js` knows from Jupyter."""

from collections.abc import Callable
from typing import Any

from ...screens.openers import Opener
from ...screens.stage import Stage, Update
from .shelf import Shelf


class Window:
    """The stage's `Host`."""

    words = "site"

    def __init__(self, store: Shelf, lang: str, address: str, post: Callable[[dict[str, Any]], object]) -> None:
        self.store = store
        self.address = address
        self.post = post
        self.stage = Stage(self, lang)

    def open(self, first: Opener, *, phone: bool) -> None:
        self.stage.phone = phone
        self.stage.begin(first)

    def show(self, update: Update) -> None:
        self.post({"update": self.stage.whole() if self.stage.serial == 1 else update})

    def report(self, html: str) -> None:
        self.post({"progress": html})

    def download(self, name: str, media_type: str, content: str) -> None:
        self.post({"download": {"name": name, "type": media_type, "content": content}})
