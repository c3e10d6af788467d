"""Entering a game by its final scores alone, or mending such a record."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from ...drawing.markup import block, details, paragraph
from ...engine.history import History
from ...engine.position import MAX_POINTS, Position
from ...game import Game
from ...records import words
from ...records.dates import is_unlikely, read_date
from ...session.saving import Autosaver
from ...session.secrecy import Answer, NeedsConsent, ask, phrase
from ...text import OriflammeError
from ...text.catalogue import differences
from ...text.errors import worded
from ..number_field import whole_number
from ..screen import Screen
from .player_names import known_names, name_fields, typed_names


class ResultScreen(Screen):
    def __init__(self, back: Screen, game: Game, saver: Autosaver) -> None:
        super().__init__(back.controller, back)
        self.game, self.saver = game, saver

    def top(self) -> str:
        return self.heading(self.say("keeper.final-scores")) + paragraph(differences(self.game.rules, self.lang))

    def form(self) -> str:
        game, field = self.game, self.controller.controls.field
        number = {"type": "number", "min": 0, "max": MAX_POINTS, "inputmode": "numeric", "data_enter": "save"}
        scores = (
            field(name, f"score{n}", score if game.record.is_result else "", None, autofocus=n == 1, **number)
            for n, (name, score) in enumerate(game.scores.items(), 1)
        )
        day = self.field("keeper.date", "date", game.date or "", type="date")
        save = self.button("keeper.save-result", self.save, main=not self.consent)
        names = block("buttons", *name_fields(self, game.players, "save")), known_names(self)
        return block(
            "box",
            block("result", *scores, day),
            block("buttons", save, self.button("app.cancel", self.leave)),
            details(self.say("keeper.rename"), *names),
        )

    def _entered(self) -> tuple[Position, date | None]:
        fields, start = self.controller.click.fields, self.game.record.history.start
        players = words.player_names(typed_names(self, len(start.players)))
        typed = [fields[f"score{n}"].strip() for n in range(1, len(players) + 1)]
        if "" in typed:
            raise OriflammeError("score-missing", name=players[typed.index("")])
        end = replace(start, players=players).ended(list(map(whole_number, players, typed)))
        with worded():
            end.check()
        return end, read_date(fields["date"]) if fields["date"] else None

    def save(self, meant: date | None = None, tied: Sequence[int] = (), winners: Sequence[int] = ()) -> None:
        """The fields may change under a question, so its answer holds only for the day or the tie that it was about."""
        end, day = self._entered()
        if day and day != meant and is_unlikely(day):
            raise ask("keeper.odd-date", "keeper.keep-date", partial(self.save, day), day=day)
        if end.winners == tied:
            end = end.ended(end.scores, winners)
        elif len(end.winners) > 1:
            settle = partial(self.save, day, end.winners)
            sole = (Answer(phrase("keeper.winner", name=end.players[n]), partial(settle, [n])) for n in end.winners)
            shared = Answer(phrase("keeper.shared"), partial(settle, end.winners))
            raise NeedsConsent([phrase("keeper.tie")], *sole, shared, harmless=True)
        self._keep(Game(replace(self.game.record, history=History.begin(end), day=day)))

    def _keep(self, game: Game) -> None:
        remark = self.saver.changed(game)
        if self.saver.problem:
            raise self.saver.problem
        self.leave()
        scores = [f"{name} {score}" for name, score in game.scores.items()]
        said = self.say("keeper.result-saved", scores=scores, winners=game.winners)
        saved = remark(self.lang) if remark else self.say("save.saved", path=self.saver.name)
        self.controller.screen.notice = block("good", paragraph(said), paragraph(saved, "small"))
