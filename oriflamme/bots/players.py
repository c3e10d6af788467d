"""Bots as Python uses them: given a view, they return a move."""

import pickle
import sys
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from types import ModuleType
from typing import Any

from ..engine import row
from ..engine.moves import Move
from ..engine.names import FAMILY
from ..engine.position import bits
from ..engine.state import WHOLE_FAMILY, State
from ..engine.view import SeenCard, View
from ..records import words
from ..records.header import bot_name
from ..text import OriflammeError
from . import loops, master, retracing, search
from .workspace import Workspace

Bot = str | Callable[[View], Move | str]
"""A built-in bot's name, or a function from a view to one of its `legal_moves`."""

DEFAULT_PLAYOUTS = 1000
_NUMBERS = {
    "random": loops.RANDOM,
    "greedy": loops.GREEDY,
    "beginner": loops.BEGINNER,
    "thumb": loops.THUMB,
    "instinct": loops.INSTINCT,
    "master": loops.MASTER,
}


class BotError(OriflammeError):
    """A user's bot raised an exception or gave an illegal move."""

    @property
    def trace(self) -> str:
        """The bot's own traceback, if it raised."""
        return str(self.values.get("trace", ""))

    def __str__(self) -> str:
        return f"{self.text()}\n{self.trace}".rstrip()


def number_of(bot: str | int) -> int:
    """A built-in bot as `loops` knows it."""
    if isinstance(bot, int):
        return bot
    name, _, playouts = bot_name(bot).partition(":")
    return _NUMBERS.get(name, int(playouts or DEFAULT_PLAYOUTS))


def name_of(bot: Bot) -> str:
    return bot_name(bot) if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)


@dataclass(frozen=True)
class Entrant:
    """A function with a seat in a match, under a name of its own there."""

    name: str
    function: Callable[[View], Move | str]

    @property
    def __name__(self) -> str:
        return self.name

    def __call__(self, view: View) -> Move | str:
        return self.function(view)

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process can't import a notebook's function, so it is sent whole."""
        import cloudpickle

        try:
            return _received, (self.name, cloudpickle.dumps(self.function))
        except (pickle.PicklingError, TypeError) as error:
            raise OriflammeError("bot-unsendable", bot=self.name, problem=str(error)) from None


def _received(name: str, function: bytes) -> Entrant:
    return Entrant(name, pickle.loads(function))


def told_apart(bots: Sequence[Bot]) -> tuple[Bot, ...]:
    """The bots with checked names. A function is numbered where another bot has its name."""
    bots = [bot if callable(bot) else name_of(str(bot)) for bot in bots]

    def entered(index: int, bot: Callable[[View], Move | str]) -> Entrant:
        namesakes = [n for n, other in enumerate(bots) if name_of(other) == name_of(bot)]
        is_alone = all(bots[n] == bot for n in namesakes)
        return Entrant(name_of(bot) if is_alone else f"{name_of(bot)} {namesakes.index(index) + 1}", bot)

    return tuple(entered(index, bot) if callable(bot) else bot for index, bot in enumerate(bots))


def row_cards(view: View) -> list[SeenCard]:
    """The cards in the row, in the order in which `knowledge` numbers them."""
    return sorted(card for stack in view.row for card in stack)


def knowledge(view: View, options: Sequence[Move]) -> tuple[State, Workspace]:
    """A view in the form that bots think in, with the moves to choose among."""
    seen = State(players=len(view.players), revised=view.revised, round=view.round)
    work = Workspace(option_count=len(options))
    work.options[: len(options)] = [move.code for move in options]
    for player, score in enumerate(view.scores):
        seen.score[player] = score
        seen.hand[player] = bits(view.hands[player] if view.sees(player) else view.unseen(player))
        seen.shown[player] = WHOLE_FAMILY & ~bits(view.unseen(player))
        work.hand_size[player] = view.hand_sizes[player]
    numbers = {}
    for card in row_cards(view):
        number = numbers[card.number] = row.add_card(seen, card.owner, card.kind)
        seen.face_up[number], seen.points[number] = card.face_up, card.points
        work.possible[number] = bits(card.possible)
    for position, stack in enumerate(view.row):
        for depth, card in enumerate(reversed(stack)):
            (row.cover if depth else row.insert)(seen, numbers[card.number], position)
    seen.phase = view.phase
    seen.at = view.placed if view.resolving is None else view.resolving - 1
    if view.ability is not None and view.ability is not view.row[seen.at][0].kind:
        seen.copied = view.ability
    return seen, work


def with_evidence(view: View, options: Sequence[Move]) -> tuple[State, Workspace]:
    """`knowledge`, and what the play so far says of each card."""
    seen, work = knowledge(view, options)
    for number, (_, scores) in enumerate(sorted(retracing.evidence(view).items())):
        work.evidence[number * FAMILY : (number + 1) * FAMILY] = scores
    return seen, work


def machine() -> ModuleType:
    """What runs compiled functions here: `compiled`, which loads Numba, or in a browser `wasm`."""
    return import_module(".wasm" if sys.platform == "emscripten" else ".compiled", __package__)


def run_compiled(function: Callable[..., Any], seen: State, work: Workspace, seed: int) -> Callable[..., Any]:
    """Bind a function that takes (seen, work, world) to compiled copies of those."""
    compiled = machine()
    records = [compiled.record_of(value) for value in (seen, work, State(seed=seed))]
    return lambda *rest: compiled.entry(function)(*records, *rest)


def choose(bot: Bot | int, view: View, seed: int) -> Move:
    """Ask a bot for its move. The view must be the mover's own, with the hand known.

    Only `search` and `master` wait for Numba.
    """
    if callable(bot):
        return _ask(bot, view)
    number, options = number_of(bot), view.legal_moves
    if len(options) == 1 or (number <= loops.GREEDY and number != loops.MASTER):
        return Move.from_code(loops.choose(number, *knowledge(view, options), State(seed=seed), []))
    tree = machine().integers(loops.tree_for(number))
    if number == loops.MASTER:
        return Move.from_code(int(run_compiled(master.master, *with_evidence(view, options), seed)(tree)))
    return Move.from_code(int(run_compiled(search.search, *knowledge(view, options), seed)(tree, number)))


def legal_move(answer: object, view: View) -> Move | None:
    """The one of the view's legal moves that a `Move` or a text stands for."""
    try:
        move = words.move(answer, view.spear, not view.row) if isinstance(answer, str) else answer
    except OriflammeError:
        return None
    if isinstance(move, Move) and not view.row and view.legal_moves and move.is_placement and not move.position:
        move = Move(view.legal_moves[0].action, move.card)  # An empty row's two ends are one move.
    return move if isinstance(move, Move) and move in view.legal_moves else None


def _ask(bot: Callable[[View], Move | str], view: View) -> Move:
    where = {"bot": name_of(bot), "round": view.round}
    try:
        answer = (bot.function if isinstance(bot, Entrant) else bot)(view)
    except (Exception, SystemExit) as error:
        # The traceback is part of the message, since that is all that a widget or another process shows.
        own = error.__traceback__ and error.__traceback__.tb_next
        trace = "".join(traceback.format_exception(type(error), error, own)).rstrip()
        raise BotError("bot-raised", problem=f"{type(error).__name__}: {error}", trace=trace, **where) from error
    if (move := legal_move(answer, view)) is None:
        raise BotError("bot-illegal", None, view.legal_moves, answer=repr(answer)[:80], **where)
    return move
