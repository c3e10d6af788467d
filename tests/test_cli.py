import json
import subprocess
import sys
from pathlib import Path

import pytest

from oriflamme.cli import main
from tests.support import CASES, random_game

GAME = str(CASES / "games" / "05.ori")


def test_replay_narrates(capsys):
    assert main(["replay", GAME]) == 0
    assert "Blue places the Heir face down at the back." in capsys.readouterr().out
    assert main(["replay", GAME, "--seat", "table", "--lang", "fi"]) == 0
    assert "Heir" not in capsys.readouterr().out


def test_a_bad_file_does_not_stop_the_others(capsys):
    assert main(["replay", "missing.ori", ".", GAME, "--json"]) == 1
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert ["error" in line for line in lines] == [True, True, False]


def test_replay_loads_no_heavy_library():
    code = f"import sys, oriflamme.cli as c; c.main(['replay', {GAME!r}]); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert "oriflamme.game" in loaded
    assert not {"numba", "numpy", "pandas", "plotly", "ipywidgets"} & set(loaded)


def test_a_lesson_never_waits_for_numba():
    code = "import sys, oriflamme as o; o.Task('lord'); o.Quiz('spy'); o.Puzzle(); o.Play(); o.study('cards'); "
    code += "o.Experiment('cards'); print('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "False\n"


def test_export_counts_private_notes_and_overwrites_nothing_unasked(capsys):
    random_game(0, 9).with_note("secret plan").with_note("for all", "#!").save("a.ori")
    assert main(["export", "a.ori", "-o", "a.html"]) == 0
    assert "Private notes left out: 1" in capsys.readouterr().out
    page = Path("a.html").read_text(encoding="utf-8")
    assert ("secret plan" in page, "for all" in page) == (False, True)
    assert main(["export", "a.ori", "-o", "a.html"]) == 0
    assert main(["export", "a.ori", "-o", "a.html", "--seat", "all"]) == 1
    assert main(["export", "a.ori", "-o", "a.ori", "--force"]) == 1
    assert Path("a.html").read_text(encoding="utf-8") == page
    assert main(["export", "a.ori", "-o", "a.html", "--seat", "all", "--force"]) == 0
    assert "secret plan" in Path("a.html").read_text(encoding="utf-8")


def test_hint_and_simulate_print_their_json(capsys):
    assert main(["hint", GAME, "--seed", "1", "--playouts", "200", "--json"]) == 0
    assert {move["move"] for move in json.loads(capsys.readouterr().out)["moves"]} == {"wait", "reveal"}
    assert main(["simulate", "--bots", "greedy,random,random", "--games", "300", "--workers", "2", "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert result["games"] == 300
    assert result["seconds"] > 0 < result["mean_score"]
    assert [sum(result["win_rate_by_bot"]), sum(result["win_rate_by_seat"])] == pytest.approx([1, 1])


@pytest.mark.parametrize("call", [["hint", GAME, "--playouts", "50"], ["simulate", "--games", "50", "--lang", "fi"]])
def test_hint_and_simulate_speak_plainly(call, capsys):
    assert main(call) == 0
    assert "95" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("call", "status"),
    [
        ([], 2),
        (["replay"], 2),
        (["export", GAME, "-o", "a.html", "--seat", "Nobody"], 2),
        (["export", GAME, "-o", "no/such/a.html"], 1),
        (["simulate", "--bots", "random,random"], 2),
        (["simulate", "--games", "-1"], 2),
        (["hint", GAME, "--playouts", "0"], 2),
        (["hint", str(CASES / "rules" / "conspiracy.ori")], 1),
        (["hint", str(CASES / "bad" / "two-players.ori")], 1),
    ],
)
def test_failures_have_their_status_and_no_traceback(call, status):
    done = subprocess.run([sys.executable, "-m", "oriflamme", *call], capture_output=True, text=True)
    assert done.returncode == status
    assert done.stderr and "Traceback" not in done.stderr
