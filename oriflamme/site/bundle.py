"""Every file of the site. A folder's name holds its version, so that no cache can mix two."""

import hashlib
import io
import json
import zipfile
from collections.abc import Mapping
from importlib import resources
from importlib.metadata import distribution
from pathlib import Path

from .. import course
from ..drawing.pages import static
from ..hosts import scripts
from . import front, needs, pages

_PACKAGE = Path(__file__).parent.parent
_IN_BROWSER = "__init__.py game.py engine text records bots drawing learning analysis sitting screens hosts/web"


def _digest(files: Mapping[str, bytes]) -> str:
    digests = [(name, hashlib.sha256(content).hexdigest()) for name, content in sorted(files.items())]
    return hashlib.sha256(repr(digests).encode()).hexdigest()[:12]


def _under(folder: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": content for name, content in files.items()}


def _without_outputs(notebook: bytes) -> bytes:
    cells = [{key: cell[key] for key in ("cell_type", "source")} for cell in json.loads(notebook)["cells"]]
    return json.dumps({"cells": cells}).encode()


def _course_zip() -> bytes:
    """The package and its data, laid out as a checkout. The outline is read from the notebooks there too."""
    paths = (path for part in _IN_BROWSER.split() for path in (_PACKAGE / part, *(_PACKAGE / part).rglob("*")))
    own = {path.relative_to(_PACKAGE).as_posix(): path for path in paths if path.is_file()}
    wanted = [name for name in own if course.belongs(name) and not name.startswith("hosts/web/static/")]
    files = {f"oriflamme/{name}": own[name].read_bytes() for name in wanted}
    for name, content in course.contents().items():
        if name in course.listed():
            files[name] = _without_outputs(content)
        elif name in course.released() and name.startswith("data/") and not name.endswith(".npz"):
            files[name] = content
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED, 9)
    return packed.getvalue()


def _licences() -> dict[str, str]:
    """Ours, and those of Numba and Pyodide, parts of which are in the bots and in Python."""
    found = {}
    for name in ("oriflamme", "numba"):
        own = next(file for file in distribution(name).files or () if file.name == "LICENSE")
        found[name.capitalize()] = own.read_text(encoding="utf-8")
    kept = sorted((Path(__file__).parent / "licences").glob("*.txt"), key=lambda path: path.name.lower())
    return found | {path.stem: path.read_text(encoding="utf-8") for path in kept}


def _with_build(values: Mapping[str, object], *names: str) -> bytes:
    return f"const BUILD = {json.dumps(values)};\n{scripts.read('web', *names)}".encode()


def files(bots: Mapping[str, bytes], pyodide: Mapping[str, bytes]) -> dict[str, bytes]:
    """By their paths. `bots` is the compiled module by its own."""
    python, plotly = f"python-{needs.PYODIDE}", (resources.files("plotly") / "package_data/plotly.min.js").read_bytes()
    charts, code = f"charts-{_digest({'': plotly})}/plotly.js", _course_zip()
    code_path = f"code-{_digest({'': code})}/course.zip"
    fetched = [content for name, content in pyodide.items() if not name.endswith(".js")]
    size = sum(map(len, [*fetched, code, *bots.values()]))
    build = {"python": python, "course": code_path, "bots": min(bots), "bytes": size}
    every = list(pages.pages(_licences()))
    own = {f"{page.route}.json": page.dumps() for page in every} | {
        "site.js": (scripts.board() + scripts.read("web", "host.js", "storage.js", "page.js", "site.js")).encode(),
        "old.js": static("old.js").encode(),
        "site.css": (scripts.style() + scripts.read("web", "site.css")).encode(),
        "python.js": _with_build(build, "bots.js", "python.js"),
        "worker.js": scripts.read("web", "storage.js", "worker.js").encode(),
        **{name: (scripts.FOLDER / "web" / "static" / name).read_bytes() for name in ("icon.svg", "icon.png")},
    }
    folder = f"pages-{_digest(own | {'': front.page(every, '', charts).encode()})}"
    kept = _under(folder, own) | _under(python, pyodide) | dict(bots) | {code_path: code, charts: plotly}
    return kept | {
        "manifest.json": front.manifest(folder).encode(),
        "index.html": front.page(every, folder, charts).encode(),
        "service.js": _with_build({"version": folder, "files": list(kept)}, "service.js"),
    }
