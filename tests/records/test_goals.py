"""The header lines that make a record a task."""

import pytest

import oriflamme as ori
from oriflamme.records import sharing
from oriflamme.records.goal import Goal
from tests.support import OPENING

CARD = ori.Card


@pytest.mark.parametrize(
    ("typed", "goal"),
    [
        ("goal: win", Goal(win=True)),
        ("Goal:  Gain 4 points", Goal(gain=4)),
        ("goal: gain 6 in 2 rounds", Goal(gain=6, rounds=2)),
        ("- goal: keep salaliitto", Goal(keep=CARD.CONSPIRACY)),
        ("right: Wait; reveal", Goal(right=("wait", "reveal"))),
        (
            "right: place decree left\noffer: Decree and Spy",
            Goal(right=("place Royal Decree front",), offer=(CARD.ROYAL_DECREE, CARD.SPY)),
        ),
    ],
)
def test_a_goal_is_read_as_typed_above_or_below_the_players_and_is_saved(typed, goal):
    for text in (f"{typed}\n{OPENING}", f"{OPENING}{typed}\n"):
        game = ori.loads(text)
        assert (game.record.goal, game.title, ori.loads(game.dumps())) == (goal, "", game)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("goal: do well", "Write a goal as"),
        ("goal: gain 0", "Write a goal as"),
        ("goal: keep Dragon", "Dragon"),
        ("right: place Heir", "front"),
        ("goal: win\ngoal: win", "line 2"),
        ("goal: win\nright: place Heir front", 'either a "goal" line'),
        ("offer: Heir\ngoal: gain 2", 'either a "goal" line'),
        ("goall: win", '"goal"'),
        ("Red: place Heir\ngoal: win", "before the first move"),
    ],
)
def test_a_faulty_goal_is_named(typed, cause):
    with pytest.raises(ori.RecordError) as raised:
        ori.loads(OPENING + typed)
    assert cause in raised.value.text()


def test_players_called_like_the_keys_and_a_title_that_starts_like_one_still_open():
    game = ori.loads("players: Right, Goal, Offer\nRight: place Heir\nGoal: place Spy front\noffer: place Lord back")
    assert (game.record.goal, len(game.view().row), ori.loads(game.dumps())) == (None, 3, game)
    assert ori.loads(f"Goal: a fair fight\n{OPENING}").title == "Goal: a fair fight"


def test_a_seats_record_does_not_tell_the_right_move():
    record = ori.example("lessons/choice-first-card").record
    assert record.goal.right and sharing.as_seen(record, 0).goal is None
