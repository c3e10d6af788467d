"""What may be shown or dropped, and asking first where it may not."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from ..engine import moves
from ..engine.history import Step
from ..engine.moves import Move
from ..engine.names import NONE, Card
from ..engine.view import ALL, View
from ..game import Game
from ..records import Mark, Note
from ..text import say

Phrase = Callable[[str], str]
"""Words that have yet to be given their language."""


def phrase(key: str, /, **values: object) -> Phrase:
    return partial(say, key, **values)


class Answer(NamedTuple):
    label: Phrase
    then: Callable[[], object]


class NeedsConsent(Exception):
    """Nothing has been done. Whoever catches this puts the question, and calls the answer that is chosen, if any.

    It is `harmless` if no answer shows a secret or loses work.
    """

    def __init__(self, question: Sequence[Phrase], *answers: Answer, harmless: bool = False) -> None:
        super().__init__()
        self.question = question
        self.answers = answers
        self.harmless = harmless


def ask(question: str, yes: str, then: Callable[[], object], /, **values: object) -> NeedsConsent:
    """A question with one answer beside no."""
    return NeedsConsent([phrase(question, **values)], Answer(phrase(yes), then))


# What a seat may be shown, and what must be asked first.
# No answer here depends on what a hidden card is, only on whether the record names it. So a question tells nothing.


def sees(seat: int, player: int) -> bool:
    return seat in (ALL, player)


def turns_up_a_secret(step: Step, move: Move, seat: int) -> bool:
    """Would this legal move show the seat a hidden card, or, by the names that it offers, a hidden hand?"""
    state, card = step.state, moves.exposed(step.state, move)
    if card == NONE or state.face_up[card] or sees(seat, state.owner[card]):
        return False
    return state.kind[card] != Card.UNKNOWN or step.base.hands[state.owner[card]] is not None


def shows_more(view: View, than: View) -> bool:
    """Does one view know a card that is hidden, or not yet placed, in another of the same seat?"""
    known = {card.number for card in than.cards if card.kind is not Card.UNKNOWN}
    return any(c.kind is not Card.UNKNOWN and c.number not in known and not view.sees(c.owner) for c in view.cards)


def has_secrets(game: Game, player: int) -> bool:
    """Does the record name any card that only this player has seen?"""
    view = game.view(player)
    own = (card for stack in view.row for card in stack if card.owner == player and not card.face_up)
    return game.record.history.steps[-1].base.hands[player] is not None or any(c.kind is not Card.UNKNOWN for c in own)


def spoils(game: Game, player: int) -> bool:
    """Could this player's view spoil the game? Not once it is over, and not if the others are all bots."""
    people = set(game.record.people)
    return game.to_move is not None and people != {player} and has_secrets(game, player)


def notes_on_move(game: Game, step: int, seat: int) -> list[Note]:
    """The notes that the seat may read on the move that a step belongs to."""
    steps = game.record.history.steps
    entries = steps[step].entries
    mover = next(step.mover for step in steps if step.entries == entries)
    notes = (note for note in game.record.notes if note.after == entries and not note.is_bookmark)
    return [note for note in notes if note.mark is not Mark.PRIVATE or sees(seat, mover)]
