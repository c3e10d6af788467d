"""Buttons and fields. Each is given its handler as it is rendered, so only what is on the page can be done."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from ..drawing.markup import element, labelled, literal

T = TypeVar("T")
Handler = Callable[[], object]
"""A method or function, or a `partial` of one. Its name and arguments go into the page, so they must be no secret."""


class Controls:
    """The controls of one rendering. A click names its control by an act and an argument."""

    def __init__(self) -> None:
        self.buttons: dict[tuple[str, str], Handler] = {}
        self.fields: dict[str, Callable[[str], object]] = {}  # Those that act as soon as they change.

    def button(self, label: str, handler: Handler | None, *, main: bool = False, html: str = "", **more: object) -> str:
        """Without a handler the button is disabled."""
        attributes = {"type": "button", "class_": "ori-main" if main else None, **more}
        if handler is None:
            return element("button", html, label, disabled=True, **attributes)
        function, args = (handler.func, handler.args) if isinstance(handler, partial) else (handler, ())
        act, arg = function.__name__.strip("_").replace("_", "-"), " ".join(map(str, args))
        if act == "<lambda>":
            raise TypeError("A button's handler needs a name of its own.")
        self.buttons[act, arg] = handler
        return element("button", html, label, data_act=act, data_arg=arg or None, **attributes)

    def select(
        self, label: str, name: str, options: Mapping[T, str], value: T | None, then: Callable[[T], object] | None
    ) -> str:
        """A drop-down. Choosing calls `then`; without one, the next click brings the value along."""
        if then:
            values = {str(key): key for key in options}
            self.fields[name] = lambda chosen: then(values[chosen]) if chosen in values else None
        items = (element("option", literal(text), value=str(k), selected=k == value) for k, text in options.items())
        return labelled(label, element("select", *items, data_field=name, data_act=then and "set", aria_label=label))

    def field(self, label: str, name: str, value: object, then: Callable[[str], object] | None, **more: object) -> str:
        if then:
            self.fields[name] = then
        attributes = {"type": "text", "value": str(value), **more}
        return labelled(label, element("input", data_field=name, data_act=then and "set", **attributes))
