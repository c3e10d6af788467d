"""The "what is that card?" drill."""

from functools import partial

from ...coach.beliefs import WHOLE
from ...course import drill
from ...drawing.board import Marks
from ...drawing.frames import Frame
from ...drawing.markup import block, element, paragraph
from ...drawing.svg import hyphenated
from ...engine.names import Card
from ...engine.view import View
from ...text.catalogue import card_name, short_name
from ...text.narration import narrate
from ..screen import Controller, Screen
from .exercise import Tick

KEY = "drill"
ROUND_OF = 5  # Questions to a tick, and between two scores.
_REMEMBERED = 2  # An answer doesn't come again within so many questions, if that can be helped.
_LISTED = 3  # The kinds whose chances are shown, beside the learner's own answer.


class DrillScreen(Screen):
    """An answer is judged by its chance, not by what the card turns out to be. Neither is sent before the answer."""

    is_exercise = True

    def __init__(self, controller: Controller, seed: int) -> None:
        super().__init__(controller)
        self.seed = seed
        self.answers: list[Card] = []  # The likeliest kind of each question so far.
        self.right = 0
        self.chosen: Card | None = None
        self.tick = Tick(self, KEY)
        self._autoplay = False
        self.next()

    @property
    def done(self) -> bool:
        return self.tick.done

    @property
    def _is_scored(self) -> bool:
        return self.chosen is not None and not len(self.answers) % ROUND_OF

    def take_autoplay(self) -> bool:
        autoplay, self._autoplay = self._autoplay, False
        return autoplay

    def _marks(self, view: View) -> Marks:
        position = view.position_of(self.riddle.belief.card.number)
        return Marks(chosen=frozenset({f"at {position}"}), sign="")

    def frames(self) -> list[Frame]:
        """The card's story, and then the table that is asked about. A verdict needs the sentences' room."""
        *story, last = self.riddle.views
        asking = self.chosen is None
        frames = [
            Frame(
                view,
                paragraph(narrate(view, self.lang).text if asking else "", "say"),
                marks=self._marks(view),
                told=False,
            )
            for view in story
        ]
        marks = self._marks(last)._replace(picked=self.riddle.belief.position)
        return [*frames, Frame(last if asking else self.riddle.turned(), marks=marks, told=False)]

    def top(self) -> str:
        asked, view = len(self.answers), self.riddle.views[-1]
        if self._is_scored:
            title = self.say("drill.score", right=self.right, of=asked)
        else:
            title = self.say("drill.heading", n=asked, of=asked + -asked % ROUND_OF)
        belief = self.riddle.belief
        asking = {
            "you": view.players[view.seat],
            "player": view.players[belief.card.owner],
            "position": belief.position,
        }
        question = self.say("drill.question", **asking) if self.chosen is None else ""
        heading = self.tick.heading(
            title, onward=not self._is_scored, praise=self.right == asked or not self._is_scored
        )
        return heading + paragraph(question, "goal")

    def stored(self) -> str:
        return self.heading(self.say("drill.title")) + paragraph(self.say("drill.about"))

    def form(self) -> str:
        if self.chosen is not None:
            return self._verdict(self.chosen)
        return block("kinds", *map(self._choice, sorted(self.riddle.belief.card.possible)))

    def _choice(self, kind: Card) -> str:
        full = card_name(kind, self.lang)
        label = hyphenated(short_name(kind, self.lang), self.lang)
        return self.controller.controls.button(label, partial(self.choose, kind), aria_label=full, title=full)

    def _verdict(self, chosen: Card) -> str:
        riddle = self.riddle
        good = drill.good_answers(riddle.belief)
        verdict = "drill.right" if chosen is riddle.likeliest else "drill.nearly" if chosen in good else "drill.wrong"
        if riddle.truth is chosen:
            outcome = "drill.was" if chosen in good else "drill.lucky"
        else:
            outcome = "drill.unlucky" if chosen in good else "drill.was"
        kinds = dict.fromkeys([*list(riddle.belief.chances)[:_LISTED], chosen])
        return block(
            "good" if chosen in good else "bad",
            paragraph(self.say(verdict, card=riddle.likeliest)),
            block("odds", *map(self._odds, kinds)),
            paragraph(f"{self.say(f'drill.clue-{riddle.clue}')} {self.say(outcome, card=riddle.truth)}"),
            paragraph(self.say("drill.learned"), "small"),
            self.tick.word if self._is_scored else "",
        )

    def _odds(self, kind: Card) -> str:
        chance = self.riddle.belief.chances.get(kind, 0)
        percent = self.say("drill.chance", chance=min(max(chance / WHOLE, 0.01), 0.99))
        words = f"{short_name(kind, self.lang)} {'<' if 100 * chance < WHOLE else ''}{percent}"
        return element("b" if kind is self.chosen else "span", words, style=f"--ori-chance: {100 * chance // WHOLE}%")

    def tools(self) -> str:
        if self.chosen is None:
            return self.button("drill.replay", self.replay)
        if self._is_scored:
            return self.button("drill.more", self.next) + self.onward()
        return self.button("drill.next", self.next, main=True)

    def replay(self) -> None:
        self.go(0)
        self._autoplay = True

    def choose(self, kind: Card) -> None:
        self.chosen = kind
        self.right += kind in drill.good_answers(self.riddle.belief)
        if self._is_scored:
            self.tick.earn()
        self.go(len(self.riddle.views) - 1)

    def next(self) -> None:
        self.riddle = drill.deal(self.seed, len(self.answers), self.lang, self.answers[-_REMEMBERED:])
        self.answers.append(self.riddle.likeliest)
        self.chosen = None
        self.go(len(self.riddle.views) - 1)
