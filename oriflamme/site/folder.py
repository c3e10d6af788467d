"""Putting a site into a folder. Of what is there, only what an earlier build has listed is ever replaced."""

import json
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from ..course import NOT_AS_EXPECTED
from ..records import files
from ..text import OriflammeError

LIST = ".oriflamme-site.json"  # The top-level names that builds have made.


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OriflammeError("unwritable", path=str(folder), reason=error.strerror or error) from None


def made(folder: Path) -> set[str]:
    """What builds have put there. A folder that holds only other things is refused."""
    with _explained(folder):
        there = {path.name for path in folder.iterdir()} if folder.exists() else set()
    try:
        return there & set(json.loads((folder / LIST).read_bytes())["made"]) if there else set()
    except (OSError, *NOT_AS_EXPECTED):
        raise OriflammeError("site-not-ours", path=str(folder)) from None


def _list(folder: Path, names: Iterable[str]) -> None:
    files.write(folder / LIST, json.dumps({"made": sorted(names)}), overwrite=True)


def write(folder: Path, site: Mapping[str, bytes]) -> None:
    """The front page is replaced only once all that it names is there, so a build that is cut off spoils nothing."""
    old, new = made(folder), {name.partition("/")[0] for name in site}
    with _explained(folder):
        if taken := [name for name in sorted(new - old) if (folder / name).exists()]:
            raise OriflammeError("site-not-ours", path=str(folder / taken[0]))
        folder.mkdir(parents=True, exist_ok=True)
        _list(folder, old | new)
        for name in sorted(site, key=lambda name: "/" not in name):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            files.write(folder / name, site[name], overwrite=True)
        for path in (folder / name for name in old - new):
            shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
        _list(folder, new)
