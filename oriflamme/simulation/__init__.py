"""Many games between bots, and their tables, as integers. A league's bots play in processes of their own."""

from typing import NamedTuple


class Run(NamedTuple):
    """What a study or an experiment plays: games between equal bots."""

    bot: str
    players: int
    rules: str
    games: int
    seed: int
