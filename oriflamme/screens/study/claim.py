"""Before a review: which player the user was, and what they held where the record doesn't say."""

from dataclasses import replace
from functools import partial

from ...drawing.markup import block, paragraph
from ...engine.names import CARDS, Card, EventKind
from ...game import Game
from ...records import corrections
from ...records.corrections import Key
from ...sitting.saving import Saver
from ...sitting.sitting import Sitting
from ...text.catalogue import card_name
from ..picking import card_button
from ..screen import Screen
from ..stage import Stage
from .review import ReviewScreen


class ClaimScreen(Screen):
    def __init__(self, stage: Stage, game: Game, back: Screen | None = None) -> None:
        super().__init__(stage, back)
        self._sitting = Sitting(game, Saver(stage.host.store))
        self.game, self.history = game, game.record.history
        self.player: int | None = None
        self.hand: set[Card] = set()
        self.names: dict[Key, Card] = {}

    @property
    def sitting(self) -> Sitting:
        return self._sitting

    def top(self) -> str:
        return self.heading(self.game.title or self.say("review.heading"))

    def stored(self) -> str:
        return self.top() + paragraph(self.say("review.heading-about"))

    def _rounds(self) -> dict[int, int]:
        """The round in which each card was placed, by its number."""
        return {event.card: event.round for event in self.game.view().log if event.kind is EventKind.PLACE}

    def form(self) -> str:
        names = (
            self.stage.controls.button(name, partial(self.claim, p), aria_pressed=str(p == self.player).lower())
            for p, name in enumerate(self.game.players)
        )
        back = self.button("tool.back", self.leave) if self.back else ""
        who = block("buttons", paragraph(self.say("review.who"), "prompt"), *names, back)
        return block("box", who, "" if self.player is None else self._questions(self.player))

    def _questions(self, player: int) -> str:
        parts = []
        if self.history.start.hands[player] is None:
            controls, size = self.stage.controls, self.history.start.hand_size(player)
            cards = (card_button(controls, k, self.lang, partial(self.hold, k), pressed=k in self.hand) for k in CARDS)
            parts += [paragraph(self.say("review.hand", n=size)), block("cards", *cards)]
        kinds = {Card.UNKNOWN: self.say("review.forgotten")} | {kind: card_name(kind, self.lang) for kind in CARDS}
        rounds = self._rounds()
        for key, number in corrections.unnamed_cards(self.history, player).items():
            label = self.say(
                "review.placed" if number in rounds else "review.lay", round=rounds.get(number), n=number + 1
            )
            name = partial(self.names.__setitem__, key)
            parts.append(self.stage.controls.select(label, f"card{number}", kinds, self.names.get(key), name))
        return "".join(parts) + block("buttons", self.button("review.start", partial(self.start, player), main=True))

    def _placed(self, player: int, game: Game) -> set[Card]:
        """The player's cards that have come from the hand, as far as they are named."""
        cards = game.view(player).cards
        return {cards[number].kind for number in self._rounds() if cards[number].owner == player} - {Card.UNKNOWN}

    def _named(self, player: int, hand: set[Card] | None) -> Game:
        return Game(replace(self.game.record, history=corrections.with_cards(self.history, player, hand, self.names)))

    def claim(self, player: int) -> None:
        def go_on() -> None:
            if player != self.player:
                self.player, self.names = player, {}
                self.hand = self._placed(player, self._named(player, None))
            if self.history.start.hands[player] is not None and not corrections.unnamed_cards(self.history, player):
                self.start(player)

        self.sitting.show_player(player, go_on)

    def hold(self, kind: Card) -> None:
        self.hand ^= {kind}

    def start(self, player: int) -> None:
        start = self.history.start
        hand = self.hand | self._placed(player, self._named(player, None))
        whole = start.hands[player] is None and len(hand) >= start.hand_size(player)
        self.stage.show(ReviewScreen(self.stage, self._named(player, hand if whole else None), player, self, player))
