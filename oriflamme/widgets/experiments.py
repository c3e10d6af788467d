"""Live experiments. Nothing is played, or compiled, until the button is clicked."""

from collections.abc import Sequence

import ipywidgets

from ..analysis import findings
from ..analysis.estimates import simulate
from ..analysis.finding import Finding
from ..analysis.win_rates import win_rates
from ..bots import progress
from ..bots.advice import check_seed
from ..bots.players import Bot, name_of
from ..bots.studies import STUDY_BOT, Study
from ..drawing.markup import paragraph
from ..engine.names import MAX_PLAYERS, MIN_PLAYERS
from ..records import words
from ..text import OriflammeError, language, say
from .figures import Canvas, Stored
from .window import not_live

_WORKERS = 2


class _Bench(Stored):
    """Controls, a button, a progress bar and the result."""

    def __init__(self, lang: str | None, bots: Sequence[str], games: Sequence[int], fewest: int = MIN_PLAYERS) -> None:
        self.lang = language(lang)
        self.bots = self._choice("bots", bots, bots[0])
        self.players = self._choice("players", range(fewest, MAX_PLAYERS + 1), max(4, fewest))
        rules = [(say("edit.rules-2019", self.lang), "2019"), (say("rule.revised.name", self.lang), "revised")]
        self.rules = self._choice("rules", rules, "2019")
        self.games = self._choice("games", games, games[0])
        self.seed = ipywidgets.IntText(1, **self._look("seed"))
        self.button = ipywidgets.Button(description=say("bench.run", self.lang), button_style="primary")
        self.button.on_click(lambda _: self.run())
        self.bar = ipywidgets.IntProgress(layout={"visibility": "hidden"})
        self.status, self.answer, self.canvas = ipywidgets.HTML(), ipywidgets.HTML(), Canvas()
        self.finding: Finding | None = None
        controls = [self.bots, self.players, self.rules, self.games, self.seed, self.button, self.bar]
        bar = ipywidgets.HBox(controls, layout={"flex_flow": "row wrap"})
        super().__init__([bar, self.status, self.canvas, self.answer], layout={"max_width": "1000px"})

    def _look(self, name: str) -> dict[str, object]:
        sizes = {"style": {"description_width": "initial"}, "layout": {"width": "auto", "margin": "2px 14px 2px 0"}}
        return {"description": say(f"bench.{name}", self.lang), **sizes}

    def _choice(self, name: str, options: Sequence[object], value: object) -> ipywidgets.Dropdown:
        return ipywidgets.Dropdown(options=list(options), value=value, **self._look(name))

    def _find(self) -> Finding:
        raise NotImplementedError

    def _report(self, done: int, total: int) -> None:
        self.status.value = paragraph(say("bench.running" if total else "bots.compiling", self.lang))
        self.bar.max, self.bar.value = max(1, total), done

    def run(self) -> None:
        """Do what the button does."""
        self.button.disabled, self.bar.layout.visibility = True, "visible"
        self._report(0, 1)
        try:
            with progress.watched_by(self._report):
                self.finding = self._find()
            self.canvas.show(self.finding.chart)
            self.answer.value, self.status.value = self.finding._repr_html_(), ""
        except OriflammeError as error:
            self.status.value = paragraph(error.text(self.lang))
        except KeyboardInterrupt:
            self.status.value = paragraph(say("app.stopped", self.lang))
        finally:
            self.button.disabled, self.bar.layout.visibility = False, "hidden"

    def stored(self) -> str:
        return not_live(self.lang) + paragraph(say("bench.about", self.lang, button=say("bench.run", self.lang)))


class Experiment(_Bench):
    """Ask "waiting", "cards" or "fairness" afresh, with your own settings."""

    def __init__(self, name: str, lang: str | None = None) -> None:
        self.name = words.pick(str(name), {known: known for known in ("waiting", "cards", "fairness")})
        super().__init__(lang, [STUDY_BOT, "search:20", "greedy", "random"], [600, 3_000, 30_000, 300_000])

    def _find(self) -> Finding:
        bots = (self.bots.value,) * self.players.value
        seed, revised = check_seed(self.seed.value), self.rules.value == "revised"
        study = Study(bots, self.games.value, seed, revised, forks=self.name == "waiting")
        return findings.BUILDERS[self.name]([(study, study.run(_WORKERS))], self.lang)


class Tournament(_Bench):
    """Enter one or more bots, your own functions or built-in ones. Built-in opponents fill the other seats."""

    def __init__(self, *bots: Bot, lang: str | None = None) -> None:
        if not 1 <= len(bots) <= MAX_PLAYERS:
            raise OriflammeError("player-count", count=len(bots))
        self.entrants = bots
        for bot in bots:
            name_of(bot if callable(bot) else str(bot))
        super().__init__(
            lang, ["random", "greedy", STUDY_BOT, "search:1000"], [200, 1_000, 5_000], max(MIN_PLAYERS, len(bots))
        )
        self.bots.description = say("play.opponents", self.lang)

    def _find(self) -> Finding:
        bots = [*self.entrants, *[self.bots.value] * (self.players.value - len(self.entrants))]
        table = simulate(bots, self.games.value, self.seed.value, rules=self.rules.value).head(len(bots))
        rows = [{str(key): value for key, value in row.items()} for row in table.to_dict("records")]
        rows = [row | {"name": f"{number}. {row['name']}"} for number, row in enumerate(rows, 1)]
        return win_rates(rows, 1 / len(bots), say("bench.tournament", self.lang), self.lang)
