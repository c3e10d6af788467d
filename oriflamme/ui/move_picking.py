"""From clicks to a move. Legality is the engine's business: an illegal click becomes an illegal move."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ..drawing import art
from ..drawing.board import move_to_gap
from ..drawing.markup import block, element, paragraph
from ..drawing.svg import hyphenated
from ..engine.moves import Move
from ..engine.names import Action, Card, Phase, Rule
from ..engine.rules import Rules
from ..engine.view import View
from ..text import OriflammeError, say
from ..text.catalogue import card_name, rule_words, short_name
from ..text.narration import destination, gap_of, move_label, position_label, prompt
from .controls import Controls, Handler

_MOST_LABELS, _MOST_ON_A_PHONE = 4, 2


@dataclass(frozen=True)
class PartialMove:
    """A move that needs a second click: a card picked from the hand, or the position that a Decree moves."""

    card: Card | None = None
    position: int = 0

    @staticmethod
    def of(move: Move) -> "PartialMove":
        """A move's first click, if it takes two."""
        if move.is_placement and move.card is not Card.UNKNOWN:
            return PartialMove(move.card)
        return PartialMove(position=move.position if move.action is Action.MOVE else 0)


def _needs_card(view: View, begun: PartialMove) -> bool:
    return begun.card is None and any(move.is_placement and move.card is not Card.UNKNOWN for move in view.legal_moves)


def pick(view: View, begun: PartialMove, click: str) -> Move | PartialMove:
    """Read a click on the board, as `Screen.pick` gets it."""
    what, _, digits = click.partition(" ")
    number = int(digits)
    if view.phase is Phase.PLACEMENT:
        if what == "card":
            return PartialMove(Card(number))
        if what == "gap" and 0 < number < len(view.row):
            raise OriflammeError("between", Rule.PLACE)
        card = Card.UNKNOWN if begun.card is None else begun.card
        move = (
            Move(Action.BACK if number else Action.FRONT, card) if what == "gap" else Move(Action.STACK, card, number)
        )
        if _needs_card(view, begun) and move in (legal.unnamed for legal in view.legal_moves):
            raise OriflammeError("pick-card-first")
        return move
    if what == "card":
        return Move(Action.FRONT, Card(number))  # It is illegal now, and the engine says why.
    if what == "covered":
        raise OriflammeError("covered", Rule.COVERED)
    if view.ability is None:  # A card is to wait or be revealed. Any other is taken as a target, to be refused.
        return Move(Action.REVEAL) if number == view.resolving else Move(Action.ELIMINATE, position=number)
    action = view.legal_moves[0].action
    if what == "gap" and begun.position:
        return move_to_gap(view, begun.position, number)
    if action is Action.MOVE and any(move.position == number for move in view.legal_moves):
        return PartialMove(position=0 if number == begun.position else number)
    return Move(action, position=number)


def card_button(
    controls: Controls, kind: Card, rules: Rules, lang: str, handler: Handler | None, *, pressed: bool = False
) -> str:
    icon = art.inline(art.icon(kind, 12, 12, 24, "currentColor"))
    ability = say("pick.unnamed", lang) if kind is Card.UNKNOWN else rule_words(kind.rule, rules, lang, "short")
    html = icon + element("b", hyphenated(short_name(kind, lang), lang)) + element("small", ability)
    about = {"title": ability, "aria_label": card_name(kind, lang), "aria_pressed": str(pressed).lower()}
    return controls.button("", handler, main=False, html=html, class_="ori-card", **about)


def long_and_short(label: str, short: str) -> str:
    return element("span", label, class_="ori-long") + element("span", short, class_="ori-short")


def _gap_labels(view: View, move: Move, lang: str) -> tuple[str, str]:
    gap = gap_of(view, move.position, move.to)
    ends = {0: say("board.front", lang), len(view.row): say("board.back", lang)}
    return ends.get(gap, f"{gap}\N{EN DASH}{gap + 1}"), destination(view, move.position, move.to, lang).capitalize()


@dataclass(frozen=True)
class Choices:
    """The mover's hand, and the choices as buttons, for the keyboard and for those who would rather read them."""

    controls: Controls
    lang: str
    pick: Callable[[str], object]
    play: Callable[[Move], object]
    cancel: Handler

    def options(self, view: View, begun: PartialMove) -> str:
        moves, lang = view.legal_moves, self.lang
        question, ability = prompt(view, lang), ""
        if _needs_card(view, PartialMove()):
            question += " " + (say("pick.card", lang) if begun.card is None else say("pick.place", lang))
            if begun.card is not None and begun.card is not Card.UNKNOWN:
                ability = f"{card_name(begun.card, lang)}: {rule_words(begun.card.rule, view.rules, lang, 'short')}"
            buttons = self._places(view, begun)
        elif begun.position:
            question = say("pick.where-to", lang, position=begun.position)
            ways = (move for move in moves if move.position == begun.position)
            buttons = self._briefly([(*_gap_labels(view, m, lang), partial(self.play, m)) for m in ways])
            buttons.append(self.controls.button(say("app.cancel", lang), self.cancel))
        elif moves[0].action is Action.MOVE:
            places = dict.fromkeys(move.position for move in moves)
            buttons = self._briefly(
                [(str(p), position_label(view, p, lang), partial(self.pick, f"at {p}")) for p in places]
            )
        else:
            named = [(str(m.position or ""), move_label(view, m, lang), partial(self.play, m)) for m in moves]
            buttons = self._briefly(named)
        return paragraph(question, "prompt") + paragraph(ability, "ability") + block("choices", *buttons)

    def hand(self, view: View, begun: PartialMove) -> str:
        if not _needs_card(view, PartialMove()):
            return ""
        kinds = list(dict.fromkeys(move.card for move in view.legal_moves))
        if not view.knows_hand(view.to_move or 0):
            kinds.append(Card.UNKNOWN)
        picks = {kind: partial(self.pick, f"card {kind.value}") for kind in kinds}
        cards = (
            card_button(self.controls, k, view.rules, self.lang, pick, pressed=k is begun.card)
            for k, pick in picks.items()
        )
        colour = art.families(view.players)[view.to_move or 0].colour
        return element("div", *cards, class_="ori-cards", style=f"--ori-family: {colour}")

    def _places(self, view: View, begun: PartialMove) -> list[str]:
        if begun.card is None:
            return []
        plays = {move.unnamed: partial(self.play, replace(move, card=begun.card)) for move in view.legal_moves}
        return [self.controls.button(move_label(view, m, self.lang), play) for m, play in plays.items()]

    def _briefly(self, options: Sequence[tuple[str, str, Handler]]) -> list[str]:
        """Buttons from (short label, label, handler). Many show only the short ones, and on a phone a few do."""
        button = self.controls.button
        if len(options) <= _MOST_ON_A_PHONE or not all(n for n, _, _ in options):
            return [button(label, handler) for _, label, handler in options]
        if len(options) > _MOST_LABELS:
            return [button(n, handler, title=label, aria_label=label) for n, label, handler in options]
        return [button("", handler, html=long_and_short(label, n), aria_label=label) for n, label, handler in options]
