"""How a list of saved games names each: by its players, its date, and how far it has got."""

from functools import lru_cache
from pathlib import PurePosixPath

from ..game import loads
from ..records import files, lines, roster
from ..sitting.saving import FOLDER, Store, date_in
from ..text import OriflammeError, say

_REPLAYED = 60  # Only playing a record through tells whether it is finished, so that is done for the newest alone.


@lru_cache(maxsize=4096)
def _about(content: bytes, replayed: bool, lang: str) -> tuple[str, str]:
    """Its players and its state."""
    try:
        if not replayed:
            return ", ".join(roster.find(list(lines.split(files.decode(content)))).names), ""
        game = loads(content)
    except OriflammeError:
        return _about(content, False, lang)[0] if replayed else "", say("open.faulty", lang)
    return ", ".join(game.players), say("open.unfinished" if game.to_move else "open.finished", lang, round=game.round)


def labels(store: Store, lang: str) -> dict[str, str]:
    """By their files' names, newest first. A `.txt` file that names no players is no game."""
    found = {}
    for index, name in enumerate(store.records()):
        try:
            players, state = _about(store.read(name), index < _REPLAYED, lang)
            day = say("open.date", lang, day=date_in(name) or store.changed(name))
        except OriflammeError:
            players, state, day = "", say("open.faulty", lang), ""
        if players or ".ori" in PurePosixPath(name.lower()).suffixes:
            found[name] = " · ".join(filter(None, (players[:80], day, state, name.removeprefix(f"{FOLDER}/"))))
    return found
