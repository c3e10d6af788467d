"""The analysis notebooks' questions, answered in words. `study` plays the very games that those notebooks play."""

from ..bots import studies
from ..bots.progress import interruptible
from ..records import words
from ..text import language
from .dealt import cards
from .finding import Finding, Run
from .waiting import waiting
from .win_rates import fairness, ladder

BUILDERS = {"waiting": waiting, "cards": cards, "fairness": fairness}
BOTS = ("instinct", "beginner")  # An answer rests on the first, and says whether the second agrees.
_TABLES = ((3, "2019"), (4, "2019"), (5, "2019"), (4, "revised"))
RUNS = {
    "waiting": [Run(bot, 4, "2019", 4_000, 14) for bot in BOTS],
    "cards": [Run(bot, 4, "2019", 30_000, 15) for bot in BOTS],
    "fairness": [Run(bot, players, rules, 10_000, 16) for bot in BOTS for players, rules in _TABLES],
}


@interruptible()
def study(name: str, lang: str | None = None) -> Finding:
    """The answer to "waiting", "cards" or "fairness", which takes some seconds of games, or the stored "ladder"."""
    name = words.pick(str(name), {known: known for known in (*BUILDERS, "ladder")})
    if name == "ladder":
        return ladder([studies.stored(each) for each in studies.STUDIES if each.startswith("ladder")], language(lang))
    return BUILDERS[name](RUNS[name], language(lang))
