"""The hosts' scripts and styles. They have no build step: the files are joined, and share their names."""

from pathlib import Path

from ..drawing.pages import PLAYER_SCRIPTS, static

FOLDER = Path(__file__).parent.parent


def read(host: str, *names: str) -> str:
    return "".join((FOLDER / host / "static" / name).read_text(encoding="utf-8") for name in names)


def board() -> str:
    """What every host runs. It defines `Link` and `mount`, and needs the host's `PARTS`."""
    own = read("ui", "link.js", "chart.js", "lesson.js", "presenting.js", "awake.js", "private.js", "window.js")
    return static(*PLAYER_SCRIPTS) + own


def style() -> str:
    return static("player.css") + read("ui", "window.css")
