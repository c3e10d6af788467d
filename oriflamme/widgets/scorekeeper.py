"""Following a real game: the seating, then each move as it is made at the table."""

from collections.abc import Sequence
from pathlib import Path

from ..bots.script import Script
from ..drawing.film import Frame
from ..drawing.markup import block, bullets, element, escape, field, paragraph, select
from ..engine.history import History
from ..engine.moves import Move
from ..engine.names import MAX_PLAYERS, Card
from ..engine.view import ALL, TABLE
from ..game import Game
from ..records import Record
from ..text import OriflammeError
from ..text.errors import worded
from ..text.narration import narrate
from .editor import Editor, position_of
from .opening import Opener
from .saving import Autosave, dated_path
from .table import Table
from .window import Click, Window


class Seating(Opener):
    examples = ()

    def __init__(self, window: Window) -> None:
        super().__init__(window, self._follow, "keeper.heading")

    def _follow(self, game: Game, path: Path | None) -> None:
        saver = Autosave(path, game) if path else Autosave(dated_path("table"))
        self.window.show(Keeper(self.window, game, saver, self), -1)

    def form(self) -> str:
        seats = range(1, MAX_PLAYERS + 1)
        names = (field(self.say("keeper.player", n=n), f"name{n}", type="text", size=7) for n in seats)
        spears = {way: self.say(f"edit.spear-{way}") for way in ("right", "left")}
        rules = {"2019": self.say("edit.rules-2019"), "revised": self.say("rule.revised.name")}
        new = block(
            "box",
            paragraph(self.say("keeper.seating"), "prompt"),
            block("buttons", *names),
            block(
                "buttons",
                select(self.say("keeper.first"), "first", {str(n): self.say("keeper.player", n=n) for n in seats}),
                select(self.say("rule.spear.name"), "spear", spears),
                select(self.say("edit.rules"), "rules", rules),
                self.button("keeper.start", "start", main=True),
            ),
        )
        return new + paragraph(self.say("keeper.resume"), "prompt") + super().form()

    def on_start(self, click: Click) -> None:
        first = int(click.fields["first"]) - 1
        names = [click.fields[f"name{(first + n) % MAX_PLAYERS + 1}"].strip() for n in range(MAX_PLAYERS)]
        game = Game.new([name for name in names if name], rules=click.fields["rules"], spear=click.fields["spear"])
        if not names[0]:
            raise OriflammeError("first-unnamed", n=first + 1)
        self._follow(game, None)


class Keeper(Table):
    """The record itself grows. A move made at an earlier step changes it, and the later moves are played again."""

    desk: Sequence[str] = ("rules", "correct", "note", "hand-out")
    back_label = "tool.quit"

    def __init__(self, window: Window, game: Game, saver: Autosave, back: Seating) -> None:
        super().__init__(window, game, TABLE, back)
        self.saver = saver
        self.waiting = Script()  # Later moves that don't fit yet.
        self._before: list[tuple[Game, Script]] = []
        self._save()

    def _keep(self, game: Game, waiting: Script) -> None:
        self._before.append((self.game, self.waiting))
        self.recorded = self.game = game
        self.waiting = waiting
        self.window.go(-1)
        self._save()

    def _save(self) -> None:
        """Moves that are waiting go into the file as private notes, so not even they are lost."""
        game = self.game
        for cue in self.waiting.cues:
            game = game.with_note(self.say("keeper.set-aside", move=f"{game.players[cue.mover]}: {cue.entry}"))
        self.unsaved = True
        self.saver.save(game)
        self.unsaved = False

    def change(self, game: Game) -> None:
        step = self.window.step
        self._keep(game, self.waiting)
        self.window.go(step)

    def top(self) -> str:
        status = self.say("keeper.unsaved" if self.unsaved else "keeper.saved", path=self.saver.path.as_posix())
        if self.waiting.cues:
            status += " " + self.say("keeper.waiting", n=len(self.waiting.cues))
        return super().top() + paragraph(status, "small")

    def line_tools(self) -> str:
        return self.button("tool.undo", "undo", disabled=not (self._before or self.game.record.history.entries))

    def frames(self) -> list[Frame]:
        """The newest frame also tells of the steps since the last move, which the scorekeeper doesn't stop at."""
        frames = super().frames()
        steps = self.game.record.history.steps
        since = [frame for frame, step in zip(frames[:-1], steps, strict=False) if step.entries == steps[-1].entries]
        if told := bullets(narrate(frame.view, self.lang).text for frame in since):
            recap = element("div", escape(self.say("keeper.before")), told, class_="ori-small")
            frames[-1] = frames[-1]._replace(notes=recap + frames[-1].notes)
        return frames

    def base(self) -> Game:
        """A name that a later move gave is no fact yet: it may be the slip."""
        return Game(self.game.record.until(self.game.record.history.steps[self.window.step].entries))

    def commit(self, move: Move) -> None:
        played = self.base().play(move).record
        if played.history.entries == self.game.record.history.entries[: len(played.history.entries)]:
            self.window.go(self.window.step + 1)
            return
        later = Script.of(self.game.record, len(played.history.entries))
        script = Script(later.cues + self.waiting.cues).still_to_come(played)
        made = Script.of(played, len(played.history.entries) - 1).cues[0]
        script = Script(
            tuple(cue for cue in script.cues if cue.moment != made.moment or not isinstance(cue.entry, Move))
        )
        record = played
        while followed := script.follow(record):
            record, script = followed
        script = script.still_to_come(record)
        if len(played.history.entries) > len(self.game.record.history.entries):
            self._keep(Game(record), script)
            return
        kept = len(record.history.entries) - len(played.history.entries)
        dropped = len(later.cues) + len(self.waiting.cues) - kept - len(script.cues)
        counts = {"kept": kept, "held": len(script.cues), "dropped": dropped}
        question = " ".join(
            [self.say("keeper.change"), *(self.say(f"keeper.{k}", n=n) for k, n in counts.items() if n)]
        )
        self.ask(question, "keeper.change-it", lambda: self._keep(Game(record), script))

    def on_undo(self, click: Click) -> None:
        self.forget()
        undone = self.game
        self.game, self.waiting = self._before.pop() if self._before else (self.game.undo(), self.waiting)
        self.recorded = self.game
        history = undone.record.history
        if history.entries[:-1] == self.game.record.history.entries and history.entries:
            step = next(n for n, step in enumerate(history.steps) if step.entries == len(history.entries))
            self.notice = paragraph(
                self.say("keeper.undone", what=narrate(undone.view(TABLE, step), self.lang).text), "small"
            )
        self.window.go(-1)
        self._save()

    def on_correct(self, click: Click) -> None:
        history = self.game.record.history
        view = self.game.view(ALL)
        with worded():
            now = Game(Record(History.begin(position_of(view, history.steps[-1].base))))

        def corrected(game: Game) -> None:
            self.window.show(self, -1)
            self._keep(Game(self.game.record.play(game.record.history.start)), Script())

        def edit() -> None:
            self.window.show(Editor(self.window, now, corrected, cancel=self))

        named = any(not card.face_up and card.kind is not Card.UNKNOWN for stack in view.row for card in stack)
        if self.seat != ALL and (named or any(now.record.history.start.hands)):
            self.ask(self.say("ask.all"), "ask.show", edit)
        else:
            edit()
