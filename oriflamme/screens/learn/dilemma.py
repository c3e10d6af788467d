"""A task in playing well. The verdict comes first, on the board as it stood, and what happened only after it."""

from dataclasses import replace

from ...bots import beliefs
from ...drawing import picture
from ...drawing.board import CROSS, TICK, Marks, pointing_at
from ...drawing.film import Frame
from ...drawing.markup import block, element, escape, paragraph
from ...engine.moves import Move
from ...engine.view import View
from ...learning import outline
from ...learning.dilemmas import Dilemma, Worth
from ...learning.tasks import blows
from ...sitting.saving import Saver
from ...sitting.solo import Solo
from ...text import OriflammeError
from ...text.catalogue import short_name
from ...text.narration import move_label
from ..controls import Handler
from ..stage import Stage
from .solo import SoloScreen
from .ticks import Tick

_LIKELIEST = 2  # So many of a card's kinds are named.


class _Choosing(Solo):
    """A sitting that stays at the decision when the move is made, and offers only the dilemma's moves."""

    def __init__(self, dilemma: Dilemma, saver: Saver) -> None:
        self.dilemma = dilemma
        super().__init__(dilemma.begin(), saver, dilemma, dilemma.player)

    def why_no_move(self) -> str:
        return "exercise-over" if self.is_over and self.step >= self.dilemma.step else super().why_no_move()

    def play(self, move: Move) -> None:
        if move not in (offered := self.dilemma.offered):
            raise OriflammeError("not-offered", cards=list(dict.fromkeys(other.card for other in offered)))
        super().play(move)
        self.go(self.dilemma.step)


class DilemmaScreen(SoloScreen):
    is_exercise = True

    def __init__(self, stage: Stage, name: str) -> None:
        self.dilemma = Dilemma.named(name, stage.lang)
        super().__init__(stage, _Choosing(self.dilemma, Saver(stage.host.store)))
        self.tick = Tick(self, outline.task_key(name))

    @property
    def done(self) -> bool:
        return self.tick.done

    @property
    def _choice(self) -> Move | None:
        return self.dilemma.choice(self.solo.game)

    @property
    def _is_right(self) -> bool:
        return self._choice is not None and self.dilemma.accepts(self._choice)

    def _is_secret(self, choice: Move) -> bool:
        """Before a room, a placement's verdict would tell which card it was."""
        return self.solo.public and choice.is_placement

    def handle(self, handler: Handler) -> bool:
        handled = super().handle(handler)
        if self._is_right and not self.done:
            self.tick.earn()
        return handled

    def extras(self) -> dict[str, Handler]:
        return {} if self._choice else {"tool.tip": self.tip}

    def frames(self) -> list[Frame]:
        frames, at = super().frames(), self.dilemma.step
        asked = frames[at]._replace(pause=True, told=not self.notice)  # On a phone a hint needs the sentence's room.
        if choice := self._choice:
            sign = "" if self._is_secret(choice) else TICK if self._is_right else CROSS
            marks = pointing_at(asked.view, choice, Marks(sign=sign), pick_up=False)
            asked = asked._replace(options=self._judgement(asked.view, choice), marks=marks, told=False)
        elif asked.hand:
            asked = asked._replace(hand=self._hand(asked.view))
        return [*frames[:at], asked, *(frames[at + 1 :] if self.dilemma.sequel else ())]

    def overlay(self) -> Frame | None:
        frame = super().overlay()
        return frame and frame._replace(hand=frame.hand and self._hand(frame.view))

    def _hand(self, view: View) -> str:
        return self._choices.hand(replace(view, legal_moves=self.dilemma.offered), self.begun)

    def _goal(self) -> str:
        goal = self.say("dilemma.you", player=self.solo.game.players[self.solo.player])
        scene = "" if self.solo.public else self.dilemma.scene
        return element("p", element("b", escape(goal)), " ", escape(scene), class_="ori-goal")

    def top(self) -> str:
        """The verdict needs the scene's room."""
        leads_on = self._is_right and not self.dilemma.sequel
        return self.tick.heading(self.solo.game.title, onward=not leads_on) + ("" if self._choice else self._goal())

    def stored(self) -> str:
        return self.heading(self.solo.game.title) + self._goal() + picture.still(self.solo.view(), self.lang)

    def _bar(self, view: View, key: str, worth: Worth) -> str:
        label = element("small", escape(self.say(key)))
        move = element("span", escape(move_label(view, worth.move, self.lang)))
        meter = element("meter", value=f"{worth.chance:.3f}", aria_hidden="true")
        share = element("b", escape(self.say("dilemma.percent", n=worth.chance * 100)))
        return label + move + meter + share

    def _reading(self, view: View) -> str:
        """What the card that the choice turns on was likely to be."""
        if not (position := self.dilemma.read):
            return ""
        belief = next(belief for belief in beliefs.read(view) if (belief.position, belief.depth) == (position, 0))
        odds = [
            f"{short_name(kind, self.lang)} {self.say('dilemma.percent', n=chance * 100 / beliefs.WHOLE)}"
            for kind, chance in list(belief.chances.items())[:_LIKELIEST]
        ]
        return self.say("dilemma.reading", position=position, odds=odds)

    def _ways(self, *, before_sequel: bool) -> str:
        right = self._is_right
        if before_sequel:
            label = escape(self.say("dilemma.see"))
            see = element("button", label, type="button", data_go="auto", class_="ori-main" if right else None)
            return block("choices", "" if right else self.button("solo.again", self.again, main=True), see)
        again = self.button("solo.again", self.again, main=not right)
        return block("choices", self.onward() if right else "", again)

    def _judgement(self, view: View, choice: Move) -> str:
        dilemma, right, public = self.dilemma, self._is_right, self.solo.public
        if self._is_secret(choice):
            return paragraph(self.say("dilemma.take-seat"), "prompt")
        bars = (
            self._bar(view, "dilemma.yours", dilemma.worth(choice)),
            self._bar(view, "dilemma.other" if right else "dilemma.best", dilemma.foil(choice)),
        )
        return block(
            "good" if right else "bad",
            element(
                "p",
                escape(self.say("dilemma.right" if right else "dilemma.wrong")),
                element("small", escape(self.say("dilemma.chance"))),
                class_="ori-judged",
            ),
            block("worths", *bars),
            "" if public else paragraph(dilemma.why) + paragraph(self._reading(view), "small"),
            self.tick.word if right else "",
            self._ways(before_sequel=bool(dilemma.sequel)),
        )

    def verdict(self) -> str:
        """How it turned out this time."""
        dilemma, game = self.dilemma, self.solo.game
        if self.solo.public:
            return paragraph(self.say("dilemma.take-seat"), "prompt")
        if self._choice == dilemma.choice(dilemma.model):
            told = [dilemma.sequel]
        else:
            end, since = game.view(dilemma.player), len(game.view(step=dilemma.step).log)
            scores = self.say("cli.scores", scores=[f"{name} {score}" for name, score in game.scores.items()])
            told = [" ".join([*blows(end, self.lang, since), scores]), self.say("dilemma.one-deal")]
        heading = paragraph(self.say("dilemma.this-time"), "prompt")
        return block("box", heading, *map(paragraph, told), self._ways(before_sequel=False))
