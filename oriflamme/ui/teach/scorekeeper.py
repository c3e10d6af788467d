"""Following a real game: the seating, then each move as it is made at the table."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from ...drawing.frames import Frame
from ...drawing.markup import block, bullets, element, paragraph
from ...engine.history import History
from ...engine.names import MAX_PLAYERS
from ...engine.position import Position
from ...game import Game
from ...records import Record
from ...records.rules import Rules
from ...session.saving import Autosaver
from ...session.scorekeeping import Scoresheet
from ...text import OriflammeError
from ...text.errors import worded
from ...text.narration import narrate
from ..dialogs import tools
from ..dialogs.notes_and_saving import autosave_status
from ..file_picker import OpenScreen
from ..rules_form import rules_form, spears
from ..screen import Controller
from ..stepper import StepperScreen
from .editor import EditorScreen
from .final_scores import ResultScreen
from .player_names import known_names, name_fields, tables_in, typed_names

KIND = "table"  # What its files are called.


class SeatingScreen(OpenScreen):
    kind = KIND

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller, self._open, "keeper.heading")
        self.rules = Rules()
        self.names: Sequence[str] = ()  # Those that the fields start with.

    def _open(self, game: Game, name: str) -> None:
        if game.record.is_result:
            self.controller.show(
                ResultScreen(self, game, Autosaver(self.controller.host.store, KIND, name, game, self.source))
            )
        else:
            self.controller.show(ScoreScreen(self, game, name))

    def _choose(self, rules: Rules) -> None:
        self.rules = rules

    def same_players(self) -> None:
        self.names = tables_in(self.controller.host.store, self.lang)[0]

    def form(self) -> str:
        tables = tables_in(self.controller.host.store, self.lang)
        players = {n: self.say("keeper.player", n=n) for n in range(1, MAX_PLAYERS + 1)}
        names = name_fields(self, [*self.names, *[""] * MAX_PLAYERS][:MAX_PLAYERS], "start")
        last = self.say("keeper.last-players", players=tables[0]) if tables and not self.names else ""
        waiting = "" if self.names else self.waiting_game()
        setting = block(
            "buttons",
            self.select("keeper.first", "first", players),
            self.select("rule.spear.name", "spear", spears(self.lang)),
            self.button("keeper.start", self.start, main=not waiting),
            self.button("keeper.only-scores", self.only_scores),
        )
        new = block(
            "box",
            paragraph(self.say("keeper.seating"), "prompt"),
            block("buttons", last and self.controller.controls.button(last, self.same_players)) or element("div"),
            block("buttons", *names) + known_names(self),
            setting,
            rules_form(self, self.rules, self._choose),
        )
        return waiting + new + paragraph(self.say("keeper.resume"), "prompt") + super().form()

    def _new_game(self, first: int) -> Game:
        fields = self.controller.click.fields
        names = [fields[f"name{(first + n) % MAX_PLAYERS + 1}"].strip() for n in range(MAX_PLAYERS)]
        game = Game.new([name for name in names if name], rules=self.rules, spear=fields["spear"])
        return Game(replace(game.record, day=date.today()))

    def start(self) -> None:
        fields = self.controller.click.fields
        game = self._new_game(int(fields["first"]) - 1)
        if not fields[f"name{fields['first']}"].strip():
            raise OriflammeError("first-unnamed", n=fields["first"])
        self.then(game, "")

    def only_scores(self) -> None:
        game = self._new_game(0)
        self.names = game.players
        self.controller.show(ResultScreen(self, game, Autosaver(self.controller.host.store, KIND, "", game, "")))


class ScoreScreen(StepperScreen):
    leave_label = "tool.quit"
    at_hand = ("tool.rules", "tool.correct")

    def __init__(self, seating: SeatingScreen, game: Game, opened: str) -> None:
        self.saver = Autosaver(seating.controller.host.store, KIND, opened, game, seating.source)
        self.sheet = Scoresheet(game, self.saver)
        offered = tools.labelled(tools.rules, ScoreScreen.correct, ScoreScreen.rename, tools.note, tools.hand_out)
        super().__init__(seating.controller, self.sheet, seating, offered)

    @property
    def keeps_awake(self) -> bool:
        return self.sheet.game.to_move is not None

    def top(self) -> str:
        waiting = len(self.sheet.waiting.recorded_moves)
        status = paragraph(f"{autosave_status(self.saver, self.lang)} {self.say('keeper.how')}", "small")
        title = self.sheet.game.title or ", ".join(self.sheet.game.players)
        return self.heading(title) + status + paragraph(self.say("keeper.waiting", n=waiting) if waiting else "", "box")

    def frames(self) -> list[Frame]:
        """The newest frame also tells of the steps since the last move, which the scorekeeper doesn't stop at."""
        frames = super().frames()
        steps = self.sheet.game.record.history.steps
        since = [frame for frame, step in zip(frames[:-1], steps, strict=False) if step.entries == steps[-1].entries]
        if told := bullets(narrate(frame.view, self.lang).text for frame in since):
            recap = element("div", self.say("keeper.before"), told, class_="ori-small")
            frames[-1] = frames[-1]._replace(notes=recap + frames[-1].notes)
        return frames

    def undo(self) -> None:
        undone = self.sheet.game
        super().undo()
        history = undone.record.history
        if history.entries and history.entries[:-1] == self.sheet.game.record.history.entries:
            what = narrate(undone.view(step=self.sheet.game.steps), self.lang).text
            self.notice = paragraph(self.say("keeper.undone", what=what), "small")
        elif undone.scores != self.sheet.game.scores:
            scores = [f"{name} {score}" for name, score in self.sheet.game.scores.items()]
            self.notice = paragraph(self.say("keeper.mend-undone", scores=scores), "small")

    def rename(self) -> None:
        def dialog() -> str:
            buttons = self.button("keeper.rename", self.keep_names, main=True), self.button("app.cancel", self.cancel)
            names = block("buttons", *name_fields(self, self.sheet.game.players, "keep-names"))
            return block("box", names, known_names(self), block("buttons", *buttons))

        self.dialog = dialog

    def keep_names(self) -> None:
        self.sheet.rename(typed_names(self, len(self.sheet.game.players)))

    def correct(self) -> None:
        def corrected(game: Game) -> None:
            self.sheet.correct(game.record.history.start, lambda: self.controller.show(self))

        def edit(position: Position) -> None:
            with worded():
                self.controller.show(
                    EditorScreen(self.controller, Record(History.begin(position)), corrected, self, correcting=True)
                )

        self.sheet.correcting(edit)
