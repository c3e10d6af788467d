"""The part of My mistakes that shows how the learner's play has changed."""

from collections import Counter
from collections.abc import Sequence

from ...course import improvement
from ...course.improvement import Opponents, Played, halves, mean_cost
from ...drawing import svg
from ...drawing.card_odds import percent
from ...drawing.cost_chart import Dot, Mean, cost_chart
from ...drawing.markup import block, element, paragraph, table
from ...text import say
from ...text.catalogue import differences, level_name

_COLOURS, _GREY = svg.SERIES[:6], svg.SERIES[-1]


def _verdict(games: Sequence[Played], lang: str) -> str:
    if (count := improvement.compared(games)) < improvement.FEWEST:
        return paragraph(say("mistakes.too-few", lang, n=count, fewest=improvement.FEWEST))
    if not improvement.has_improved(games):
        return paragraph(say("mistakes.unclear", lang, n=count))
    themes = [say("mistakes.quoted", lang, theme=say(f"theme.{theme}", lang)) for theme in improvement.faded(games)]
    faded = say("mistakes.faded" if themes else "mistakes.none-faded", lang, themes=themes)
    return block("good", paragraph(say("mistakes.improved", lang)), paragraph(faded))


def _named(opponents: Opponents, lang: str) -> str:
    levels = Counter(level_name(bot, lang) for bot in opponents.bots)
    names = [*opponents.people, *(f"{count} × {level}" if count > 1 else level for level, count in levels.items())]
    rules = differences(opponents.rules, lang)
    return ", ".join(names) + (f" ({rules})" if rules else "")


def _costs(games: Sequence[Played], lang: str) -> str:
    """The longest series each get a colour, a line of the legend, and the means of their halves."""
    shown = [game for game in games if game.cost is not None]
    if not shown:
        return ""
    colours, means, legend = {}, [], {}
    for alike, colour in zip(improvement.series(shown), _COLOURS, strict=False):
        opponents, (earlier, later) = alike[0].opponents, halves(alike)
        places = [index for index, game in enumerate(shown) if game.opponents == opponents]
        colours[opponents] = colour
        means.append(Mean(places[0], places[len(earlier) - 1], mean_cost(earlier), colour))
        means.append(Mean(places[len(earlier)], places[-1], mean_cost(later), colour))
        before, after = (percent(mean.cost, lang) for mean in means[-2:])
        legend[colour] = say("mistakes.trend", lang, rivals=_named(opponents, lang), before=before, after=after)
    if any(game.opponents not in colours for game in shown) and legend:
        legend[_GREY] = say("mistakes.others", lang)

    def dot(game: Played) -> Dot:
        cost = game.cost or 0
        values = {"day": say("open.date", lang, day=game.day), "rivals": _named(game.opponents, lang)}
        words = say("mistakes.game", lang, cost=percent(cost, lang), **values)
        return Dot(cost, colours.get(game.opponents, _GREY), words)

    ends = say("open.date", lang, day=shown[0].day), say("open.date", lang, day=shown[-1].day)
    chart = cost_chart(list(map(dot, shown)), means, ends, lang)
    keys = (element("span", "● ", style=f"color:{c}", aria_hidden="true") + words for c, words in legend.items())
    heading = paragraph(say("mistakes.chart", lang), "prompt")
    return element("div", heading, chart, *(paragraph(key, "small") for key in keys))


def _wins(games: Sequence[Played], lang: str) -> str:
    def row(wins: improvement.Wins) -> list[object]:
        level = level_name(wins.level, lang) if wins.level else say("mistakes.no-bots", lang)
        return [level, wins.games, *(say("mistakes.count", lang, n=float(n)) for n in (wins.won, wins.even))]

    headings = (say(f"mistakes.column-{name}", lang) for name in ("level", "games", "won", "even"))
    rows = table(headings, map(row, improvement.wins(games)))
    note = paragraph(say("mistakes.levels", lang), "small")
    return element("div", paragraph(say("mistakes.wins", lang), "prompt"), rows, note)


def improvement_panel(games: Sequence[Played], lang: str) -> str:
    return _verdict(games, lang) + block("improvement", _costs(games, lang), _wins(games, lang))
