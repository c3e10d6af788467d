"""A board's hint."""

from functools import partial
from typing import TYPE_CHECKING

from ..bots.advice import Advice, Estimate, advise, own_cards_unknown
from ..drawing.markup import block, bullets, details, element, escape, paragraph, table
from ..engine.names import Rule
from ..engine.view import TABLE
from ..text import OriflammeError, say
from ..text.narration import card_label, move_label

if TYPE_CHECKING:
    from .board import BoardScreen

PLAYOUTS = 20_000


def chance(wins: Estimate, lang: str) -> str:
    low, high = wins.wilson
    return say("hint.percent", lang, win=wins.mean * 100, low=low * 100, high=high * 100)


class HintDialog:
    """Weighs the mover's choices. A seat that can't see the mover's cards gets a spectator's estimate."""

    def __init__(self, screen: "BoardScreen") -> None:
        self.screen, sitting = screen, screen.sitting
        shown = sitting.view()
        if shown.to_move is None:
            raise OriflammeError("game-over", Rule.END) if shown.winners else OriflammeError("no-decision")
        self.player = shown.players[shown.to_move]
        self.insider = sitting.sees(shown.to_move)
        self.view = sitting.game.view(shown.to_move if self.insider else TABLE, sitting.step)
        self.ranked = advise(self.view, 0, PLAYOUTS)

    def _row(self, advice: Advice) -> tuple[str, ...]:
        screen, label = self.screen, move_label(self.view, advice.move, self.screen.lang)
        playable = screen.sitting.can_move(screen.sitting.view(), screen.step)
        return (
            screen.stage.controls.button(label, partial(screen.play, advice.move)) if playable else escape(label),
            element("meter", value=f"{advice.win.mean:.3f}", aria_hidden="true")
            + escape(f" {chance(advice.win, screen.lang)}"),
            screen.say("number.tenths", n=advice.points.mean),
        )

    def __call__(self) -> str:
        screen = self.screen
        view = self.view if self.insider else screen.sitting.view()
        unknown = [
            screen.say("hint.can-be", position=at, who=card_label(view, card.number, screen.lang), cards=card.possible)
            for at, stack in enumerate(view.row, 1)
            for card in stack
            if card.possible
        ]
        caveat = "hint.outsider" if not self.insider else "bots.own-unknown" if own_cards_unknown(view) else ""
        headings = [screen.say(f"hint.{name}") for name in ("move", "chance-interval", "points")]
        title = paragraph(screen.say("hint.for", player=self.player), "prompt")
        return block(
            "box",
            block("heading", title, screen.button("app.close", screen.cancel)),
            paragraph(screen.say(caveat, player=self.player) if caveat else ""),
            table(headings, map(self._row, self.ranked)),
            details(screen.say("hint.unknown"), bullets(unknown)) if unknown else "",
            paragraph(f"{screen.say('hint.sample', n=self.ranked[0].win.n)} {screen.say('bots.assumes')}", "small"),
        )
