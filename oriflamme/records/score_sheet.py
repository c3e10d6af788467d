"""The score sheet: players by cards, with what each has earned and lost. It is made from one seat's views alone."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..engine import ledger
from ..engine.names import NONE, Card, EventKind, Phase, Rule
from ..engine.position import RowCard
from ..engine.view import SeenCard, View
from .card_keys import same_cards
from .record import Record


class Cell(NamedTuple):
    """One card, from its placing on. A correction numbers the cards anew, but each keeps its cell."""

    key: int  # The first number that it had.
    card: SeenCard  # As it is now, with the points lying on it.
    in_row: bool = True
    earned: int = 0
    lost: int = 0  # Points that lay on it, and went to the bank.


class Line(NamedTuple):
    """One player's. The start, the cells' earnings, the thefts and the corrections add up to the score."""

    start: int = 0
    cells: tuple[Cell, ...] = ()
    robbed: int = 0  # Never above 0.
    corrected: int = 0

    @property
    def score(self) -> int:
        return self.start + sum(cell.earned for cell in self.cells) + self.robbed + self.corrected


class Sheet(NamedTuple):
    lines: tuple[Line, ...]
    columns: int  # The most cells that a line has or is going to have.
    players: tuple[str, ...] = ()
    winners: tuple[int, ...] = ()
    changed: frozenset[int] = frozenset()  # The keys of the cells whose points this step has changed.

    def cells(self) -> dict[int, Cell]:
        """By their cards' present numbers."""
        return {cell.card.number: cell for line in self.lines for cell in line.cells}


def sheets(views: Iterable[View]) -> Iterator[Sheet]:
    """The sheet after each step. The views are one seat's, from the game's first step on."""
    sheet, before = Sheet((), 0), None
    for view in views:
        lines = list(sheet.lines or [Line()] * len(view.players))
        if view.events[0].kind in (EventKind.START, EventKind.CORRECT):
            lines = _laid_out(lines, before, view)
        lines = _after_events(lines, view)
        needed = (len(line.cells) + _placements_left(view, player) for player, line in enumerate(lines))
        sheet, before = Sheet(tuple(lines), max(sheet.columns, *needed), view.players, view.winners), view
        if paid := {event.card for event in view.events if event.moves_points and event.rule is not Rule.ROW}:
            sheet = sheet._replace(changed=frozenset(c.key for number, c in sheet.cells().items() if number in paid))
        yield sheet


def sheet_at(record: Record, seat: int, step: int) -> Sheet:
    *_, last = sheets(record.view(index, seat) for index in range(step + 1))
    return last


def _placements_left(view: View, player: int) -> int:
    turn = (player - view.first_player) % len(view.players)
    return view.rules.rounds - view.round + (view.phase is Phase.PLACEMENT and turn >= view.placed)


def _row(view: View | None) -> list[SeenCard]:
    return [card for stack in (view.row if view else ()) for card in reversed(stack)]


def _looks(cards: Sequence[SeenCard]) -> list[tuple[int, RowCard]]:
    return [(card.owner, RowCard(card.kind, card.face_up, card.points)) for card in cards]


def _laid_out(lines: Sequence[Line], before: View | None, view: View) -> list[Line]:
    """Each card of a new table gets its old cell, or that of its namesake among the discards, or a new one."""
    old, new = _row(before), _row(view)
    was = {new[now].number: old[then].number for now, then in same_cards(_looks(old), _looks(new)).items()}
    result = []
    for player, line in enumerate(lines):
        cells = {
            cell.card.number: cell._replace(card=cell.card._replace(points=0), in_row=False) for cell in line.cells
        }
        gone = {cell.card.kind: number for number, cell in cells.items() if number not in was.values()}
        gone.pop(Card.UNKNOWN, None)
        for card in (card for card in new if card.owner == player):
            number = was.get(card.number, gone.get(card.kind, card.number))
            cells[number] = cells.get(number, Cell(card.number, card))._replace(card=card, in_row=True)
        # A card that was taken away before it did anything was never there.
        kept = (cell for cell in cells.values() if cell.in_row or cell.card.face_up or cell.earned or cell.lost)
        result.append(line._replace(cells=tuple(kept)))
    return result


def _after_events(lines: list[Line], view: View) -> list[Line]:
    def edit(number: int, earned: int = 0, lost: int = 0, leaves: bool = False) -> None:
        card = view.table_cards[number - view.table_cards[0].number]
        cells = {cell.card.number: cell for cell in lines[card.owner].cells}
        cell = cells.get(number, Cell(number, card))
        cells[number] = Cell(cell.key, card, cell.in_row and not leaves, cell.earned + earned, cell.lost + lost)
        lines[card.owner] = lines[card.owner]._replace(cells=tuple(cells.values()))

    for event in view.events if view.events[0].kind not in (EventKind.START, EventKind.CORRECT) else ():
        if event.card != NONE:
            lost = event.amount if event.kind is EventKind.LOSE else 0
            edit(event.card, lost=lost, leaves=event.kind is EventKind.DISCARD)
        if event.kind is EventKind.ELIMINATE:
            edit(event.other, leaves=True)
    for change in ledger.changes(view.events):
        if change.card != NONE:
            edit(change.card, earned=change.points)
        else:  # Its source is the start, a theft or a correction, and each is a field of the line.
            line = lines[change.player]
            lines[change.player] = line._replace(**{change.source: getattr(line, change.source) + change.points})
    return lines
