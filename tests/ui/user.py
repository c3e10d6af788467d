"""A person at a widget. They know only what has been sent to the page, and can use only what is rendered there."""

import html
import json
import re
from copy import copy
from functools import lru_cache
from html.parser import HTMLParser
from typing import NamedTuple

PLACES = ("board", "caption", "notes", "options", "hand")


class Button(NamedTuple):
    label: str
    act: str | None  # None if it is disabled, or only steps.
    arg: str


class Rendered(HTMLParser):
    """The controls in some HTML."""

    def __init__(self, markup):
        super().__init__()
        self.buttons, self.picks, self.values, self.options, self.acting = [], [], {}, {}, set()
        self._button = self._field = self._option = None
        self.feed(markup)

    def handle_starttag(self, tag, pairs):
        attributes = dict(pairs)
        if tag == "button":
            self._button = [attributes, []]
        elif tag == "datalist":
            self._field = None
        elif tag == "option" and self._field:
            self._option = attributes["value"]
            if "selected" in attributes or not self.options.setdefault(self._field, {}):
                self.values[self._field] = self._option
        elif "data-field" in attributes:
            self._field = attributes["data-field"]
            self.values[self._field] = attributes.get("value", "")
            self.acting |= {self._field} if "data-act" in attributes else set()

    def handle_data(self, text):
        if self._button:
            self._button[1].append(text)
        elif self._option is not None:
            self.options.setdefault(self._field, {})[text] = self._option
            self._option = None

    def handle_endtag(self, tag):
        if tag == "button":
            attributes, texts = self._button
            label = attributes.get("aria-label") or texts[0]
            self.buttons.append(Button(label, attributes.get("data-act"), attributes.get("data-arg", "")))
            self._button = None


_rendered = lru_cache(maxsize=16)(Rendered)


class User:
    def __init__(self, widget):
        self.widget, self.frames, self.serial = widget, [], None
        self.downloads, self.received, self.typed, self.presenting = {}, [], {}, False
        widget.channel.send = self._receive
        self._apply(widget.channel.get_state()["whole"])

    def _receive(self, message, buffers=None):
        self.received.append(json.dumps(message))
        if "update" in message:
            self._apply(message["update"])
        if "download" in message:
            self.downloads[message["download"]["name"]] = message["download"]["content"]

    def _apply(self, update):
        assert update["since"] in (None, self.serial)
        parts, frames = update["packed"]["parts"], dict(enumerate(self.frames))
        for step, frame in zip(update["changed"], update["packed"]["frames"], strict=True):
            frames[step] = {k: "".join(parts[i] for i in v) if isinstance(v, list) else v for k, v in frame.items()}
        self.frames = [frames[step] for step in range(update["length"])]
        self.open_state, self.serial = update["pageState"], update["serial"]
        self.page_state = self.open_state | (update.get("private") or {})
        if update["jump"] or update["since"] is None:
            self.step = update["step"]

    def send(self, message, *buffers):
        self.widget.channel._receive(None, {**message, "id": ""}, buffers)

    @property
    def session(self):
        return self.widget.controller.screen.session

    @property
    def game(self):
        return self.session.game

    @property
    def page(self):
        """All that the page holds, on show or not."""
        return self.frames, self.page_state, self.step

    def _places(self):
        overlay = self.page_state["overlay"] or {}
        frame = (
            {**self.frames[self.step], **(overlay if overlay.get("step") == self.step else {})} if self.frames else {}
        )
        return {name: frame.get(name, "") for name in PLACES} | {
            n: self.page_state[n] for n in ("top", "tools", "panel")
        }

    @property
    def html(self):
        return "".join(self._places().values())

    @property
    def text(self):
        return html.unescape(re.sub("<[^>]*>", "", self.html))

    @property
    def rendered(self):
        places = self._places()
        board = places.pop("board")
        rendered = copy(_rendered("".join(places.values())))
        rendered.picks = re.findall('data-pick="([^"]*)"', board)
        return rendered

    @property
    def bright(self):
        """The labels of the main buttons on show. A dialog hides the step's own choices."""
        shown = self._places() | ({"options": ""} if self.page_state["dialog"] else {})
        return re.findall('<(?:button|a) [^>]*class="ori-main"[^>]*>([^<]*)', "".join(shown.values()))

    def can(self, label):
        return any(button.label == label and button.act for button in self.rendered.buttons)

    def message(self, act, arg):
        fields = {name: self.typed.get(name, value) for name, value in self.rendered.values.items()}
        click = {"act": act, "arg": arg, "serial": self.serial, "step": self.step, "fields": fields}
        return {"click": click | {"presenting": self.presenting, "private": self.page_state != self.open_state}}

    def click(self, act, arg, *buffers):
        self.presenting |= act == "present"
        message, self.typed = self.message(act, arg), {}
        self.send(message, *buffers)
        self.presenting &= 'data-act="present"' in self.page_state["tools"] and act != "stop-presenting"
        return self

    def find(self, label, nth=0):
        """An enabled button by its label, or by how that starts if it ends in an ellipsis."""
        buttons = [button for button in self.rendered.buttons if button.act]
        found = [b for b in buttons if b.label == label or (label[-1] == "…" and b.label.startswith(label[:-1]))]
        assert found, f"No {label!r} among {[button.label for button in buttons]}"
        return found[nth]

    def press(self, *labels, nth=0):
        for label in labels:
            self.click(*self.find(label, nth)[1:])
        return self

    def double_click(self, label, nth=0):
        """Both halves are on their way before the first is answered."""
        message = self.message(*self.find(label, nth)[1:])
        self.send(message)
        self.send(message)
        return self

    def pick(self, *places):
        for place in places:
            assert place in self.rendered.picks
            self.click("pick", place)
        return self

    def fill(self, field, value):
        """Type into a field, or choose an option by its label or its value."""
        rendered = self.rendered
        assert field in rendered.values
        if options := rendered.options.get(field):
            value = options.get(str(value), str(value))
            assert value in options.values()
        self.typed[field] = str(value)
        return self.click("set", field) if field in rendered.acting else self

    def upload(self, content):
        assert "upload" in self.rendered.acting
        return self.click("set", "upload", content)

    def go(self, step):
        self.step, self.page_state = step % len(self.frames), self.open_state
        self.send({"step": self.step, "serial": self.serial})
        return self

    def move(self, move):
        """Make a move by the buttons, as far as they lead without a question."""
        text, buttons = str(move), self.rendered.buttons
        if placed := re.match(r"place (.+) (front|back|on \d+)", text):
            if any(button.act == "pick" for button in buttons):
                self.press(placed[1])
        elif moved := re.match(r"move (\d+)", text):
            self.pick(f"at {moved[1]}")
        unnamed = re.sub(r"^(reveal|eliminate \d+) .*", r"\1", text)
        assert ("play", unnamed) in [button[1:] for button in self.rendered.buttons], (text, self.text)
        self.click("play", unnamed)
        if ("name", text) in [button[1:] for button in self.rendered.buttons]:
            self.click("name", text)
        return self

    def moves(self, *moves):
        for move in moves:
            self.move(move).go(-1)
        return self

    def open(self, name):
        return self.fill("path", name).press("Open")

    def paste(self, text):
        return self.fill("text", text).press("Read the text")

    def add_note(self, text, mark="#!"):
        return self.press("Note").fill("text", text).fill("mark", mark).press("Add")

    def save_as(self, name, line="Save the record"):
        return self.press("Save").fill("file", name).press(line)
