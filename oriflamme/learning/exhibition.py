"""A whole game between bots, as a record to learn from."""

from dataclasses import replace

from ..bots import players
from ..engine.chance import stream
from ..game import Game
from ..records import shipped

PLAYERS = 4


def exhibition(bot: str, seed: int, lang: str) -> Game:
    """Four of one bot play a seed's deal. Each move has the seed that it would have in a person's game against them."""
    dealt = Game.new(shipped.colour_names(PLAYERS, lang), seed)
    game = Game(replace(dealt.record, bots=tuple((player, bot) for player in range(PLAYERS)), seed=seed))
    while game.to_move:
        turn = len(game.record.history.entries)
        game = game.play(players.choose(bot, game.view(game.to_move), stream(seed, 3 + turn)))
    return game
