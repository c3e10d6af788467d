"""Setting up a position by clicking. Every change is checked as a record's header would be."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from ...drawing import picture
from ...drawing.film import Frame
from ...drawing.markup import block, element, paragraph
from ...engine.history import History
from ...engine.names import CARDS, MAX_PLAYERS, ROUNDS, Card, Phase, Rule
from ...engine.position import Position, RowCard, Stack
from ...engine.view import ALL
from ...game import Game
from ...records import Record, shipped, words
from ...sitting.consent import ask
from ...sitting.timeline import Timeline
from ...text import OriflammeError
from ...text.catalogue import card_name, short_name
from ...text.errors import worded
from ..screen import Screen
from ..stage import Stage
from . import editing
from .editing import with_item


class EditorScreen(Screen):
    """`then` gets the position as a game. With a way `back`, it corrects a game, whose players and rules are fixed."""

    def __init__(self, stage: Stage, start: Record, then: Callable[[Game], object], back: Screen | None = None) -> None:
        super().__init__(stage, back)
        self.timeline = Timeline(Record(History.begin(start.history.start), start.title, start.hint))
        self.then = then
        self.correcting = back is not None

    @property
    def position(self) -> Position:
        return self.timeline.now.history.start

    @property
    def stepping(self) -> bool:
        return False

    def frames(self) -> list[Frame]:
        return [Frame(Game(self.timeline.now).view(ALL, 0), told=False)]

    def top(self) -> str:
        heading = self.heading(self.say("edit.correct" if self.correcting else "edit.heading"))
        return heading + paragraph(self.say("edit.about"), "small")

    def tools(self) -> str:
        timeline = self.timeline
        return (
            self.button("edit.apply" if self.correcting else "edit.play", self.finish, main=True)
            + (self.button("app.cancel", self.leave) if self.correcting else "")
            + self.button("tool.undo", timeline.undo if timeline.past else None)
            + self.button("tool.redo", timeline.redo if timeline.future else None)
        )

    def stored(self) -> str:
        return self.top() + picture.still(self.frames()[0].view, self.lang)

    # The form

    def _number(self, key: str, name: str, value: int, then: Callable[[int], object]) -> str:
        return self.field(key, name, value, lambda typed: then(words.number(typed)), type="number", min=0, max=999)

    def form(self) -> str:
        position = self.position
        adders = (
            self.stage.controls.button(
                name, partial(self.add_stack, p), aria_label=self.say("edit.add-for", player=name)
            )
            for p, name in enumerate(position.players)
        )
        return block(
            "editor",
            self._moment(),
            block("buttons", paragraph(self.say("edit.add-stack"), "prompt"), *adders),
            element("div", *map(self._stack, range(len(position.row))), class_="ori-editor"),
            *map(self._player, range(len(position.players))),
            "" if self.correcting else self._setting(),
        )

    def _moment(self) -> str:
        position, count = self.position, len(self.position.players)
        if position.phase is Phase.PLACEMENT:
            turns = {n: position.players[(position.round - 1 + n) % count] for n in range(count)}
        else:
            turns = {n: self.say("edit.position", position=n + 1) for n in range(len(position.row))}
            turns[len(position.row)] = self.say("edit.round-end")
        rounds = {n: str(n) for n in range(1, ROUNDS + 1)}
        phases = {phase: self.say(f"phase.{phase}") for phase in (Phase.PLACEMENT, Phase.RESOLUTION)}
        return block(
            "buttons",
            self.select("board.round", "round", rounds, position.round, lambda n: self._set(round=n)),
            self.select("edit.phase", "phase", phases, position.phase, lambda phase: self._set(phase=phase, at=0)),
            self.select("edit.next", "at", turns, position.at, lambda n: self._set(at=n)),
        )

    def _setting(self) -> str:
        position, record = self.position, self.timeline.now
        rules = "revised" if position.revised else "2019"
        return block(
            "buttons",
            self.button("edit.add-player", self.add_player),
            self.select("rule.spear.name", "spear", self.spears(), position.spear, lambda way: self._set(spear=way)),
            self.select("edit.rules", "rules", self.rule_sets(), rules, lambda r: self._set(revised=r == "revised")),
            self.field("edit.title", "title", record.title, lambda text: self._describe(title=words.tidy(text))),
            self.field("edit.hint", "hint", record.hint, lambda text: self._describe(hint=words.tidy(text))),
        )

    def _stack(self, index: int) -> str:
        position, stack = self.position, self.position.row[index]

        def give(owner: int) -> None:
            self._set(row=with_item(position.row, index, replace(stack, owner=owner)))

        controls = block(
            "buttons",
            paragraph(self.say("edit.position", position=index + 1), "prompt"),
            self.select("edit.owner", f"owner {index}", dict(enumerate(position.players)), stack.owner, give),
            self.button("edit.add-under", partial(self.add_card, index)),
            self.button("edit.earlier", partial(self.earlier, index) if index else None),
        )
        return block("box", controls, *(self._card(index, depth) for depth in range(len(stack.cards))))

    def _card(self, index: int, depth: int) -> str:
        card, where = self.position.row[index].cards[depth], f"{index} {depth}"

        def change(**changes: Any) -> None:
            self._change(editing.with_card(self.position, index, depth, replace(card, **changes)))

        kinds = {kind: card_name(kind, self.lang) for kind in Card}
        faces = {0: self.say("board.face-down"), 1: self.say("edit.face-up")}
        label = "edit.under" if depth else "edit.card"
        return block(
            "buttons",
            self.select(label, f"kind {where}", kinds, card.kind, lambda kind: change(kind=kind)),
            self.select("edit.face", f"face {where}", faces, int(card.face_up), lambda up: change(face_up=bool(up))),
            self._number("edit.points", f"points {where}", card.points, lambda points: change(points=points)),
            self.button("note.remove", partial(self.remove_card, index, depth)),
        )

    def _player(self, player: int) -> str:
        position = self.position
        name, hand = position.players[player], position.hands[player]

        def rename(typed: str) -> None:
            self._set(players=words.player_names(with_item(position.players, player, typed)))

        def score(points: int) -> None:
            self._set(scores=with_item(position.scores, player, points))

        def know(given: int) -> None:
            cards = position.unmentioned(player)[: position.hand_size(player)] if given else None
            self._set(hands=with_item(position.hands, player, cards))

        known = {0: self.say("edit.hand-any"), 1: self.say("edit.hand-given")}
        controls = block(
            "buttons",
            paragraph(name, "prompt") if self.correcting else self.field("edit.name", f"name {player}", name, rename),
            self._number("edit.score", f"score {player}", position.scores[player], score),
            self.select("board.hand", f"known {player}", known, int(hand is not None), know),
            "" if self.correcting else self.button("note.remove", partial(self.remove_player, player)),
        )
        piles = {"discards": position.discards[player]} | ({} if hand is None else {"hands": hand})
        return block("box", controls, *(self._toggles(pile, player, cards) for pile, cards in piles.items()))

    def _toggles(self, pile: str, player: int, chosen: tuple[Card, ...]) -> str:
        buttons = (
            self.stage.controls.button(
                short_name(kind, self.lang),
                partial(self.toggle, pile, player, kind),
                aria_pressed=str(kind in chosen).lower(),
            )
            for kind in CARDS
        )
        return block("toggles", paragraph(self.say("board.hand" if pile == "hands" else "board.discards")), *buttons)

    # Changes

    def _change(self, position: Position) -> None:
        with worded():
            Position.opening(position.players)
            self._describe(history=History.begin(replace(position, at=min(position.at, position.turns - 1))))

    def _set(self, **changes: Any) -> None:
        self._change(replace(self.position, **changes))

    def _describe(self, **changes: Any) -> None:
        self.timeline.change(replace(self.timeline.now, **changes))

    def _spare(self, player: int) -> RowCard:
        """A card to add. At a real table nobody knows what a face-down one is."""
        return RowCard(next(iter(() if self.correcting else self.position.unmentioned(player)), Card.UNKNOWN))

    def toggle(self, pile: str, player: int, kind: Card) -> None:
        piles = getattr(self.position, pile)
        self._set(**{pile: with_item(piles, player, tuple(sorted({*piles[player]} ^ {kind})))})

    def add_stack(self, player: int) -> None:
        stack, begun = Stack(player, (self._spare(player),)), self.correcting or bool(self.position.row)
        self._change(editing.with_stack(self.position, stack, stay_at_end=begun))

    def add_card(self, index: int) -> None:
        stack = self.position.row[index]
        self._change(editing.with_card(self.position, index, len(stack.cards), self._spare(stack.owner)))

    def remove_card(self, index: int, depth: int) -> None:
        self._change(editing.with_card(self.position, index, depth))

    def earlier(self, index: int) -> None:
        """In a correction the card that is due stays due. In a new position, the place in the row does."""
        order = [*range(index - 1), index, index - 1, *range(index + 1, len(self.position.row))]
        moved = editing.reordered(self.position, order)
        self._change(moved if self.correcting else replace(moved, at=self.position.at))

    def add_player(self) -> None:
        taken = {words.fold(name) for name in self.position.players}
        if len(taken) == MAX_PLAYERS:
            raise OriflammeError("player-count", Rule.PLAYERS, count=len(taken) + 1)
        name = next(name for name in shipped.colour_names(MAX_PLAYERS, self.lang) if words.fold(name) not in taken)
        self._change(editing.with_player(self.position, name))

    def remove_player(self, player: int) -> None:
        self._change(editing.without_player(self.position, player))

    def finish(self) -> None:
        self.then(Game(self.timeline.now))

    def leave(self) -> None:
        if self.timeline.past:
            raise ask("ask.drop-correction", "ask.go-on", super().leave)
        super().leave()
