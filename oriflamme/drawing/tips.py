"""The card of rules of thumb as HTML, for its widget and for the printed sheet."""

from ..bots.advice import Estimate, Z
from ..bots.thumb import Tip
from ..bots.tips import OPPONENTS, measured
from ..text import say
from .markup import element, escape, paragraph

GROUPS = {
    "placing": tuple(tip for tip in Tip if tip < Tip.CASH_IN),
    "revealing": tuple(tip for tip in Tip if Tip.CASH_IN <= tip < Tip.RIVAL),
    "aiming": tuple(tip for tip in Tip if tip >= Tip.RIVAL),
}


def figure(gain: Estimate, lang: str) -> str:
    """In games out of 100, with the 95% interval."""
    words = say("thumb.gain", lang, gain=100 * gain.mean, margin=100 * Z * gain.error)
    return words.replace("-", "\N{MINUS SIGN}")


def group(name: str, lang: str) -> str:
    """A table of the rules for one kind of decision, each with what it gains."""
    headings = (say(f"thumb.{name}", lang), *OPPONENTS)
    rows = [element("tr", *(element("th", escape(heading), scope="col") for heading in headings))]
    for tip in GROUPS[name]:
        title = element("b", escape(f"{tip + 1}. {say(f'tip.{tip}.name', lang)}."))
        gains = (element("td", escape(figure(measured()[opponent].gains[tip], lang))) for opponent in OPPONENTS)
        rows.append(element("tr", element("td", title, " ", escape(say(f"tip.{tip}.text", lang))), *gains))
    return element("table", *rows)


def small_print(lang: str) -> str:
    """What the figures mean, and what they don't."""
    wins = {opponent: worth.wins for opponent, worth in measured().items()}
    rates = {opponent: estimate.mean for opponent, estimate in wins.items()}
    games = f"{wins['greedy'].n:,}".replace(",", say("thumb.thousands", lang))
    return paragraph(say("thumb.figures", lang, games=games, **rates), "small")
