"""Trying house rules: first on bots, and then in a game of one's own."""

from typing import TYPE_CHECKING

from ...drawing.markup import paragraph
from ...records.rules import Rules
from ...simulation import Run
from ..analyse.experiments import BenchScreen
from ..rules_form import rules_form
from ..screen import Controller
from .lobby import LobbyScreen

if TYPE_CHECKING:
    from ...analysis.studies import Finding


class HouseRulesScreen(BenchScreen):
    """A reader's own rules against the standard game. `seed` deals the games that the reader then plays."""

    def __init__(self, controller: Controller, seed: int) -> None:
        super().__init__(controller, ["instinct", "beginner", "thumb", "search:30"], [2_000, 200, 20_000])
        self.rules, self.seed = Rules(heir=1), seed

    def top(self) -> str:
        return rules_form(self, self.rules, self._choose, shown=True)

    def _choose(self, rules: Rules) -> None:
        self.rules, self.answer, self._figure = rules, (), None

    def rules_choice(self) -> str:
        return ""

    def chosen_rules(self) -> str:
        return str(self.rules)

    def tools(self) -> str:
        return super().tools() + self.button("bench.play", self.play)

    def stored(self) -> str:
        return paragraph(self.say("bench.house-about"))

    def find(self, settings: Run) -> "Finding":
        from ...analysis.rules_compared import compared_with_standard

        return compared_with_standard(settings, self.lang)

    def play(self) -> None:
        self.seed += 1
        opponents = int(self.controller.click.fields["players"]) - 1
        self.controller.show(LobbyScreen(self.controller, self.seed, self.rules, self, opponents))
