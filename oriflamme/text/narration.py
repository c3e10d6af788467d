"""A step's events as sentences, with this position's names and numbers."""

from dataclasses import dataclass
from functools import lru_cache
from typing import assert_never

from ..engine.events import Event
from ..engine.moves import Move
from ..engine.names import NONE, Action, Card, EventKind, Phase, Rule
from ..engine.view import View
from .catalogue import say


@dataclass(frozen=True, slots=True)
class Narration:
    text: str
    rules: tuple[Rule, ...]  # The rules that made it so, the main one first.
    rulings: frozenset[Rule]  # Those among them of which a ruling was used.


def narrate(view: View, lang: str) -> Narration:
    teller = _Teller(view, lang)
    text = " ".join(
        filter(None, map(teller.tell, sorted(view.events, key=lambda event: event.kind is EventKind.UNCOVER)))
    )
    return Narration(text, rules_of(view), frozenset(event.rule for event in view.events if event.ruling))


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def rules_of(view: View) -> tuple[Rule, ...]:
    """The rules that a step's events name, and those that frame them."""
    rules = []
    for event in sorted(view.events, key=lambda event: event.kind is EventKind.FIRE):
        if event.kind is EventKind.START and _is_opening(view):
            rules += [Rule.GOAL, Rule.PLAYERS, Rule.DEAL, Rule.START_POINTS]
        elif event.kind in (EventKind.START, EventKind.CORRECT):
            rules += [Rule.ROW]
        if event.kind in (EventKind.START, EventKind.CORRECT):
            return (*rules, *([Rule.REVISED] if view.rules.revised else []))
        rules += [event.rule, *_FRAME.get((event.kind, event.rule), ())]
        if event.kind is EventKind.ELIMINATE and view.cards[event.other].owner == event.player:
            rules.append(Rule.MUST)
        if event.kind in (EventKind.TURN, EventKind.PAY, EventKind.NOTHING, EventKind.ELIMINATE, EventKind.STEAL):
            rules.append(view.cards[event.card].kind.rule)
        if event.rule is Rule.LORD and view.rules.revised:
            rules.append(Rule.REVISED)
    return tuple(dict.fromkeys(rules))


_FRAME = {
    (EventKind.NEW_ROUND, Rule.FIRST_PLAYER): (Rule.ROUND,),
    (EventKind.RESOLVE, Rule.SPEAR): (Rule.ROUND, Rule.ROW),
    (EventKind.PLACE, Rule.STACK): (Rule.COVERED,),
    (EventKind.END, Rule.END): (Rule.GOAL,),
    (EventKind.END, Rule.TIE): (Rule.END,),
}


def _is_opening(view: View) -> bool:
    return view.round == 1 and view.phase is Phase.PLACEMENT and not view.row and set(view.scores) == {view.rules.start}


def card_label(view: View, number: int, lang: str) -> str:
    """A card as a sentence's subject: "Red's Lord", or "Red's face-down card"."""
    card = view.cards[number]
    return owned_label(view.players[card.owner], card.kind, lang)


@lru_cache(maxsize=1024)  # A board names each of its cards twice.
def owned_label(player: str, kind: Card, lang: str) -> str:
    return say("who.hidden" if kind is Card.UNKNOWN else "who.card", lang, player=player, card=kind)


def position_label(view: View, position: int, lang: str) -> str:
    """A position with its top card: "3: Red's Lord"."""
    return f"{position}: {card_label(view, view.row[position - 1][0].number, lang)}"


def prompt(view: View, lang: str) -> str:
    """What the player to move has to decide."""
    if view.to_move is None:
        return ""
    player = view.players[view.to_move]
    if view.resolving is None:
        return say("prompt.place", lang, player=player)
    if view.ability is None:
        return say("prompt.turn", lang, player=player, position=view.resolving)
    who = card_label(view, view.row[view.resolving - 1][0].number, lang)
    return say(f"prompt.{view.legal_moves[0].action.name.lower()}", lang, who=who, position=view.resolving)


def gap_of(view: View, position: int, to: int) -> int:
    """A Decree's move names the position that a card will have. That is the gap behind this one, as the row lies."""
    return to if len(view.row[position - 1]) == 1 and to >= position else to - 1


def destination(view: View, position: int, to: int, lang: str) -> str:
    gap = gap_of(view, position, to)
    key = "to-front" if gap == 0 else "to-back" if gap == len(view.row) else "to-between"
    return say(f"move.{key}", lang, left=gap, right=gap + 1)


def move_label(view: View, move: Move, lang: str) -> str:
    """A legal move in words. It names only what the view knows."""
    target = view.row[move.position - 1][0] if move.position else None
    key = move.action.name.lower()
    if move.action is Action.FRONT and not view.row:
        key = "first"
    label = say(
        f"move.{key}",
        lang,
        position=move.position,
        where=destination(view, move.position, move.to, lang) if move.to else "",
        target=card_label(view, target.number, lang) if target else "",
    )
    named = move.is_placement and move.card is not Card.UNKNOWN
    return say("move.with-card", lang, card=move.card, where=label) if named else label


def decision_label(view: View, move: Move, lang: str) -> str:
    """A legal move in words that need no board beside them: it also names the card that acts, if the view knows it."""
    card = move.card if view.resolving is None else view.row[view.resolving - 1][0].kind
    if card is Card.UNKNOWN:
        return move_label(view, move, lang)
    return say(
        f"decision.{'first' if not view.row else move.action.name.lower()}",
        lang,
        card=card,
        position=move.position or view.resolving,
        where=destination(view, move.position, move.to, lang) if move.to else "",
        target=card_label(view, view.row[move.position - 1][0].number, lang) if move.position else "",
    )


class _Teller:
    """Words one step. An event that another's sentence covers gives none of its own."""

    def __init__(self, view: View, lang: str) -> None:
        self.view = view
        self.lang = lang
        self.setting_up = view.events[0].kind in (EventKind.START, EventKind.CORRECT)

    def tell(self, event: Event) -> str:
        if self.setting_up and event is not self.view.events[0]:
            return ""
        key, extra = self._template(event)
        if not key:
            return ""
        view = self.view
        values: dict[str, object] = {"n": event.amount, "round": view.round, "rules": view.rules}
        if event.player != NONE:
            values["player"] = view.players[event.player]
        if event.card != NONE:
            card = view.cards[event.card]
            values |= {"who": card_label(view, event.card, self.lang), "card": card.kind, "lying": card.points}
            values["position"] = view.position_of(event.card)
        if event.other != NONE:
            other = view.cards[event.other]
            values |= {"target": card_label(view, event.other, self.lang), "other": other.kind}
            values |= {"victim": view.players[other.owner], "there": view.position_of(event.other)}
        return say(f"event.{key}", self.lang, **(values | extra))

    def _has(self, kind: EventKind) -> bool:
        return any(event.kind is kind for event in self.view.events)

    def _template(self, event: Event) -> tuple[str, dict[str, object]]:
        """An event's key in the catalogue, and any further values. There is no default: a missing case fails."""
        view = self.view
        kind = view.cards[event.card].kind if event.card != NONE else Card.UNKNOWN
        match event.kind:
            case EventKind.START if _is_opening(view):
                return "start", {"first": view.players[view.first_player]}
            case EventKind.START:
                return f"start-{view.phase}", {"winners": [view.players[player] for player in view.winners]}
            case EventKind.DEPOSIT if not event.amount:
                return "deposit-nothing", {}
            case EventKind.CORRECT | EventKind.NEW_ROUND | EventKind.RESOLVE | EventKind.TURN | EventKind.DEPOSIT:
                return event.kind.name.lower().replace("_", "-"), {}
            case EventKind.PLACE:
                where = "first" if len(view.row) == 1 and event.other == NONE else Action(event.detail).name.lower()
                what = say("who.a-card" if kind is Card.UNKNOWN else "who.the-card", self.lang, card=kind)
                return f"place-{where}", {"what": what}
            case EventKind.COLLECT | EventKind.LOSE if event.rule is Rule.CONSPIRACY:
                return "", {}
            case EventKind.COLLECT:
                return "collect", {}
            case EventKind.PAY:
                return self._payment(event, kind)
            case EventKind.LOSE | EventKind.NOTHING:
                return f"{event.kind.name.lower()}-{event.rule}", {}
            case EventKind.ELIMINATE if event.card == event.other:
                return "eliminate-itself", {}
            case EventKind.ELIMINATE:
                return "eliminate-own" if view.cards[event.other].owner == event.player else "eliminate", {}
            case EventKind.STEAL if event.amount:
                return "steal", {}
            case EventKind.STEAL if event.detail == event.player:
                return "steal-own", {}
            case EventKind.STEAL:
                return "steal-nothing" if view.rules.spy else "steal", {}
            case EventKind.COPY:
                return "copy-nothing" if event.ruling else "copy", {}
            case EventKind.DISCARD:
                return {Rule.DISCARDS: "discard", Rule.AMBUSH: "discard-attacker"}[event.rule], {}
            case EventKind.UNCOVER:
                return "uncover-" + ("behind", "now", "ahead")[event.detail + 1], {}
            case EventKind.MOVE:
                return "move", {}
            case EventKind.END:
                key = "end" if event.rule is Rule.END else "end-shared" if len(view.winners) > 1 else "end-tie"
                return key, {"winners": [view.players[player] for player in view.winners], "cards": event.detail}
            case EventKind.FIRE:
                return "", {}
            case _:
                assert_never(event.kind)

    def _payment(self, event: Event, kind: Card) -> tuple[str, dict[str, object]]:
        match event.rule:
            case Rule.HEIR:
                return "heir" if kind is Card.HEIR else "heir-copy", {}
            case Rule.LORD:
                return "lord" if event.detail else "lord-alone", {"family": event.detail}
            case Rule.AMBUSH:
                return "ambush-sprung" if self._has(EventKind.ELIMINATE) else "ambush", {}
            case Rule.CONSPIRACY:
                lay = sum(each.amount for each in self.view.events if each.kind in (EventKind.COLLECT, EventKind.LOSE))
                return "conspiracy" if lay else "conspiracy-empty", {
                    "n": lay,
                    "total": lay * self.view.rules.conspiracy,
                }
            case Rule.ELIMINATE:
                return "bounty", {}
        raise NotImplementedError(f"No sentence tells of a payment by the rule {event.rule}")
