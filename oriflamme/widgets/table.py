"""The stepper: a game from one seat, which can be played on from any decision."""

from collections.abc import Sequence
from dataclasses import replace

from ..drawing import picture
from ..drawing.board import board
from ..drawing.film import Frame, frames_of
from ..drawing.markup import block, button, details, element, escape, paragraph, select
from ..drawing.pages import seat_name
from ..engine import moves
from ..engine.moves import Move
from ..engine.names import NONE, Card, Rule
from ..engine.view import ALL, TABLE, View
from ..game import Game
from ..records import reader
from ..text import IllegalMove, OriflammeError
from . import hints, picking, sharing
from .picking import Half
from .window import Click, Screen, Window


class Table(Screen):
    """`recorded` is the game as it was opened, and `game` is the line on show."""

    desk: Sequence[str] = ("hint", "note", "save", "hand-out")  # The tools that aren't shown while presenting.
    back_label = "tool.back"
    unsaved = False  # Something has been added since the last save.
    guarded = True  # Ask before a move that turns up a card which the seat can't see.

    def __init__(self, window: Window, game: Game, seat: int = TABLE, back: Screen | None = None) -> None:
        super().__init__(window)
        self.recorded = self.game = game
        self.seat = seat
        self.back = back
        self.half = Half()
        self.past: list[tuple[Game, int]] = []  # The line and the step before each move played here.

    @property
    def public(self) -> bool:  # type: ignore[override]
        return self.seat == TABLE

    def view(self) -> View:
        return self.game.view(self.seat, min(self.window.step, self.game.steps - 1))

    def seats(self) -> Sequence[int]:
        return (TABLE, *range(len(self.game.players)), ALL)

    def can_move(self, view: View, step: int) -> bool:
        return view.to_move is not None

    def options(self, view: View, step: int) -> str:
        return picking.choices(view, Half(), self.lang) if self.can_move(view, step) else ""

    def frames(self) -> list[Frame]:
        return [
            frame._replace(options=self.options(frame.view, step), live=self.can_move(frame.view, step))
            for step, frame in enumerate(frames_of(self.game.record, self.seat, self.lang))
        ]

    def overlay(self) -> dict[str, object] | None:
        if self.half == Half():
            return None
        view = self.view()
        drawn = board(view, self.lang, live=True, picked=self.half.position)
        return {"step": self.window.step, "board": drawn, "options": picking.choices(view, self.half, self.lang)}

    def top(self) -> str:
        return element("h3", escape(self.game.title)) if self.game.title else ""

    def line_tools(self) -> str:
        """The buttons for the moves played here."""
        if not self.past:
            return ""
        return self.button("tool.undo", "undo") + self.button("tool.recorded", "recorded", main=True)

    def tools(self) -> str:
        names = {str(seat): seat_name(self.game.players, seat, self.lang) for seat in self.seats()}
        labels = (element("span", escape(self.say(f"tool.{way}")), class_=f"ori-{way}") for way in ("enter", "leave"))
        return "".join(
            [
                select(self.say("tool.seat"), "seat", names, self.seat, act="seat"),
                ""
                if self.public
                else element("span", escape(self.say("tool.secrets")), class_="ori-warning ori-leave"),
                button("", "present", html="".join(labels)),
                *(self.button(f"tool.{tool}", tool, class_="ori-desk") for tool in self.desk),
                self.button(self.back_label, "back", class_="ori-desk") if self.back else "",
                self.line_tools(),
            ]
        )

    def stored(self) -> str:
        step = self.window.step
        told = (element("li", escape(words)) for words in self.game.narrate(self.seat, self.lang)[1:])
        listed = details(self.say("app.all-steps"), element("ol", *told)) if self.game.steps > 1 else ""
        return self.top() + picture.still(self.view(), self.lang, self.game.record.notes_at(step, TABLE)) + listed

    def forget(self) -> bool:
        had, self.half = self.half != Half(), Half()
        return super().forget() or had

    # Seats

    def on_seat(self, click: Click) -> None:
        seat = int(click.fields["seat"])
        if seat == TABLE:
            self._sit(TABLE)
        elif seat != self.seat and seat in self.seats():
            words = self.say("ask.all" if seat == ALL else "ask.seat", player=self.game.players[max(seat, 0)])
            self.ask(words, "ask.show", lambda: self._sit(seat))

    def on_present(self, click: Click) -> None:
        self._sit(TABLE)

    def _sit(self, seat: int) -> None:
        self.forget()
        self.seat = seat

    # Moves

    def base(self) -> Game:
        """The game that a move made at the step on show continues."""
        return self.game.at(self.window.step)

    def _deciding(self) -> View:
        view = self.view()
        if view.winners:
            raise IllegalMove("game-over", Rule.END)
        if not self.can_move(view, self.window.step):
            raise OriflammeError("no-decision")
        return view

    def on_pick(self, click: Click) -> None:
        picked = picking.pick(self._deciding(), self.half, click.arg)
        if isinstance(picked, Half):
            self.half = picked
        else:
            self.attempt(picked)

    def on_play(self, click: Click) -> None:
        self._deciding()
        self.attempt(reader.read_move(self.base().record, click.arg))

    def attempt(self, move: Move) -> None:
        """Let the engine refuse the move; ask if it would show a secret; then get a `?` named, or play."""
        history = self.base().record.history
        legal = move.unnamed in moves.legal(history.state, named=False)
        candidates = history.candidates(move) if legal and move.card is Card.UNKNOWN else ()
        if not candidates:
            self.base().play(move)

        def go_on() -> None:
            self.half = Half()
            if not candidates:
                self.commit(move)
                return
            buttons = (picking.card_button(kind, self.lang, "name", replace(move, card=kind)) for kind in candidates)
            self.dialog = block(
                "box",
                block("buttons", paragraph(self.say("pick.name"), "prompt"), self.button("app.cancel", "cancel")),
                block("buttons", *buttons),
            )

        if self._tells_secret(move):
            self.ask(self.say("ask.hand" if candidates else "ask.reveal"), "ask.show", go_on)
        else:
            go_on()

    def on_name(self, click: Click) -> None:
        """The second half of a move that exposes a `?`. Its dialog has been agreed to."""
        self._deciding()
        move = reader.read_move(self.base().record, click.arg)
        self.base().play(move)
        self.commit(move)

    def _tells_secret(self, move: Move) -> bool:
        step = self.base().record.history.steps[-1]
        card = moves.exposed(step.state, move)
        if card == NONE or step.state.face_up[card] or self.seat in (ALL, step.state.owner[card]):
            return False
        known = step.state.kind[card] != Card.UNKNOWN or step.base.hands[step.state.owner[card]] is not None
        return known and (self.guarded or self.public)

    def commit(self, move: Move) -> None:
        """Play a legal move at the step on show. The recorded move just steps on."""
        step, steps = self.window.step, self.game.record.history.named.steps
        if step + 1 < len(steps) and steps[step + 1].move == move:
            self.window.go(step + 1)
        else:
            self.show_line(self.base().play(move))

    def show_line(self, game: Game) -> None:
        self.past.append((self.game, self.window.step))
        self.game = game
        self.window.go(self.window.step + 1, play=True)

    def on_undo(self, click: Click) -> None:
        if self.past:
            self.forget()
            self.game, step = self.past.pop()
            self.window.go(step)

    def on_recorded(self, click: Click) -> None:
        def return_to_it() -> None:
            self.forget()
            self.window.go(min((step for _, step in self.past), default=self.window.step))
            self.game, self.past = self.recorded, []

        if set(self.game.record.notes) - set(self.recorded.record.notes):
            self.ask(self.say("ask.drop-notes"), "ask.go-on", return_to_it)
        else:
            return_to_it()

    def on_back(self, click: Click) -> None:
        leave = super().on_back
        if self.unsaved:
            self.ask(self.say("ask.leave"), "ask.go-on", lambda: leave(click))
        else:
            leave(click)

    # Tools

    def change(self, game: Game) -> None:
        """Replace the line on show by the same moves with other notes."""
        if not self.past:
            self.recorded = game
        self.game, self.unsaved = game, True

    def on_hint(self, click: Click) -> None:
        self.dialog = hints.hint_box(self.game, self.seat, self.window.step, self.lang)

    def on_rules(self, click: Click) -> None:
        chips = (picture.rule_chip(rule, self.lang) for rule in Rule)
        self.dialog = block("box", block("rules", *chips), block("buttons", self.button("app.close", "cancel")))

    on_note = sharing.on_note
    on_add_note = sharing.on_add_note
    on_remove_note = sharing.on_remove_note
    on_save = sharing.on_save
    on_save_as = sharing.on_save_as
    on_hand_out = sharing.on_hand_out
    on_download = sharing.on_download
