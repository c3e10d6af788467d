"""A step's entry in the list of steps. It tells only what the whole table saw, so it is the same from every seat."""

from functools import lru_cache

from ..engine import ledger
from ..engine.events import Event
from ..engine.names import NONE, Action, Card, EventKind
from ..engine.view import View
from ..records.score_sheet import Sheet
from ..text import say
from ..text.narration import owned_label, rules_of, signed
from . import art
from .markup import element
from .picture import rule_name

# A step is named for the first of these that it has.
_TELLING = """START CORRECT NEW_ROUND RESOLVE END PLACE TURN ELIMINATE STEAL COPY MOVE DEPOSIT NOTHING PAY COLLECT LOSE
DISCARD UNCOVER FIRE"""
_RANKS = {EventKind[name]: rank for rank, name in enumerate(_TELLING.split())}
_STYLES = {EventKind.START: "round", EventKind.NEW_ROUND: "round", EventKind.END: "round", EventKind.RESOLVE: "phase"}


def _seen_by_all(view: View, number: int, lang: str) -> str:
    card = view.cards[number]
    return owned_label(view.players[card.owner], card.kind if card.face_up else Card.UNKNOWN, lang)


def _words(view: View, event: Event, lang: str) -> str:
    key = event.kind.name.lower().replace("_", "-")
    if event.kind is EventKind.PLACE:
        key = "first" if len(view.row) == 1 and event.other == NONE else Action(event.detail).name.lower()
    elif event.kind is EventKind.ELIMINATE and event.card == event.other:
        key = "eliminate-itself"
    elif event.kind is EventKind.STEAL and not event.amount:
        key = "nothing"
    elif _RANKS[event.kind] > _RANKS[EventKind.NOTHING]:
        key = "acts"
    values: dict[str, object] = {"round": view.round, "winners": [view.players[player] for player in view.winners]}
    if event.card != NONE:
        card = view.cards[event.card]
        values |= {"player": view.players[card.owner], "who": _seen_by_all(view, event.card, lang)}
        values["card"] = card.kind if card.face_up else Card.UNKNOWN
    if event.other != NONE:
        values["target"] = _seen_by_all(view, event.other, lang)
        values["victim"] = view.players[view.cards[event.other].owner]
    return say(f"step.{key}", lang, **values)


def _points(view: View, lang: str) -> list[tuple[str, str]]:
    """What the step did to scores and to the points on cards: each in words, and as a chip."""
    if view.events[0].kind is EventKind.START:
        return []
    chips, changes = list[tuple[str, str]](), list(ledger.changes(view.events))
    for player, family in enumerate(art.families(view.players)):
        if gain := sum(change.points for change in changes if change.player == player):
            colours = f"background: {family.colour}; color: {family.on_colour}"
            chips.append((f"{view.players[player]} {signed(gain)}", element("b", signed(gain), style=colours)))
    for event in view.events if view.events[0].kind is not EventKind.CORRECT else ():
        if event.amount and (name := {EventKind.DEPOSIT: "lying", EventKind.LOSE: "lost"}.get(event.kind)):
            words = f"{event.amount} {say(f'sheet-key.{name}', lang)}"
            chips.append((words, element("b", event.amount, class_=f"ori-{name}", title=words)))
    return chips


def _concerned(view: View, sheet: Sheet) -> list[int]:
    """The keys of the cards whose stories have this step."""
    cells = sheet.cells()
    if view.events[0].kind in (EventKind.START, EventKind.CORRECT):
        return [cell.key for cell in cells.values() if cell.in_row]
    if view.winners:
        return [cell.key for cell in cells.values() if cell.card.points]
    touched = (event.other for event in view.events if event.kind not in (EventKind.STEAL, EventKind.NOTHING))
    numbers = {*touched, *(event.card for event in view.events)}
    return [cell.key for number, cell in cells.items() if number in numbers]


@lru_cache(maxsize=512)
def entry(view: View, sheet: Sheet, lang: str, *, side: bool) -> str:
    """`side` says that it is on a side line."""
    event = min(view.events, key=lambda event: _RANKS[event.kind])
    words, chips = _words(view, event, lang), _points(view, lang)
    rule = say("step.rule", lang, round=view.round, name=rule_name(rules_of(view)[0], lang))
    is_plain = event.card == NONE
    return element(
        "div",
        element("span", words, element("small", rule)),
        *(chip for _, chip in chips),
        role="option",
        aria_label=", ".join([words, *(spoken for spoken, _ in chips)]),
        aria_description=rule,
        class_=f"ori-{_STYLES[event.kind]}" if event.kind in _STYLES else None,
        style=None if is_plain else f"border-color: {art.families(view.players)[view.cards[event.card].owner].colour}",
        data_keys=" ".join(map(str, _concerned(view, sheet))),
        data_side=say("step.side", lang) if side else None,
    )
