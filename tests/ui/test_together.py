"""Any table in the lobby, and friends who pass one device."""

import json
import random
from collections import Counter
from datetime import date
from itertools import chain
from pathlib import Path

import pytest

import oriflamme as ori
from tests.support import redealt, seeds
from tests.ui.test_learning import recited
from tests.ui.user import User
from tests.ui.walking import FRIENDS, hurry, in_folder, played_together, take_turn


def friends(**options):
    return User(ori.Play(1, players=FRIENDS, **options))


def all_of(user):
    return json.dumps(user.page)


def test_players_are_dealt_at_once_in_their_order_and_nothing_is_saved_before_a_persons_move():
    user = User(ori.Play(1, players={"Cy": "beginner", "Ann": None, "Bo": None}))
    assert user.game.players == ("Cy", "Ann", "Bo") and user.game.to_move == "Ann"
    user.press("I am Ann: show my cards")
    assert not Path("my-games").exists()
    user.move(user.game.legal_moves[0])
    (path,) = Path("my-games").iterdir()
    assert ori.load(path) == user.game and user.game.date == date.today()
    assert User(ori.Play()).press("Go on with it").go(-1).can("I am Bo: show my cards")


@pytest.mark.parametrize(
    ("players", "said"),
    [
        (["Ann", "Bo", "Cy"], "None for a person"),
        ({"Ann": None, "Bo": None}, "3"),
        (dict.fromkeys("ABC", "beginner"), "person"),
        ({"Ann": None, "Bo": "expert", "Cy": None}, "instinct"),
    ],
)
def test_a_table_that_cant_be_played_is_refused(players, said):
    with pytest.raises(ori.OriflammeError, match=said):
        ori.Play(1, players=players)


def test_each_seat_has_a_person_or_a_level_and_the_table_is_offered_again():
    lobby = User(ori.Play(1)).fill("seats", 4).fill("seat3", "A person").fill("seat4", "thumb")
    user = lobby.fill("name1", "Blue").fill("name3", " Di ").press("Deal")
    table = {"Blue": None, "Red": "beginner", "Di": None, "Yellow": "thumb"}
    assert user.game.players == tuple(table) and dict(user.game.record.bots) == {1: "beginner", 3: "thumb"}
    lobby = User(ori.Play(2))
    assert "Last time: Blue, Red (Beginner), Di" in lobby.text
    assert lobby.press("Deal them again").game.players == tuple(table)
    assert User(ori.Play(2)).press("Deal").game.record.people.popitem()[1] == "Red"


@pytest.mark.parametrize("seed", seeds(4, quick={0}))
def test_the_table_sees_the_same_whatever_is_hidden_and_a_person_only_their_own(seed, monkeypatch, tmp_path):
    """At each turn, twins that differ in what the table, or the mover, can't see are sent the very same."""
    hurry(monkeypatch)
    dice, user = random.Random(seed), User(ori.Play(seed, players=FRIENDS))

    def sent(game, *presses):
        in_folder(monkeypatch, tmp_path / str(dice.random()))
        twin = User(ori.Play(1)).paste(game.dumps()).press(*presses)
        return twin.page, twin.received[-2:]

    def twin_for(seat):
        record = user.game.record
        return ori.Game(type(record)(redealt(user.game, seat, 1).record.history, bots=record.bots, seed=record.seed))

    for turn in range(16):
        mover, own = user.game.to_move, twin_for(user.game.to_move)
        same = ori.Game(type(own.record)(user.game.record.history, bots=own.record.bots, seed=own.record.seed))
        assert sent(same) == sent(twin_for("table"))
        assert sent(same, "Hint") == sent(twin_for("table"), "Hint")
        ways = [
            [f"{mover}: hold to peek"],
            ["Read the cards", "Show it"],
            *([["Hint", "Show it"]] if seed and turn % 4 == 0 else []),
        ]
        for presses in ways + ([["I am…"]] if user.game.phase == "placement" else []):
            page, received = sent(same, *presses)
            assert (page, received) == sent(own, *presses) and f"{mover}&#39;s hand" in json.dumps(page)
        take_turn(user, dice.choice(user.game.legal_moves))
        assert "s hand:" not in all_of(user)


def test_another_page_gets_the_tables_view_and_its_clicks_bring_no_cards():
    user = friends().press("I am Ann: show my cards")
    assert "Only Ann may look" in user.text and "Ann&#39;s hand" in all_of(user)
    reloaded = User(user.widget)
    assert "s hand:" not in all_of(reloaded) and reloaded.can("I am Ann: show my cards")
    reloaded.press("Rules")
    assert "s hand:" not in "".join(reloaded.received)


def test_hiding_and_stepping_take_the_cards_away_and_a_peek_is_sent_once():
    user = take_turn(friends(), "place Heir front")
    assert "s hand:" not in all_of(user.press("I am…", "Hide my cards"))
    assert not user.press("I am…").go(0).widget.controller.screen.cover
    assert "Bo&#39;s hand" in all_of(user.go(-1).press("Bo: hold to peek")) and "Only Bo may look" in user.text
    assert "s hand:" not in json.dumps(user.widget.controller.whole()) + all_of(user.press("Rules"))


@pytest.mark.parametrize("label", ["Ann: hold to peek", "I am Ann: show my cards"])
def test_a_press_that_comes_after_the_turn_has_passed_shows_nobodys_cards(label):
    user = friends()
    late = user.message(*user.find(label)[1:])
    late["click"]["serial"] += 1
    take_turn(user, "place Heir front").received.clear()
    user.send(late)
    assert user.received and "s hand:" not in "".join(user.received)


def test_waiting_and_revealing_need_no_hand_over_and_undo_asks_once_a_card_has_been_shown():
    user = take_turn(take_turn(friends(), "place Heir front"), "place Lord front")
    while user.game.to_move != "Bo":
        user.moves("wait")
    before = user.game
    assert user.moves("reveal").press("Undo").game != before and "only if everyone agrees" in user.text
    assert user.press("Cancel", "Undo", "Everyone agrees").game == before
    fresh = take_turn(friends(), "place Heir front")
    assert fresh.press("Undo").game.to_move == "Ann" and "s hand:" not in all_of(fresh)


def test_at_the_end_all_cards_show_each_can_review_and_the_next_game_is_offered(monkeypatch):
    hurry(monkeypatch)
    user = played_together(friends(rules="rounds 2"))
    assert all(f"{name}&#39;s hand" in all_of(user) for name in FRIENDS)
    assert user.press("Review Bo's game").widget.controller.screen.player == 1
    user.press("Go back", "Next game")
    assert user.game.players == ("Ann", "Bo", "Cy") and user.game.rules.rounds == 2 and "s hand:" not in all_of(user)


def test_the_guide_explains_each_rule_once_to_all():
    user = played_together(User(ori.Play(1)).fill("seat2", "A person").press("Deal"))
    counts = Counter(chain(*recited(user)))
    assert set(counts.values()) == {1} and {"place", "wait", "reveal", "end"} <= set(counts)
