"""Whatever was saved reads as it was, however much a name looks like something that is forgiven in typing."""

import random
from dataclasses import replace

import pytest

import oriflamme as ori
from oriflamme.records import words

PIECES = [
    *("Ann", "Ann", "Bo", "Cy", " ", " ", " and ", " ja ", " & ", ".", "!", "1. ", "• ", "> ", "- ", "**", "`", "@"),
    *("[19", "19.42 ", "[19.42] ", "O'B", "O’B", "\u200e", "\u00ad", "\u202e", "\x9b", "👩\u200d🚀", "❤\ufe0f"),
    *("\uff1a", "\uff03", "\uff0c", "\u3002", "title", "players", "hand", "row 1", "Round 1", "Kierros 1", "wait"),
]
# These texts stand for the files that users have saved. Never edit them to suit a change.
SAVED = {
    "oriflamme: 1\nplayers: Ann, Bo, Cy and Di\n": ("Ann", "Bo", "Cy and Di"),
    "oriflamme: 1\nplayers: Cy, Di, Cy and Di\n\nRound 1\nCy: place ? front\n": ("Cy", "Di", "Cy and Di"),
    "oriflamme: 1\ntitle: spear=left.\nplayers: \u200eAnn, B\u00ado, Cy.\n": ("\u200eAnn", "B\u00ado", "Cy."),
    "oriflamme: 1\nplayers: 1. Ann, • Bo, [19, Ann\n\nRound 1\n1. Ann: place ? front\n# 2. • Bo: wait\u200e\n"
    "• Bo: place ? back\n[19: place ? back\nAnn: place ? back\n": ("1. Ann", "• Bo", "[19", "Ann"),
    "oriflamme: 1\nplayers: O'B, O’B, \u200eO'B\npoints O’B: 2\npoints \u200eO'B: 3\n": ("O'B", "O’B", "\u200eO'B"),
    "oriflamme: 1\nplayers: title., A\uff0cB, A\uff1aB\nstart: round 4, placement\nrow 1: A\uff0cB, Spy up\n\n"
    "Round 4\ntitle.: place ? front\n#! 👩\u200d🚀\n": ("title.", "A\uff0cB", "A\uff1aB"),
}


@pytest.mark.parametrize("text", SAVED, ids=range(len(SAVED)))
def test_a_saved_record_with_odd_names_opens_whole(text):
    game = ori.loads(text)
    assert (game.players, game.dumps()) == (SAVED[text], text)


def test_what_is_saved_reads_back_the_same():
    dice, saved = random.Random(1), 0

    def odd(*more):
        return words.tidy("".join(dice.choices([*PIECES, *more], k=dice.randint(1, 3))))

    for _ in range(300):
        try:
            game = ori.Game.new([odd() for _ in range(dice.randint(3, 5))], dice.choice([None, 1]))
        except ori.OriflammeError:
            continue
        game = ori.Game(replace(game.record, title=odd(":", "#"), hint=odd(":", "#")))
        for _ in range(dice.randrange(len(game.players) + 1)):
            game = game.play(dice.choice(game.legal_moves)).with_note(odd(":", "#"), dice.choice(["#", "#!", "#?"]))
        assert ori.loads(game.dumps().encode()) == game, ascii(game.dumps())
        saved += 1
    assert saved > 200


def test_a_name_of_very_many_parts_reads_back_beside_a_numbered_one():
    game = ori.Game.new(["Ann", "1. Bo", " and ".join("ABCDEFGHI")]).play("place ? front").play("place ? back")
    assert ori.loads(game.dumps()) == game
