"""Bytes to text as people save it, and text to files without losing anything."""

import codecs
import os
import secrets
import shutil
from pathlib import Path

from ..text import OriflammeError, RecordError

MAX_BYTES = 1_000_000
PathLike = str | os.PathLike[str]


def read_bytes(path: PathLike) -> bytes:
    """Read a record's file, or enough of it to know that it is too large."""
    try:
        with Path(path).expanduser().open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise RecordError("no-file") from None
    except OSError as error:
        raise RecordError("unreadable", reason=error.strerror) from None


def decode(data: bytes | str) -> str:
    """Read UTF-8, UTF-16 with a byte order mark, or Windows-1252."""
    if len(data.encode(errors="replace") if isinstance(data, str) else data) > MAX_BYTES:
        raise RecordError("too-large")
    if isinstance(data, str):
        return data
    encodings = ["utf-8", "cp1252"]
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif data.startswith(codecs.BOM_UTF8):
        encodings = ["utf-8"]
    for encoding in encodings:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text
    raise RecordError("not-text")


def write(path: PathLike, content: str | bytes, *, overwrite: bool = False) -> Path:
    """Write a whole file or nothing. An existing file is replaced only if `overwrite`."""
    target = Path(path).expanduser()
    real = target.resolve()
    draft = real.parent / f".oriflamme-{secrets.token_hex(6)}.tmp"
    try:
        try:
            with draft.open("xb") as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if overwrite and real.is_file():
                shutil.copymode(real, draft)
            if overwrite:
                draft.replace(real)
            else:
                _publish(draft, real)
        finally:
            draft.unlink(missing_ok=True)
    except FileExistsError:
        raise OriflammeError("exists", path=str(target)) from None
    except OSError as error:
        raise OriflammeError("unwritable", path=str(target), reason=error.strerror) from None
    return target


def _publish(draft: Path, target: Path) -> None:
    """Give the draft its name, unless that is taken. A link checks and names in one act."""
    try:
        os.link(draft, target)
    except OSError:  # The name is taken, or the file system has no links.
        if target.exists():
            raise FileExistsError from None
        draft.replace(target)
