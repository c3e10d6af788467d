"""Seeded walks through every screen, by whatever it has rendered."""

import random
from dataclasses import replace
from unittest.mock import patch

import pytest

import oriflamme as ori
from oriflamme.engine.view import ALL
from oriflamme.session import session as sessions
from oriflamme.session.saving import Autosaver
from tests.support import random_game, redealt, swept
from tests.ui.walking import STARTS, an_action, expect_no_unprovoked_error, hurry, in_folder

TWINS = {"stepper": "table", "seat": "Blue", "picker": "table", "scorekeeper with hands": "table", "review": "Blue"}
TWINS |= {"charted": "table"}
# Like hints, the quick run leaves these out.
COMPILING = (
    "claim",
    "review",
    "retry",
    "mistakes",
    "own mistake",
    "classroom",
    "sheet",
    "maker",
    "experiment",
    "tournament",
)
CLICKS, QUICK = 40, 0


@pytest.fixture(autouse=True)
def _quick_and_strict(monkeypatch):
    hurry(monkeypatch)
    expect_no_unprovoked_error(monkeypatch)


def check_the_file(user):
    saver = user.session and user.session.saver
    if isinstance(saver, Autosaver):
        assert not saver.problem
        if not saver.name:  # A table that was given in code waits for a person's move.
            assert not user.session.own_moves()
            return
        saved = ori.load(saver.store.root / saver.name)
        assert (saved, saved.record.history) == (user.session.to_save(), user.game.record.history)


def check_undo_and_redo(user):
    if user.can("Undo") and not user.widget.controller.screen.forget():
        user.widget.controller.refresh()
        before = user.page, user.session and user.game
        check_the_file(user.press("Undo"))
        user.press("Cancel" if user.can("Show it") else "Redo").widget.controller.screen.forget()
        user.widget.controller.refresh()
        assert (user.page, user.session and user.game) == before


def check_other_hidden_cards(user):
    """Render the same screen on a game that differs only in what its seat can't see."""
    session, controller = user.session, user.widget.controller
    history = session and session.game.record.history
    if (
        not session
        or session.seat == ALL
        or not all(history.start.hands)
        or history.start.row
        or history.steps[-1].replaced
    ):
        return
    if ori.Card.UNKNOWN in history.names:
        return
    if user.page_state != user.open_state and not controller.screen.cover:  # A peek, which no later update has.
        return
    page, lines, common = user.page, session.timeline.now, sessions._common(session.recorded, session.game)
    other = ori.Game(replace(session.game.record, history=redealt(session.game, session.seat, 1).record.history))
    for now in (lines._replace(**{"side" if lines.side else "recorded": other}), lines):
        session.timeline.now = now
        with patch.object(
            sessions, "_common", return_value=common
        ):  # Only one line is dealt anew, and would fork at once.
            controller.refresh()
        assert user.page == page


@pytest.mark.parametrize("name", [pytest.param(n, marks=pytest.mark.slow if n in COMPILING else ()) for n in STARTS])
@pytest.mark.parametrize("seed", [QUICK, pytest.param(2, marks=pytest.mark.slow), *map(swept, (1, 3, 4))])
def test_a_walk_shows_no_secret_saves_what_it_shows_and_can_undo_and_redo(name, seed, tmp_path, monkeypatch):
    """A twin with other hidden cards walks along until a card has been asked for."""
    dice, game = random.Random(f"{name}{seed}"), random_game(3 * seed, 8 + 4 * seed).with_note("Mine", step=1)
    in_folder(monkeypatch, tmp_path / f"twin{seed}")
    twin = name in TWINS and STARTS[name](redealt(game, TWINS[name], seed))
    in_folder(monkeypatch, tmp_path / f"user{seed}")
    user, avoided = STARTS[name](game), (None, "hint", "make-task", "edit") if seed == QUICK else (None,)
    for click in range(CLICKS):
        (action, *arguments), offered = an_action(user, dice, avoided), user.can("Show it") or not user.session
        before = user.serial
        twin = None if arguments[0] == "shown" else twin  # A handout's other view has been asked for.
        action(user, *arguments)
        assert "Something went wrong" not in user.text
        assert "did nothing" not in user.text
        assert len(user.bright) <= 1
        if twin and offered and user.serial != before and user.widget.controller.click.act != "cancel":
            twin = None
        if twin:
            action(twin, *arguments)
            assert twin.page == user.page
            assert twin.downloads == user.downloads
        check_the_file(user)
        if click % 4 == 3:
            check_other_hidden_cards(user)
            for walker in filter(None, (user, twin)):
                check_undo_and_redo(walker)
