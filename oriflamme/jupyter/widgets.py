"""The widgets as Jupyter has them: a window for each that `ui/widgets.py` declares."""

import sys
from collections.abc import Callable
from inspect import Signature, signature
from typing import Any

import anywidget
import traitlets

from ..text import set_language
from ..ui import scripts, widgets
from ..ui.widgets import Widget
from .window import Layout, Window, WithFallback, kernel_words


def _window_for(declared: Callable[..., Widget]) -> Callable[..., Window]:
    """A class with the declaration's name, arguments and help, which also takes a `layout`."""

    def init(self: Window, *args: Any, layout: Layout = None, **named: Any) -> None:
        Window.__init__(self, declared(*args, **named), layout)

    own, layout = (signature(init).parameters[name] for name in ("self", "layout"))
    vars(init)["__signature__"] = Signature([own, *signature(declared).parameters.values(), layout])
    members = {"__init__": init, "__doc__": declared.__doc__, "__module__": __name__}
    return type(widgets.public_name(declared), (Window,), members)


class Page(WithFallback, anywidget.AnyWidget):  # type: ignore[misc]
    """Sets the page's language, says whether it is live, and scrolls back to its top after Run All Cells.

    Where plotly express has been imported, its charts get the course's look. `chart` draws one in the page's language.

    >>> ori.Page("en")
    <Page>
    """

    _esm = scripts.read("jupyter", "kernel.js", "page.js")
    _words = traitlets.Dict().tag(sync=True)

    def __init__(self, lang: str = "en") -> None:
        set_language(lang)
        if "plotly.express" in sys.modules:
            from . import plotly_look

            plotly_look.install(lang)
        super().__init__(_words=kernel_words(lang, "live"))
        self.lang = lang


Classroom = _window_for(widgets.classroom)
Demonstration = _window_for(widgets.demonstration)
Drill = _window_for(widgets.drill)
Editor = _window_for(widgets.editor)
Experiment = _window_for(widgets.experiment)
Mistakes = _window_for(widgets.mistakes)
Play = _window_for(widgets.play)
Practice = _window_for(widgets.practice)
Progress = _window_for(widgets.progress)
Puzzle = _window_for(widgets.puzzle)
Quiz = _window_for(widgets.quiz)
Reference = _window_for(widgets.reference)
Review = _window_for(widgets.review)
RulesOfThumb = _window_for(widgets.rules_of_thumb)
RunTheTable = _window_for(widgets.run_the_table)
Scorekeeper = _window_for(widgets.scorekeeper)
Task = _window_for(widgets.task)
Tournament = _window_for(widgets.tournament)
Welcome = _window_for(widgets.welcome)
Worksheet = _window_for(widgets.worksheet)
