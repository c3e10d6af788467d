"""Entering a game by its final scores alone, or mending such a record."""

from dataclasses import replace
from functools import partial

from ...drawing.markup import block, details, paragraph
from ...engine.history import History
from ...engine.position import MAX_POINTS, Position
from ...game import Game
from ...records import words
from ...records.dates import read_date
from ...session.saving import Autosaver
from ...session.secrecy import Answer, NeedsConsent, phrase
from ...text import OriflammeError
from ...text.catalogue import differences
from ...text.errors import worded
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

    def save(self) -> None:
        fields, start = self.controller.click.fields, self.game.record.history.start
        players = words.player_names(typed_names(self, len(start.players)))
        typed = [fields[f"score{n}"].strip() for n in range(1, len(players) + 1)]
        if "" in typed:
            raise OriflammeError("score-missing", name=players[typed.index("")])
        end = replace(start, players=players).ended(list(map(words.number, typed)))
        with worded():
            end.check()
        keep = partial(self._keep, fields["date"])
        if len(end.winners) > 1:
            sole = (
                Answer(phrase("keeper.winner", name=players[n]), partial(keep, end.ended(end.scores, [n])))
                for n in end.winners
            )
            raise NeedsConsent([phrase("keeper.tie")], *sole, Answer(phrase("keeper.shared"), partial(keep, end)))
        keep(end)

    def _keep(self, day: str, end: Position) -> None:
        game = Game(replace(self.game.record, history=History.begin(end), day=read_date(day) if day else None))
        remark = self.saver.changed(game)
        if self.saver.problem:
            raise self.saver.problem
        self.leave()
        said = self.say("keeper.result-saved", winners=game.winners, path=self.saver.name)
        self.controller.screen.notice = block("good", paragraph(said), paragraph(remark(self.lang) if remark else ""))
