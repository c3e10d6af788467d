import json

import pytest

from oriflamme.cli import main
from tests.support import CASES

EXPECTED = [json.loads(line) for line in (CASES / "expected.jsonl").read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("expected", EXPECTED, ids=lambda case: case["file"])
def test_a_record_gives_its_result(expected, capsys, monkeypatch):
    monkeypatch.chdir(CASES)
    status = main(["replay", expected["file"], "--json"])
    result = json.loads(capsys.readouterr().out)
    if expected.get("error"):
        assert (status, result["line"]) == (1, expected["line"])
        assert result["error"].startswith(f"{expected['file']}, line {expected['line']}: ")
    else:
        assert status == 0
        assert result | {"legal": sorted(result["legal"])} == expected | {"legal": sorted(expected["legal"])}


def test_every_record_has_a_result():
    assert {path.relative_to(CASES).as_posix() for path in CASES.rglob("*.ori")} == {case["file"] for case in EXPECTED}
