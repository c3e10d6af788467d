"""The files that make up the course. A checkout holds its user's files too, so `data/files.json` lists ours."""

import hashlib
import json
from functools import cache
from typing import Any

from ..records import shipped
from . import outline

LISTING = "data/files.json"  # Written by scripts/refresh_notebooks.py.
TRY_IT = "try-it"  # The tag of a lesson's cell that is unfolded, for the reader to change.
NOT_AS_EXPECTED = (ValueError, LookupError, TypeError, RecursionError)  # What reading damaged JSON raises.


@cache
def _listing() -> Any:
    return json.loads((shipped.COURSE / LISTING).read_bytes())


def data_names() -> list[str]:
    return list(_listing()["data"])


def contents() -> dict[str, bytes]:
    """The notebooks and the data, by their paths from the course's top."""
    return {name: (shipped.COURSE / name).read_bytes() for name in (*outline.every_page(), *data_names())}


def digest(content: bytes) -> str:
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _read(page: bytes) -> list[tuple[str, str, Any]] | None:
    """Each cell's type, source and metadata. None if it is no notebook."""
    try:
        stored = json.loads(page)["cells"]
        cells = [(cell["cell_type"], "".join(cell["source"]), cell.get("metadata", {})) for cell in stored]
    except NOT_AS_EXPECTED:
        return None
    while cells and cells[-1][:2] == ("code", ""):  # JupyterLab adds one when the last cell is run.
        cells.pop()
    return [(kind, source.replace("\r\n", "\n"), metadata) for kind, source, metadata in cells]


def cells_of(page: bytes) -> list[tuple[str, str]] | None:
    """What running and saving a page don't change: each cell's type and source. None if it is no notebook."""
    cells = _read(page)
    return None if cells is None else [(kind, source) for kind, source, _ in cells]


def code_of(page: bytes, *, to_try: bool = False) -> list[str]:
    """The sources of a page's code cells: those that it needs, or those that the reader is invited to change."""
    tagged = ((kind, source, metadata.get("tags", ())) for kind, source, metadata in _read(page) or [])
    return [source for kind, source, tags in tagged if kind == "code" and (TRY_IT in tags) == to_try]


def code_digest(code: list[str]) -> str:
    return digest(json.dumps(code).encode())


def shipped_code(page: str, *, to_try: bool = False) -> list[str] | None:
    """A page's code cells, which may run by themselves. None if it is a checkout's, and its user has changed them."""
    if (listed := _listing()[TRY_IT if to_try else "code"].get(page)) is None:
        return None
    try:
        code = code_of((shipped.COURSE / page).read_bytes(), to_try=to_try)
    except (OSError, AttributeError, TypeError):
        return None
    return code if code_digest(code) == listed else None
