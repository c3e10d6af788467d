"""A lesson's demonstration: a record to step through, and nothing to decide."""

from ...drawing import picture
from ...drawing.film import Frame, frames_of
from ...drawing.markup import block, details, element, escape
from ...game import example
from ...learning import outline
from ...learning.tasks import LEARNER
from ...records import words
from ...text import OriflammeError
from ..screen import Screen
from ..stage import Stage
from .ticks import Tick


class DemonstrationScreen(Screen):
    is_exercise = True
    has_chart = False

    def __init__(self, stage: Stage, name: str) -> None:
        super().__init__(stage)
        if name not in outline.demonstrations():
            raise OriflammeError("example", word=name, nearest=words.nearest(str(name), outline.demonstrations()))
        self.game = example(f"lessons/{name}", self.lang)
        self.tick = Tick(self, outline.demonstration_key(name))
        self._at_end = False  # As the page was last sent it.

    @property
    def done(self) -> bool:
        return self.tick.done

    @property
    def _is_over(self) -> bool:
        return self.step == self.game.steps - 1

    def go(self, step: int) -> None:
        super().go(step)
        if self._is_over:
            self.tick.earn()

    def forget(self) -> bool:
        """A step is no click, so it is here that reaching or leaving the end has the screen rendered anew."""
        was_at_end, self._at_end = self._at_end, self._is_over
        return super().forget() or was_at_end != self._at_end

    def frames(self) -> list[Frame]:
        *frames, last = frames_of(self.game.record, LEARNER, self.lang)
        return [*frames, last._replace(options=self.tick.word + block("choices", self.onward()))]

    def top(self) -> str:
        return self.tick.heading(self.game.title, onward=not self._is_over)

    def stored(self) -> str:
        told = (element("li", escape(sentence)) for sentence in self.game.narrate(LEARNER, self.lang)[1:])
        still = picture.still(self.game.view(LEARNER, 0), self.lang, self.game.record.notes_at(0, LEARNER))
        return self.heading(self.game.title) + still + details(self.say("app.all-steps"), element("ol", *told))
