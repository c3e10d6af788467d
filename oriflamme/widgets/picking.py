"""From clicks to a move. Legality is the engine's business: an illegal click becomes an illegal move."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..drawing import art
from ..drawing.markup import block, button, element, escape, paragraph
from ..engine.moves import Move
from ..engine.names import Action, Card, Phase, Rule
from ..engine.view import View
from ..text import OriflammeError, say
from ..text.catalogue import card_name
from ..text.narration import move_label, position_label, prompt

_MOST_LABELS = 6


@dataclass(frozen=True)
class Half:
    """A move that needs a second click: a card picked from the hand, or the position that a Decree moves."""

    card: Card | None = None
    position: int = 0


def _needs_card(view: View, half: Half) -> bool:
    return half.card is None and any(move.is_placement and move.card is not Card.UNKNOWN for move in view.legal_moves)


def pick(view: View, half: Half, click: str) -> Move | Half:
    """Read a click on the board: "card KIND", "at POSITION", "covered POSITION" or "gap N", the gap behind N."""
    what, _, digits = click.partition(" ")
    number = int(digits)
    if view.phase is Phase.PLACEMENT:
        if what == "card":
            return Half(Card(number))
        if what == "gap" and 0 < number < len(view.row):
            raise OriflammeError("between", Rule.PLACE)
        card = Card.UNKNOWN if half.card is None else half.card
        move = (
            Move(Action.BACK if number else Action.FRONT, card) if what == "gap" else Move(Action.STACK, card, number)
        )
        if _needs_card(view, half) and move in (legal.unnamed for legal in view.legal_moves):
            raise OriflammeError("pick-card-first")
        return move
    if what == "card":
        return Move(Action.FRONT, Card(number))
    if what == "covered":
        raise OriflammeError("covered", Rule.COVERED)
    if view.ability is None:
        return Move(Action.REVEAL) if number == view.resolving else Move(Action.ELIMINATE, position=number)
    action = view.legal_moves[0].action
    if what == "gap" and half.position:
        closes = len(view.row[half.position - 1]) == 1 and number >= half.position
        return Move(action, position=half.position, to=number if closes else number + 1)
    if action is Action.MOVE and any(move.position == number for move in view.legal_moves):
        return Half(position=0 if number == half.position else number)
    return Move(action, position=number)


def card_button(kind: Card, lang: str, act: str, arg: object, *, pressed: bool = False) -> str:
    icon = art.inline(art.icon(kind, 12, 12, 24, "currentColor"))
    ability = say("pick.unnamed" if kind is Card.UNKNOWN else f"rule.{kind.rule}.short", lang)
    html = icon + element("b", escape(card_name(kind, lang))) + element("small", escape(ability))
    return button("", act, arg, html=html, class_="ori-hand", aria_pressed=str(pressed).lower())


def _numbered(options: Sequence[tuple[int, str, object]], act: str) -> list[str]:
    """Buttons from (position, label, argument). Many show only their positions, so that a long row's still fit."""
    if len(options) <= _MOST_LABELS:
        return [button(label, act, arg) for _, label, arg in options]
    return [button(str(position), act, arg, title=label, aria_label=label) for position, label, arg in options]


def choices(view: View, half: Half, lang: str) -> str:
    """The mover's choices as buttons, for the keyboard and for those who would rather read them."""
    moves = view.legal_moves
    question = prompt(view, lang)
    first = ""
    if moves[0].is_placement and moves[0].card is not Card.UNKNOWN:
        kinds = list(dict.fromkeys(move.card for move in moves))
        if not view.knows_hand(view.to_move or 0):
            kinds.append(Card.UNKNOWN)
        first = block(
            "buttons", *(card_button(k, lang, "pick", f"card {k.value}", pressed=k is half.card) for k in kinds)
        )
        buttons = []
        if half.card is not None:
            places = dict.fromkeys(move.unnamed for move in moves)
            buttons = [button(move_label(view, m, lang), "play", replace(m, card=half.card), main=True) for m in places]
        question += " " + say("pick.card" if half.card is None else "pick.place", lang)
    elif moves[0].action is Action.MOVE and not half.position:
        labels = {m.position: position_label(view, m.position, lang) for m in moves}
        buttons = _numbered([(position, label, f"at {position}") for position, label in labels.items()], "pick")
    elif half.position:
        question = say("pick.where-to", lang, position=half.position)
        buttons = _numbered(
            [(m.to, say("pick.to", lang, to=m.to), m) for m in moves if m.position == half.position], "play"
        )
        buttons.append(button(say("app.cancel", lang), "cancel"))
    else:
        buttons = _numbered([(move.position, move_label(view, move, lang), move) for move in moves], "play")
    return block("buttons", paragraph(question, "prompt"), *buttons) + first
