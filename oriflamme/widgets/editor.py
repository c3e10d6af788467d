"""Setting up a position by clicking. Every change is checked as a record's header would be."""

from collections.abc import Callable
from dataclasses import replace

from ..drawing import picture
from ..drawing.film import Frame
from ..drawing.markup import block, button, element, escape, field, paragraph, select
from ..engine.history import History
from ..engine.names import CARDS, MAX_PLAYERS, ROUNDS, Card, Phase, Rule
from ..engine.position import Position, RowCard, Stack
from ..engine.view import ALL, View, view_of
from ..game import Game
from ..records import Record, shipped, words
from ..text import OriflammeError
from ..text.catalogue import card_name, short_name
from ..text.errors import worded
from .window import Click, Screen, Window


def position_of(view: View, start: Position) -> Position:
    """The table in a view of all cards, as a position. An intrigue that has just been turned is turned back."""
    row = tuple(
        Stack(
            stack[0].owner, tuple(RowCard(c.kind, c.face_up and c.kind < Card.ASSASSINATION, c.points) for c in stack)
        )
        for stack in view.row
    )
    hands = tuple(
        hand if view.knows_hand(p) and start.hands[p] is not None else None for p, hand in enumerate(view.hands)
    )
    if view.phase is Phase.OVER:
        phase, at = Phase.RESOLUTION, len(row)
    else:
        phase, at = view.phase, view.placed if view.resolving is None else view.resolving - 1
    return replace(
        start, scores=view.scores, hands=hands, discards=view.discards, row=row, round=view.round, phase=phase, at=at
    )


def _with(items: tuple, index: int, *new: object) -> tuple:  # type: ignore[type-arg]
    """A tuple with one item replaced by none, one or several."""
    return (*items[:index], *new, *items[index + 1 :])


class Editor(Screen):
    """`done` gets the position as a game. With `cancel`, it corrects a game, whose players and rules are fixed."""

    public = False
    stepping = False

    def __init__(self, window: Window, game: Game, done: Callable[[Game], None], cancel: Screen | None = None) -> None:
        super().__init__(window)
        self.position = game.record.history.start
        self.title, self.hint = game.title, game.record.hint
        self.done = done
        self.cancel = cancel

    def game(self) -> Game:
        return Game(Record(History.begin(self.position), self.title, self.hint))

    def frames(self) -> list[Frame]:
        return [Frame(view_of(History.begin(self.position).steps[0], ALL))]

    def overlay(self) -> dict[str, object]:
        return {"step": 0, "caption": "", "chart": ""}

    def top(self) -> str:
        heading = element("h3", escape(self.say("edit.correct" if self.cancel else "edit.heading")))
        return heading + paragraph(self.say("edit.about"), "small")

    def tools(self) -> str:
        leave = self.button("app.cancel", "leave") if self.cancel else ""
        return self.button("edit.apply" if self.cancel else "edit.play", "done", main=True) + leave

    def stored(self) -> str:
        return self.top() + picture.still(self.frames()[0].view, self.lang)

    # The form

    def _select(self, key: str, name: str, options: dict[str, str], value: object) -> str:
        return select(self.say(key), name, options, value, act="set")

    def _number(self, key: str, name: str, value: int) -> str:
        return field(self.say(key), name, value, "set", type="number", min=0, max=999)

    def form(self) -> str:
        position = self.position
        adders = (
            button(name, "add-stack", player, aria_label=self.say("edit.add-for", player=name))
            for player, name in enumerate(position.players)
        )
        return block(
            "editor",
            self._moment(),
            block("buttons", paragraph(self.say("edit.add-stack"), "prompt"), *adders),
            element(
                "div", *(self._stack(index, stack) for index, stack in enumerate(position.row)), class_="ori-editor"
            ),
            *(self._player(player) for player in range(len(position.players))),
            "" if self.cancel else self._setting(),
        )

    def _moment(self) -> str:
        position = self.position
        if position.phase is Phase.PLACEMENT:
            count = len(position.players)
            turns = {str(n): position.players[(position.round - 1 + n) % count] for n in range(count)}
        else:
            turns = {str(n): self.say("edit.position", position=n + 1) for n in range(len(position.row))}
            turns[str(len(position.row))] = self.say("edit.round-end")
        phases = {str(phase.value): self.say(f"phase.{phase}") for phase in (Phase.PLACEMENT, Phase.RESOLUTION)}
        return block(
            "buttons",
            self._select("board.round", "round", {str(n): str(n) for n in range(1, ROUNDS + 1)}, position.round),
            self._select("edit.phase", "phase", phases, position.phase.value),
            self._select("edit.next", "at", turns, position.at),
        )

    def _setting(self) -> str:
        position = self.position
        spears = {way: self.say(f"edit.spear-{way}") for way in ("right", "left")}
        rules = {"0": self.say("edit.rules-2019"), "1": self.say("rule.revised.name")}
        return block(
            "buttons",
            self.button("edit.add-player", "add-player"),
            self._select("rule.spear.name", "spear", spears, position.spear),
            self._select("edit.rules", "revised", rules, int(position.revised)),
            field(self.say("edit.title"), "title", self.title, "set", type="text"),
            field(self.say("edit.hint"), "hint", self.hint, "set", type="text"),
        )

    def _stack(self, index: int, stack: Stack) -> str:
        kinds = {str(kind.value): card_name(kind, self.lang) for kind in Card}
        faces = {"0": self.say("board.face-down"), "1": self.say("edit.face-up")}
        owners = {str(player): name for player, name in enumerate(self.position.players)}
        return block(
            "box",
            block(
                "buttons",
                paragraph(self.say("edit.position", position=index + 1), "prompt"),
                self._select("edit.owner", f"owner {index}", owners, stack.owner),
                self.button("edit.add-under", "add-card", index),
                self.button("edit.earlier", "earlier", index, disabled=not index),
            ),
            *(
                block(
                    "buttons",
                    self._select(
                        "edit.under" if depth else "edit.card", f"kind {index} {depth}", kinds, card.kind.value
                    ),
                    self._select("edit.face", f"face {index} {depth}", faces, int(card.face_up)),
                    self._number("edit.points", f"points {index} {depth}", card.points),
                    self.button("note.remove", "remove-card", f"{index} {depth}"),
                )
                for depth, card in enumerate(stack.cards)
            ),
        )

    def _player(self, player: int) -> str:
        position = self.position
        name, hand = position.players[player], position.hands[player]
        known = {"0": self.say("edit.hand-any"), "1": self.say("edit.hand-given")}
        return block(
            "box",
            block(
                "buttons",
                paragraph(name, "prompt")
                if self.cancel
                else field(self.say("edit.name"), f"name {player}", name, "set", type="text"),
                self._number("edit.score", f"score {player}", position.scores[player]),
                self._select("board.hand", f"known {player}", known, int(hand is not None)),
                "" if self.cancel else self.button("note.remove", "remove-player", player),
            ),
            self._toggles("discards", player, position.discards[player]),
            "" if hand is None else self._toggles("hand", player, hand),
        )

    def _toggles(self, pile: str, player: int, chosen: tuple[Card, ...]) -> str:
        buttons = (
            button(
                short_name(kind, self.lang),
                "toggle",
                f"{pile} {player} {kind.value}",
                aria_pressed=str(kind in chosen).lower(),
            )
            for kind in CARDS
        )
        return block("toggles", paragraph(self.say(f"board.{pile}")), *buttons)

    # Changes

    def _change(self, **changes: object) -> None:
        position = replace(self.position, **changes)  # type: ignore[arg-type]
        position = replace(position, at=min(position.at, position.turns - 1))
        with worded():
            Position.opening(position.players)
            position.check()
        self.position = position

    def _change_card(self, index: int, depth: int, *cards: RowCard) -> None:
        stack = self.position.row[index]
        stack = replace(stack, cards=_with(stack.cards, depth, *cards))
        self._change(row=_with(self.position.row, index, *([stack] if stack.cards else [])))

    def _spare(self, player: int) -> RowCard:
        return RowCard(next(iter(self.position.unmentioned(player)), Card.UNKNOWN))

    def on_set(self, click: Click) -> None:
        position, value = self.position, click.fields[click.arg]
        name, *digits = click.arg.split()
        match name, [int(n) for n in digits]:
            case "title" | "hint", []:
                setattr(self, name, words.tidy(value))
            case "spear", []:
                self._change(spear=value)
            case "revised", []:
                self._change(revised=value == "1")
            case "phase", []:
                self._change(phase=Phase(int(value)), at=0)
            case "round" | "at", []:
                self._change(**{name: int(value)})
            case "name", [player]:
                self._change(players=words.player_names(_with(position.players, player, value)))
            case "score", [player]:
                self._change(scores=_with(position.scores, player, words.number(value)))
            case "known", [player]:
                hand = position.unmentioned(player)[: position.hand_size(player)] if value == "1" else None
                self._change(hands=_with(position.hands, player, hand))
            case "owner", [index]:
                self._change(row=_with(position.row, index, replace(position.row[index], owner=int(value))))
            case "kind", [index, depth]:
                self._change_card(index, depth, replace(position.row[index].cards[depth], kind=Card(int(value))))
            case "face", [index, depth]:
                self._change_card(index, depth, replace(position.row[index].cards[depth], face_up=value == "1"))
            case "points", [index, depth]:
                self._change_card(index, depth, replace(position.row[index].cards[depth], points=words.number(value)))

    def on_toggle(self, click: Click) -> None:
        pile, player, number = click.arg.split()
        name = "hands" if pile == "hand" else "discards"
        piles = getattr(self.position, name)
        self._change(**{name: _with(piles, int(player), tuple(sorted({*piles[int(player)]} ^ {Card(int(number))})))})

    def on_add_stack(self, click: Click) -> None:
        self._change(row=(*self.position.row, Stack(int(click.arg), (self._spare(int(click.arg)),))))

    def on_add_card(self, click: Click) -> None:
        stack = self.position.row[int(click.arg)]
        self._change_card(int(click.arg), len(stack.cards), self._spare(stack.owner))

    def on_remove_card(self, click: Click) -> None:
        index, depth = map(int, click.arg.split())
        self._change_card(index, depth)

    def on_earlier(self, click: Click) -> None:
        row, index = self.position.row, int(click.arg)
        self._change(row=(*row[: index - 1], row[index], row[index - 1], *row[index + 1 :]))

    def on_add_player(self, click: Click) -> None:
        position = self.position
        taken = {words.fold(name) for name in position.players}
        if len(taken) == MAX_PLAYERS:
            raise OriflammeError("player-count", Rule.PLAYERS, count=len(taken) + 1)
        name = next(name for name in shipped.colour_names(MAX_PLAYERS, self.lang) if words.fold(name) not in taken)
        self._change(
            players=(*position.players, name),
            scores=(*position.scores, 1),
            hands=(*position.hands, None),
            discards=(*position.discards, ()),
        )

    def on_remove_player(self, click: Click) -> None:
        position, gone = self.position, int(click.arg)
        row = tuple(replace(s, owner=s.owner - (s.owner > gone)) for s in position.row if s.owner != gone)
        piles = {name: _with(getattr(position, name), gone) for name in ("players", "scores", "hands", "discards")}
        self._change(row=row, **piles)

    def on_done(self, click: Click) -> None:
        self.done(self.game())

    def on_leave(self, click: Click) -> None:
        if self.cancel:
            self.window.show(self.cancel, -1)
