"""Bots as Python uses them: built-in ones by name, and a user's own functions."""

import pickle
import sys
import traceback
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from importlib import import_module
from numbers import Integral
from types import ModuleType
from typing import Any

from ..engine.chance import stream
from ..engine.history import Step
from ..engine.moves import Move
from ..engine.names import Card
from ..engine.position import short_seed
from ..engine.state import State
from ..engine.view import View, view_as, view_of
from ..records import words
from ..records.header import BOTS, bot_name
from ..text import OriflammeError
from . import choice, master, search, starts
from .choice import GREEDY, MASTER, tree_for
from .knowledge import knowledge, with_evidence
from .workspace import Workspace


def check_count(name: str, value: object, most: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or not 1 <= int(value) <= most:
        raise OriflammeError("count", name=name, value=value, most=most)


def check_seed(seed: object) -> int:
    if not isinstance(seed, Integral):
        raise OriflammeError("number", word=seed)
    return short_seed(int(seed))


def own_cards_unknown(view: View) -> bool:
    """Does the record leave open some of the seat's own cards?"""
    in_row = any(card.owner == view.seat and card.kind is Card.UNKNOWN for stack in view.row for card in stack)
    return in_row or not view.knows_hand(view.seat)


# Bots as Python uses them: given a view, they return a move.


Bot = str | Callable[[View], Move | str]
"""A built-in bot's name, or a function from a view to one of its `legal_moves`."""

DEFAULT_PLAYOUTS = 1000
_NUMBERS: dict[str, int] = {name: getattr(choice, name.upper()) for name in BOTS if name != "search"}


class BotError(OriflammeError):
    """A user's bot raised an exception or gave an illegal move."""

    @property
    def trace(self) -> str:
        """The bot's own traceback, if it raised."""
        return str(self.values.get("trace", ""))

    def __str__(self) -> str:
        return f"{self.text()}\n{self.trace}".rstrip()


def number_of(bot: str | int) -> int:
    """A built-in bot as `game_loop` knows it."""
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


def machine() -> ModuleType:
    """What runs compiled functions here: `compiled`, which loads Numba, or in a browser `wasm`."""
    return import_module(".native.wasm" if sys.platform == "emscripten" else ".native.compiled", __package__)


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
    if len(options) == 1 or (number <= GREEDY and number != MASTER):
        return Move.from_code(choice.choose(number, *knowledge(view, options), State(seed=seed), []))
    tree = machine().integers(tree_for(number))
    if number == MASTER:
        return Move.from_code(int(run_compiled(master.master, *with_evidence(view, options), seed)(tree)))
    return Move.from_code(int(run_compiled(search.search, *knowledge(view, options), seed)(tree, number)))


def chooser(bot: Bot | int, kind: type[View]) -> Callable[[Step, int], Move]:
    """`choose` for the steps of games in which every card is named. A quick built-in bot needs no `View` there."""
    if callable(bot) or (number := number_of(bot)) > GREEDY or number == MASTER:
        return lambda step, seed: choose(bot, view_as(kind, step, step.to_move), seed)
    seen, work, world = State(), Workspace(), State()
    return lambda step, seed: Move.from_code(choice.decide(step.state, number, seed, seen, work, world, []))


def legal_move(answer: object, view: View) -> Move | None:
    """The one of the view's legal moves that a `Move` or a text stands for."""
    if isinstance(answer, Move) and id(answer) in map(id, view.legal_moves):  # Comparing moves is slow.
        return answer
    try:
        move = words.move(answer, view.spear, not view.row) if isinstance(answer, str) else answer
    except OriflammeError:
        return None
    if isinstance(move, Move) and not view.row and view.legal_moves and move.is_placement and not move.position:
        move = Move(view.legal_moves[0].action, move.card)  # An empty row's two ends are one move.
    return move if isinstance(move, Move) and move in view.legal_moves else None


def _ask(bot: Callable[[View], Move | str], view: View) -> Move:
    def where() -> dict[str, Any]:
        return {"bot": name_of(bot), "round": view.round}

    try:
        answer = (bot.function if isinstance(bot, Entrant) else bot)(view)
    except (Exception, SystemExit) as error:
        # The traceback is part of the message, since that is all that a widget or another process shows.
        own = error.__traceback__ and error.__traceback__.tb_next
        trace = "".join(traceback.format_exception(type(error), error, own)).rstrip()
        raise BotError("bot-raised", problem=f"{type(error).__name__}: {error}", trace=trace, **where()) from error
    if (move := legal_move(answer, view)) is None:
        raise BotError("bot-illegal", None, view.legal_moves, answer=repr(answer)[:80], **where())
    return move


# A built-in bot as a function, for a user's own bot to call.


def check_view(view: object) -> View:
    """Only the view of a player who has a decision to make will do."""
    if not isinstance(view, View):
        raise OriflammeError("not-a-view", kind=type(view).__name__)
    if view.to_move is None:
        raise OriflammeError("bot-no-decision")
    if view.seat != view.to_move:
        raise OriflammeError("bot-other-seat", player=view.players[view.to_move])
    return view


Opponents = str | Mapping[str, str | None] | None
"""The built-in bot that all players play like, or those of some by their names. A player's None unsettles a style."""


def facing(view: View, opponents: Opponents) -> View:
    """The view with these players' styles settled, whatever the record says."""
    if opponents is None:
        return view
    if not isinstance(opponents, str | Mapping):
        raise OriflammeError("opponents", kind=type(opponents).__name__)
    bots = list(view.bots or [""] * len(view.players))
    for name, bot in (dict.fromkeys(view.players, opponents) if isinstance(opponents, str) else opponents).items():
        bots[words.player(str(name), view.players)] = "" if bot is None else bot_name(str(bot))
    return replace(view, bots=tuple(bots))


@dataclass(frozen=True)
class BuiltIn:
    name: str
    seed: int
    opponents: Opponents = field(default=None, hash=False)

    @property
    def __name__(self) -> str:
        return self.name

    def __call__(self, view: View) -> Move:
        view = facing(check_view(view), self.opponents)
        # Its luck comes from all that it sees, so it mixes its play from game to game and yet keeps no state.
        luck = stream(self.seed, zlib.crc32(repr((len(view.log), view.scores, view.row, view.hands)).encode()))
        if own_cards_unknown(view):
            view = view_of(starts.sample(view, luck).last, view.seat, view.bots)
        return choose(self.name, view, luck)


def bot(name: str, seed: int = 0, *, opponents: Opponents = None) -> BuiltIn:
    """A built-in bot as a function from the mover's view to a move. The same view and seed give the same move.

    Only `master` has a use for `opponents`, which is as in `hint`.

    >>> game = ori.Game.new(["Ann", "Bo", "Cy"], seed=1)
    >>> game.play(ori.bot("instinct")(game.view("Ann"))).to_move
    'Bo'
    """
    return BuiltIn(name_of(str(name)), check_seed(seed), opponents)
