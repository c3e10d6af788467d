"""What the fixtures hold, read through the documented names alone.

With a release's own code, `python -m tests.release.support FOLDER` stores beside each record there what it reads from
it. A folder is named for its release's commit.
"""

import hashlib
import json
import sys
from contextlib import redirect_stdout
from io import StringIO
from pathlib import Path

import oriflamme as ori

RELEASES = sorted({path.parent for path in Path(__file__).parent.glob("*/*.ori")})
WHOLE = Path(__file__).parent / "09df5db" / "save-notes.ori"
SHORT = """title: A short start
players: Red, Blue, Green
hand Red: Archer, Soldier, Spy, Heir, Lord, Ambush, Conspiracy
Red: place Heir front # For Red
Blue: place ? back #! For everyone
Green: place Spy back
Red: wait
Blue: reveal Soldier
"""


def digest(value):
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:12]


def plain(view):
    """Every documented part of a view."""

    def card(seen):
        return [seen.owner, str(seen.kind), seen.face_up, seen.points, [str(kind) for kind in seen.possible]]

    return {
        "moment": [view.round, str(view.phase), view.to_move, view.resolving, str(view.ability)],
        "scores": list(view.scores),
        "row": [[card(seen) for seen in stack] for stack in view.row],
        "hands": [[str(kind) for kind in hand] for hand in view.hands],
        "hand_sizes": list(view.hand_sizes),
        "discards": [[str(kind) for kind in pile] for pile in view.discards],
        "legal_moves": [str(move) for move in view.legal_moves],
        "winners": list(view.winners),
    }


def reading(game):
    """A game's end in full, and a digest of every step from each seat."""
    seats = ["all", "table", *range(len(game.players))]
    return {
        "title": game.title,
        "players": list(game.players),
        "steps": game.steps,
        "next": [game.round, game.phase, game.to_move, game.scores, game.winners],
        **plain(game.view("all")),
        "views": [digest([plain(game.view(seat, step)) for step in range(game.steps)]) for seat in seats],
    }


def display(value):
    """Ask a value for all that IPython would ask it for. Unlike IPython, this lets errors through."""
    if hasattr(value, "_ipython_display_"):
        import plotly.io

        before, plotly.io.renderers.default = plotly.io.renderers.default, "plotly_mimetype"  # Not a browser's tab.
        try:
            with redirect_stdout(StringIO()) as shown:
                value._ipython_display_()
        finally:
            plotly.io.renderers.default = before
        return [shown.getvalue()]
    bundle = value._repr_mimebundle_(include=None, exclude=None) if hasattr(value, "_repr_mimebundle_") else None
    data = (bundle[0] if isinstance(bundle, tuple) else bundle) or {}
    kinds = ("html", "markdown", "svg", "png", "jpeg", "latex", "json", "javascript", "pdf")
    others = [getattr(value, f"_repr_{kind}_")() for kind in kinds if hasattr(value, f"_repr_{kind}_")]
    assert repr(value)
    return [shown for shown in (*(data[kind] for kind in data if kind != "text/plain"), *others) if shown]


def _store(path, values):
    lines = (f" {json.dumps(key)}: {json.dumps(value)}" for key, value in values.items())
    with path.open("x", encoding="utf-8", newline="\n") as file:
        file.write("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    for record in Path(sys.argv[1]).glob("*.ori"):
        _store(record.with_suffix(".json"), reading(ori.load(record)))
