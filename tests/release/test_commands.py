"""The first release's commands, flags, JSON keys and exit codes. Later releases may add to them, and no more."""

import json
import os
import signal
import subprocess
import sys
from importlib.metadata import entry_points
from pathlib import Path

import pytest

import oriflamme as ori
from tests.release.support import SHORT, WHOLE


@pytest.fixture
def run(monkeypatch, capsys):
    """Run the installed command in this process. Returns what it printed."""
    (command,) = {point.load() for point in entry_points(group="console_scripts", name="oriflamme")}
    Path("a.ori").write_text(SHORT, encoding="utf-8")
    Path("bad.ori").write_text(SHORT + "Blue: eliminate 2\n", encoding="utf-8")
    Path("over.ori").write_bytes(WHOLE.read_bytes())

    def printed(line, status=0):
        monkeypatch.setattr(sys, "argv", ["oriflamme", *line.split()])
        with pytest.raises(SystemExit) as stopped:
            sys.exit(command())
        assert (stopped.value.code or 0) == status
        return capsys.readouterr().out

    return printed


def holds(found, expected):
    """Is all that is expected there? An object may have more keys."""
    if isinstance(expected, dict):
        return all(key in found and holds(found[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(found) == len(expected) and all(map(holds, found, expected))
    return found == expected and type(found) is type(expected)


def test_replay_tells_every_card_unless_a_seat_is_given(run):
    assert "Spy" in run("replay a.ori") and "Spy" in run("replay a.ori --seat Green")
    assert "Spy" not in run("replay a.ori --seat table")
    assert run("replay a.ori over.ori --lang fi") != run("replay a.ori over.ori --lang en")


def test_replay_prints_a_line_of_json_for_each_file(run):
    bad, missing, short, over = map(json.loads, run("replay bad.ori no.ori a.ori over.ori --json", 1).splitlines())
    assert holds([bad, missing], [{"file": "bad.ori", "line": SHORT.count("\n") + 1}, {"file": "no.ori", "line": None}])
    assert bad["error"] and missing["error"]
    row = [
        [{"owner": "Red", "card": "Heir", "face_up": False, "points": 1}],
        [{"owner": "Blue", "card": "Soldier", "face_up": True, "points": 0}],
        [{"owner": "Green", "card": "Spy", "face_up": False, "points": 0}],
    ]
    assert holds(short, {"file": "a.ori", "round": 1, "phase": "resolution", "to_move": "Blue", "row": row})
    assert holds(short, {"legal": ["eliminate 1", "eliminate 3"], "winners": []})
    assert short["scores"] == {"Red": 1, "Blue": 1, "Green": 1}
    assert holds(over, {"phase": "over", "to_move": None, "legal": [], "winners": ori.load(WHOLE).winners})
    assert holds(json.loads(run("replay a.ori --json --lang fi")), short)


def test_a_fired_intrigue_stays_in_the_row_until_its_target_is_chosen(run):
    Path("b.ori").write_text("players: A, B, C\nstart: round 6, resolution\nrow 1: A, Assassination down\nA: reveal")
    assert holds(json.loads(run("replay b.ori --json")), {"row": [[{"card": "Assassination", "face_up": True}]]})


@pytest.mark.parametrize("command", ["export a.ori", "reference"])
def test_a_page_replaces_a_different_file_only_by_force(run, command):
    run(f"{command} -o a.html")
    page = Path("a.html").read_bytes()
    run(f"{command} --output a.html")
    run(f"{command} -o a.html --lang fi", 1)
    assert b"<html" in page and Path("a.html").read_bytes() == page
    run(f"{command} -o a.html --lang fi --force")
    assert Path("a.html").read_bytes() != page


def test_the_same_visible_game_exports_the_same_bytes(run):
    Path("b.ori").write_text(SHORT.replace("place Spy", "place Lord"), encoding="utf-8")
    for name in "ab":
        run(f"export {name}.ori -o {name}.html")
        run(f"export {name}.ori -o {name}-green.html --seat Green")
    assert Path("a.html").read_bytes() == Path("b.html").read_bytes()
    assert Path("a-green.html").read_bytes() != Path("b-green.html").read_bytes()


def test_hint(run):
    result = json.loads(run("hint a.ori --seed 3 --playouts 200 --json"))
    table = ori.hint(ori.loads(SHORT), 3, 200)
    assert [move["move"] for move in result["moves"]] == list(table.move)
    for key in ("win", "low", "high", "points", "playouts"):
        assert [move[key] for move in result["moves"]] == pytest.approx(list(table[key]), abs=0.001)
    assert result["notes"] == table.attrs["notes"]
    assert run("hint a.ori --lang fi") != run("hint a.ori")
    assert holds(json.loads(run("hint no.ori --json", 1)), {"file": "no.ori", "line": None})


def test_simulate(run):
    result = json.loads(
        run("simulate --bots greedy,random,search:5 --games 30 --seed 2 --workers 2 --rules revised --json")
    )
    table = ori.simulate(["greedy", "random", "search:5"], 30, 2, rules="revised")
    assert result["games"] == 30 and isinstance(result["seconds"], float)
    assert result["mean_score"] == pytest.approx(table.points.mean())
    for by in ("bot", "seat"):
        rows = table[table.by == by]
        assert result[f"win_rate_by_{by}"] == pytest.approx(list(rows.win))
        assert result[f"interval_by_{by}"] == [
            pytest.approx(list(pair)) for pair in zip(rows.low, rows.high, strict=True)
        ]
    default = json.loads(run("simulate --json"))
    assert default["games"] == 10_000
    assert default["win_rate_by_seat"] == pytest.approx(list(ori.simulate(["random"] * 4, 10_000).win[4:]))
    assert run("simulate --games 5 --rules 2019 --lang fi")


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("replay bad.ori", 1),
        ("export bad.ori -o a.html", 1),
        ("hint bad.ori", 1),
        ("", 2),
        ("replay", 2),
        ("reference", 2),
        ("replay a.ori --lang xx", 2),
        ("export a.ori -o a.html --seat Nobody", 2),
        ("hint a.ori --playouts 0", 2),
        ("simulate --bots random,random", 2),
    ],
)
def test_a_bad_file_exits_with_1_and_a_bad_call_with_2(run, line, status):
    run(line, status)
    assert not Path("a.html").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="It needs a named pipe.")
def test_an_interrupt_exits_with_130():
    os.mkfifo("pipe.ori")
    code = "import runpy, signal; signal.signal(signal.SIGINT, signal.default_int_handler); "  # A shell may ignore it.
    code += "runpy.run_module('oriflamme', run_name='__main__')"
    with subprocess.Popen([sys.executable, "-c", code, "replay", "pipe.ori"], stderr=subprocess.PIPE) as process:
        with Path("pipe.ori").open("wb"):  # This returns once the command is reading.
            process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode == 130


@pytest.mark.parametrize(("given", "folder"), [("mine", "mine"), ("", "oriflamme-course")])
def test_lab_copies_the_course_and_passes_other_arguments_on(run, monkeypatch, given, folder):
    started = []

    def start(*arguments):
        started.extend(arguments[-1])
        sys.exit(0)

    monkeypatch.setattr(os, "execv", start)
    monkeypatch.setattr(subprocess, "call", start)
    run(f"lab {given} --lang fi --no-browser --port 9000")
    assert started[-3:] == ["--no-browser", "--port", "9000"]
    line = " ".join(started)
    assert str(Path(folder).resolve()) in line and "notebooks/fi/" in line
    assert "token" not in line and "ip=" not in line
    assert ori.load(f"{folder}/data/games/three-players.ori").winners
    page = min(Path(folder).glob("notebooks/*.ipynb"))
    page.write_text("Mine")
    run(f"lab {given}")
    assert page.read_text() == "Mine"
