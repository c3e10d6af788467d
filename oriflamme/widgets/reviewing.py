"""Reviewing a game: who you were, the decisions that cost most, and a second try at each."""

from collections.abc import Sequence
from dataclasses import replace
from math import hypot

import plotly.graph_objects as go

from ..analysis import reviews
from ..analysis.reviews import PLAYOUTS
from ..bots import judging
from ..bots.advice import Advice, Z
from ..bots.judging import Judgement
from ..drawing.markup import block, button, element, escape, paragraph, select, table
from ..engine.moves import Move
from ..engine.names import CARDS, Card, EventKind
from ..engine.view import TABLE, View
from ..game import Game
from ..records import Record
from ..text.catalogue import card_name
from ..text.narration import move_label
from . import picking
from .hints import chance
from .table import Table
from .window import Click, Screen, Window

SEED = 0
_FEW = 3


def begin(window: Window, game: Game, player: int, back: Screen, seat: int | None = None) -> None:
    judgements = list(judging.judge(game.record.history, player, SEED, PLAYOUTS))
    report = Report(window, game, player, judgements, back)
    report.seat = player if seat is None else seat
    window.show(report, -1)


class WhoWereYou(Screen):
    """Asks for the player, and for that player's cards where the record has only `?`."""

    public = False

    def __init__(self, window: Window, game: Game, back: Screen | None) -> None:
        super().__init__(window)
        self.game, self.back = game, back
        self.player: int | None = None
        self.hand: set[Card] = set()

    def top(self) -> str:
        return element("h3", escape(self.game.title or self.say("review.heading")))

    def stored(self) -> str:
        return self.top() + paragraph(self.say("review.heading-about"))

    def _unnamed(self) -> list[int]:
        cards = self.game.view("all").cards
        return [card.number for card in cards if card.owner == self.player and card.kind is Card.UNKNOWN]

    def _hand_is_open(self) -> bool:
        return self.player is not None and self.game.record.history.start.hands[self.player] is None

    def form(self) -> str:
        names = (
            button(n, "player", p, aria_pressed=str(p == self.player).lower()) for p, n in enumerate(self.game.players)
        )
        back = self.button("tool.back", "back") if self.back else ""
        parts = [block("buttons", paragraph(self.say("review.who"), "prompt"), *names, back)]
        if self._hand_is_open():
            cards = (
                picking.card_button(kind, self.lang, "hold", kind.value, pressed=kind in self.hand) for kind in CARDS
            )
            size = self.game.record.history.start.hand_size(self.player or 0)
            parts += [paragraph(self.say("review.hand", n=size)), block("buttons", *cards)]
        rounds = {event.card: event.round for event in self.game.view().log if event.did is EventKind.PLACE}
        kinds = {str(Card.UNKNOWN.value): self.say("review.forgotten")}
        kinds |= {str(kind.value): card_name(kind, self.lang) for kind in CARDS}
        for number in self._unnamed():
            label = self.say(
                "review.placed" if number in rounds else "review.lay", round=rounds.get(number), n=number + 1
            )
            parts.append(select(label, f"card{number}", kinds))
        if self.player is not None:
            parts.append(block("buttons", self.button("review.start", "start", main=True)))
        return block("box", *parts)

    def on_player(self, click: Click) -> None:
        self.player = int(click.arg)
        view = self.game.view(self.player)
        placed = {event.card for event in view.log if event.did is EventKind.PLACE and event.player == self.player}
        self.hand = {view.cards[number].kind for number in placed} - {Card.UNKNOWN}
        if not self._hand_is_open() and not self._unnamed():
            begin(self.window, self.game, self.player, self)

    def on_hold(self, click: Click) -> None:
        self.hand ^= {Card(int(click.arg))}

    def on_start(self, click: Click) -> None:
        if self.player is None:
            return
        history = self.game.record.history
        names = {number: Card(int(click.fields[f"card{number}"])) for number in self._unnamed()}
        placed = {event.card for event in history.steps[-1].log if event.did is EventKind.PLACE}
        hand = (self.hand | {kind for number, kind in names.items() if number in placed}) - {Card.UNKNOWN}
        whole = self._hand_is_open() and len(hand) >= history.start.hand_size(self.player)
        history = judging.with_cards(history, self.player, hand if whole else None, names)
        begin(self.window, Game(replace(self.game.record, history=history)), self.player, self)


class Report(Table):
    desk: Sequence[str] = ("hint", "save", "hand-out")

    def __init__(
        self, window: Window, game: Game, player: int, judgements: list[Judgement], back: Screen | None
    ) -> None:
        super().__init__(window, game, player, back)
        self.player = player
        self.judgements = judgements
        self.costliest = sorted((j for j in judgements if j.verdict == "mistake"), key=lambda j: -j.cost)[:_FEW]

    def figure(self) -> go.Figure | None:
        visible = self.view().sees(self.player)
        return reviews.review_chart(reviews.table_of(self.judgements), self.lang) if visible else None

    def top(self) -> str:
        if not self.view().sees(self.player):
            return super().top()
        unknown = sum(item.verdict == "unknown" for item in self.judgements)
        rows = [
            block(
                "buttons",
                self.button("review.retry", "retry", index, main=True),
                paragraph(
                    self.say(
                        "review.cost",
                        round=item.view.round,
                        move=self._described(item),
                        cost=item.cost * 100,
                        margin=Z * item.error * 100,
                    )
                ),
            )
            for index, item in enumerate(self.costliest)
        ]
        judged = len(self.judgements) - unknown
        summary = self.say(
            "review.costliest" if rows else "review.clean", n=judged, player=self.game.players[self.player]
        )
        return super().top() + block(
            "box",
            paragraph(summary if judged else "", "prompt"),
            *rows,
            paragraph(self.say("review.unjudged", n=unknown) if unknown or not judged else ""),
            paragraph(f"{self.say('review.method', n=PLAYOUTS // 4)} {self.say('bots.assumes')}", "small"),
        )

    def _described(self, item: Judgement) -> str:
        view = item.view
        label = move_label(view, item.move, self.lang)
        return (
            self.say("move.with-card", card=view.row[view.resolving - 1][0].kind, where=label)
            if view.resolving
            else label
        )

    def on_retry(self, click: Click) -> None:
        self.window.show(Retry(self, self.costliest[int(click.arg)]), -1)


class Retry(Table):
    """A move made here is weighed, not played, so it turns up no card."""

    desk: Sequence[str] = ()

    def __init__(self, report: Report, judgement: Judgement) -> None:
        super().__init__(report.window, report.game.at(judgement.step), report.player, report)
        self.judgement = judgement
        self.tried: Advice | None = None
        self.shown = False

    def seats(self) -> Sequence[int]:
        return (TABLE, self.judgement.view.seat)

    def can_move(self, view: View, step: int) -> bool:
        return step == self.judgement.step and not self.public

    def top(self) -> str:
        return paragraph(self.say("review.try", round=self.judgement.view.round), "goal")

    def attempt(self, move: Move) -> None:
        item = self.judgement
        if move not in item.view.legal_moves:
            self.game.play(move)  # The engine says why not.
        known = {advice.move: advice for advice in (item.made, item.best) if advice}
        rival = item.best.move if item.best else None
        self.tried = known.get(move) or judging.compare(item.step, item.view, move, SEED, PLAYOUTS, rival).made
        self.half, self.shown = picking.Half(), True

    def on_answer(self, click: Click) -> None:
        self.shown = True

    def form(self) -> str:
        item = self.judgement
        if self.public or item.made is None or item.best is None:
            return ""
        if not self.shown:
            return block("buttons", self.button("review.answer", "answer"))
        lines = {"review.played": item.made, "review.your-try": self.tried, "review.better": item.best}
        rows = (
            map(
                escape,
                (
                    self.say(key),
                    move_label(item.view, a.move, self.lang),
                    chance(a.win, self.lang),
                    self.say("number.tenths", n=a.points.mean),
                ),
            )
            for key, a in lines.items()
            if a
        )
        headings = ["", *(self.say(f"hint.{name}") for name in ("move", "chance-interval", "points"))]
        difference = self.say(
            "review.difference",
            cost=item.cost * 100,
            margin=Z * item.error * 100,
            points=item.best.points.mean - item.made.points.mean,
            points_margin=Z * hypot(item.best.points.error, item.made.points.error),
            n=item.best.win.n,
        )
        found = self.tried and replace(item, made=self.tried).verdict != "mistake"
        return block(
            "good" if found else "box",
            paragraph(self.say("review.found" if found else "review.not-found") if self.tried else ""),
            table(headings, rows),
            paragraph(difference),
            block("buttons", self.button("review.continuation", "continuation", main=True)),
        )

    def on_continuation(self, click: Click) -> None:
        if self.judgement.best is None:
            return
        history = judging.continuation(self.game.record.history.named, self.seat, self.judgement.best.move, SEED)
        line = Table(self.window, Game(Record(history, self.say("review.imagined"))), self.seat, self)
        earlier = self.game.record.history.steps
        self.window.show(line, sum(len(step.replaced) == len(earlier[-1].replaced) for step in earlier))
