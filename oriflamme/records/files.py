"""Bytes to text as people save it, and text to files without losing anything."""

import codecs
import errno
import os
import re
import secrets
import stat
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from ..text import OriflammeError, RecordError

MAX_BYTES = 1_000_000
PathLike = str | os.PathLike[str]

_STRAY_BYTES = re.compile("[\udc80-\udcff]+")
# In Windows-1252, a word's accented last letter and the punctuation after it can happen to be valid UTF-8.
_WORD_END = re.compile(rb"(?<=[A-Za-z\xc0-\xff])[\xc4-\xe1\xe4-\xef][\x85\x92-\x94\x96\x97\xa0\xbb]+(?![A-Za-z])")
_UNSUPPORTED = (errno.EINVAL, errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP, errno.EPERM, errno.EACCES)
_LACKING = (OSError, AttributeError, NotImplementedError)  # From a call that a file system or a Python doesn't have.


def path_of(path: PathLike) -> Path:
    """A path with its `~` or `~user/` expanded. Any other tilde is part of a name.

    >>> path_of("~$game.ori").name
    '~$game.ori'
    """
    plain = Path(path)
    if plain.parts == ("~",) or len(plain.parts) > 1:
        with suppress(RuntimeError, ValueError):
            return plain.expanduser()
    return plain


def read_bytes(path: PathLike) -> bytes:
    """Read a record's file, or enough of it to know that it is too large."""
    try:
        with path_of(path).open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise RecordError("no-file") from None
    except OSError as error:
        raise RecordError("unreadable", reason=error.strerror or error) from None
    except ValueError:
        raise RecordError("bad-path", path=os.fspath(path)) from None


def records_in(folder: PathLike) -> list[Path]:
    """A folder's records by name, with 2 before 10. Hidden files are left out, such as the ones that a Mac adds."""
    try:
        found = [path for path in path_of(folder).iterdir() if path.suffix.lower() == ".ori" and path.name[0] != "."]
    except (OSError, ValueError, TypeError) as error:
        raise OriflammeError("folder", path=folder, reason=getattr(error, "strerror", error)) from None
    return sorted(found, key=lambda path: (re.sub("[0-9]+", lambda run: run[0].zfill(20), path.name.lower()), path))


def decode(data: bytes | str) -> str:
    """Read UTF-16 with a byte order mark, UTF-8, Windows-1252, or a mix of the last two."""
    if len(data.encode(errors="replace") if isinstance(data, str) else data) > MAX_BYTES:
        raise RecordError("too-large")
    if isinstance(data, str):
        return data
    with suppress(UnicodeDecodeError):
        is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        if "\0" not in (text := data.decode("utf-16") if is_wide else _decode_narrow(data)):
            return text
    raise RecordError("not-text")


def _decode_narrow(data: bytes) -> str:
    text = data.decode(errors="surrogateescape")
    if _STRAY_BYTES.search(text) and _WORD_END.sub(b" ", data).decode(errors="ignore").isascii():
        return data.decode("cp1252")
    return _STRAY_BYTES.sub(lambda stray: stray[0].encode(errors="surrogateescape").decode("cp1252"), text)


def write(path: PathLike, content: str | bytes, *, overwrite: bool = False) -> Path:
    """Write a whole file or nothing. An existing file is replaced only if `overwrite`, and never a read-only one."""
    target = path_of(path)
    data = content.encode() if isinstance(content, str) else content
    try:
        _write(Path(os.path.realpath(target)), data, _old_mode(target, overwrite))
    except OriflammeError:
        raise
    except FileExistsError:
        raise OriflammeError("exists", path=str(target)) from None
    except OSError as error:
        raise OriflammeError("unwritable", path=str(target), reason=error.strerror or error) from None
    except ValueError:
        raise OriflammeError("bad-path", path=str(target)) from None
    return target


def _old_mode(target: Path, overwrite: bool) -> int | None:
    """The permissions of the file to be replaced, or None if there is none. Raises if it has to stay."""
    try:
        mode = target.stat().st_mode
    except FileNotFoundError:
        return None
    if not overwrite:
        raise FileExistsError
    if not stat.S_ISREG(mode):
        raise OriflammeError("not-a-file", path=str(target))
    if not (mode & 0o222 and os.access(target, os.W_OK)):
        raise OriflammeError("read-only-file", path=str(target))
    return stat.S_IMODE(mode)


def _write(target: Path, data: bytes, old_mode: int | None) -> None:
    draft = target.parent / f".oriflamme-{secrets.token_hex(6)}.tmp"
    try:
        draft.touch(0o666 if old_mode is None else old_mode | 0o600, exist_ok=False)
        with draft.open("wb") as file:
            _fill(file, data)
        if old_mode is None:
            _publish(draft, target)
        else:
            with suppress(*_LACKING):
                draft.chmod(old_mode)
            _replace(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _fill(file: BinaryIO, data: bytes) -> None:
    file.write(data)
    file.flush()
    try:
        os.fsync(file.fileno())
    except OSError as error:
        if error.errno not in _UNSUPPORTED:
            raise


def _publish(draft: Path, target: Path) -> None:
    """Give the draft its name, unless that is taken. A link checks and names in one act."""
    try:
        os.link(draft, target)
    except _LACKING:  # The name is taken, or there are no links.
        target.touch(exist_ok=False)
        try:
            _replace(draft, target)
        except OSError:
            target.unlink()
            raise


def _replace(draft: Path, target: Path) -> None:
    """Rename the draft over the target. Where that is refused, as on some shares, copy it in place."""
    try:
        draft.replace(target)
    except OSError as error:
        if error.errno not in (*_UNSUPPORTED, errno.EBUSY, errno.EEXIST, errno.EXDEV):
            raise
        old = target.read_bytes()
        try:
            _write_in_place(target, draft.read_bytes())
        except OSError:
            _write_in_place(target, old)
            raise


def _write_in_place(target: Path, data: bytes) -> None:
    with target.open("r+b") as file:  # Cutting it last keeps the old text's room on a full disk.
        _fill(file, data)
        file.truncate()
