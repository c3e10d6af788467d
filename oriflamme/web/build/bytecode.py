"""Compiling the site's Python ahead, so that a first visit need not wait for that.

Bytecode belongs to one version of Python, so Pyodide's own makes it, under Node.
"""

import io
import shutil
import subprocess
import zipfile
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from ...text import OriflammeError
from .needs import LIBRARY

_HERE = Path(__file__).parent
# The fixed hash seed makes each build the same.
_NODE_SCRIPT = """
import { loadPyodide } from "./pyodide.js";
import createPyodideModule from "./pyodide.asm.js";

const pyodide = await loadPyodide({ indexURL: "./", createPyodideModule, env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/work", "work");
pyodide.runPython("import runpy; runpy.run_path('/work/in_pyodide.py', run_name='__main__')");
"""


def zipped(files: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED, 9)
    return packed.getvalue()


def _repacked(folder: Path) -> bytes:
    files = (path for path in folder.rglob("*") if path.is_file())
    return zipped({path.relative_to(folder).as_posix(): path.read_bytes() for path in files})


def compiled(pyodide: Mapping[str, bytes], course: bytes) -> tuple[bytes, bytes]:
    """The zips of Python's library and of the course, with what a start imports as bytecode."""
    with TemporaryDirectory() as name:
        folder, work = Path(name), Path(name, "work")
        for file, content in {**pyodide, "package.json": b'{"type": "module"}'}.items():
            (folder / file).write_bytes(content)
        zipfile.ZipFile(io.BytesIO(pyodide[LIBRARY])).extractall(work / "library")
        zipfile.ZipFile(io.BytesIO(course)).extractall(work / "course")
        (work / "course.zip").write_bytes(course)
        shutil.copy(_HERE / "in_pyodide.py", work)
        command = [shutil.which("node") or "node", "--input-type=module", "--eval", _NODE_SCRIPT]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        if done.returncode:
            raise OriflammeError("site-tool", tool="node", said=done.stderr.strip()[-600:] or done.returncode)
        return _repacked(work / "library"), _repacked(work / "course")
