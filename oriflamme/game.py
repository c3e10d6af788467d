"""`Game`: the friendly face on the engine, records and drawing."""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache
from numbers import Integral
from operator import attrgetter
from pathlib import Path

from .bots import starts
from .bots.players import check_seed
from .drawing import pages, picture
from .engine import turns
from .engine import view as views
from .engine.history import History
from .engine.moves import Move
from .engine.names import OVER, Phase
from .engine.position import Position
from .engine.view import ALL, TABLE, view_as
from .records import Mark, Note, Record, files, reader, shipped, words, writer
from .records.rules import Rules, RulesLike
from .records.score_sheet import sheet_at
from .text import OriflammeError, RecordError, language
from .text.errors import worded
from .text.narration import narrate

Seat = str | int
"""A player's name or index, "table" for a spectator, or "all"."""
_rules_from = lru_cache(maxsize=64)(Rules)
_fields_of = attrgetter(*views.View.__slots__)


class View(views.View):
    """What one seat knows at one step. A bot gets this, and nothing else. Players are indexes into `players`.

    It has `seat`, `players`, `round`, `phase`, `to_move`, `scores`, `hands`, `hand_sizes`, `discards`, `legal_moves`,
    `winners` and `rules`. `resolving` is the position that is resolved next, and `ability` what a face-up card there
    will do.
    `row` lists the stacks, each with its top card first. A card has `owner`, `kind`, `face_up` and `points`. If the
    seat can't see it, its kind is `Card.UNKNOWN`, and `possible` says what it can be.

    >>> view = ori.loads("players: Ann, Bo, Cy\\nAnn: place Heir").view("Bo")
    >>> view.row[0][0].kind is ori.Card.UNKNOWN, view.players[view.to_move]
    (True, 'Bo')
    """

    __slots__ = ()
    __hash__ = views.View.__hash__

    def __eq__(self, other: object) -> bool:
        """It only adds a method to the engine's view, and equals that too."""
        return isinstance(other, views.View) and _fields_of(self) == _fields_of(other)

    def _repr_html_(self) -> str:
        return str(picture.still(self, language(None)))

    def __repr__(self) -> str:
        seat = {TABLE: "the table", ALL: "all cards"}.get(self.seat) or self.players[self.seat]
        mover = None if self.to_move is None else self.players[self.to_move]
        scores = dict(zip(self.players, self.scores, strict=True))
        return f"<View of {seat}: {_in_short(self.round, str(self.phase), mover, scores)}>"

    def sample(self, seed: int = 0) -> "Game":
        """A `Game` that fits all that the seat knows, with the other cards dealt evenly by the seed.

        It has the moves since the start or the latest correction, and stands at this decision or the next.
        """
        return Game(Record(starts.sample(self, check_seed(seed))))


@dataclass(frozen=True, repr=False)
class Game:
    """A game up to its next decision or its end. It never changes: `play` returns a new one.

    >>> game = ori.Game.new(["Red", "Blue", "Green"], seed=1)
    >>> game.play(game.legal_moves[0])
    <Game: round 1, placement, Blue to move; Red 1, Blue 1, Green 1>
    """

    record: Record

    @staticmethod
    def new(
        players: Sequence[str], seed: int | None = None, *, rules: RulesLike = "2019", spear: str = "right"
    ) -> "Game":
        """Start a game. The seed deals the hands; without one they are unknown, as when watching a real table."""
        if isinstance(players, str) or not all(isinstance(name, str) for name in players):
            raise OriflammeError("players-list")
        if seed is not None and not isinstance(seed, Integral):
            raise OriflammeError("number", word=seed)
        with worded():
            start = Position.opening(words.player_names(players), seed and int(seed), rules=_rules_from(str(rules)))
        return Game(Record(History.begin(start if spear == start.spear else replace(start, spear=words.spear(spear)))))

    @property
    def title(self) -> str:
        """The record's title, or an empty text."""
        return self.record.title

    @property
    def date(self) -> datetime.date | None:
        """The day that it was played, if the record says."""
        return self.record.day

    @property
    def players(self) -> tuple[str, ...]:
        """The names, clockwise from the first player of round 1."""
        return self.record.history.start.players

    @property
    def rules(self) -> Rules:
        """The `Rules` that it is played by."""
        return _rules_from(str(self.record.history.start.rules))

    @property
    def round(self) -> int:
        """From 1."""
        return self.record.history.state.round

    @property
    def phase(self) -> str:
        """One of "placement", "resolution" and "over"."""
        return str(Phase(self.record.history.state.phase))

    @property
    def to_move(self) -> str | None:
        """The name of the player who decides next, or None once the game is over."""
        history = self.record.history
        return None if history.state.phase == OVER else history.start.players[turns.decider(history.state)]

    @property
    def scores(self) -> dict[str, int]:
        """Each player's score, by name."""
        return dict(zip(self.players, self.record.history.state.score, strict=False))

    @property
    def winners(self) -> list[str]:
        """Their names. The list is empty until the game is over."""
        return [name for player, name in enumerate(self.players) if self.record.history.state.winners >> player & 1]

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """The mover's choices. In placement they spell out the hand."""
        return self.record.history.legal_moves

    @property
    def steps(self) -> int:
        """How many steps there are. Step 0 is the start, and automatic abilities are steps too."""
        return len(self.record.history.steps)

    def play(self, move: Move | str) -> "Game":
        """Make a move, given as one of `legal_moves` or as a record spells it. Raises `IllegalMove`."""
        if isinstance(move, Move) and move.is_listed:
            return Game(self.record.play(move))
        text, by = str(move), None
        if ":" in text:
            name, _, text = text.partition(":")
            by = words.player(name, self.players)
        return Game(self.record.play(reader.read_move(self.record, text), by))

    def undo(self) -> "Game":
        """Take back the last move, with its notes."""
        if not self.record.history.entries:
            raise OriflammeError("nothing-to-undo")
        return Game(self.record.until(len(self.record.history.entries) - 1))

    def at(self, step: int) -> "Game":
        """The game cut off at the first decision at or after a step. A `?` keeps a name that it was given later."""
        history = self.record.history
        entries = history.steps[self.step_index(step)].entries
        if entries == len(history.entries):
            return self
        return Game(replace(self.record, history=history.named).until(entries))

    def with_note(self, text: str, mark: str = "#", step: int = -1) -> "Game":
        """Add a note to a step's move: "#" is private, "#!" public and "#?" a question before the next move."""
        kind = words.pick(mark, {kind.value: kind for kind in Mark})
        after = self.record.history.steps[self.step_index(step)].entries
        added = [Note(after, kind, line) for line in map(words.tidy, text.splitlines()) if line]
        return Game(replace(self.record, notes=tuple(sorted((*self.record.notes, *added), key=lambda n: n.after))))

    def seat_index(self, seat: Seat) -> int:
        """A seat as views number it. A player called Table is reached by that spelling, or by index."""
        if isinstance(seat, int) and (seat in (TABLE, ALL) or 0 <= seat < len(self.players)):
            return seat
        players = self.record.history.start.players
        if seat == "table" or (seat == "all" and seat not in players):
            return TABLE if seat == "table" else ALL
        if seat in players:
            return players.index(seat)
        seats = {name: index for index, name in enumerate(players)}
        return words.pick(str(seat), {**seats, "table": TABLE, "all": seats.get("all", ALL)}, "seat")

    def step_index(self, step: int) -> int:
        """Check a step. A negative one counts from the end."""
        return _checked_step(step, self.steps)

    def view(self, seat: Seat = "table", step: int = -1) -> View:
        """What a seat knows at a step."""
        history = self.record.history.named
        if isinstance(step, int) and step == -1:
            at = history.last
        else:
            at = (steps := history.steps)[_checked_step(step, len(steps))]
        return view_as(View, at, self.seat_index(seat), self.record.seated)

    def narrate(self, seat: Seat = "table", lang: str | None = None) -> list[str]:
        """Each step in plain sentences."""
        return [narrate(self.view(seat, step), language(lang)).text for step in range(self.steps)]

    def dumps(self) -> str:
        """The record's text, with every card and note."""
        return writer.dumps(self.record)

    def save(self, path: files.PathLike, *, overwrite: bool = False) -> Path:
        """Write the record to a file. An existing one is replaced only with `overwrite=True`."""
        return files.write(path, self.dumps(), overwrite=overwrite)

    def export(
        self, path: files.PathLike, seat: Seat = "table", lang: str | None = None, *, overwrite: bool = False
    ) -> Path:
        """Write one offline page that steps through the game. It holds nothing that the seat can't know.

        An existing file needs `overwrite=True`. One of the course's own games gets its notes in `lang`.
        """
        page = pages.game_page(self.record, self.seat_index(seat), language(lang))
        return files.write(path, page, overwrite=overwrite)

    def svg(self, seat: Seat = "table", step: int = -1, lang: str | None = None) -> str:
        """A step as a picture for slides, with its public notes."""
        game = Game(shipped.translated(self.record, language(lang)))
        notes = game.record.notes_at(self.step_index(step), TABLE)
        points = sheet_at(game.record, self.seat_index(seat), self.step_index(step))
        return str(picture.slide(game.view(self.seat_index(seat), step), language(lang), notes, points))

    def _repr_html_(self) -> str:
        return str(picture.still(self.view(), language(None), points=sheet_at(self.record, TABLE, self.steps - 1)))

    def __repr__(self) -> str:
        return f"<Game: {_in_short(self.round, self.phase, self.to_move, self.scores)}>"


def _in_short(now: int, phase: str, mover: str | None, scores: dict[str, int]) -> str:
    moment = "over" if phase == "over" else f"round {now}, {phase}" + (f", {mover} to move" if mover else "")
    return f"{moment}; {', '.join(f'{name} {score}' for name, score in scores.items())}"


def _checked_step(step: int, steps: int) -> int:
    if not isinstance(step, (int, Integral)) or not -steps <= int(step) < steps:  # `int` is quick to test.
        raise OriflammeError("step", step=step, last=steps - 1)
    return int(step) % steps


def open_seat(game: Game) -> int:
    """The seat that shows a game to someone who has asked for none: every card once it is over, and none before."""
    return ALL if game.to_move is None else TABLE


def check_game(game: object) -> None:
    """For the functions that take one game, and are easily given a view or a collection."""
    if not isinstance(game, Game):
        key = "game-not-view" if isinstance(game, View) else "one-game"
        raise OriflammeError(key, kind=type(game).__name__)


@contextmanager
def _partial_as_game() -> Iterator[None]:
    try:
        yield
    except RecordError as error:
        error.partial = error.partial and Game(error.partial)
        raise


def load(path: files.PathLike) -> Game:
    """Read an `.ori` file. Raises `RecordError`.

    >>> path = ori.Game.new(["Ann", "Bo", "Cy"]).save("friday.ori")
    >>> ori.load("friday.ori").players
    ('Ann', 'Bo', 'Cy')
    """
    with _partial_as_game():
        return Game(reader.load(path))


def loads(text: str | bytes) -> Game:
    """Read a record from text or bytes. Raises `RecordError`.

    >>> ori.loads("players: Ann, Bo, Cy\\nAnn: place Heir").to_move
    'Bo'
    """
    with _partial_as_game():
        return Game(reader.read(text))


def example(name: str, lang: str | None = None) -> Game:
    """Open a record that comes with the course, such as "games/three-players".

    >>> ori.example("games/three-players", "fi").players
    ('Punainen', 'Sininen', 'Vihreä')
    """
    return Game(shipped.load(name, language(lang)))
