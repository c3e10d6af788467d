"""Learn, teach and study the card game Oriflamme."""

from importlib import import_module
from typing import Any

from .engine.moves import Move
from .engine.names import Action, Card
from .engine.view import View
from .game import Game, example, load, loads
from .text import IllegalMove, OriflammeError, RecordError, set_language

# These need pandas, plotly, Numba or the widgets, so each is imported when it is first used.
_LAZY = {
    name: module
    for module, names in {
        ".analysis.points": "card_points ledger scores",
        ".analysis.charts": "earnings_chart points_chart race_chart",
        ".analysis.estimates": "beliefs hint simulate",
        ".analysis.games": "play_games",
        ".analysis.loading": "load_games",
        ".analysis.means": "estimate",
        ".analysis.answers": "study",
        ".bots.parts": "bot",
        ".analysis.reviews": "review review_chart",
        ".hosts.jupyter.widgets": "Demonstration Drill Editor Experiment Page Play Practice Progress Puzzle Quiz "
        "Reference Review RulesOfThumb RunTheTable Scorekeeper Stepper Task Tournament",
    }.items()
    for name in names.split()
}

__all__ = [
    "Action",
    "Card",
    "Game",
    "IllegalMove",
    "Move",
    "OriflammeError",
    "RecordError",
    "View",
    "example",
    "load",
    "loads",
    "set_language",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'oriflamme' has no attribute {name!r}")
    return getattr(import_module(_LAZY[name], __name__), name)


def __dir__() -> list[str]:
    return sorted({*__all__, *_LAZY})
