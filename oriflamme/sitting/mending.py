"""Playing the later moves and corrections again, after an earlier move has been mended."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from ..records import Record
from ..records.corrections import Key, card_keys, keyed
from ..records.script import Correction, Cue, Decision, Script
from .merging import Merge


class Replay(NamedTuple):
    record: Record
    waiting: Script  # The cues that need a missing move first.
    dropped: list[Cue]  # Those that have had their moment, or whose card is gone.
    merges: list[Merge]  # One for each correction that was made again.


def replay(record: Record, script: Script, *, as_entered: bool = False) -> Replay:
    """Follow the script as far as it goes. With `as_entered`, a correction in doubt stands just as it was entered."""
    dropped: list[Cue] = []
    merges: list[Merge] = []
    while True:
        while followed := script.follow(record):
            record, script = followed
        now, moves = Decision.next_in(record.history), script.moves
        cue = script.cues[len(moves)] if len(moves) < len(script.cues) else None
        if cue is None or not isinstance(cue.entry, Correction) or now.is_before(cue.moment):
            passed = [cue for cue in moves if now.has_passed(cue.moment)]
            return Replay(record, script.without(*passed), dropped + passed, merges)
        merges.append(merge := Merge(cue.entry, keyed(record.history.steps[-1], card_keys(record.history))))
        after = cue.entry.after if merge.table is None or (merge.in_doubt and as_entered) else merge.table
        record = cue.noted_in(record.play(after.position))
        keys = dict(zip(after.keys, card_keys(record.history)[record.history.steps[-1].first_card :], strict=True))
        script = Script(tuple(_rekeyed(later, keys) for later in script.cues[len(moves) + 1 :]))
        dropped += moves


def _rekeyed(cue: Cue, keys: Mapping[Key, Key]) -> Cue:
    """A cue with the keys that its cards have got in a correction that was made again."""

    def new(key: Key) -> Key:
        return keys.get(key, key)

    entry = cue.entry
    if isinstance(entry, Correction):
        entry = Correction(*(table._replace(keys=tuple(map(new, table.keys))) for table in entry))
    moment = cue.moment._replace(card=new(cue.moment.card))
    return replace(cue, moment=moment, entry=entry, target=new(cue.target), behind=new(cue.behind))
