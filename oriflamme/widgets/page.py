"""The first cell of a course page."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ..text import say, set_language
from .window import not_live


class Page(anywidget.AnyWidget):  # type: ignore[misc]
    """Sets the page's language, says whether it is live, and scrolls back to its top after Run All Cells."""

    _esm = (Path(__file__).parent / "static" / "page.js").read_text(encoding="utf-8")
    words = traitlets.Unicode().tag(sync=True)

    def __init__(self, lang: str = "en") -> None:
        set_language(lang)
        super().__init__(words=say("app.live", lang))
        self.lang = lang

    def __repr__(self) -> str:
        return "<Page>"

    def _repr_mimebundle_(self, **options: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data, metadata = super()._repr_mimebundle_(**options)
        return {**data, "text/html": not_live(self.lang)}, metadata
