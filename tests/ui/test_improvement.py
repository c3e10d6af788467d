"""What "My mistakes" says of a learner's improvement."""

import os
import re
from collections import Counter
from dataclasses import replace
from datetime import date

import pytest

import oriflamme as ori
from oriflamme.course import improvement
from oriflamme.course.improvement import Opponents, Played
from oriflamme.course.mistakes import Logbook
from oriflamme.course.progress import Achieved, Mistake, progress_of
from oriflamme.engine.rules import STANDARD
from oriflamme.jupyter.folder import Folder
from oriflamme.text import LANGUAGES, say
from tests.ui.test_mistakes import reviewed, save, thrown
from tests.ui.user import User

HIGH = [0.2, 0.1, 0.3, 0.15, 0.25, 0.12, 0.22, 0.18, 0.07, 0.28]
LOW = [cost / 3 for cost in HIGH]


def against(level, costs, *themes):
    opponents = Opponents((level, level), (), STANDARD)
    return [Played(date(2026, 1, 1), opponents, 0, cost, Counter(themes)) for cost in costs]


@pytest.mark.parametrize(
    ("games", "is_shown"),
    [
        (against("beginner", HIGH + LOW), True),
        (against("beginner", LOW + HIGH), False),
        (against("beginner", HIGH + HIGH), False),
        (against("beginner", [0] * 20), False),
        (against("beginner", [*HIGH[:9], 0.9, *HIGH]), False),
        (against("beginner", HIGH[:4] + LOW[:5]), False),
        (against("beginner", HIGH + [None] * 10), False),
        (against("master", HIGH) + against("beginner", LOW), False),
        (against("master", HIGH[:4] + LOW[:4]) + against("beginner", HIGH[:4] + LOW[:4]), True),
    ],
    ids=["fall", "rise", "level", "flawless", "one bad game", "too few", "unreviewed", "other rivals", "two series"],
)
def test_an_improvement_is_a_clear_fall_against_the_same_opponents(games, is_shown):
    assert improvement.has_improved(games) == is_shown


def test_a_theme_fades_only_with_an_improvement():
    earlier = against("beginner", HIGH, "early", "trap")
    assert improvement.faded(earlier + against("beginner", LOW, "trap", "late")) == ["early"]
    assert improvement.faded(earlier + against("beginner", HIGH, "trap")) == []
    rare = against("beginner", HIGH[:3], "early") + against("beginner", HIGH[3:] + LOW)
    assert improvement.has_improved(rare) and improvement.faded(rare) == []


def game(number=0, bots=("beginner", "beginner"), names=("Red", "Blue", "Green"), day=None):
    """Red ends on 3 points, and Blue on `number`."""
    record = thrown(number, ()).record.with_players(names)
    return ori.Game(replace(record, bots=tuple((seat, bot) for seat, bot in enumerate(bots, 1) if bot), day=day))


def book(name=""):
    return Logbook(Folder(), Achieved(name=name))


def blue_s_points(book):
    return [own.game.scores["Blue"] for own in book.games.values()]


def test_games_go_by_their_own_date_then_their_file_s_and_within_a_day_as_they_were_played():
    names = ["play-2026-03-09", "play-2026-03-02", "play-2026-03-02-2", "play-2026-03-02-10", "undated"]
    for number, name in enumerate(names):
        save(name, game(number, day=None if number else date(2026, 3, 1)))
        os.utime(f"my-games/{name}.ori", (2e9 - number, 2e9 - number))
    save("copy", game(1))
    assert blue_s_points(book()) == [0, 1, 2, 3, 4]


def test_a_game_played_alone_under_another_s_name_is_not_the_chosen_person_s():
    for number, name in enumerate(("Ann", "Bo", "Red")):
        save(f"play-2026-03-0{number + 1}", game(number, names=(name, "Blue", "Green")))
    assert book().names == ["Ann", "Bo"]
    assert [blue_s_points(book(name)) for name in ("", "ann", "Bo", "Gone")] == [[0, 1, 2], [0, 2], [1, 2], [0, 1, 2]]


def test_wins_count_under_the_strongest_bot_beside_an_even_share():
    tie = game().scores["Red"]
    tables = [(0, ("beginner", "master")), (9, ("master", "")), (0, ("", "")), (9, ("search:50", "random"))]
    for index, (number, bots) in enumerate(tables):
        save(str(index), game(number + tie * bool(number), bots))
    found = [(wins.level, wins.games, wins.won, round(wins.even, 2)) for wins in improvement.wins(book("Red").played)]
    assert found == [("search", 1, 0, 0.33), ("master", 2, 1, 0.67), ("", 1, 1, 0.33)]


def twenty_games(store):
    """With kept reviews, by which the later ten cost less."""
    for number in range(20):
        store.write(f"my-games/play-2026-03-{number + 1:02}.ori", game(number).dumps().encode(), overwrite=False)
    for key, cost in zip(Logbook(store, Achieved()).games, HIGH + LOW, strict=True):
        mistakes = [Mistake(key, 0, "unrevealed", 100)] * (cost in HIGH)
        progress_of(store).keep_review(key, [*mistakes, Mistake("", 0, "whole-game", round(1000 * cost))])


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_page_shows_each_game_the_trend_and_what_has_faded(lang):
    twenty_games(Folder())
    user = User(ori.Mistakes(lang))
    assert say("mistakes.improved", lang) in user.text
    faded = say("mistakes.quoted", lang, theme=say("theme.unrevealed", lang))
    assert say("mistakes.faded", lang, themes=[faded]) in user.text
    heights = [float(y) for y in re.findall(r'<circle cx="[\d.]+" cy="([\d.]+)" r="3.2"', user.html)]
    assert sorted(range(20), key=heights.__getitem__) == sorted(range(20), key=lambda n: -(HIGH + LOW)[n])
    assert re.search(r"Aloittelija: .* 19\s%.* 6\s%" if lang == "fi" else "Beginner: 19% .* 6%", user.text)


@pytest.mark.slow
def test_a_review_keeps_the_share_of_the_chance_that_the_game_gave_up():
    save("play", thrown())
    assert "too early to tell" in reviewed().text
    assert [game.cost for game in Logbook(Folder(), progress_of(Folder()).read()).played] == [1]
