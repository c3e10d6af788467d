"""A league's games: who sits where, and what becomes of a bot that fails."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from itertools import combinations, permutations, zip_longest
from pathlib import Path
from random import Random
from typing import NamedTuple

from .. import progress_bars
from ..bots import players
from ..bots.players import Bot
from ..engine.history import Entry, History
from ..engine.names import MIN_PLAYERS, NONE
from ..engine.position import Position
from ..engine.table import cards_in_row
from ..engine.view import view_as
from ..game import View
from ..records import Mark, Note
from ..records.rules import Rules
from ..records.spelling import fold
from ..text import OriflammeError, say
from .bot_guard import Guard
from .timed_bot import BotProcess, Failure

STAND_IN = "beginner"  # It finishes a failed bot's game, and fills a table of fewer than three.
# A bot is set aside once it has failed so often, in over half of its games. Each new process costs seconds, too.
MOST_FAILURES, MOST_RESTARTS = 5, 10


class Slip(NamedTuple):
    """A bot's failure. One that doesn't load has no game."""

    bot: str
    game: int | None
    step: int | None
    kind: str
    reason: str
    trace: str


class Played(NamedTuple):
    """A game without its steps, which would take 0.2 MB."""

    start: Position
    entries: tuple[Entry, ...]
    notes: tuple[Note, ...]
    standings: tuple[tuple[int, int], ...]  # Each seat's score, or -1 if it failed, and its cards in the row.


class Seater:
    """Keeps even each bot's games, each pair's meetings, each bot's seats, and who sits next to whom."""

    def __init__(self, dice: Random) -> None:
        self.dice = dice
        self.games = Counter[str]()
        self._met = Counter[tuple[str, str]]()
        self._sat = Counter[tuple[str, int]]()
        self._followed = Counter[tuple[str, str]]()

    def table(self, names: Sequence[str], size: int) -> tuple[str, ...]:
        waiting, chosen = self.dice.sample(names, len(names)), list[str]()
        for _ in range(size):
            chosen.append(min(waiting, key=lambda n: (self.games[n], sum(self._met[n, other] for other in chosen))))
            waiting.remove(chosen[-1])

        def pairs(order: tuple[str, ...]) -> list[tuple[str, str]]:
            return list(zip(order, order[1:] + order[:1], strict=True))

        def repetition(order: tuple[str, ...]) -> int:
            seats = sum(self._sat[name, seat] for seat, name in enumerate(order))
            return 4 * seats + sum(map(self._followed.__getitem__, pairs(order)))

        order = min(permutations(chosen), key=repetition)
        self.games.update(order)
        self._met.update(pair for one, other in combinations(order, 2) for pair in ((one, other), (other, one)))
        self._sat.update((name, seat) for seat, name in enumerate(order))
        self._followed.update(pairs(order))
        return order


@dataclass
class Fixtures:
    """Built-in bots play in this process, and have no clock."""

    bots: Mapping[str, Bot | Path]
    seed: int
    size: int
    clock: float
    rules: Rules
    played: list[Played] = field(default_factory=list)
    slips: list[Slip] = field(default_factory=list)
    set_aside: dict[str, str] = field(default_factory=dict)  # Each with its reason.

    def play(self, games: int) -> None:
        try:
            with closing(Guard()) as guard:
                self._play(games, guard)
        except OSError as error:
            raise OriflammeError("league-processes", bots=len(self.bots), reason=error.strerror) from None

    def _play(self, games: int, guard: Guard) -> None:
        own = {name: bot for name, bot in self.bots.items() if not isinstance(bot, str)}
        processes = {name: BotProcess(bot, self.clock, guard) for name, bot in own.items()}
        seater = Seater(Random(self.seed))
        with progress_bars.bar(games) as report, ExitStack() as stack:
            for process in processes.values():
                stack.callback(process.stop)
            self._load(processes)
            while len(self.played) < games and (names := [name for name in self.bots if name not in self.set_aside]):
                names += self._stand_ins()[: max(0, MIN_PLAYERS - len(names))]
                tables = [seater.table(names, min(self.size, len(names)))]
                if len(names) >= 2 * self.size and len(self.played) + 1 < games:  # So both cores have work.
                    tables.append(seater.table([name for name in names if name not in tables[0]], self.size))
                self._play_side_by_side(tables, processes)
                for name in (name for table in tables for name in table if name in processes):
                    self._judge(name, seater.games[name], processes[name])
                report(len(self.played))

    def _luck(self, *of: object) -> Random:
        """Hashed, so that what a bot is given tells nothing of the deal."""
        return Random(repr((self.seed, *of)))

    def _stand_ins(self) -> list[str]:
        taken = set(map(fold, self.bots))
        return [name for n in range(1, 9) if (name := f"stand-in {n}") not in taken]

    def _load(self, processes: Mapping[str, BotProcess]) -> None:
        names = list(processes)
        for index, name in enumerate(names):
            for early in names[:4] if index == 0 else names[index + 3 : index + 4]:  # A few start ahead.
                processes[early].launch()
            try:
                processes[name].load(self._luck(name).getrandbits(32))
            except Failure as failure:
                self.slips.append(Slip(name, None, None, *failure.args))
                self.set_aside[name] = failure.reason

    def _play_side_by_side(self, tables: Sequence[tuple[str, ...]], processes: Mapping[str, BotProcess]) -> None:
        finished: dict[int, Played] = {}
        numbered = enumerate(tables, len(self.played))
        for _ in zip_longest(*(self._game(number, table, processes, finished) for number, table in numbered)):
            pass
        self.played += (finished[number] for number in sorted(finished))

    def _game(
        self, number: int, table: tuple[str, ...], processes: Mapping[str, BotProcess], finished: dict[int, Played]
    ) -> Iterator[None]:
        """It yields while a bot thinks."""
        history, luck = History.begin(Position.opening(table, self.seed, number, self.rules)), self._luck(number)
        failed: dict[int, Note] = {}
        seated = [self.bots.get(name, STAND_IN) for name in table]
        built_in = [players.chooser(bot if isinstance(bot, str) else STAND_IN, View) for bot in seated]
        while (seat := history.last.to_move) != NONE:
            name, seed = table[seat], luck.getrandbits(32)
            if seat in failed or isinstance(seated[seat], str):
                history = history.play(built_in[seat](history.last, seed))
                continue
            try:
                processes[name].ask(view_as(View, history.last, seat), number, seed)
                yield
                history = history.play(processes[name].answer())
            except Failure as failure:
                self.slips.append(Slip(name, number, len(history.steps) - 1, *failure.args))
                failed[seat] = Note(len(history.entries), Mark.QUESTION, say("league.note", bot=name))
        end = history.state
        standings = ((-1, 0) if n in failed else (end.score[n], cards_in_row(end, n)) for n in range(len(table)))
        finished[number] = Played(history.start, history.entries, tuple(failed.values()), tuple(standings))

    def _judge(self, name: str, games: int, process: BotProcess) -> None:
        own = [slip for slip in self.slips if slip.bot == name]
        restarts = sum(slip.kind not in ("crash", "illegal") for slip in own)
        if (len(own) >= MOST_FAILURES and 2 * len(own) > games) or restarts >= MOST_RESTARTS:
            self.set_aside[name] = say("league.kept-failing", failures=len(own), games=games, reason=own[-1].reason)
            process.stop()
