"""Where the widgets keep games, and saving after every move."""

from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from ..game import Game
from ..records import files
from ..text import OriflammeError

FOLDER = Path("my-games")  # Beside the notebook.


def free_path(path: Path) -> Path:
    """The path, or the first numbered one like it that isn't taken."""
    paths = (path if n == 1 else path.with_stem(f"{path.stem}-{n}") for n in count(1))
    return next(candidate for candidate in paths if not candidate.exists())


def dated_path(prefix: str) -> Path:
    return free_path(FOLDER / f"{prefix}-{datetime.now():%Y-%m-%d}.ori")


def record_path(name: str) -> Path:
    """The file that a typed name means. It ends in .ori, and our own folder is made for it."""
    name = name.strip()
    if not name or name.endswith(("/", "\\")) or "\0" in name:
        raise OriflammeError("file-name")
    return _with_folder(Path(name if name.lower().endswith(".ori") else f"{name}.ori").expanduser())


def _with_folder(path: Path) -> Path:
    if path.parent == FOLDER:
        with suppress(OSError):  # Writing will say why.
            FOLDER.mkdir(exist_ok=True)
    return path


class Autosave:
    """Writes a game to one file, over nothing but its own last save."""

    def __init__(self, path: Path, resumed: Game | None = None) -> None:
        """A file that was typed or edited is left as it is, and the game goes on in a copy."""
        self.path = path
        self._written = resumed.dumps().encode() if resumed else None

    def save(self, game: Game) -> None:
        ours = self.path.is_file() and files.read_bytes(self.path) == self._written
        if not ours:
            self.path = free_path(self.path)
        text = game.dumps().encode()
        files.write(_with_folder(self.path), text, overwrite=ours)
        self._written = text
