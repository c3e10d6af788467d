"""The stored answers to the analysis notebooks' questions."""

from ..bots import studies
from ..records import words
from ..text import language
from .dealt import cards
from .finding import Finding
from .waiting import waiting
from .win_rates import fairness, ladder

BUILDERS = {"waiting": waiting, "cards": cards, "fairness": fairness, "ladder": ladder}
_STORED = {
    "waiting": ["search-forks", "random-forks"],
    "cards": ["search-4", "random-4"],
    "fairness": [f"{bots}-{table}" for bots in ("search", "random") for table in ("3", "4", "5", "4-revised")],
    "ladder": [name for name in studies.STUDIES if name.startswith("ladder")],
}


def study(name: str, lang: str | None = None) -> Finding:
    """The stored answer to "waiting", "cards", "fairness" or "ladder". It plays no games, so it comes at once."""
    name = words.pick(str(name), {known: known for known in BUILDERS})
    return BUILDERS[name]([studies.stored(stored) for stored in _STORED[name]], language(lang))
