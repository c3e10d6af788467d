"""One seat's frames, packed to be sent ahead, and the shell that `player.js` shows them in."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from ..engine.view import View
from ..records import Mark, Record
from ..records.score_sheet import Sheet, sheets
from ..text import say
from . import art, card_odds, chances_chart, sheet, step_list, svg
from .board import UNMARKED, Marks, board
from .layout import NARROW, WIDE
from .markup import Html, block, element, joined
from .picture import notes_html, picture

STATIC = Path(__file__).parent / "static"

_BUTTONS = {
    "round-back": "M4 5v14M13 6l-6 6 6 6M20 6l-6 6 6 6",
    "phase-back": "M12 6l-6 6 6 6M19 6l-6 6 6 6",
    "back": "M15 5l-7 7 7 7",
    "auto": "M8 5l11 7-11 7z",
    "next": "M9 5l7 7-7 7",
    "phase-next": "M12 6l6 6-6 6M5 6l6 6-6 6",
    "round-next": "M20 5v14M11 6l6 6-6 6M4 6l6 6-6 6",
}
_PANES = ("hand", "chart", "figure", "sheet", "steps")  # What can lie under the row. `player.js` shows one of them.
_PAUSE = "M7 5h3v14H7zM14 5h3v14h-3z"  # Autoplay's other icon. `player.css` shows one of the two.


DrawnFrame = dict[str, str | int]


class Frame(NamedTuple):
    view: View
    notes: str = ""  # HTML, under the sentence.
    options: str = ""  # HTML: what can be done here.
    pause: bool = False  # Autoplay stops here.
    marks: Marks = UNMARKED
    hand: str = ""  # HTML: the cards that can be placed.
    told: bool = True  # Without this there is no sentence.
    graph: chances_chart.Graph | None = None  # A review's winning chances.
    clues: bool = False  # The cards that the marks read are listed too, after the notes.
    points: Sheet | None = None  # Without this there is no score sheet and no list of steps, as in a question.
    trail: int = 0  # A checksum of all that the table has seen up to here, by which a page knows a step again.
    side: bool = False  # It is on a side line.


def frames_of(record: Record, seat: int, lang: str) -> list[Frame]:
    return list(_frames_of(record, seat, lang))


@lru_cache(maxsize=16)
def _frames_of(record: Record, seat: int, lang: str) -> tuple[Frame, ...]:
    """Most clicks leave the game as it was."""
    views = [record.view(index, seat) for index in range(len(record.history.steps))]
    frames, trail = [], 0
    for index, (view, points) in enumerate(zip(views, sheets(views), strict=True)):
        notes = record.notes_at(index, seat)
        asks = any(note.mark is Mark.QUESTION for note in notes)
        trail = crc32(step_list.entry(view, points, lang, side=False).encode(), trail)
        frames.append(Frame(view, notes_html(notes, lang), pause=asks, points=points, trail=trail))
    return tuple(frames)


def drawn(frame: Frame, lang: str, *, phone: bool = False) -> DrawnFrame:
    """A frame as `player.js` shows it. `phone` adds a narrow layout."""
    view, points = frame.view, frame.points

    def at(width: int) -> dict[str, str]:
        told = picture(view, lang, width, frame.marks) if frame.told else None
        return {
            "board": told.board if told else board(view, lang, width, frame.marks),
            "caption": told.caption if told else "",
            "sheet": sheet.picture(points, lang, width) if points else "",
            "chart": chances_chart.chances_chart(frame.graph, lang, width) if frame.graph else "",
        }

    html = at(WIDE) | {"notes": frame.notes, "options": frame.options, "hand": frame.hand}
    html["entry"] = step_list.entry(view, points, lang, side=frame.side) if points else ""
    if phone:
        html |= {f"narrow-{name}": part for name, part in at(NARROW).items()}
    if frame.clues:
        html["notes"] += card_odds.listing(view, frame.marks.read, lang, folded=False)
        if phone:
            html["narrow-notes"] = frame.notes + card_odds.listing(view, frame.marks.read, lang, folded=True)
    marks: DrawnFrame = {
        "round": view.round * 2 + bool(view.winners),
        "phase": view.round * 3 + view.phase,
        "pause": frame.pause,
        "trail": frame.trail,
    }
    return {name: str(Html.escape(part)) for name, part in html.items()} | marks


def pack(frames: Iterable[DrawnFrame]) -> dict[str, Any]:
    """Frames with their HTML as lists of indexes into `parts`, since most lines of a picture recur."""
    parts: dict[str, int] = {}

    def shared(value: str | int) -> list[int] | int:
        return [parts.setdefault(line, len(parts)) for line in value.split("\n")] if isinstance(value, str) else value

    packed = [{name: shared(value) for name, value in frame.items()} for frame in frames]
    return {"parts": list(parts), "frames": packed}


def shell(lang: str) -> str:
    """The empty places that frames go into and the step controls, in reading order. `player.css` lays them out."""

    def place(name: str, **attributes: object) -> str:
        return element("div", class_=f"ori-{name}", **attributes)

    def icon(*paths: str) -> str:
        return art.inline(joined(svg.stroke(path, "currentColor", 2.2) for path in paths))

    buttons = [
        element(
            "button",
            icon(path, _PAUSE) if name == "auto" else icon(path),
            element("span", say("player.next-short", lang)) if name == "next" else "",
            type="button",
            data_go=name,
            title=say(f"player.{name}", lang),
            aria_label=say(f"player.{name}", lang),
        )
        for name, path in _BUTTONS.items()
    ]
    slider = element("input", type="range", min=0, value=0, aria_label=say("player.slider", lang))
    tabs = (element("button", say(f"pane.{name}", lang), type="button", data_pane=name) for name in _PANES)
    under = block("under", block("panes", *tabs), place("hand"), place("chart"), place("figure"), place("sheet"))
    close = element("button", "✕", type="button", aria_label=say("pane.close", lang), title=say("pane.close", lang))
    listed = element("div", role="listbox", tabindex=0, aria_label=say("pane.steps", lang))
    return joined(
        [
            place("alert", role="alert"),
            place("top"),
            block("felt", place("board"), under),
            block(
                "story",
                place("caption", aria_live="polite"),
                place("notes", aria_live="polite"),
                place("options"),
                place("progress"),
                place("panel", role="status"),
                block("steps", element("header", element("b", aria_live="polite"), close), listed),
            ),
            block("bar", block("controls", *buttons, slider, element("span", class_="ori-count")), place("tools")),
        ]
    )
