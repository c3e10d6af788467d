"""The records that come with the course, and their translations."""

import re
import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from ..engine.view import TABLE, view_of
from ..text import LANGUAGES, OriflammeError, say
from . import reader, words
from .record import Record

_PACKAGE = Path(__file__).resolve().parent.parent
COURSE = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent  # It holds notebooks/ and data/.
DATA = COURSE / "data"
COLOURS = ("red", "blue", "green", "yellow", "black")


def names(folder: str = "*") -> list[str]:
    """The shipped records' names, such as "games/three-players"."""
    return sorted(f"{path.parent.name}/{path.stem}" for path in DATA.glob(f"{folder}/*.ori"))


def colour_names(count: int, lang: str) -> list[str]:
    """Default names for players."""
    return [say(f"family.{colour}", lang) for colour in COLOURS[:count]]


@cache
def translations(folder: str, lang: str) -> dict[str, Any]:
    """`data/FOLDER/LANG.toml`: for each record, its `title`, `hint` and `notes` in their order."""
    path = DATA / folder / f"{lang}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


@cache
def load(name: str, lang: str) -> Record:
    if name not in (known := names()):
        raise OriflammeError("example", word=name, nearest=words.nearest(name, known))
    record = reader.read((DATA / f"{name}.ori").read_text(encoding="utf-8"))
    folder, stem = name.split("/")
    if (words_for := translations(folder, lang).get(stem)) is None:
        return record
    families = dict(zip(colour_names(len(COLOURS), "en"), colour_names(len(COLOURS), lang), strict=True))
    players = tuple(families.get(player, player) for player in record.history.start.players)
    return replace(
        record.with_players(players),
        title=words_for.get("title", ""),
        hint=words_for.get("hint", ""),
        notes=tuple(replace(n, text=text) for n, text in zip(record.notes, words_for.get("notes", []), strict=True)),
    )


@cache
def _titles() -> dict[str, list[tuple[str, str]]]:
    """The name and language of each shipped record with a title."""
    found: dict[str, list[tuple[str, str]]] = {}
    for name in names():
        folder, stem = name.split("/")
        english = re.findall("^title: (.+)", (DATA / f"{name}.ori").read_text(encoding="utf-8"), re.MULTILINE)
        for lang in LANGUAGES:
            title = translations(folder, lang).get(stem, {}).get("title", "".join(english))
            found.setdefault(title, []).append((name, lang))
    return found


def translated(record: Record, lang: str) -> Record:
    """A record of the course in another of its languages, with any moves and notes added. Others stay as they are."""
    history = record.history
    for name, own_lang in _titles().get(record.title, ()):
        source, target = load(name, own_lang), load(name, lang)
        if own_lang != lang and view_of(source.history.steps[0], TABLE) == view_of(history.steps[0], TABLE):
            pairs = zip(source.notes, target.notes, strict=True)
            texts = {old.text: new.text for old, new in pairs} | {source.hint: target.hint}
            notes = tuple(replace(note, text=texts.get(note.text, note.text)) for note in record.notes)
            hint = texts.get(record.hint, record.hint)
            return replace(
                record.with_players(target.history.start.players), title=target.title, hint=hint, notes=notes
            )
    return record
