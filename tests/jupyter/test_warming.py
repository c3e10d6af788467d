"""`oriflamme lab` compiles the bots in the background."""

import sys

import psutil
import pytest

from oriflamme.jupyter import warm_up
from tests.browser.lab import has_ended, serve, soon
from tests.support import printed_by


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has priority classes, and no nice.")
def test_it_runs_at_the_lowest_priority_and_ends_with_a_server_that_is_killed(tmp_path, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(cache := tmp_path / "cache"))
    with serve(tmp_path, warm_up=True) as server:
        parent = psutil.Process(server["pid"])
        (child,) = (child for child in parent.children() if warm_up.__name__ in child.cmdline())
        assert soon(lambda: child.nice() == 19)
        parent.kill()
        assert soon(lambda: has_ended(child))
    assert not list(cache.rglob("*.nbc")), "It went on to compile."


@pytest.mark.slow
def test_after_it_no_hint_review_or_game_against_the_master_says_that_it_compiles(monkeypatch, capfd):
    monkeypatch.delenv(warm_up.SWITCH, raising=False)
    assert warm_up.start().wait() == 0
    assert capfd.readouterr() == ("", "")
    code = """if True:
        import sys, oriflamme as ori
        from oriflamme.text import say
        from tests.ui.user import User
        from tests.support import position
        player = User(ori.Play(1)).fill("seat2", "master").fill("seat3", "master").press("Deal").go(-1).press("Hint")
        player.moves(player.game.legal_moves[0])
        reviewer = User(ori.Review(position("points Blue: 4", "row 1: Red, Conspiracy down 3").play("wait")))
        reviewer.press("Red", "Review", "Retry", "Show the better move", "Step through how it might go on")
        print(say("bots.compiling") in "".join(player.received + reviewer.received))
        print(*sorted({"numba", "pandas", "plotly"} & set(sys.modules)))"""
    assert printed_by(code) == ["False", "numba"]


def test_it_can_be_turned_off_and_its_failure_stops_nothing(monkeypatch):
    monkeypatch.setenv(warm_up.SWITCH, "0")
    assert warm_up.start() is None
    monkeypatch.delenv(warm_up.SWITCH)
    monkeypatch.setattr(sys, "executable", "no-such-python")
    assert warm_up.start() is None


@pytest.mark.slow
def test_numpy_is_imported_before_a_thread_waits_on_the_pipe():
    code = """if True:
        import sys
        from oriflamme.jupyter import warm_up as warming
        warming.Thread = lambda **_: sys.exit(print("numpy" in sys.modules, "numba" in sys.modules))
        warming._compile()"""
    assert printed_by(code) == ["True", "True"]
