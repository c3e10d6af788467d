"""Users hold copies of every released notebook, so its code must still run."""

import ast
import json
from pathlib import Path

import pytest

from tests.release.support import RELEASES, display

PAGES = {
    f"{release.name}/{name}": cells
    for release in RELEASES
    for name, cells in json.loads((release / "notebooks.json").read_bytes()).items()
}


def test_the_first_release_is_here_in_both_languages():
    assert len([name for name in PAGES if name.startswith("0.1.0/")]) == 36


@pytest.mark.parametrize("name", PAGES)
def test_a_released_notebook_runs_and_shows_something_for_each_cell(name):
    names = {"__name__": "__main__"}
    for cell in PAGES[name]:
        tree = ast.parse(cell)
        last = tree.body.pop() if isinstance(tree.body[-1], ast.Expr) else None
        exec(compile(tree, name, "exec"), names)
        if last:
            assert display(eval(compile(ast.Expression(last.value), name, "eval"), names)), cell
    assert list(Path().iterdir()) == []
