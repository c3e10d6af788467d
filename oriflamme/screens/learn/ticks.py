"""An exercise's tick, and the way on that it opens."""

from collections.abc import Iterable

from ...drawing.markup import block, element, paragraph
from ...engine.names import Rule
from ...sitting.logbook import logbook_of
from ..screen import Screen


def tick_mark(label: str) -> str:
    return element("span", "✓", class_="ori-tick", role="img", aria_label=label, title=label)


class Tick:
    def __init__(self, screen: Screen, key: str) -> None:
        self.screen = screen
        self.key = key
        self.logbook = logbook_of(screen.stage.host.store)
        self.word = ""  # HTML: what the logbook had to say, to go with the verdict.

    @property
    def done(self) -> bool:
        return self.logbook.is_done(self.key)

    def earn(self, known: Iterable[Rule] = ()) -> None:
        self.word = paragraph(self.logbook.tick(self.key, known)(self.screen.lang), "small")

    def heading(self, title: str, *, onward: bool = True, praise: bool = True) -> str:
        """The title, with the tick and a quiet Continue if the exercise is done. Misses get no `praise`."""
        screen = self.screen
        if not self.done:
            return block("title", screen.heading(title))
        way_on = screen.onward(main=False) if onward else ""
        return block("title", screen.heading(title), tick_mark(screen.say("path.done")) if praise else "", way_on)
