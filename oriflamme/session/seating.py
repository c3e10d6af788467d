"""Who sits at a table, and dealing them a game."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date

from ..bots import players
from ..game import Game
from ..records.rules import RulesLike
from ..text import OriflammeError

Seating = Mapping[str, str | None]
"""The players' names in their order, each with the name of its bot, or None for a person."""


def seating_of(game: Game) -> Seating:
    bots = dict(game.record.bots)
    return {name: bots.get(seat) for seat, name in enumerate(game.players)}


def rotated(seating: Seating, first: int) -> Seating:
    """The same table, with another first player."""
    seats = list(seating.items())
    return dict(seats[first:] + seats[:first])


def deal(seating: Seating, seed: int, rules: RulesLike) -> Game:
    if not isinstance(seating, Mapping) or not all(bot is None or isinstance(bot, str) for bot in seating.values()):
        raise OriflammeError("seating")
    game = Game.new(list(seating), seed, rules=rules)
    bots = tuple((seat, players.name_of(bot)) for seat, bot in enumerate(seating.values()) if bot is not None)
    if len(bots) == len(seating):
        raise OriflammeError("seating-no-person")
    return Game(replace(game.record, bots=bots, seed=seed, day=date.today()))
