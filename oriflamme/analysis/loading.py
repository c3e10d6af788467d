"""A folder of records as a collection of games, in which each game and each person counts once."""

import json
import warnings
from collections.abc import Mapping
from pathlib import Path

from .. import garbage, progress_bars
from ..engine.view import ALL, TABLE
from ..game import Game, Seat, load, open_seat
from ..records import duplicate_games, files, same_person, sharing, shipped, spelling, words
from ..text import OriflammeError, RecordError, say
from .collection import Games
from .sources import Loaded


def load_games(
    folder: files.PathLike | None = None, *, seat: Seat | None = None, same: Mapping[str, str] | None = None
) -> Games:
    """Read the records in a folder and those under it, in the order of their names.

    A faulty file, or a second copy of a game, is named in a warning and in `skipped`, and left out. The tables show
    every card of a finished game, and the table's view of an unfinished one. With a `seat`, they show every game as
    that seat saw it. Without a folder it reads a sample club, whose games were played by bots.

    `same={"Anna K": "Anna"}` counts one name as another. Names that are nearly alike are pointed out with that line.
    If they are two people, `same={"Anna K": "Anna K"}` says so.

    >>> len(ori.load_games())
    40
    """
    top = shipped.DATA / "club" if folder is None else folder
    paths = files.records_in(top)
    games, skipped = _read(paths)
    same = _checked(same)
    tables = [game.players for game in games.values()]
    names = same_person.merged(tables, same)
    shortest_first = sorted(games, key=lambda path: len(str(path)))  # A copy's name has mostly been added to.
    copies, branches = duplicate_games.kinship({path: games[path].record for path in shortest_first}, names)

    def short(path: Path | str) -> str:
        return Path(path).relative_to(files.path_of(top)).as_posix()

    for path, fuller in copies.items():
        skipped[path] = RecordError("copy-result" if games.pop(path).record.is_result else "copy", fuller=short(fuller))
        skipped[path].file = str(path)
    errors = [skipped[path] for path in paths if path in skipped]
    doubts = [
        say(
            "games.same-scores" if games[path].record.is_result else "games.branch",
            file=short(path),
            other=short(other),
        )
        for path, other in branches.items()
    ]
    alike = same_person.lookalikes([names[name] for name in table] for table in tables)
    if alike := [pair for pair in alike if not any(same.get(name) == name for name in pair)]:
        line = f"same={json.dumps({**same, **dict(reversed(alike))}, ensure_ascii=False)}"
        doubts.append(say("games.alike", pairs=[" / ".join(pair) for pair in alike], line=line))
    doubts += [] if games else [say("games.none", path=top)]
    for warning in (*(say("games.left-out", problem=error) for error in errors), *doubts):
        warnings.warn(warning, stacklevel=2)

    unfinished = sum(game.to_move is not None for game in games.values())
    scored = sum(game.record.is_result for game in games.values())
    varied = sum(bool(game.rules.changes) for game in games.values())
    faulty = [short(path) for path in paths if path in skipped and path not in copies]
    remarks = [
        *([say("games.unfinished", games=unfinished)] if unfinished else []),
        *([say("games.results-only", games=scored)] if scored else []),
        *([say("games.house-rules", games=varied)] if varied else []),
        *(say("games.twice", file=short(path), first=short(copies[path])) for path in paths if path in copies),
        *([say("games.skipped", files=faulty)] if faulty else []),
        *(say("games.spelt", name=name, person=person) for name, person in names.items() if name != person),
        *doubts,
    ]
    seat = _known_seat(seat, names)
    seen = [_as_seen(game, seat, names) for game in games.values()]
    return Games(Loaded(list(games.values()), seen, names), list(games), errors, remarks)


def _checked(same: object) -> dict[str, str]:
    same = {} if same is None else same
    if not isinstance(same, Mapping) or not all(isinstance(name, str) for pair in same.items() for name in pair):
        raise OriflammeError("same-form")
    return dict(same)


def _read(paths: list[Path]) -> tuple[dict[Path, Game], dict[Path, RecordError]]:
    games, skipped = {}, {}
    with progress_bars.bar(len(paths)) as report, garbage.uncollected():
        for done, path in enumerate(paths, 1):
            try:
                games[path] = load(path)
            except RecordError as error:
                skipped[path] = error
            report(done)
    return games, skipped


def _known_seat(seat: Seat | None, names: Mapping[str, str]) -> Seat | None:
    """A person's name, or a seat's number."""
    if seat is None or isinstance(seat, int):
        return seat
    if seat in ("table", "all"):
        return TABLE if seat == "table" else ALL
    if not (found := spelling.matches(str(seat), names)):
        choices = sorted(set(names.values()))
        raise OriflammeError(
            "seat", word=seat, choices=[*choices, "table", "all"], nearest=words.nearest(str(seat), choices)
        )
    return names[found[0]]


def _as_seen(game: Game, seat: Seat | None, names: Mapping[str, str]) -> Game:
    """Someone who had no seat at a game gets the table's view of it."""
    seats: dict[Seat | None, int] = {None: open_seat(game), ALL: ALL}
    seats |= {key: index for index, name in enumerate(game.players) for key in (index, names[name])}
    return game if (index := seats.get(seat, TABLE)) == ALL else Game(sharing.as_seen(game.record, index))
