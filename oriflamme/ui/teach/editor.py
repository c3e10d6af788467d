"""The position editor, and the line that is prepared from a position."""

from collections.abc import Callable, Collection
from functools import partial

from ...drawing import picture
from ...drawing.board import Marks
from ...drawing.frames import Frame
from ...drawing.markup import block, joined, paragraph
from ...drawing.svg import hyphenated
from ...engine.names import CARDS, MIN_PLAYERS, Card, Phase
from ...engine.position import MAX_POINTS
from ...engine.view import ALL
from ...game import Game
from ...records import Record, shipped, words
from ...session.saving import Saver
from ...session.secrecy import ask
from ...session.session import Session
from ...text.catalogue import card_name, short_name
from ..controls import Handler
from ..learn.puzzle import PuzzleScreen
from ..number_field import whole_number
from ..rules_form import rules_form, spears
from ..screen import Controller, Screen
from ..stepper import StepperScreen
from .position_edits import TABLE, EditedPosition, Part
from .task_maker import ALL_TOOLS, FOR_A_WORKSHEET

# Setting up a position on the board. A click selects a card, a gap or a player, and the panel changes it.


def _part(pick: str) -> Part:
    """The part that the board means by a pick's name."""
    what, _, digits = pick.partition(" ")
    number = int(digits)
    return Part("stack", number - 1, int(what == "covered")) if what in ("at", "covered") else Part(what, number)


def _pick(part: Part) -> str:
    kind, number, depth = part
    return f"{'covered' if depth else 'at'} {number + 1}" if kind == "stack" else f"{kind} {number}"


class EditorScreen(Screen):
    """`then` gets the position as a game. If it is `correcting` a game, the players and rules are fixed."""

    def __init__(
        self,
        controller: Controller,
        start: Record,
        then: Callable[[Game], object],
        back: Screen | None = None,
        *,
        correcting: bool = False,
    ) -> None:
        super().__init__(controller, back)
        self.then = then
        self.correcting = correcting
        self.edited = EditedPosition(start, correcting=self.correcting)

    @property
    def game_so_far(self) -> Game:
        return Game(self.edited.record)

    @property
    def stepping(self) -> bool:
        return False

    @property
    def unsaved(self) -> bool:
        return self.edited.changed or super().unsaved

    def frames(self) -> list[Frame]:
        chosen = frozenset(map(_pick, {self.edited.selected} - {TABLE}))
        marks = Marks(chosen=chosen, players=True, gaps=True)
        return [Frame(Game(self.edited.record).view(ALL, 0), marks=marks, told=False)]

    def top(self) -> str:
        heading = self.heading(self.say("edit.correct" if self.correcting else "edit.heading"))
        return heading + paragraph(self.say("edit.about"), "small")

    def tools(self) -> str:
        timeline = self.edited.timeline
        return (
            self.undo_and_redo(timeline.undo if timeline.past else None, timeline.redo if timeline.future else None)
            + (self.button("app.cancel", self.leave) if self.back else "")
            + self.button("edit.apply" if self.correcting else "edit.play", self.finish, main=not self.consent)
        )

    def stored(self) -> str:
        return self.top() + picture.still(self.frames()[0].view, self.lang)

    def pick(self, what: str) -> None:
        """A second click on what is selected lets go of it."""
        self.edited.select(TABLE if what == _pick(self.edited.selected) else _part(what))

    def deselect(self) -> None:
        self.edited.select(TABLE)

    def finish(self) -> None:
        self.then(Game(self.edited.record))

    def leave(self) -> None:
        if self.edited.changed:
            raise ask("ask.drop-correction", "ask.go-on", super().leave)
        super().leave()

    # The panel

    def form(self) -> str:
        kind, number, depth = self.edited.selected
        panels: dict[str, Callable[[], str]] = {
            "table": self._table,
            "stack": partial(self._stack, number, depth),
            "gap": partial(self._gap, number),
            "player": partial(self._player, number),
        }
        return block("editor", self._chooser(), panels[kind]())

    def _chooser(self) -> str:
        """All that a click on the board can select, for the keyboard."""
        position, selected = self.edited.position, self.edited.selected._replace(depth=0)
        names = {TABLE: self.say("edit.table")}
        names |= {Part("stack", n): self.say("edit.position", position=n + 1) for n in range(len(position.row))}
        names |= {Part("player", n): self.say("edit.player", name=name) for n, name in enumerate(position.players)}
        names[selected if selected.kind == "gap" else Part("gap", len(position.row))] = self.say("edit.add-card")
        options = {_pick(part): name for part, name in names.items()}
        chooser = self.select("edit.part", "part", options, _pick(selected), lambda p: self.edited.select(_part(p)))
        if selected != TABLE:
            return block("heading", chooser, self.button("edit.done", self.deselect))
        adder = "" if self.correcting else self.button("edit.add-player", partial(self.edited.add_player, self.lang))
        return block("heading", chooser, adder)

    def _number(self, key: str, name: str, value: int, then: Callable[[int], object]) -> str:
        limits = {"type": "number", "min": 0, "max": MAX_POINTS}
        return self.field(key, name, value, lambda typed: then(whole_number(self.say(key), typed)), **limits)

    def _table(self) -> str:
        position, change = self.edited.position, self.edited.set
        count = len(position.players)
        if position.phase is Phase.PLACEMENT:
            turns = {n: position.players[(position.round - 1 + n) % count] for n in range(count)}
        else:
            turns = {n: self.say("edit.position", position=n + 1) for n in range(len(position.row))}
            turns[len(position.row)] = self.say("edit.round-end")
        rounds = {n: str(n) for n in range(1, position.rules.rounds + 1)}
        phases = {phase: self.say(f"phase.{phase}") for phase in (Phase.PLACEMENT, Phase.RESOLUTION)}
        moment = block(
            "fields",
            self.select("board.round", "round", rounds, position.round, lambda n: change(round=n)),
            self.select("edit.phase", "phase", phases, position.phase, lambda phase: change(phase=phase, at=0)),
            self.select("edit.next", "at", turns, position.at, lambda n: change(at=n)),
        )
        return paragraph(self.say("edit.how"), "prompt") + moment + ("" if self.correcting else self._setting())

    def _setting(self) -> str:
        edited, position, record = self.edited, self.edited.position, self.edited.record
        return block(
            "fields",
            self.select(
                "rule.spear.name", "spear", spears(self.lang), position.spear, lambda way: edited.set(spear=way)
            ),
            self.field("edit.title", "title", record.title, lambda text: edited.describe(title=words.tidy(text))),
            self.field("edit.hint", "hint", record.hint, lambda text: edited.describe(hint=words.tidy(text))),
        ) + rules_form(self, position.rules, edited.play_by)

    def _gap(self, gap: int) -> str:
        edited, count = self.edited, len(self.edited.position.row)
        places = {n: self.say("edit.between", one=n, other=n + 1) for n in range(count + 1)}
        places |= {count: self.say("edit.at-back"), 0: self.say("edit.at-front")}
        where = self.select("edit.where", "where", places, gap, lambda n: edited.select(Part("gap", n)))
        adders = (
            self.controller.controls.button(
                name, partial(edited.add_stack, gap, player), aria_label=self.say("edit.add-for", player=name)
            )
            for player, name in enumerate(edited.position.players)
        )
        return block("fields", where) + paragraph(self.say("edit.whose"), "prompt") + block("choices", *adders)

    def _stack(self, index: int, depth: int) -> str:
        edited, position = self.edited, self.edited.position
        stack, where = position.row[index], f"{index} {depth}"
        card, change = stack.cards[depth], partial(edited.change_card, index, depth)
        owners = dict(enumerate(position.players))
        kinds = {kind: card_name(kind, self.lang) for kind in Card}
        faces = {0: self.say("board.face-down"), 1: self.say("edit.face-up")}
        earlier = partial(edited.swap, index, index - 1) if index else None
        later = partial(edited.swap, index, index + 1) if index + 1 < len(position.row) else None
        moves = [self.button("edit.earlier", earlier), self.button("edit.later", later)]
        lines = (
            block(
                "fields",
                self._layers(index, depth),
                self.select("edit.card", f"kind {where}", kinds, card.kind, lambda kind: change(kind=kind)),
            ),
            block(
                "fields",
                self.select("edit.owner", f"owner {index}", owners, stack.owner, partial(edited.give, index)),
                self.select("edit.face", f"face {where}", faces, int(card.face_up), lambda n: change(face_up=bool(n))),
                self._number("edit.points", f"points {where}", card.points, lambda points: change(points=points)),
            ),
            block("fields", *(reversed(moves) if position.spear == "left" else moves)),
            block(
                "fields",
                self.button("edit.add-under", partial(edited.add_card, index)),
                self.button("edit.remove-card", partial(edited.remove_card, index, depth)),
            ),
        )
        return joined(lines)

    def _layers(self, index: int, depth: int) -> str:
        """Which of a stack's cards the fields are for."""
        count = len(self.edited.position.row[index].cards)
        if count == 1:
            return ""
        names = {n: self.say("edit.covered" if n else "edit.on-top", n=n) for n in range(count)}
        return self.select("edit.layer", "layer", names, depth, lambda n: self.edited.select(Part("stack", index, n)))

    def _player(self, player: int) -> str:
        edited, position = self.edited, self.edited.position
        name, hand = position.players[player], position.hands[player]
        naming = (
            "" if self.correcting else self.field("edit.name", f"name {player}", name, partial(edited.rename, player))
        )
        score = self._number("edit.score", f"score {player}", position.scores[player], partial(edited.score, player))
        ways = {0: self.say("edit.hand-any"), 1: self.say("edit.hand-given")}
        known = self.select(
            "board.hand", f"known {player}", ways, int(hand is not None), partial(edited.know_hand, player)
        )
        removal = "" if self.correcting else self.button("note.remove", partial(edited.remove_player, player))
        piles = ({} if hand is None else {"hands": hand}) | {"discards": position.discards[player]}
        toggles = (self._toggles(pile, player, cards) for pile, cards in piles.items())
        return block("fields", naming, score, known, removal) + joined(toggles)

    def _toggles(self, pile: str, player: int, chosen: tuple[Card, ...]) -> str:
        title = self.say("board.hand" if pile == "hands" else "board.discards")
        buttons = (
            self.controller.controls.button(
                hyphenated(short_name(kind, self.lang), self.lang),
                partial(self.edited.toggle, pile, player, kind),
                aria_label=f"{title}: {short_name(kind, self.lang)}",
                aria_pressed=str(kind in chosen).lower(),
            )
            for kind in CARDS
        )
        return block("toggles", paragraph(title), *buttons)


# A lesson in the making: a position from the editor, and the line that is prepared from it.


class DraftScreen(StepperScreen):
    at_hand: Collection[str] = ("tool.note", "tool.save", "tool.enter", "tool.back", "tool.record")

    def __init__(self, editor: Screen, game: Game) -> None:
        controller = editor.controller
        session = Session(game, Saver(controller.host.store), ALL, drafting=True)
        super().__init__(controller, session, editor, ALL_TOOLS)
        if self.worksheet:
            self.at_hand = FOR_A_WORKSHEET

    @property
    def unsaved(self) -> bool:
        """A saved record holds the editor's position too."""
        return self.session.unsaved if self.session.saver.saved else super().unsaved

    def extras(self) -> dict[str, Handler]:
        keep: dict[str, Handler] = {"tool.record": self.record} if self.session.on_side_line else {}
        return super().extras() | {"tool.as-puzzle": self.as_puzzle} | keep

    def record(self) -> None:
        self.session.record_side_line()

    def as_puzzle(self) -> None:
        def show() -> None:
            self.controller.show(PuzzleScreen(self.controller, self.session.base(), self, public=self.session.public))

        if self.session.public:
            show()
        else:
            self.session.show_all(show)


def editing(controller: Controller, start: Game | None = None, back: Screen | None = None) -> Screen:
    """The editor on a game's start or an empty table, with its position to be played on from."""
    game = start or Game.new(shipped.colour_names(MIN_PLAYERS, controller.lang))
    if game.record.is_result:
        game = Game.new(game.players, rules=game.rules)
    screen: Screen = EditorScreen(
        controller, game.record, lambda made: controller.show(DraftScreen(screen, made)), back=back
    )
    return screen
