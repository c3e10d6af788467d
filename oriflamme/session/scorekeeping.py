"""Keeping the score of a real table. Every move is recorded, and one made at an earlier step mends the record."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from ..engine.moves import Move
from ..engine.names import NONE, is_intrigue
from ..engine.position import Position
from ..game import Game
from ..records import Record, words
from ..records.card_keys import position_at
from ..records.replay import Correction, Decision, RecordedMove, Replay
from .bookmarks import with_bookmarks, without_bookmarks
from .mending import Mended, play_again
from .saving import Saver
from .secrecy import Answer, NeedsConsent, Phrase, phrase
from .session import Lines, Session

_LISTED = 4


class Scoresheet(Session):
    def __init__(self, game: Game, saver: Saver) -> None:
        game, waiting = without_bookmarks(game)
        super().__init__(game, saver, step=-1)
        self.timeline.now = Lines(game, waiting=waiting)
        self.remember(range(len(game.record.history.entries)))
        self.save()

    @property
    def waiting(self) -> Replay:
        return self.timeline.now.waiting

    def to_save(self) -> Game:
        return with_bookmarks(self.game, self.waiting)

    @property
    def unsaved(self) -> bool:
        return self.saver.problem is not None

    def undo_step(self) -> int:
        return -1

    def base(self) -> Game:
        """A name that a later move gave is no fact yet: it may be the slip."""
        return Game(self.game.record.until(self.game.record.history.steps[self.step].entries))

    def play(self, move: Move) -> None:
        base, record = self.base(), self.game.record
        played, done = base.play(move).record, len(base.record.history.entries)
        if played.history.entries == record.history.entries[: done + 1]:
            self.go(self.step + 1)
            return
        replay = Replay(Replay.of(record, done).recorded_moves + self.waiting.recorded_moves)
        replaced = replay.move_at(Decision.next_in(base.record.history).moment)
        mends = done < len(record.history.entries)
        self._go_on(replaced.noted_in(played) if replaced else played, replay.without(replaced), mends=mends)

    def rename(self, typed: Sequence[str]) -> None:
        """At all times at once, so that undo brings back a move and never a misspelling."""
        players = words.player_names(typed)

        def renamed(lines: Lines) -> Lines:
            waiting = Replay(tuple(_with_players(each, players) for each in lines.waiting.recorded_moves))
            return lines.edited(lambda game: Game(game.record.with_players(players)))._replace(waiting=waiting)

        self.timeline.revise(renamed)
        self.save()

    def correcting(self, then: Callable[[Position], object]) -> None:
        """Hand over the position to be corrected, which is always the latest and shows every card."""

        def at_the_latest() -> None:
            self.go(-1)
            self.show_all(lambda: then(position_at(self.game.record.history.steps[-1])))

        if self.step < self.game.steps - 1:
            go_on = Answer(phrase("keeper.correct-latest"), at_the_latest)
            raise NeedsConsent([phrase("keeper.not-latest")], go_on, harmless=True)
        at_the_latest()

    def correct(self, position: Position, then: Callable[[], object]) -> None:
        """Replace the table, unless the position is the one that stands."""
        last = self.game.record.history.steps[-1]
        if position == position_at(last):
            then()
            return
        record, ability = self.game.record.play(position), self.game.view().ability
        if ability is not None and (is_intrigue(ability) or last.state.copied != NONE):
            # No position can hold a turned intrigue or a copy, so that move is made again.
            under_way = Replay.of(replace(self.game.record, notes=()), last.entries - 1)
            record, _ = under_way.follow(record) or (record, None)
        self._go_on(record, self.waiting, mends=False, then=then)

    def _go_on(self, record: Record, replay: Replay, *, mends: bool, then: Callable[[], object] = tuple) -> None:
        """Play the later moves again. Ask first, unless this only adds to the game."""

        def keep(result: Mended) -> None:
            then()
            self.change(Lines(Game(result.record), waiting=result.waiting))

        result = play_again(record, replay)
        in_doubt = any(merge.in_doubt for merge in result.merges)
        if not (mends or result.dropped or in_doubt):
            keep(result)
            return
        question = [phrase("keeper.change" if mends else "keeper.enter"), *self._effects(record, result)]
        keeps_all = not result.dropped and all(merge.table for merge in result.merges)
        if in_doubt and (other := play_again(record, replay, as_entered=True)).record != result.record:
            choices = {"keeper.carry": result, "keeper.as-entered": other}
            answers = (Answer(_with_scores(key, choice), partial(keep, choice)) for key, choice in choices.items())
            raise NeedsConsent([*question, phrase("keeper.in-doubt")], *answers, harmless=keeps_all)
        if result.merges and all(merge.table for merge in result.merges):
            question.append(phrase("keeper.carried"))
        if not result.waiting.recorded_moves and Game(result.record).scores != self.game.scores:
            question.append(_with_scores("keeper.scores", result))
        go_on = Answer(phrase("keeper.change-it" if mends else "ask.go-on"), partial(keep, result))
        raise NeedsConsent(question, go_on, harmless=keeps_all)

    def _effects(self, record: Record, result: Mended) -> Iterator[Phrase]:
        kept = len(result.record.history.entries) - len(record.history.entries)
        for key, count in (("keeper.kept", kept), ("keeper.held", len(result.waiting.recorded_moves))):
            if count:
                yield phrase(key, n=count)
        if moves := [
            (recorded_move.mover, recorded_move.entry.unnamed)
            for recorded_move in result.dropped
            if isinstance(recorded_move.entry, Move)
        ]:
            listed = [f"{self.game.players[mover]}: {move}" for mover, move in moves[:_LISTED]]
            yield phrase("keeper.dropped", n=len(moves), moves=listed + ["…"] * (len(moves) > _LISTED))
        if not all(merge.table for merge in result.merges):
            yield phrase("keeper.overruled")


def _with_players(recorded_move: RecordedMove, players: tuple[str, ...]) -> RecordedMove:
    if isinstance(recorded_move.entry, Move):
        return recorded_move
    tables = (table._replace(position=replace(table.position, players=players)) for table in recorded_move.entry)
    return replace(recorded_move, entry=Correction(*tables))


def _with_scores(key: str, result: Mended) -> Phrase:
    return phrase(key, scores=[f"{name} {score}" for name, score in Game(result.record).scores.items()])
