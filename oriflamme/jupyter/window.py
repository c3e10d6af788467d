"""A controller as a widget.

anywidget drops every message to a widget whose script took over 2 s to load. So the widget itself is never sent
anything: it only names a plain ipywidgets model, the channel, which has no script to wait for.
"""

from collections.abc import Mapping, Sequence
from threading import RLock
from types import SimpleNamespace
from typing import Any, ClassVar, TypeAlias

import anywidget
import ipywidgets
import traitlets
from IPython.core.getipython import get_ipython

from ..analysis import exports
from ..drawing.frames import shell
from ..drawing.markup import Html, element
from ..game import Game
from ..progress_bars import is_unattended
from ..text import language, say
from ..ui import scripts
from ..ui.screen import Controller, Update
from ..ui.widgets import ScreenFactory, Widget
from .folder import Folder

Layout: TypeAlias = ipywidgets.Layout | Mapping[str, str] | None


def kernel_words(lang: str, *names: str) -> dict[str, str]:
    """HTML for a lost kernel, and for `names`. On a page that runs by itself, a button takes the advice's place."""
    advice = element("span", say("kernel.run-all", lang), class_="ori-run-all")
    lost = {name: say(f"kernel.{name}", lang) + " " + advice for name in ("offline", "stopped")}
    return lost | {name: Html.escape(say(f"kernel.{name}", lang)) for name in names}


def _not_live(lang: str) -> str:
    """It hides on nbconvert's pages, whose body has that class, since nobody can run those."""
    style = "padding: 4px 10px; border-left: 4px solid #7a3fc4; font-weight: bold"
    hidden = "<style>body.jp-Notebook .jp-RenderedHTML > p:first-child:has(+ style) { display: none }</style>"
    return f"{element('p', say('app.not-live', lang), style=style)}{hidden}"


class WithFallback(ipywidgets.DOMWidget):  # type: ignore[misc]
    """A widget that leaves readable HTML, the same on every run, to stand in for it where there is no kernel."""

    lang: str

    def __init__(self, layout: Layout = None, **traits: object) -> None:
        self._owns_layout = not isinstance(layout, ipywidgets.Layout)  # One that is handed in may be shared.
        super().__init__(layout=layout or {}, **traits)

    def stored(self) -> str:
        return ""

    def exported(self, stored: str) -> str:
        """The stored HTML, with any script that brings it alive in an export."""
        return stored

    def as_html(self, notice: str = "") -> str:
        stored = f"{notice}{self.stored()}"
        return self.exported(stored) if exports.are_wanted() else stored

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        bundle = ipywidgets.Widget._repr_mimebundle_(self)
        bundle["text/html"] = self.as_html(_not_live(self.lang))
        # What the extension displays after a reload: the same widget, with no stored HTML of the work done since.
        self.as_first_shown = SimpleNamespace(_repr_mimebundle_=lambda **_: bundle)
        return dict(bundle)

    def close(self) -> None:
        if self.comm and self._owns_layout:
            self.layout.close()
        super().close()


def _box_as_html(box: ipywidgets.Widget) -> str | None:
    """A box would leave only its name where there is no kernel. One that holds our widgets leaves their HTML."""
    parts = []
    for child in () if isinstance(box, WithFallback) else getattr(box, "children", ()):
        if html := child.as_html() if isinstance(child, WithFallback) else _box_as_html(child):
            width = f"width: {child.layout.width}" if child.layout.width else "flex: 1"
            parts.append(element("div", Html(html), style=f"{width}; min-width: 0"))
    style = "display: flex; gap: 8px" if isinstance(box, ipywidgets.HBox) else None
    return str(element("div", *parts, style=style)) if parts else None


if (_shell := get_ipython()) and _shell.display_formatter:
    _shell.display_formatter.formatters["text/html"].for_type(ipywidgets.Box, _box_as_html)


class PlotlyJs(ipywidgets.Widget):  # type: ignore[misc]
    """The library is 5 MB, so all the channels that show a chart share one model of it, for as long as they last."""

    plotly_js = traitlets.Unicode().tag(sync=True)
    shared: ClassVar[dict["Channel", "PlotlyJs"]] = {}

    @classmethod
    def lend(cls, channel: "Channel") -> str:
        cls.shared[channel] = next(iter(cls.shared.values()), None) or cls(plotly_js=exports.plotly_js())
        return str(cls.shared[channel].model_id)

    @classmethod
    def take_back(cls, channel: "Channel") -> None:
        if (library := cls.shared.pop(channel, None)) and not cls.shared:
            library.close()


class Channel(ipywidgets.Widget):  # type: ignore[misc]
    """The controller's `Host`. Its state is worked out whenever a page asks, so a reloaded one gets the present."""

    words, address = "kernel", ""
    whole = traitlets.Any().tag(sync=True, to_json=lambda _, channel: channel.controller.whole())
    plotly = traitlets.Unicode().tag(sync=True)  # The id of the library's model, once there is a chart.

    def __init__(self, lang: str, first: ScreenFactory) -> None:
        self.store = Folder()
        self.lock = RLock()  # A kernel may answer clicks in another thread than the one that runs cells.
        self.controller = Controller(self, lang)
        # No page will ask for anything in a run for an export, so the state must hold it all.
        self._is_for_export = self.controller.phone = exports.are_wanted() and is_unattended()
        self._opened = False
        self.controller.begin(first)
        super().__init__(plotly=self._plotly())
        self._opened = True
        self.on_msg(self._receive)

    def _plotly(self) -> str:
        return PlotlyJs.lend(self) if self.controller.page_state["figure"] else ""

    def show(self, update: Update) -> None:
        if not self._opened:
            return
        self.plotly = self.plotly or self._plotly()
        self.send({"update": update})
        if self._is_for_export:
            self.send_state("whole")

    def report(self, html: str) -> None:
        self.send({"progress": html})

    def download(self, name: str, media_type: str, content: str) -> None:
        self.send({"download": {"name": name, "type": media_type, "content": content}})

    def _receive(self, _: object, message: Mapping[str, Any], buffers: Sequence[memoryview]) -> None:
        try:
            with self.lock:
                self.controller.answer(message, bytes(buffers[0]) if buffers else b"")
        finally:
            self.send({"done": message["id"]})

    def close(self) -> None:
        self._opened = False
        PlotlyJs.take_back(self)
        super().close()


class Window(WithFallback, anywidget.AnyWidget, ipywidgets.ValueWidget):  # type: ignore[misc]
    """Shows a controller, which starts on the widget's first screen. `value` and `done` stay in the kernel."""

    _esm = scripts.board() + scripts.read("jupyter", "kernel.js", "slide.js", "widget.js")
    _css = scripts.style()

    _setup = traitlets.Dict().tag(sync=True)
    value = traitlets.Instance(Game, allow_none=True, read_only=True)
    done = traitlets.Bool(read_only=True)

    def __init__(self, widget: Widget, layout: Layout = None) -> None:
        self.lang = language(widget.lang)
        self.channel = Channel(self.lang, widget.first)
        self.controller = self.channel.controller
        words = kernel_words(self.lang, "busy", "blanked", "chart-coming") | {"down": say("app.down", self.lang)}
        super().__init__(layout, _setup={"channel": self.channel.model_id, "shell": shell(self.lang), "words": words})
        self.controller.followers.append(self._tell)
        self._tell()

    def on_show(self) -> dict[str, object]:
        """What the traits are to hold."""
        screen = self.controller.screen
        return {"value": screen.game_so_far, "done": bool(screen.done)}

    def _tell(self) -> None:
        """Observers hear of the traits only once all of them are true."""
        with self.hold_trait_notifications():
            for name, value in self.on_show().items():
                self.set_trait(name, value)

    def stored(self) -> str:
        return str(Html.escape(self.controller.screen.stored()))

    def close(self) -> None:
        if self.comm:
            self.channel.close()
        super().close()
