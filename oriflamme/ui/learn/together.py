"""A game of several people who pass one device round."""

from collections.abc import Callable
from functools import partial

from ...drawing import art
from ...drawing.frames import Frame, frames_of
from ...drawing.markup import block, element, joined, paragraph
from ...engine.moves import Move
from ...engine.names import Rule
from ...engine.view import View
from ...game import Game
from ...session.saving import Saver
from ...session.secrecy import ask
from ...session.shared_table import SharedTable
from ...session.solo import Bots, Solo
from ...text import OriflammeError
from ...text.narration import prompt
from ..controls import Handler
from ..dialogs import tools
from ..move_picking import card_button
from ..stepper import StepperScreen
from .play import PlayScreen


class TogetherScreen(PlayScreen):
    """The table's view. A person's cards are on another screen, which lies over this one while they look."""

    at_hand = ("tool.hint", "tool.read")
    solo: SharedTable

    def seated(self, game: Game, bots: Bots) -> Solo:
        return SharedTable(game, self.saver, bots)

    def known_rules(self) -> set[Rule]:
        """What the device's owner has learned says nothing of the others."""
        return set()

    @property
    def keeps_awake(self) -> bool:
        return not self.solo.is_over

    def title(self) -> str:
        return ", ".join(self.solo.game.record.people.values())

    def options(self, view: View, step: int) -> str:
        """Each button that shows cards is one person's, so a press that comes late never shows the next one's."""
        if view.to_move is None or step < self.solo.game.steps - 1:
            return super().options(view, step)
        player, button = view.players[view.to_move], self.controller.controls.button
        how = self.say("together.peek-how")
        peek = button(self.say("together.peek", player=player), partial(self.peek, view.to_move), title=how)
        if view.resolving is not None:
            return super().options(view, step) + block("choices", peek)
        show = button(self.say("together.show", player=player), partial(self.show_cards, view.to_move), main=True)
        words = f"{prompt(view, self.lang)} {self.say('together.pass')}"
        return paragraph(words, "prompt") + block("choices", show, peek)

    def extras(self) -> dict[str, Handler]:
        if self.solo.is_over:
            return {key: tool for key, tool in super().extras().items() if key not in self.at_hand}
        return super().extras() | {"tool.hint": self.hint, "tool.read": self.read}

    def own_tools(self) -> dict[str, str]:
        """Nobody takes a seat here, and before a room no hand could be shown."""
        return {}

    def verdict(self) -> str:
        people = self.solo.game.record.people.items()
        button = self.controller.controls.button
        reviews = (button(self.say("together.review", player=n), partial(self.review, seat)) for seat, n in people)
        again = self.button("play.another", self.another, main=True)
        return block("box", paragraph(self.say("together.over")), block("buttons", *reviews, again))

    def show_cards(self, mover: int) -> None:
        self.controller.show(HandScreen(self, mover))

    def _in_private(self, tool: Callable[[StepperScreen], None]) -> None:
        def go_on(mover: int) -> None:
            screen = HandScreen(self, mover)
            self.controller.show(screen)
            screen.handle(partial(tool, screen))

        if (mover := self.solo.mover) is None:
            raise OriflammeError("no-decision")
        raise ask("together.private", "ask.show", partial(go_on, mover), player=self.solo.game.players[mover])

    def hint(self) -> None:
        self._in_private(tools.hint)

    def read(self) -> None:
        self._in_private(tools.read)

    def peek(self, mover: int) -> None:
        game = self.solo.game
        own = frames_of(game.record, mover, self.lang)[-1]
        controls, colour = self.controller.controls, art.families(game.players)[mover].colour
        cards = joined(card_button(controls, kind, game.rules, self.lang, None) for kind in own.view.hands[mover])
        hand = element("div", cards, class_="ori-cards", style=f"--ori-family: {colour}") if cards else ""
        warning = paragraph(self.say("together.only", player=game.players[mover]), "private")
        # The choices stay as they are, so that Peek is still under the finger that holds it.
        self.controller.glimpse = own._replace(hand=hand, notes=warning, told=False, options=self.frames()[-1].options)


class HandScreen(StepperScreen):
    """The decision on show, as the person to move sees it."""

    leave_label = "together.hide"
    at_hand = ("tool.hint", "tool.read", "together.hide")

    def __init__(self, table: TogetherScreen, mover: int) -> None:
        solo = Solo(table.solo.game, Saver(table.controller.host.store), table.solo.opponents, mover)
        super().__init__(table.controller, solo, table, tools.labelled(tools.hint, tools.read))
        self.cover = self.table = table

    def catch_up(self) -> bool:
        return self.table.catch_up()

    def own_tools(self) -> dict[str, str]:
        return {}

    def top(self) -> str:
        return paragraph(self.say("together.only", player=self.session.game.players[self.session.seat]), "private")

    def overlay(self) -> Frame:
        return super().overlay() or self.frames()[self.step]

    def play(self, move: Move) -> None:
        self.table.solo.play(move)
        self.leave()
