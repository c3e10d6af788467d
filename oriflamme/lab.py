"""Open the course in JupyterLab."""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote

from .records import files, shipped
from .text import OriflammeError, say


def copy_course(folder: Path) -> list[Path]:
    """Copy the notebooks and data that the folder lacks. Returns the files that differ there, which are kept."""
    kept = []
    for part in ("notebooks", "data"):
        for source in sorted((shipped.COURSE / part).rglob("*")):
            relative = source.relative_to(shipped.COURSE)
            if not source.is_file() or any(name.startswith((".", "my-games")) for name in relative.parts):
                continue
            target = folder / relative
            try:
                target.parent.mkdir(parents=True, exist_ok=True)
                if not target.exists():
                    files.write(target, source.read_bytes())
                elif target.read_bytes() != source.read_bytes():
                    kept.append(relative)
            except OSError as error:
                raise OriflammeError("unwritable", path=str(target), reason=error.strerror) from None
    return kept


def course_folder(asked: Path | None, lang: str) -> Path:
    """The folder to serve: a checkout itself, or else a copy."""
    if asked is None:
        here = Path.cwd()
        if shipped.IN_CHECKOUT and here.is_relative_to(shipped.COURSE):
            return shipped.COURSE
        is_course = (here / first_notebook("en")).is_file()
        asked = here if is_course else here / "oriflamme-course"
    folder = asked.expanduser().resolve()
    if kept := copy_course(folder):
        print(say("cli.kept", lang, files=[path.as_posix() for path in kept]), file=sys.stderr)
    print(say("cli.course", lang, folder=folder), file=sys.stderr)
    return folder


def first_notebook(lang: str) -> Path:
    folder = Path("notebooks") if lang == "en" else Path("notebooks", lang)
    return folder / min(path.name for path in (shipped.COURSE / folder).glob("*.ipynb"))


def command(folder: Path, lang: str, extra: Sequence[str]) -> list[str]:
    """JupyterLab's command line. It sets no token and no address, so JupyterLab's safe defaults hold."""
    options = {
        "--ServerApp.root_dir": str(folder),
        "--LabApp.default_url": f"/lab/tree/{quote(first_notebook(lang).as_posix())}",
        "--LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    }
    given = {argument.partition("=")[0] for argument in extra}
    ours = [f"{name}={value}" for name, value in options.items() if name not in given]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in given:
        ours.append("--allow-root")
    return [sys.executable, "-m", "oriflamme.server", *ours, *extra]


def launch(asked: Path | None, lang: str, extra: Sequence[str]) -> int:
    arguments = command(course_folder(asked, lang), lang, extra)
    if sys.platform == "win32":
        return subprocess.call(arguments)
    os.execv(sys.executable, arguments)  # So that signals reach JupyterLab itself.
