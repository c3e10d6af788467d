"""A club's own spreadsheet of scores, as the table that `ratings` takes."""

import csv
import io
import re
from collections.abc import Sequence

import pandas as pd

from ..records import files, words
from ..records.spelling import loose, plain, tidy
from ..text import OriflammeError, RecordError
from .ratings import COLUMNS, NEEDED

_ABSENT = ("", "-", "n/a")
Rows = dict[int, list[str]]  # By the number that the spreadsheet shows.


def _text(sheet: files.PathLike | io.StringIO) -> str:
    try:
        return files.decode(sheet.getvalue() if isinstance(sheet, io.StringIO) else files.read_bytes(sheet))
    except RecordError as error:
        raise (OriflammeError("sheet-text") if error.key in ("too-large", "not-text") else error) from None


def _under(wanted: Sequence[str], text: str) -> tuple[list[str], Rows]:
    """The first row that has all those headings, whichever the separator, and the rows below it."""
    lacking = list(wanted)
    for separator in ";,\t":
        try:
            rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True))
        except csv.Error:
            continue
        for number, row in enumerate(rows, 1):
            headings = list(map(loose, row))
            lacking = min(lacking, [name for name in wanted if loose(name) not in headings], key=len)
            if not lacking:
                filled = ([*map(tidy, row), *[""] * len(headings)][: len(headings)] for row in rows[number:])
                return headings, {at: row for at, row in enumerate(filled, number + 1) if any(row)}
    raise OriflammeError("sheet-headings", names=lacking)


def _games(rows: Rows, seats: Sequence[int]) -> Rows:
    """Without the rows that sum the games up. They are known by a word at their start, or by the sums themselves."""
    rows = {at: row for at, row in rows.items() if any(plain(row[seat]) not in _ABSENT for seat in seats)}
    labels = {at: next((cell for cell in row[: min(seats)] if cell), "") for at, row in rows.items()}
    summing = words.typed("total")
    games = {at: row for at, row in rows.items() if re.split(r"\W", loose(labels[at]))[0] not in summing}
    scores = pd.DataFrame([[row[seat] for seat in seats] for row in games.values()])
    scores = scores.apply(pd.to_numeric, errors="coerce").fillna(0)
    if len(games) > 2 and (scores.iloc[:-1].sum() == scores.iloc[-1]).all():
        games.popitem()
    worded = [at for at in games if labels[at] and not re.search(r"\d", labels[at])]
    if worded and any(at < worded[0] and labels[at] for at in games):
        raise OriflammeError("sheet-row", row=worded[0], word=labels[worded[0]][:40])
    return games


def load_scores(sheet: files.PathLike | io.StringIO, players: Sequence[str] | str = ()) -> pd.DataFrame:
    """A spreadsheet that was saved as CSV, of up to 1 MB, as a table for `ratings`.

    With `players`, it has a column for each of them and a row for each game, which gets that row's number. An empty
    cell or a dash is someone who didn't play, and rows of totals are left out. Without `players`, it has the columns
    `game`, `player` and `score`. Anything above the headings is skipped.

    >>> import io
    >>> sheet = io.StringIO("Our club\\nDay;Ann;Bo;Cy\\n3.12.;14;11;9\\nTotal;14;11;9")
    >>> ori.load_scores(sheet, ["Ann", "Bo", "Cy"]).score.tolist()
    [14, 11, 9]
    """
    names = words.listed(players) if isinstance(players, str) else list(map(str, players))
    wanted = names or NEEDED
    headings, rows = _under(wanted, _text(sheet))
    for name in (name for name in wanted if headings.count(loose(name)) > 1):
        raise OriflammeError("sheet-twice", name=name)
    if names:
        seats = {headings.index(loose(name)): name for name in names}
        games = _games(rows, list(seats))
        cells = [(at, name, row[seat]) for at, row in games.items() for seat, name in seats.items()]
        table = pd.DataFrame([cell for cell in cells if plain(cell[2]) not in _ABSENT], columns=list(NEEDED))
    else:
        known = (name for name in COLUMNS if name in headings)
        table = pd.DataFrame({name: [row[headings.index(name)] for row in rows.values()] for name in known})
    scores = pd.to_numeric(table.score.map(plain), errors="coerce")
    return table.assign(score=scores.where(scores.notna(), table.score))  # `ratings` names a cell that is no number.
