"""The page of the course where its reader stopped."""

import json
import re
from contextlib import suppress
from pathlib import Path

from . import course
from .records import files, shipped
from .text import LANGUAGES, OriflammeError

_FILE = Path(".oriflamme", "place.json")


def note(folder: Path, page: str) -> None:
    """Where this can't be written, the course opens where it did before."""
    if page != _noted(folder):
        with suppress(OSError, OriflammeError):
            (folder / _FILE).parent.mkdir(exist_ok=True)
            files.write(folder / _FILE, json.dumps({"page": page}) + "\n", overwrite=True)


def _noted(folder: Path) -> str:
    with suppress(OSError, *course.NOT_AS_EXPECTED):
        if course.is_file(folder / _FILE) and isinstance(
            page := json.loads((folder / _FILE).read_bytes())["page"], str
        ):
            return page
    return ""


def language_of(page: str) -> str:
    shelf = page.rpartition("/")[0].removeprefix("notebooks/")
    return shelf if shelf in LANGUAGES else "en"


def number_of(page: str) -> str:
    """What a page's names in all the languages start with."""
    return re.split("[-.]", page.rpartition("/")[2])[0]


def to_open(folder: Path, lang: str | None) -> str:
    """The noted page, in `lang` if that is given, or else the first. A copy may have either under an older name."""
    noted = _noted(folder)
    lang = lang or language_of(noted)
    pages = [page for page in course.pages_in(folder) if language_of(page) == lang]
    if noted in pages:
        return noted
    same = [page for page in pages if number_of(page) == number_of(noted)]
    return next(page for page in (*same, *pages, *course.pages_in(shipped.COURSE)) if language_of(page) == lang)
