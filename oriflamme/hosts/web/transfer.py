"""Files into a browser's store, and all of it out as one zip, which unpacks as the installed course's `my-games/`."""

import io
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import NamedTuple

from ...records import files
from ...sitting import logbook
from ...sitting.consent import Phrase
from ...sitting.saving import FOLDER, free_names
from ...text import OriflammeError
from .shelf import Shelf

_MOST_BYTES, _MOST_UNPACKED, _MOST_FILES = 10_000_000, 50_000_000, 10_000


class Added(NamedTuple):
    games: list[str]  # The names that they are kept under.
    renamed: list[str]  # Those among them whose own was taken by another game.
    left_out: list[str]
    words: list[Phrase]  # What the logbook had to say of each progress file.


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def pack(shelf: Shelf) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in filter(shelf.exists, (*reversed(shelf.records()), logbook.FILE)):
            entry = zipfile.ZipInfo(name, shelf.changed(name).timetuple()[:6])
            archive.writestr(entry, shelf.read(name), zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def own_name(path: str) -> str:
    """What a file is called in our folder, without its ending."""
    parts = [files.portable(part) for part in PurePosixPath(path.replace("\\", "/")).parts if part not in ("/", "..")]
    return files.record_stem("/".join(parts).rpartition(f"{FOLDER}/")[2])


def keep(shelf: Shelf, stem: str, text: str) -> str:
    """Store a record, unless it is there already. Returns its name."""
    content, wanted = text.encode(), f"{FOLDER}/{stem}.ori"
    namesakes = (name for name in shelf.records() if name.startswith(wanted.removesuffix(".ori")))
    if not (name := next((name for name in namesakes if shelf.read(name) == content), "")):
        name = next(free_names(shelf, stem))
        shelf.write(name, content, overwrite=False)
    return name


def unpack(shelf: Shelf, content: bytes) -> Added:
    """Add a zip's records and ticks to those that are there. Nothing is replaced."""
    added = Added([], [], [], [])
    for path, held in _entries(content).items():
        if (name := PurePosixPath(path).name) == PurePosixPath(logbook.FILE).name:
            added.words.append(logbook.logbook_of(shelf).merge(held))
        elif text := _text(held) if files.may_be_record(name) else "":
            added.games.append(kept := keep(shelf, own_name(path), text))
            added.renamed.extend([kept] if own_name(kept) != own_name(path) else [])
        elif not name.startswith("."):
            added.left_out.append(name)
    return added


def _text(content: bytes) -> str:
    try:
        return files.decode(content)
    except OriflammeError:
        return ""


def _entries(content: bytes) -> dict[str, bytes]:
    if len(content) > _MOST_BYTES:
        raise OriflammeError("zip-large")
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            entries = [entry for entry in archive.infolist() if not entry.is_dir()]
            if len(entries) <= _MOST_FILES and sum(entry.file_size for entry in entries) <= _MOST_UNPACKED:
                return {entry.filename: archive.read(entry) for entry in entries}
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise OriflammeError("zip-damaged") from None
    raise OriflammeError("zip-large")
