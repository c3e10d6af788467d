"""Hints, reading the cards, and the levels of a game against bots."""

import re
import shutil
from pathlib import Path

import pytest

import oriflamme as ori
from oriflamme.coach import beliefs
from oriflamme.coach.clues import clue, habits
from oriflamme.coach.hints import Advice
from oriflamme.coach.reasons import of_move
from oriflamme.drawing.card_odds import percent
from oriflamme.intervals import Estimate
from oriflamme.text import say
from oriflamme.text.narration import decision_label
from oriflamme.ui.dialogs import hints
from tests.support import ROOT, position, printed_by, random_game, redealt, watched
from tests.ui.user import Rendered, User

READ, WHAT_IF = "Read the cards", "What if that card is…"
# Red's Soldier wins by eliminating Blue's card, unless that is the Ambush. Then only Green's will do.
TRAP = ("row 1: Green, Spy up", "row 2: Red, Soldier up", "row 3: Blue, Conspiracy down 2")


def in_dialog(user):
    return Rendered(user.page_state["panel"]).buttons


def offered(user):
    return [button.arg for button in in_dialog(user) if button.act == "take"]


@pytest.fixture
def weighed(monkeypatch):
    """Set the chances that a hint finds for the legal moves, in their order."""

    def weigh(*wins):
        def advise(view, *_):
            pairs = zip(
                view.legal_moves, [*(round(2000 * win) for win in wins), *[0] * len(view.legal_moves)], strict=False
            )
            return [Advice(move, Estimate(2000, n, n), Estimate(2000, 0, 0)) for move, n in pairs]

        monkeypatch.setattr(hints, "advise", advise)
        monkeypatch.setattr(hints, "of_move", lambda *_: "Because.")

    return weigh


# Hints


@pytest.mark.slow
def test_a_hint_leads_with_one_move_and_its_reason_and_the_marked_place_plays_it():
    game = random_game(1, 20)
    by_button, by_board = (User(ori.Stepper(game, game.to_move, -1)).press("Hint") for _ in range(2))
    dialog = by_button.widget.controller.screen.dialog
    best = dialog.ranked[0]
    assert offered(by_button) == [str(best.move)] and "<table" not in by_button.html
    assert of_move(dialog.view, dialog.ranked, best, "en") in by_button.text
    assert by_button.html.count("ori-chosen") == 1
    assert sorted(offered(by_board.press("All moves"))) == sorted(map(str, game.legal_moves))
    (place,) = dialog.on(by_board.widget.controller.screen.frames()[-1]).marks.chosen
    by_button.double_click(decision_label(dialog.view, best.move, "en"))
    assert by_button.game == by_board.pick(place).game == game.play(best.move)


@pytest.mark.parametrize(
    ("wins", "says", "ties"),
    [
        ((0.5, 0.3), "Because.", 0),
        ((0.5, 0.499), "“Archer: At the back” is as good.", 2),
        ((0.5, 0.5, 0.5, 0.499), "and 2 other moves are as good", 4),
    ],
)
def test_a_hint_says_which_moves_are_equal(weighed, wins, says, ties):
    weighed(*wins)
    game = position("hand Red: Archer, Spy", "row 1: Blue, Heir up", start="round 6, placement")
    game = game if game.to_move == "Red" else game.play("place ? back")
    user = User(ori.Stepper(game, "Red", -1)).press("Hint")
    assert says in user.text and ("as good" in user.text) == bool(ties)
    assert user.press("All moves").html.count("ori-tie") == ties


@pytest.mark.slow
@pytest.mark.parametrize(
    ("leader", "says"), [("Red", "any move here will do for Red"), ("Blue", "no move here gives Red")]
)
def test_a_hint_says_that_a_game_is_decided(leader, says):
    user = User(ori.Stepper(position(f"points {leader}: 30", "row 1: Red, Heir down 1"), "Red")).press("Hint")
    assert says in user.text and "is as good." not in user.text
    assert offered(user) == ["reveal"]


@pytest.mark.slow
def test_supposing_an_ambush_changes_the_advice_says_how_likely_it_is_and_can_be_taken_back():
    game = position("points Red: 6", "points Blue: 6", *TRAP, start="round 6, resolution, position 2")
    user = User(ori.Stepper(game, "Red")).press("Hint")
    before, (belief,) = user.page, beliefs.read(game.view("Red"))
    assert offered(user) == ["eliminate 3"]
    likely = percent(belief.chances[ori.Card.AMBUSH] / beliefs.WHOLE, "en")
    user.press(WHAT_IF, f"Ambush {likely}")
    assert offered(user) == ["eliminate 1"]
    assert "The advice changes" in user.text and f"is the Ambush. The chance of that is {likely}." in user.text
    assert "The advice stays" in user.press(WHAT_IF, "Other…", "Conspiracy …").text
    assert user.press("Back").page == before


def test_a_click_on_the_board_chooses_the_card_to_suppose_and_never_attacks_it(weighed):
    weighed(0.5)
    game = position(*TRAP, start="round 6, resolution, position 2")
    user = User(ori.Stepper(game, "Red")).press("Hint", WHAT_IF)
    assert "Pick a face-down card" in user.pick("at 1").text
    assert "What if Blue's face-down card at 3 is" in user.pick("at 3").text
    assert user.game == game


def test_a_spectator_is_not_asked_to_suppose_what_its_own_card_is(weighed):
    weighed(0.5)
    game = position(*TRAP, start="round 6, resolution, position 2")
    hinted = {seat: User(ori.Stepper(game, seat)).press("Hint") for seat in ("Blue", "Green", "all")}
    assert {seat: user.can(WHAT_IF) for seat, user in hinted.items()} == {"Blue": False, "Green": True, "all": True}


@pytest.mark.slow
def test_every_move_that_a_hint_offers_can_be_made_and_a_bot_gets_no_hint(weighed):
    weighed(0.5)
    user = User(ori.Play(3)).fill("guided", "no").press("Deal").go(-1)
    for _ in range(3):
        user.moves(user.game.legal_moves[0])
    game, last = user.game, user.game.steps - 1
    for step in (step for step in range(game.steps) if game.view(step=step).to_move is not None):
        mover, text = game.view(step=step).to_move, user.go(step).press("Hint").text
        assert ("A hint for" in text or "only one move" in text) == (mover == user.session.player)
        if mover == user.session.player:
            assert bool(offered(user)) == bool(offered(user.press("All moves"))) == (step == last)
        else:
            assert f"This decision is {game.players[mover]}'s" in text and "Because." not in text
        assert ("Skip ahead" in text) == (step < last)
        stepper = User(ori.Stepper(game, 0, step)).press("Hint")
        stepper.click("take", *offered(stepper))
        assert stepper.step == step + 1 or stepper.can("Show it")


def test_a_hints_move_is_never_made_at_another_step(weighed):
    weighed(0.5)
    game = position("row 1: Red, Spy down", "row 2: Red, Heir down", "row 3: Red, Lord down").play("wait")
    user = User(ori.Stepper(game, "Red")).press("Hint")
    assert offered(user) == ["wait"]
    user.step = 1  # The page has stepped, and the click overtakes the news of that.
    assert user.click("take", "wait").game == game
    assert not user.page_state["dialog"]


# Reading the cards


def test_the_switch_starts_off_and_shows_each_unseen_cards_chances_and_clue_at_every_step():
    game = random_game(0, 4)
    user = User(ori.Stepper(game, "Blue"))
    off = user.page
    assert "ori-read" not in str(off) and 'aria-checked="false"' in user.html
    assert 'aria-checked="true"' in user.press(READ).html
    assert "no card in the row that this view can't see" in user.text
    for step in range(1, game.steps):
        view, text = game.view("Blue", step), user.go(step).text
        read = beliefs.read(view)
        assert user.html.count('class="ori-read"') == len(read)
        for belief in read:
            assert clue(view, belief, "en") in text and habits(view, belief.card.owner, "en") in text
            assert all(f"{kind} {percent(n / beliefs.WHOLE, 'en')}" in text for kind, n in belief.chances.items())
    assert read and user.go(0).press(READ).page == off


def test_reading_tells_nothing_of_hidden_cards_and_a_room_gets_the_tables_reading():
    game = random_game(0, 4)
    seated = User(ori.Stepper(game, "Blue", -1)).press(READ)
    assert seated.page == User(ori.Stepper(redealt(game, "Blue", 1), "Blue", -1)).press(READ).page
    assert seated.press("Present").page == User(ori.Stepper(redealt(game, "table", 1), step=-1)).press(READ).page


def test_a_click_reads_no_step_twice(monkeypatch):
    user = User(ori.Stepper(random_game(0, 4))).press(READ)
    monkeypatch.setattr(beliefs, "read", None)
    assert "ori-read" in user.go(-1).press("Note").html


def test_there_is_no_switch_at_a_real_table_or_in_an_exercise():
    keeper = User(ori.Scorekeeper()).paste(watched(random_game(0, 4)).dumps())
    others = map(User, (ori.Task("lord"), ori.Quiz("spy"), ori.Puzzle(), ori.Demonstration("watch-placing")))
    assert not any(user.can(READ) for user in (keeper, *others))


# Levels


@pytest.mark.slow
def test_the_first_level_is_the_beginner_and_only_the_master_needs_the_compiler():
    code = """if True:
        import sys, oriflamme as ori
        from tests.ui.user import User
        for level in (None, "thumb", "instinct"):
            user = User(ori.Play(1))
            (user.fill("seat2", level).fill("seat3", level) if level else user).press("Deal", "Read the cards").go(-1)
            while user.game.to_move and (user.game.round < 2 or not level):
                user.moves(user.game.legal_moves[0])
            print(user.game.record.bots[0][1])
        print(*{"numba", "numpy"} & set(sys.modules))"""
    assert printed_by(code) == ["beginner", "thumb", "instinct"]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["easy-en", "medium-fi", "hard-en"])
def test_a_game_against_the_first_releases_bots_goes_on_against_them(name):
    Path("my-games").mkdir()
    saved = ori.load(shutil.copy(ROOT / "tests/release/09df5db" / f"play-{name}.ori", "my-games"))
    user = User(ori.Play()).press("Open", "Undo").go(-1)
    undone = len(user.game.record.history.entries)
    user.moves(saved.record.history.named.entries[undone])
    assert (user.game.record.history, user.game.record.bots) == (saved.record.history, saved.record.bots)


@pytest.mark.slow
@pytest.mark.parametrize(("lang", "name"), [("en", "Expert"), ("fi", "Konkari")])
def test_a_learner_meets_the_bots_by_their_levels_alone(lang, name):
    player = (
        User(ori.Play(3, lang))
        .fill("seat2", "instinct")
        .fill("seat3", "instinct")
        .press(say("play.start", lang))
        .go(-1)
    )
    drill = User(ori.Drill(1, lang))
    drill.click(*next(button for button in drill.rendered.buttons if button.act == "choose")[1:])
    hinted = player.press(say("tool.hint", lang), say("hint.all", lang))
    for user in (User(ori.Play(3, lang)), hinted, drill, User(ori.RulesOfThumb(lang))):
        assert name[:6] in user.text and not re.search("instinct|greedy|beginner", user.text)
