"""Playing the later moves again after an earlier one has changed, and carrying the change through corrections.

A correction counts as the difference that it made: the points that it gave, and the cards that it changed. That
difference is made again on the changed table. It is in doubt where both touched the same thing, since the correction
may have been made for the very slip that is now being mended.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from ..engine.legality import Refusal
from ..engine.names import Phase
from ..engine.position import Position, RowCard, Stack
from ..records import Record
from ..records.corrections import Key, KeyedPosition, card_keys, keyed, laid_out
from ..records.script import Correction, Cue, Decision, Script

_Facts = dict[tuple[object, ...], Any]


class Replay(NamedTuple):
    record: Record
    waiting: Script  # The cues that need a missing move first.
    dropped: int  # How many have had their moment and no longer fit.
    in_doubt: bool


def replay(record: Record, script: Script, *, as_entered: bool = False) -> Replay:
    """Follow the script as far as it goes. With `as_entered`, a correction in doubt stands just as it was entered."""
    dropped, in_doubt = 0, False
    while True:
        while followed := script.follow(record):
            record, script = followed
        now, moves = Decision.next_in(record.history), script.moves
        cue = script.cues[len(moves)] if len(moves) < len(script.cues) else None
        if cue is None or not isinstance(cue.entry, Correction) or now.is_before(cue.moment):
            passed = [cue for cue in moves if now.has_passed(cue.moment)]
            return Replay(record, script.without(*passed), dropped + len(passed), in_doubt)
        carried, doubt = _carried(cue.entry, keyed(record.history.steps[-1], card_keys(record.history)))
        after = cue.entry.after if doubt and as_entered else carried
        record = cue.noted_in(record.play(after.position))
        keys = dict(zip(after.keys, card_keys(record.history)[record.history.steps[-1].first_card :], strict=True))
        script = Script(tuple(_rekeyed(later, keys) for later in script.cues[len(moves) + 1 :]))
        dropped, in_doubt = dropped + len(moves), in_doubt or doubt


def _carried(correction: Correction, now: KeyedPosition) -> tuple[KeyedPosition, bool]:
    """The correction made again on this table, and whether that is in doubt."""
    scores = list(zip(*(table.position.scores for table in (*correction, now)), strict=True))
    in_doubt = any(was not in (corrected, changed) for was, corrected, changed in scores)
    table = _merged(_facts(correction.before), _facts(correction.after), _facts(now), now.position)
    position, keys = table or correction.after
    position = replace(position, scores=tuple(changed + corrected - was for was, corrected, changed in scores))
    with suppress(Refusal):
        position.check()
        return KeyedPosition(position, keys), in_doubt or table is None
    return correction.after, True


def _facts(table: KeyedPosition) -> _Facts:
    """A position, less its scores, as facts that can change apart from each other."""
    position, keys = table.position, iter(table.keys)
    row = tuple(tuple(next(keys) for _ in stack.cards) for stack in position.row)
    due = position.at if position.phase is Phase.PLACEMENT else row[position.at][-1] if position.at < len(row) else ""
    facts: _Facts = {("row",): row, ("due",): (position.round, position.phase, due)}
    for key, (owner, card) in zip(table.keys, laid_out(position), strict=True):
        facts |= {("owner", key): owner, ("kind", key): card.kind, ("face", key): (card.face_up, card.points)}
    for player, (hand, discards) in enumerate(zip(position.hands, position.discards, strict=True)):
        facts |= {("hand", player): hand, ("discards", player): discards}
    return facts


def _merged(was: _Facts, corrected: _Facts, changed: _Facts, setting: Position) -> KeyedPosition | None:
    """The table with both sets of differences, or None if they clash."""
    facts: _Facts = {}
    for name in was | corrected | changed:
        values = {corrected.get(name), changed.get(name)} - {was.get(name)} or {was.get(name)}
        if len(values) > 1:
            return None
        facts[name] = values.pop()
    stacks, (now, phase, due) = facts["row",], facts["due",]
    tops = [*(stack[-1] for stack in stacks), ""]
    if phase is Phase.RESOLUTION and due not in tops:
        return None
    players = range(len(setting.players))
    row = tuple(
        Stack(facts["owner", stack[0]], tuple(RowCard(facts["kind", k], *facts["face", k]) for k in reversed(stack)))
        for stack in stacks
    )
    hands, discards = (tuple(facts[pile, player] for player in players) for pile in ("hand", "discards"))
    at = tops.index(due) if phase is Phase.RESOLUTION else due
    position = replace(setting, row=row, hands=hands, discards=discards, round=now, phase=phase, at=at)
    return KeyedPosition(position, tuple(key for stack in stacks for key in stack))


def _rekeyed(cue: Cue, keys: Mapping[Key, Key]) -> Cue:
    """A cue with the keys that its cards have got in a correction that was made again."""

    def new(key: Key) -> Key:
        return keys.get(key, key)

    entry = cue.entry
    if isinstance(entry, Correction):
        entry = Correction(*(table._replace(keys=tuple(map(new, table.keys))) for table in entry))
    moment = cue.moment._replace(card=new(cue.moment.card))
    return replace(cue, moment=moment, entry=entry, target=new(cue.target), behind=new(cue.behind))
