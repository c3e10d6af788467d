"""Write the sample club, `data/club/`: games between bots, as a scorekeeper would have recorded them."""

import random
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

import oriflamme as ori
from oriflamme.engine import moves
from oriflamme.records import files, shipped
from oriflamme.text import LANGUAGES, say

MEMBERS = ("beginner", "greedy", "instinct", "master", "search", "thumb")
GAMES, SEED = 40, 19
FIRST_EVENING = date(2026, 9, 3)  # It then meets every week, for three games.
FOLDER = shipped.DATA / "club"


def scorekept(game: ori.Game) -> ori.Game:
    """No hand is known, and a card is named only when it shows its face."""
    kept = ori.Game.new(game.players)
    for before, step in pairwise(game.record.history.steps):
        if step.move:
            card = moves.exposed(before.state, step.move)
            is_named = card >= 0 and not before.state.face_up[card]
            kept = kept.play(replace(step.move, card=ori.Card(step.state.kind[card] if is_named else ori.Card.UNKNOWN)))
    return kept


def club_game(number: int) -> ori.Game:
    chance = random.Random(SEED * 1000 + number)
    seated = chance.sample(MEMBERS, chance.choice([3, 4, 4, 5]))
    game = scorekept(ori.play_games(seated, 1, SEED * 1000 + number)[0])
    day = FIRST_EVENING + timedelta(weeks=(number - 1) // 3)
    return ori.Game(replace(game.record, title=say("games.club-title", "en", n=number), day=day))


if __name__ == "__main__":
    numbers = range(1, GAMES + 1)
    for number in numbers:
        club_game(number).save(FOLDER / f"game-{number:02}.ori", overwrite=True)
    for lang in set(LANGUAGES) - {"en"}:
        lines = (f'game-{number:02}.title = "{say("games.club-title", lang, n=number)}"\n' for number in numbers)
        files.write(FOLDER / f"{lang}.toml", "".join(lines), overwrite=True)
