"""Open the course in JupyterLab."""

import os
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from . import course, place
from .terminal import warn
from .text import OriflammeError, say

_DEFAULT = "oriflamme-course"
_LISTED = 5
# An install has a copy of this too, but a checkout's own is the newer.
_EXTENSIONS = Path(__file__).parent / "hosts" / "jupyter" / "labextensions"


def course_folder(asked: Path | None, lang: str) -> Path:
    """The folder to serve: a checkout as it is, or else a copy, brought up to date."""
    if asked is not None:
        places = [asked]
    elif checkout := next(filter(course.is_checkout, (Path.cwd(), *Path.cwd().parents)), None):
        places = [checkout]
    else:
        places = [Path() if course.pages_in(Path()) else Path(_DEFAULT), Path("~", _DEFAULT)]
    problems: list[dict[str, object]] = []
    for candidate in places:
        folder = Path(os.path.realpath(os.path.expanduser(candidate)))  # noqa: PTH111 (Path's methods can raise.)
        outcome = course.Outcome() if course.is_checkout(folder) else course.update(folder)
        if course.pages_in(folder) or not outcome.failed:
            lines = [say("cli.elsewhere", lang, **problem) for problem in problems]
            warn(*lines, *_report(outcome, lang), say("cli.course", lang, folder=folder))
            return folder
        problems.append({"folder": folder, "reason": next(iter(outcome.failed.values()))})
    raise OriflammeError("no-course", **problems[0])


def _report(outcome: course.Outcome, lang: str) -> Iterator[str]:
    groups = {
        "cli.renewed": outcome.renewed,
        "cli.retired": outcome.retired,
        "cli.kept": outcome.kept,
        "cli.damaged": outcome.damaged,
        "cli.read-only": outcome.read_only,
        "cli.failed": list(outcome.failed),
    }
    reasons = sorted(set(outcome.failed.values()))
    for key, names in groups.items():
        if len(names) > _LISTED and key not in ("cli.kept", "cli.damaged"):  # Those are for the user to act on.
            names = [say("cli.more", lang, files=names[: _LISTED - 1], n=len(names) - _LISTED + 1)]
        if names:
            yield say(key, lang, files=names, reasons=reasons)
    if outcome.backups:
        yield say("cli.backups", lang, folder=outcome.backups)


def command(folder: Path, lang: str | None, extra: Sequence[str]) -> list[str]:
    """JupyterLab's command line. It sets no token and no address, so JupyterLab's safe defaults hold.

    `-P` keeps a checkout's source from taking the place of the installed package, which the kernels use.
    """
    options = {
        "--ServerApp.root_dir": str(folder),
        "--LabApp.default_url": f"/oriflamme/place/{quote(place.to_open(folder, lang))}",
        "--LabApp.extra_labextensions_path": str(_EXTENSIONS),
        "--LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
    }
    given = {argument.partition("=")[0] for argument in extra}
    ours = [f"{name}={value}" for name, value in options.items() if name not in given]
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in given:
        ours.append("--allow-root")
    return [sys.executable, "-P", "-m", "oriflamme.server", *ours, *extra]


def _wait_for(server: "subprocess.Popen[bytes]") -> int:
    """Ctrl-C reaches the server too, which may have a save to finish."""
    while True:
        with suppress(KeyboardInterrupt):
            return server.wait()


def launch(asked: Path | None, lang: str | None, extra: Sequence[str]) -> int:
    arguments = command(course_folder(asked, lang or "en"), lang, extra)
    if sys.platform == "win32":
        return _wait_for(subprocess.Popen(arguments))
    os.execv(sys.executable, arguments)  # So that signals reach JupyterLab itself.
