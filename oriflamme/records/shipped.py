"""The records that come with the course, and their translations."""

import tomllib
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from ..engine.history import History
from ..text import OriflammeError, say
from . import reader, words
from .record import Record

_PACKAGE = Path(__file__).resolve().parent.parent
IN_CHECKOUT = not (_PACKAGE / "bundled").is_dir()
COURSE = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE / "bundled"  # It holds notebooks/ and data/.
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
    record = reader.load(DATA / f"{name}.ori")
    folder, stem = name.split("/")
    if (words_for := translations(folder, lang).get(stem)) is None:
        return record
    history = record.history
    families = dict(zip(colour_names(len(COLOURS), "en"), colour_names(len(COLOURS), lang), strict=True))
    players = tuple(families.get(player, player) for player in history.start.players)
    return replace(
        record,
        history=History.begin(replace(history.start, players=players), history.entries),
        title=words_for.get("title", ""),
        hint=words_for.get("hint", ""),
        notes=tuple(replace(n, text=text) for n, text in zip(record.notes, words_for.get("notes", []), strict=True)),
    )
