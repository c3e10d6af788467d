"""Bots as parts: `ori.bot` and `view.sample`."""

import pickle
from collections import Counter

import pytest

import oriflamme as ori
from oriflamme.engine.names import CARDS, INTRIGUES
from oriflamme.engine.view import ALL
from oriflamme.records import shipped
from tests.release.support import RELEASES
from tests.support import bot_game, random_game


def decisions(game):
    return [step for step in range(game.steps) if game.view(step=step).to_move is not None or step == game.steps - 1]


def test_a_sample_gives_back_its_view_at_every_decision_and_depends_on_nothing_else():
    inside = set()
    for seed in range(6):
        game = random_game(seed)
        for step in decisions(game):
            seat = ["table", "all", *range(len(game.players))][step % (2 + len(game.players))]
            view = game.view(seat, step)
            sample = view.sample(step)
            assert sample.view(seat) == view
            assert all(card.kind is not ori.Card.UNKNOWN for card in sample.view("all").cards)
            assert sample.view(seat).sample(1) == view.sample(1)  # Other hidden cards, the same view.
            if view.ability:
                inside.add(
                    "intrigue" if view.ability in INTRIGUES else view.row[view.resolving - 1][0].kind is view.ability
                )
        assert ori.loads(sample.dumps()) == sample
    assert inside == {"intrigue", True, False}  # False is a Shapeshifter's copy.


def fits(known, card):
    return (known.owner, known.face_up, known.points) == card[1:2] + card[3:5] and card.kind in (
        known.kind,
        *known.possible,
    )


@pytest.mark.parametrize("folder", [*RELEASES, shipped.DATA / "cases", shipped.DATA / "lessons"])
def test_a_sample_fits_a_record_with_unnamed_cards_positions_and_corrections(folder):
    for path in sorted(folder.glob("*.ori")):
        game = ori.load(path)
        for step in decisions(game)[::-7]:
            for view in (game.view(seat, step) for seat in (0, ALL)):
                full = ori.loads(view.sample(step).dumps()).view(ALL)
                for name in ("round", "phase", "to_move", "resolving", "ability", "scores", "hand_sizes", "discards"):
                    assert getattr(full, name) == getattr(view, name), (path, step, name)
                assert all(all(map(fits, *stacks)) for stacks in zip(view.row, full.row, strict=True))
                assert all(set(full.hands[p]) <= set(view.hands[p] or CARDS) for p in range(len(view.players)))


def test_a_hidden_card_is_dealt_evenly():
    view = ori.example("cases/two-heirs").view(0)
    found = Counter(view.sample(seed).view("all").row[2][0].kind for seed in range(500))
    assert set(found) == set(CARDS) and max(found.values()) < 75


@pytest.mark.parametrize("name", ["random", "greedy", "beginner", "thumb", "instinct", "search:20", "master"])
def test_a_built_in_bot_is_a_function_of_its_view_and_seed(name):
    bot, game = ori.bot(name, 3), bot_game("instinct", 1, 11)
    view = game.view(game.to_move)
    assert bot(view) in view.legal_moves
    assert bot(view) == pickle.loads(pickle.dumps(bot))(view.sample(9).view(view.seat))
    unnamed = ori.Game.new(["A", "B", "C"])
    assert unnamed.play(bot(unnamed.view("A"))).to_move == "B"


def test_it_mixes_its_play_by_seed_and_from_game_to_game():
    view = bot_game("instinct", 1, 1).view(1)
    assert len({ori.bot("random", seed)(view) for seed in range(40)}) > 8
    games = ori.play_games([ori.bot("random")] * 3, 30)
    assert games.cards.query("number == 1").card.nunique() > 6
    assert ori.simulate([ori.bot("thumb"), "random", "random"], 12).name[0] == "thumb"


def test_bots_and_hints_take_the_movers_view_and_name_any_other_thing():
    game = ori.example("cases/two-heirs")
    assert ori.hint(game.view("Red"), playouts=200).equals(ori.hint(game, playouts=200))
    for ask in (ori.bot("random"), ori.hint):
        for wrong, cause in (
            (game.view("Blue"), 'view\\("Red"\\)'),
            (random_game(0).view(0), "Nobody"),
            ([game], "list"),
        ):
            with pytest.raises(ori.OriflammeError, match=cause):
                ask(wrong)
    with pytest.raises(ori.OriflammeError, match="no bot"):
        ori.bot("clever")
