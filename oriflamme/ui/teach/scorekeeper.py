"""Following a real game: the seating, then each move as it is made at the table."""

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
from ..board import BoardScreen
from ..controls import Handler
from ..dialogs.notes_and_saving import autosave_status
from ..file_picker import OpenScreen
from ..rules_form import rules_form
from ..screen import Controller
from .editor import EditorScreen

KIND = "table"  # What its files are called.


class SeatingScreen(OpenScreen):
    kind = KIND

    def __init__(self, controller: Controller) -> None:
        super().__init__(
            controller, lambda game, name: controller.show(ScoreScreen(self, game, name)), "keeper.heading"
        )
        self.rules = Rules()

    def _choose(self, rules: Rules) -> None:
        self.rules = rules

    def form(self) -> str:
        players = {n: self.say("keeper.player", n=n) for n in range(1, MAX_PLAYERS + 1)}
        names = (
            self.controller.controls.field(label, f"name{n}", "", None, size=7, data_enter="start")
            for n, label in players.items()
        )
        setting = block(
            "buttons",
            self.select("keeper.first", "first", players),
            self.select("rule.spear.name", "spear", self.spears()),
            self.button("keeper.start", self.start, main=True),
        )
        new = block(
            "box",
            paragraph(self.say("keeper.seating"), "prompt"),
            block("buttons", *names),
            setting,
            rules_form(self, self.rules, self._choose),
        )
        return new + paragraph(self.say("keeper.resume"), "prompt") + super().form()

    def start(self) -> None:
        fields = self.controller.click.fields
        first = int(fields["first"]) - 1
        names = [fields[f"name{(first + n) % MAX_PLAYERS + 1}"].strip() for n in range(MAX_PLAYERS)]
        game = Game.new([name for name in names if name], rules=self.rules, spear=fields["spear"])
        if not names[0]:
            raise OriflammeError("first-unnamed", n=first + 1)
        self.then(game, "")


class ScoreScreen(BoardScreen):
    leave_label = "tool.quit"
    at_hand = ("tool.rules", "tool.correct")

    def __init__(self, seating: SeatingScreen, game: Game, opened: str) -> None:
        self.saver = Autosaver(seating.controller.host.store, KIND, opened, game, seating.source)
        self.sheet = Scoresheet(game, self.saver)
        super().__init__(seating.controller, self.sheet, seating)

    def extras(self) -> dict[str, Handler]:
        tools = {"rules": self.rules, "correct": self.correct, "note": self.note, "hand-out": self.hand_out}
        return {f"tool.{name}": handler for name, handler in tools.items()}

    def top(self) -> str:
        waiting = len(self.sheet.waiting.recorded_moves)
        status = paragraph(f"{autosave_status(self.saver, self.lang)} {self.say('keeper.how')}", "small")
        return super().top() + status + paragraph(self.say("keeper.waiting", n=waiting) if waiting else "", "box")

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

    def correct(self) -> None:
        def corrected(game: Game) -> None:
            self.sheet.correct(game.record.history.start, lambda: self.controller.show(self))

        def edit(position: Position) -> None:
            with worded():
                self.controller.show(
                    EditorScreen(self.controller, Record(History.begin(position)), corrected, self, correcting=True)
                )

        self.sheet.correcting(edit)
