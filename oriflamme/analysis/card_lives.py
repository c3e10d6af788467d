"""Each card's life, read from the score sheet step by step. It holds what one seat knows at one step."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from ..engine import ledger
from ..engine.names import NONE, EventKind
from ..engine.view import View
from ..game import Game, Seat
from ..records.score_sheet import Cell, Sheet, sheets


class Moment(NamedTuple):
    step: int
    round: int


@dataclass
class Life:
    """Each point is in one of the four lists, as the moment at which it came."""

    cell: Cell
    placed: Moment
    last: Moment  # When it left the row, or else now.
    lying: list[Moment] = field(default_factory=list)
    collected: list[Moment] = field(default_factory=list)  # These lay on it, and its owner took them.
    lost: list[Moment] = field(default_factory=list)
    gained: list[Moment] = field(default_factory=list)  # By its ability.
    sources: Counter[str] = field(default_factory=Counter)  # Of all that it has earned.
    last_earned: int = 0  # A step.

    def go_on(self, cell: Cell, now: Moment, *, corrected: bool) -> None:
        """Take in what the card's cell has become. Points that a correction takes off were never there."""
        before, self.cell = self.cell, cell
        self.lying += [now] * (cell.card.points - len(self.lying))
        self.lying, gone = self.lying[: cell.card.points], [] if corrected else self.lying[cell.card.points :]
        lost, earned = cell.lost - before.lost, cell.earned - before.earned
        self.lost += gone[:lost]
        self.collected += gone[lost:]
        self.gained += [now] * (earned - len(gone[lost:]))
        if earned:
            self.last_earned = now.step
        if before.in_row or cell.in_row:
            self.last = now


class Story(NamedTuple):
    view: View
    sheet: Sheet
    lives: list[list[Life]]  # Each player's, as the sheet has them.
    changed: dict[str, dict[int, int]]  # The last step at which a source changed a player's score.


def story(game: Game, seat: Seat, step: int) -> Story:
    views = [game.view(seat, index) for index in range(game.step_index(step) + 1)]
    lives: dict[int, Life] = {}
    changed: dict[str, dict[int, int]] = defaultdict(dict)
    for index, (view, sheet) in enumerate(zip(views, sheets(views), strict=True)):
        now, cells = Moment(index, view.round), sheet.cells()
        for cell in cells.values():
            if cell.key not in lives:
                lives[cell.key] = Life(Cell(cell.key, cell.card), now, now)
            lives[cell.key].go_on(cell, now, corrected=view.events[0].kind is EventKind.CORRECT)
        for change in ledger.changes(view.events):
            changed[change.source][change.player] = index
            if change.card != NONE:
                lives[cells[change.card].key].sources[change.source] += change.points
    return Story(view, sheet, [[lives[cell.key] for cell in line.cells] for line in sheet.lines], changed)
