"""The reference: every rule and card, and any two or three cards together, with examples to step through."""

from dataclasses import dataclass, replace
from functools import partial

from ...course import explanations, rule_search
from ...course.explanations import MeetingExplained, RuleExplained
from ...course.meetings import MOST_CARDS
from ...drawing import picture
from ...drawing.markup import block, details, element, joined, paragraph
from ...engine.names import CARDS, Card, Rule
from ...engine.view import ALL
from ...game import Game
from ...records.rules import Rules
from ...session.saving import Saver
from ...session.session import Session
from ...text.catalogue import short_name
from ..dialogs import tools
from ..move_picking import card_button
from ..rules_form import rules_form
from ..screen import Controller
from ..stepper import StepperScreen

_LONGEST_SEARCH, _MOST_FOUND = 200, 6


@dataclass(frozen=True)
class Lookup:
    """What the reader has asked for."""

    rule: Rule  # It is shown unless there are several cards.
    rules: Rules
    cards: tuple[Card, ...] = ()
    typed: str = ""
    found: tuple[Rule, ...] = ()
    example: int = 0


class ReferenceScreen(StepperScreen):
    """It opens a rule's example at the step before the rule comes up, and a meeting at its start."""

    at_hand = ("tool.hand-out",)

    def __init__(self, controller: Controller, asked: Lookup, seat: int = ALL) -> None:
        self.asked, lang = asked, controller.lang
        self.meeting = MeetingExplained(asked.cards, asked.rules, lang) if len(asked.cards) > 1 else None
        self.examples = (self.meeting or RuleExplained(asked.rule, asked.rules, lang)).examples
        # House rules may leave a rule no example: a game of one round has no stacks.
        self.examples = self.examples or RuleExplained(asked.rule, Rules(), lang).examples
        game = self.examples[asked.example]
        cited = 0 if self.meeting else explanations.first_citing(game, asked.rule) or 0
        session = Session(game, Saver(controller.host.store), seat, max(0, cited - 1))
        super().__init__(controller, session, tools=tools.labelled(tools.hand_out))

    def top(self) -> str:
        asked = self.asked
        rules: dict[Rule | None, str] = {None: ""} if self.meeting else {}
        rules |= {rule: picture.rule_name(rule, self.lang) for rule in Rule}
        titles = {index: self._title(index, game) for index, game in enumerate(self.examples)}
        search = self.field(
            "reference.search", "search", asked.typed, self.search, type="search", enterkeyhint="search"
        )
        index = self.select("reference.pick", "rule", rules, None if self.meeting else asked.rule, self.turn_to)
        cards = (card_button(self.controller.controls, k, asked.rules, self.lang, partial(self.add, k)) for k in CARDS)
        lookup = block("lookup", block("fields", search, index), block("cards", *cards), self._picked())
        answer = block("box", self._answer())
        example = self.select("reference.example", "example", titles, asked.example, self.choose_example)
        return lookup + (example + answer if self.meeting else answer + example)

    def _title(self, index: int, game: Game) -> str:
        return f"{index + 1}/{len(self.examples)} {game.title}".strip()

    def _picked(self) -> str:
        """The cards picked, to take back, or else the rules that a search found."""
        button, asked = self.controller.controls.button, self.asked
        chips = [
            button(
                f"{short_name(card, self.lang)} \N{MULTIPLICATION SIGN}",
                partial(self.drop, place),
                aria_label=self.say("reference.drop", card=card),
            )
            for place, card in enumerate(asked.cards)
        ] + [
            button(picture.rule_name(r, self.lang), partial(self.open, r), aria_pressed=str(r is asked.rule).lower())
            for r in asked.found
        ]
        hint = "reference.add" if asked.cards else "reference.not-found" if asked.typed else "reference.tap"
        return block("buttons", *chips, "" if self.meeting or asked.found else paragraph(self.say(hint), "small"))

    def _answer(self) -> str:
        rules = self.session.game.rules
        if not self.meeting:
            source = RuleExplained(self.asked.rule, rules, self.lang).source
            return picture.rule_text(self.asked.rule, self.asked.rules, self.lang) + paragraph(source, "small")
        steps = explanations.story(self.examples[self.asked.example], self.lang)
        rulings = sorted({rule for step in steps for rule in step.rulings})
        chips = (picture.rule_chip(rule, rules, self.lang, used=True) for rule in rulings)
        told = element("ol", *(element("li", step.text) for step in steps))
        return joined([paragraph(self.meeting.apart, "prompt"), told, block("rules", *chips)])

    def form(self) -> str:
        return rules_form(self, self.asked.rules, self.play_by)

    def stored(self) -> str:
        entries = (
            element("h4", picture.rule_name(r, self.lang)) + picture.rule_text(r, self.asked.rules, self.lang)
            for r in Rule
        )
        still = picture.still(self.session.view(), self.lang)
        return element("div", *entries) + details(self.session.game.title, still)

    def _show(self, asked: Lookup) -> None:
        self.controller.show(ReferenceScreen(self.controller, asked, self.session.seat if self.session.public else ALL))

    def _show_cards(self, cards: tuple[Card, ...], typed: str = "") -> None:
        self._show(Lookup(cards[0].rule if cards else self.asked.rule, self.asked.rules, cards, typed))

    def add(self, card: Card) -> None:
        """A fourth card begins a new question."""
        self._show_cards((*self.asked.cards, card) if len(self.asked.cards) < MOST_CARDS else (card,))

    def drop(self, place: int) -> None:
        self._show_cards(self.asked.cards[:place] + self.asked.cards[place + 1 :])

    def search(self, text: str) -> None:
        """A question that names cards picks them. Any other is looked for in the rules."""
        text = text.strip()[:_LONGEST_SEARCH]
        if len(cards := rule_search.cards_in(text)) > MOST_CARDS:
            cards = list(dict.fromkeys(cards))[:MOST_CARDS]
        if cards:
            self._show_cards(tuple(cards), text)
        else:
            found = rule_search.search(text, self.asked.rules, self.lang)[:_MOST_FOUND]
            self._show(Lookup(found[0] if found else self.asked.rule, self.asked.rules, (), text, tuple(found)))

    def open(self, rule: Rule) -> None:
        self._show(replace(self.asked, rule=rule, example=0))

    def turn_to(self, rule: Rule | None) -> None:
        if rule is not None:
            self._show(Lookup(rule, self.asked.rules))

    def choose_example(self, index: int) -> None:
        self._show(replace(self.asked, example=index))

    def play_by(self, rules: Rules) -> None:
        self._show(replace(self.asked, rules=rules, example=0))
