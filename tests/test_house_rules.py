"""A house rule holds everywhere, and every text has its numbers."""

import json
import re
from dataclasses import FrozenInstanceError

import pytest

import oriflamme as ori
from oriflamme.cli import main
from oriflamme.course.puzzles import Solver
from oriflamme.drawing import pages
from oriflamme.engine.names import Rule
from oriflamme.engine.rules import NUMBERS
from oriflamme.engine.view import TABLE
from oriflamme.records import sharing
from oriflamme.text import LANGUAGES
from oriflamme.text.catalogue import rule_words
from tests.support import NAMES, OPENING, position, random_game, random_rules, redealt, seeds, watched
from tests.ui.user import User

UNTRAINED = "made for the standard game"


def test_rules_are_a_frozen_value_that_prints_as_a_record_spells_it():
    rules = ori.Rules(heir=1, rounds=5)
    assert (str(rules), rules.hand, rules.ambush) == ("2019, heir 1, rounds 5", 6, 4)
    assert {rules, ori.Rules(str(rules)), ori.Game.new(NAMES, rules=rules).view().rules} == {rules}
    assert ori.Rules(heir=2, hand=7) == ori.Rules() != ori.Rules("revised")
    assert [ori.Rules(rounds=n).hand for n in (1, 9, 10)] == [2, 10, 10]
    with pytest.raises(FrozenInstanceError):
        rules.heir = 3


@pytest.mark.parametrize(
    "typed",
    [
        "2019, heir 1, rounds 5",
        "Rounds=5; HEIR = 1.",
        "2019 heir 1 and 5 rounds",
        "House rules: 5 rounds, Heir pays 1",
        "Kotisäännöt: 5 kierrosta, Perillinen tuottaa 1",
        "heir1,rounds 5,2019,",
        "Perillinen 1 ja 5 kierrosta",
        "heir 1, rounds 5, hand 6, spy 1",
    ],
)
def test_rules_are_read_as_people_type_them(typed):
    assert ori.loads(f"{OPENING}rules: {typed}").rules == ori.Rules(typed) == ori.Rules(heir=1, rounds=5)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("hier 1", 'Did you mean "heir"?'),
        ("revized", 'Did you mean "revised"?'),
        ("2019, archer 2", '"archer" is no rule'),
        ("heir 10", '"heir" must be a whole number from 0 to 9, not 10'),
        ("lord -1", "from 0 to 9, not -1"),
        ("rounds 0", "from 1 to 10"),
        ("hand 7, rounds 8", "from 8 to 10, not 7: each round takes a card"),
        ("heir 1.5", "isn't a whole number"),
        ("heir", "a name and a number"),
        ("heir 1, heir 3", '"heir" twice'),
        ("2019, revised", "twice"),
    ],
)
def test_a_bad_rule_is_refused_with_its_cause(typed, said, capsys):
    for read in (ori.Rules, lambda text: ori.loads(f"{OPENING}rules: {text}")):
        with pytest.raises(ori.OriflammeError, match=re.escape(said)):
            read(typed)
    assert main(["reference", "-o", "a.html", "--rules", typed]) and said in capsys.readouterr().err


@pytest.mark.parametrize("numbers", [{"hier": 1}, {"heir": 1.0}, {"heir": True}, {"rounds": "5"}, {"hand": None}])
def test_a_bad_argument_is_refused(numbers):
    with pytest.raises(ori.OriflammeError, match=r"Did you mean|whole number"):
        ori.Rules(**numbers)


def test_house_rules_without_their_colon_are_no_title():
    for line in (
        "rules 2019, heir 1",
        "House rules heir 1",
        "Rules 2019, hier 1",
        "Rules heir 99",
        "House rules: heir 1",
    ):
        with pytest.raises(ori.RecordError, match='write "title:" before it'):
            ori.loads(f"{line}\n{OPENING}")
    for line in ("Heir 1", "5 rounds", "Rules of the Heir", "Rules quiz 2"):
        assert ori.loads(f"{line}\n{OPENING}").title == line


def test_a_standard_game_is_saved_without_a_rules_line():
    assert ori.Game.new(NAMES[:3], rules=ori.Rules(heir=2)).dumps() == f"oriflamme: 1\n{OPENING}"


@pytest.mark.parametrize("seed", seeds(24, quick=range(4)))
def test_under_random_rules_a_game_adds_up_is_told_and_survives_a_file_and_a_link(seed):
    rules = random_rules(seed)
    game = random_game(seed, rules=rules)
    assert game.round == rules.rounds and set(game.view().hand_sizes) == {rules.hand - rules.rounds}
    assert ori.ledger(game).groupby("player").points.sum().to_dict() == game.scores
    assert min(game.scores.values()) >= 0
    for version in (game, watched(game)):
        assert ori.loads(version.dumps()) == version and version.scores == game.scores
    assert ori.Game(sharing.unpack(sharing.pack(game.record, TABLE)).record).view() == game.view()
    for lang in LANGUAGES:
        assert all(re.fullmatch(r"[^{}?#|]+\.", sentence) for sentence in game.narrate(0, lang))
    assert ori.points_chart(game).layout.xaxis.tickvals[-1] == rules.rounds
    assert ori.earnings_chart(game).layout.barmode == "relative"


@pytest.mark.parametrize("seed", [3, 4, 5])
def test_under_house_rules_hidden_cards_change_nothing_for_another_seat(seed):
    game = random_game(seed, 25, ori.Rules(random_rules(seed).preset, hand=10, wait=seed - 3, rounds=seed + 2))
    assert game.svg(0) == redealt(game, 0, seed).svg(0)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    ("name", "cited"),
    {
        "rounds": "goal end",
        "hand": "deal",
        "start": "start-points",
        "wait": "wait",
        "eliminate": "eliminate revised ambush",
        "heir": "heir shapeshifter",
        "lord": "lord",
        "spy": "spy",
        "ambush": "ambush",
        "conspiracy": "conspiracy",
    }.items(),
)
def test_the_texts_and_the_reference_state_the_number_in_force(name, cited, lang):
    rules = ori.Rules(**{"hand": 10, name: 9})
    assert {str(rule) for rule in Rule if "9" in rule_words(rule, rules, lang)} >= set(cited.split())
    assert rule_words(Rule[cited.split()[0].upper().replace("-", "_")], rules, lang)[-30:] in pages.reference_page(
        lang, rules
    ).replace("&#39;", "'")
    assert re.search(r">(House rules|Kotisäännöt): [^<]*9", ori.Game.new(NAMES, rules=rules).svg(lang=lang))


@pytest.mark.parametrize(
    ("rules", "rows", "moves", "told"),
    [
        ("conspiracy 3", ["Red, Conspiracy down 2"], ["reveal"], "pays 6: 3 × the 2 points on it."),
        ("conspiracy 1", ["Red, Conspiracy down 2"], ["reveal"], "pays 2: 1 × the 2 points on it."),
        ("conspiracy 0", ["Red, Conspiracy down 2"], ["reveal"], "pays 0: 0 × the 2 points on it."),
        ("wait 3", ["Red, Heir down 1"], ["wait"], "3 points go on the card at position 1. It now holds 4."),
        ("wait 0", ["Red, Heir down"], ["wait"], "the card at position 1 stays face down."),
        ("lord 4", ["Red, Lord up", "Red, Spy down"], [], "gains 5: 4 for itself and 1"),
        ("spy 3, start 2", ["Red, Spy up", "Blue, Spy down"], ["steal 2"], "steals 2 points from Blue"),
        ("spy 0", ["Red, Spy up", "Blue, Spy down"], ["steal 2"], "steals 0 points from Blue"),
        ("ambush 7", ["Red, Soldier up", "Blue, Ambush down"], ["eliminate 2"], "Blue gains 7."),
    ],
)
def test_a_step_is_told_with_the_numbers_in_force(rules, rows, moves, told):
    lines = [f"row {n}: {row}" for n, row in enumerate(rows, 1)] + [f"Red: {move}" for move in moves]
    assert told in " ".join(position(f"rules: {rules}", *lines).narrate())


def test_an_error_cites_its_rule_with_the_numbers_in_force():
    with pytest.raises(ori.IllegalMove, match=r"round 2\. 3 cards are left"):
        random_game(1, rules="rounds 2, hand 5").play("wait")
    with pytest.raises(ori.RecordError, match=r"the rounds are 1 to 5.*after round 5"):
        position("rules: rounds 5")
    with pytest.raises(ori.RecordError, match=r"at most 2\..*sets 8 random cards aside"):
        ori.loads(f"{OPENING}rules: rounds 1\nhand Red: Heir, Spy, Lord")


def test_the_solver_and_a_task_play_by_the_house_rules():
    def winning(rules):
        game = position(f"rules: {rules}", "points Blue: 3", "row 1: Red, Heir down", start="round 3, resolution")
        return list(map(str, Solver(0).winning_moves(game.record.history.state)))

    assert (winning("rounds 3, heir 3"), winning("rounds 3, heir 1")) == (["reveal"], [])
    task = position(
        "rules: rounds 8, heir 5", "goal: win", "points Blue: 5", "row 1: Red, Heir down", start="round 8, resolution"
    )
    assert "Goal met!" in User(ori.Task(task.save("task.ori"))).moves("reveal").text


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_the_coach_and_every_bot_play_by_random_rules_and_say_what_they_were_made_for(seed):
    rules = random_rules(seed)
    games = ori.play_games(["master", "search:5", "instinct", "thumb", "beginner"][seed % 3 :], 1, seed, rules=rules)
    assert set(games.results.rules) == {str(rules)} and games[0].rules == rules and UNTRAINED in repr(games)
    assert games.results.set_index("player").score.to_dict() == games[0].scores
    assert games.cards.groupby("player").size().tolist() == [rules.rounds] * len(games[0].players)
    for lang in LANGUAGES:
        ori.set_language(lang)
        review = ori.review(games[0], 0, playouts=60)
        assert not review.reason.str.contains("[{}#|]").any() and review.attrs["notes"]
    ori.set_language("en")
    assert UNTRAINED in ori.hint(games[0].at(0), playouts=60).attrs["notes"][-1]
    assert UNTRAINED in ori.beliefs(games[0]).attrs["notes"][0]


@pytest.mark.slow
def test_a_hint_follows_the_numbers_and_gives_no_points_that_the_rules_lack():
    def best(rules):
        lines = f"rules: {rules}", "points Blue: 4", "row 1: Red, Soldier up", "row 2: Blue, Heir up"
        return ori.hint(position(*lines, start="round 2, resolution"), playouts=200).iloc[0]

    assert best("rounds 2, eliminate 5").win == 1 and best("rounds 2, eliminate 0").win == 0
    nothing = ori.Rules(**dict.fromkeys(NUMBERS[2:], 0), rounds=2)
    assert ori.hint(ori.Game.new(NAMES, 1, rules=nothing), playouts=200).points.max() < 2
    game = position("rules: heir 7", "row 1: Red, Heir down", start="round 4, resolution")
    assert "earns 7 on each turn" in ori.hint(game, playouts=500).reason[0]


@pytest.mark.slow
def test_the_command_takes_house_rules(capsys):
    command = ["simulate", "--bots", "instinct,random,random", "--games", "20", "--json", "--rules"]
    assert main([*command, "2019, rounds 1, start 9"]) == 0
    printed = capsys.readouterr()
    assert 9 <= json.loads(printed.out)["mean_score"] < 12 and UNTRAINED in printed.err
    assert ori.simulate(["search:2"] * 3, 1, rules="heir 1").attrs["notes"] == []


def test_play_offers_the_form_folded_and_deals_by_it():
    user = User(ori.Play(1))
    assert '<details class="ori-house"><summary>Rules: the standard game' in user.html and UNTRAINED not in user.text
    user.fill("rule-hand", 8).fill("rule-rounds", 9).fill("rule-heir", 5)
    assert "House rules: 9 rounds, Heir pays 5" in user.text and UNTRAINED in user.text
    user.press("Deal")
    assert user.game.rules == ori.Rules(rounds=9, heir=5)
    assert "after round 9 wins" in "".join(frame["notes"] for frame in user.frames)
    user.press("Hand out", "Printable reference")
    assert "gains 5, unless" in user.downloads["oriflamme-reference-2019-heir-5-rounds-9-en.html"]
    assert User(ori.Play(2)).press("Open").game.rules == user.game.rules


def test_the_editor_and_the_scorekeeper_have_the_same_form():
    user = User(ori.Editor(position("row 1: Red, Heir down"))).fill("rule-rounds", 4).fill("rule-start", 0)
    game = user.press("Play on from it").game
    assert (game.rules, game.round, game.scores["Red"]) == (ori.Rules(rounds=4, start=0), 4, 0)
    user = User(ori.Scorekeeper()).fill("rule-spy", 2).fill("rules", "revised")
    user.fill("name1", "A").fill("name2", "B").fill("name3", "C").press("Start the game")
    assert str(user.game.rules) == "revised, spy 2"


@pytest.mark.slow
def test_a_reader_compares_their_own_rules_and_then_plays_them():
    user = User(ori.Experiment("house-rules")).press("Back to the standard game", "Play the games")
    assert "Change a number first" in user.text
    user.fill("rule-heir", 6).fill("games", 200).press("Play the games")
    assert re.search(r"Heir \+[4-9].*search:30.*It agrees on: [^.]*Heir", user.text) and user.page_state["figure"]
    game = user.fill("players", 5).press("Play by these rules", "Deal").game
    assert (game.rules, len(game.players)) == (ori.Rules(heir=6), 5)
