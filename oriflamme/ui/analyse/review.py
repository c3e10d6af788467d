"""Reviewing a game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from string import ascii_uppercase

from ...coach import reasons, reviews, themes
from ...coach.clues import assumptions, caveat, habits
from ...coach.reviews import Judgement
from ...course import outline
from ...drawing.card_odds import percent
from ...drawing.chances_chart import Graph, Point
from ...drawing.frames import Frame
from ...drawing.markup import block, details, element, joined, paragraph
from ...engine.names import CARDS, Card, EventKind
from ...engine.view import View
from ...game import Game
from ...intervals import Z
from ...records import card_keys
from ...records.card_keys import Key
from ...session.saving import Saver
from ...session.session import Session
from ...text import say
from ...text.catalogue import card_name
from ...text.narration import decision_label
from ..dialogs import tools
from ..links import lesson_link, link
from ..move_picking import card_button
from ..screen import Controller, Screen
from ..stepper import StepperScreen
from .retry import RetryScreen

# What a review has found, in words and as the points of its chart. Both are made from the one list.


def verdict_key(item: Judgement) -> str:
    """A move that can't change the outcome is never called the best."""
    return item.verdict if item.verdict in ("unknown", "forced", "mistake") else item.decided or item.verdict


class Findings:
    """Mistakes are numbered, the costliest first. Sound moves that bad luck followed are lettered, in order."""

    def __init__(self, judgements: Sequence[Judgement], lang: str) -> None:
        self.judgements, self.lang = judgements, lang
        self.mistakes = sorted((item for item in judgements if item.verdict == "mistake"), key=lambda item: -item.cost)
        self.unlucky = [item for item in judgements if item.unlucky]
        self.numbers = {item.step: str(n) for n, item in enumerate(self.mistakes, 1)}
        self.letters = {item.step: ascii_uppercase[n % 26] for n, item in enumerate(self.unlucky)}

    def move(self, item: Judgement) -> str:
        return say(
            "review.move", self.lang, round=item.view.round, move=decision_label(item.view, item.move, self.lang)
        )

    def verdict(self, item: Judgement) -> str:
        return say(f"judged.{verdict_key(item)}", self.lang, n=self.numbers.get(item.step))

    def _summary(self, item: Judgement) -> str:
        chance = say("hint.wins", self.lang, chance=percent(item.made.win.mean, self.lang)) if item.made else ""
        return f"{self.move(item)}. {self.verdict(item)} {chance}".strip()

    def fall(self, item: Judgement) -> str:
        """From the chance that was there, to what a mistake or bad luck left of it."""
        made = item.made.win.mean if item.made else 0.0
        ends = (made + item.cost, made) if item.verdict == "mistake" else (made, made + (item.luck or 0.0))
        before, after = (percent(min(1.0, max(0.0, end)), self.lang) for end in ends)
        return say("review.fall", self.lang, before=before, after=after)

    def why(self, item: Judgement) -> str:
        return reasons.of_judgement(item, self.lang)

    def luck(self, item: Judgement) -> str:
        return reasons.of_luck(item, self.lang)

    def points(self, end: View, player: int, last_step: int) -> tuple[Point, ...]:
        """A point for each decision, and one for the end of a finished game."""
        points = [
            Point(
                item.step,
                item.view.round,
                item.made.win.mean if item.made else None,
                self._summary(item),
                item.best.win.mean if item.best and item.step in self.numbers else None,
                self.numbers.get(item.step, ""),
                self.letters.get(item.step, ""),
            )
            for item in self.judgements
        ]
        if end.winners:
            words = say("review.end", self.lang, winners=[end.players[winner] for winner in end.winners])
            points.append(Point(last_step, end.round, (player in end.winners) / len(end.winners), words))
        return tuple(points)


# A review: the winning chances, each mistake with its reason, and the bad luck that was none.


class ReviewScreen(StepperScreen):
    """A review tells of the player's own cards, so only a seat that sees those is shown it."""

    at_hand = ("tool.hint", "tool.read", "tool.back")

    def __init__(self, controller: Controller, game: Game, player: int, back: Screen, seat: int) -> None:
        offered = tools.labelled(tools.hint, tools.read, tools.save, tools.hand_out)
        super().__init__(controller, Session(game, Saver(controller.host.store), seat, -1), back, offered)
        self.player = player
        self.judgements = reviews.judge(game.record, player)
        self.findings = Findings(self.judgements, self.lang)
        self._points = self.findings.points(game.view(player), player, game.steps - 1)
        self._unfolded: int | None = None  # The step of the finding that was last looked at.

    def can_advise(self, mover: int) -> bool:
        return mover == self.player or self.session.sees(mover)

    # The steps

    @cached_property
    def _remarks(self) -> dict[int, str]:
        """The verdict on each decision, by the step that shows it made."""
        findings = self.findings
        return {
            item.step + 1: element(
                "p",
                element("b", findings.verdict(item)),
                f" {findings.why(item)}",
                class_="ori-note ori-question" if item.verdict == "mistake" else "ori-note",
            )
            for item in self.judgements
        }

    def frames(self) -> list[Frame]:
        """A side line has the chart, but none of its steps is pointed out there, or judged."""
        frames = super().frames()
        if not (self.session.sees(self.player) and self._points):
            return frames
        if self.session.on_side_line:
            return [frame._replace(graph=Graph(self._points)) for frame in frames]
        return [
            frame._replace(graph=Graph(self._points, step), notes=self._remarks.get(step, "") + frame.notes)
            for step, frame in enumerate(frames)
        ]

    # The list

    def top(self) -> str:
        if not self.session.sees(self.player):
            return super().top()
        mistakes, unlucky = self.findings.mistakes, self.findings.unlucky
        judged = [item for item in self.judgements if item.made]
        unknown, outcome = len(self.judgements) - len(judged), judged[-1].decided if judged else ""
        name = self.session.game.players[self.player]
        summary = self.say("review.costliest" if mistakes else "review.clean", n=len(judged), player=name)
        remarks = [self.say("review.unjudged", n=unknown)] if unknown or not judged else []
        still_open = max((item.view.round for item in judged if item.decided != outcome), default=0)
        if outcome and (settled := [item.view.round for item in judged if item.view.round > still_open]):
            remarks.append(self.say(f"review.{outcome}", round=settled[0]))
        last = self.session.recorded.view(self.player)
        rivals = [habits(last, rival, self.lang) for rival in range(len(last.players)) if rival != self.player]
        method = f"{self.say('review.method')} {assumptions(last, self.lang)}"
        return super().top() + block(
            "findings",
            paragraph(summary if judged else "", "prompt"),
            *map(self._mistake, mistakes),
            paragraph(self.say("review.unlucky") if unlucky else "", "prompt"),
            *map(self._bad_luck, unlucky),
            *map(paragraph, remarks),
            paragraph(caveat(last, self.lang), "small"),
            link(outline.page_for("mistakes", self.lang), self.say("review.practise"), style="way") if mistakes else "",
            details(self.say("review.how"), *(paragraph(words, "small") for words in (method, *rivals))),
        )

    def _finding(self, item: Judgement, badge: str, *explained: str) -> str:
        """A decision's name, which opens to its explanation."""
        findings = self.findings
        fall = element("small", f"{findings.fall(item)} ", element("u", self.say("review.why")))
        summary = element("summary", badge, element("span", findings.move(item), " ", fall))
        show = "" if self.session.on_side_line else self.button("review.show", partial(self.show, item.step))
        return element("details", summary, *explained, show, name_="ori-finding", open=item.step == self._unfolded)

    def _mistake(self, item: Judgement) -> str:
        number = self.findings.numbers[item.step]
        cost = self.say("review.cost", cost=item.cost * 100, margin=Z * item.error * 100)
        badge = element("b", number, class_="ori-badge")
        theme = themes.theme(item)
        themed = block("buttons", paragraph(self.say(f"theme.{theme}"), "prompt"), lesson_link(theme, self.lang))
        why = paragraph(self.findings.why(item), "reason")
        named = self._finding(item, badge, why, themed, paragraph(cost, "small"))
        is_next = number == "1" and not (self.dialog or self.consent or self.session.on_side_line)
        retry = self.button("review.retry", partial(self.retry, item.step), main=is_next)
        return element("div", named, retry, class_="ori-finding", data_finding=number)

    def _bad_luck(self, item: Judgement) -> str:
        letter = self.findings.letters[item.step]
        badge = element("b", letter, class_="ori-badge ori-luck")
        named = self._finding(item, badge, paragraph(self.findings.luck(item), "reason"))
        return element("div", named, class_="ori-finding", data_finding=letter)

    def show(self, step: int) -> None:
        self.forget()
        self._unfolded = step
        self.session.go(step)

    def retry(self, step: int) -> None:
        judgement = next(item for item in self.judgements if item.step == step)
        self.controller.show(RetryScreen(self, self.session.recorded, judgement))


# Before a review: which player the user was, and what they held where the record doesn't say.


class ClaimScreen(Screen):
    def __init__(self, controller: Controller, game: Game, back: Screen | None = None) -> None:
        super().__init__(controller, back)
        self._session = Session(game, Saver(controller.host.store))
        self.game, self.history = game, game.record.history
        self.player: int | None = None
        self.hand: set[Card] = set()
        self.names: dict[Key, Card] = {}

    @property
    def session(self) -> Session:
        return self._session

    @property
    def game_so_far(self) -> None:
        return None

    def top(self) -> str:
        return self.heading(self.game.title or self.say("review.heading"))

    def stored(self) -> str:
        return self.top() + paragraph(self.say("review.heading-about"))

    def _rounds(self) -> dict[int, int]:
        """The round in which each card was placed, by its number."""
        return {event.card: event.round for event in self.game.view().log if event.kind is EventKind.PLACE}

    def form(self) -> str:
        back = self.button("tool.back", self.leave) if self.back else ""
        if self.game.record.is_result:
            return block("box", paragraph(self.say("review.no-moves")), block("buttons", back))
        names = (
            self.controller.controls.button(name, partial(self.claim, p), aria_pressed=str(p == self.player).lower())
            for p, name in enumerate(self.game.players)
        )
        who = block("buttons", paragraph(self.say("review.who"), "prompt"), *names, back)
        return block("box", who, "" if self.player is None else self._questions(self.player))

    def _questions(self, player: int) -> str:
        parts = []
        if self.history.start.hands[player] is None:
            controls, size = self.controller.controls, self.history.start.hand_size(player)
            cards = (
                card_button(controls, k, self.game.rules, self.lang, partial(self.hold, k), pressed=k in self.hand)
                for k in CARDS
            )
            parts += [paragraph(self.say("review.hand", n=size)), block("cards", *cards)]
        kinds = {Card.UNKNOWN: self.say("review.forgotten")} | {kind: card_name(kind, self.lang) for kind in CARDS}
        rounds = self._rounds()
        for key, number in card_keys.unnamed_cards(self.history, player).items():
            label = self.say(
                "review.placed" if number in rounds else "review.lay", round=rounds.get(number), n=number + 1
            )
            name = partial(self.names.__setitem__, key)
            parts.append(self.controller.controls.select(label, f"card{number}", kinds, self.names.get(key), name))
        return joined(parts) + block(
            "buttons", self.button("review.start", partial(self.start, player), main=not self.consent)
        )

    def _placed(self, player: int, game: Game) -> set[Card]:
        """The player's cards that have come from the hand, as far as they are named."""
        cards = game.view(player).cards
        return {cards[number].kind for number in self._rounds() if cards[number].owner == player} - {Card.UNKNOWN}

    def _named(self, player: int, hand: set[Card] | None) -> Game:
        return Game(replace(self.game.record, history=card_keys.with_cards(self.history, player, hand, self.names)))

    def claim(self, player: int) -> None:
        def go_on() -> None:
            if player != self.player:
                self.player, self.names = player, {}
                self.hand = self._placed(player, self._named(player, None))
                if len(unused := self.history.start.unmentioned(player)) == self.history.start.hand_size(player):
                    self.hand = set(unused)  # None was set aside.
            if self.history.start.hands[player] is not None and not card_keys.unnamed_cards(self.history, player):
                self.start(player)

        self.session.show_player(player, go_on)

    def hold(self, kind: Card) -> None:
        self.hand ^= {kind}

    def start(self, player: int) -> None:
        start = self.history.start
        hand = self.hand | self._placed(player, self._named(player, None))
        whole = start.hands[player] is None and len(hand) >= start.hand_size(player)
        self.controller.show(
            ReviewScreen(self.controller, self._named(player, hand if whole else None), player, self, player)
        )
