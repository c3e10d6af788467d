"""What a build needs beyond the course, and fetching Pyodide, which is Python for a browser."""

import base64
import hashlib
import shutil
import subprocess
import tarfile
from importlib.metadata import PackageNotFoundError, requires, version
from pathlib import Path
from tempfile import TemporaryDirectory

from packaging.requirements import Requirement

from ...text import OriflammeError

PYODIDE = "314.0.8"
_SHA512 = "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ=="
LIBRARY = "python_stdlib.zip"
_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", LIBRARY, "pyodide-lock.json")
_NPM_SECONDS = 300


def _is_met(need: Requirement) -> bool:
    try:
        return version(need.name) in need.specifier
    except PackageNotFoundError:
        return False


def check() -> None:
    """Name all that is missing at once. The versions are those of the `site` extra."""
    listed = map(Requirement, requires("oriflamme") or ())
    extra = [need for need in listed if need.marker and need.marker.evaluate({"extra": "site"})]
    missing = [f"{need.name}{need.specifier}" for need in extra if not _is_met(need)]
    errors = [OriflammeError("site-packages", needs=missing or ["oriflamme[site]"])] if missing or not extra else []
    errors += [] if shutil.which("npm") and shutil.which("node") else [OriflammeError("site-npm", version=PYODIDE)]
    if errors:
        raise OriflammeError("site-needs", causes=" ".join(map(str, errors)))


def pyodide() -> dict[str, bytes]:
    """Its files by name. Modules get the ending `.js`, since some hosts don't know `.mjs`."""
    with TemporaryDirectory() as folder:
        command = [shutil.which("npm") or "npm", "pack", f"pyodide@{PYODIDE}", "--prefer-offline", "--loglevel=error"]
        try:
            said = subprocess.run(command, cwd=folder, capture_output=True, timeout=_NPM_SECONDS).stderr
        except (OSError, subprocess.TimeoutExpired) as error:
            said = str(error).encode()
        if not (packed := next(Path(folder).glob("*.tgz"), None)):
            raise OriflammeError("site-tool", tool="npm", said=said.decode(errors="replace").strip()[:600])
        if base64.b64encode(hashlib.sha512(packed.read_bytes()).digest()).decode() != _SHA512:
            raise OriflammeError("site-checksum", version=PYODIDE)
        with tarfile.open(packed) as archive:
            files = {name: archive.extractfile(f"package/{name}") for name in _FILES}
            return {name.replace(".mjs", ".js"): file.read() for name, file in files.items() if file}
