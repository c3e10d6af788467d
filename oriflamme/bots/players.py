"""Bots as Python uses them: given a view, they return a move."""

from collections.abc import Callable, Sequence
from typing import Any

from ..engine import row
from ..engine.moves import Move
from ..engine.position import bits
from ..engine.state import State
from ..engine.view import View
from ..records import words
from ..records.header import bot_name
from ..text import OriflammeError
from . import loops, search
from .workspace import Workspace

Bot = str | Callable[[View], Move | str]
"""A built-in bot's name, or a function from a view to one of its `legal_moves`."""

DEFAULT_PLAYOUTS = 1000
STUDY_BOT = "search:100"


class BotError(OriflammeError):
    """A user's bot raised an exception or gave an illegal move."""


def number_of(bot: str) -> int:
    """A built-in bot as `loops` knows it."""
    name, _, playouts = bot_name(bot).partition(":")
    return {"random": loops.RANDOM, "greedy": loops.GREEDY}.get(name, int(playouts or DEFAULT_PLAYOUTS))


def name_of(bot: Bot) -> str:
    return bot_name(bot) if isinstance(bot, str) else getattr(bot, "__name__", type(bot).__name__)


def knowledge(view: View, options: Sequence[Move]) -> tuple[State, Workspace]:
    """A view in the form that bots think in, with the moves to choose among."""
    seen = State(players=len(view.players), revised=view.revised, round=view.round)
    work = Workspace(option_count=len(options))
    work.options[: len(options)] = [move.code for move in options]
    for player, score in enumerate(view.scores):
        seen.score[player] = score
        seen.hand[player] = bits(view.hands[player] if view.sees(player) else view.unseen(player))
        work.hand_size[player] = view.hand_sizes[player]
    numbers = {}
    for card in sorted(card for stack in view.row for card in stack):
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


def run_compiled(function: Callable[..., Any], seen: State, work: Workspace, seed: int) -> Callable[..., Any]:
    """Bind a function that takes (seen, work, world) to compiled copies of those."""
    from . import compiled

    records = [compiled.record_of(value) for value in (seen, work, State(seed=seed))]
    return lambda *rest: compiled.entry(function)(*records, *rest)


def choose(bot: Bot, view: View, seed: int) -> Move:
    """Ask a bot for its move. The view must be the mover's own, with the hand known. Only `search` waits for Numba."""
    if not isinstance(bot, str):
        return _ask(bot, view)
    number = number_of(bot)
    options = view.legal_moves
    seen, work = knowledge(view, options)
    if number > loops.GREEDY and len(options) > 1:
        from . import compiled

        tree = compiled.integers(search.tree_size(number))
        return Move.from_code(int(run_compiled(search.search, seen, work, seed)(tree, number)))
    return Move.from_code(loops.choose(min(number, loops.GREEDY), seen, work, State(seed=seed), []))


def _ask(bot: Callable[[View], Move | str], view: View) -> Move:
    where = {"bot": name_of(bot), "round": view.round}
    try:
        answer = bot(view)
    except Exception as error:
        raise BotError("bot-raised", problem=f"{type(error).__name__}: {error}", **where) from error
    try:
        move = words.move(answer, view.spear, not view.row) if isinstance(answer, str) else answer
    except OriflammeError:
        move = None
    if isinstance(move, Move) and not view.row and move.is_placement and not move.position:
        move = Move(view.legal_moves[0].action, move.card)  # An empty row's two ends are one move.
    if not isinstance(move, Move) or move not in view.legal_moves:
        raise BotError("bot-illegal", None, view.legal_moves, answer=repr(answer)[:80], **where)
    return move
