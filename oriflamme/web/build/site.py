"""`oriflamme site`: every file of the site. A folder's name holds its version, so that no cache can mix two."""

import hashlib
import json
import tomllib
from collections.abc import Mapping
from importlib import resources
from importlib.metadata import distribution
from pathlib import Path

from ...analysis.exports import plotly_js
from ...course import course_files
from ...drawing.pages import static
from ...records import shipped
from ...terminal import show
from ...text import say
from ...ui import scripts
from . import bytecode, compiler, front_page, needs, output, pages

_NOT_IN_BROWSER = ("bundled/", "jupyter/", "ui/static/", "web/build/", "web/static/")
_LIBRARIES = ("charset_normalizer", "lazy_loader", "markupsafe", "segno")  # Each works without its compiled parts.


def _digest(files: Mapping[str, bytes]) -> str:
    digests = [(name, hashlib.sha256(content).hexdigest()) for name, content in sorted(files.items())]
    return hashlib.sha256(repr(digests).encode()).hexdigest()[:12]


def _under(folder: str, files: Mapping[str, bytes]) -> dict[str, bytes]:
    return {f"{folder}/{name}": content for name, content in files.items()}


def _sources(package: str, *endings: str) -> dict[str, Path]:
    top = Path(str(resources.files(package)))
    return {path.relative_to(top).as_posix(): path for ending in endings for path in top.rglob(f"*{ending}")}


def _course_zip() -> bytes:
    """The package, its data and the libraries that it needs, laid out as a checkout."""
    own = _sources("oriflamme", ".py", ".pyi", ".toml", ".js", ".css")
    paths = {f"oriflamme/{name}": path for name, path in own.items() if not name.startswith(_NOT_IN_BROWSER)}
    paths |= {f"{library}/{name}": path for library in _LIBRARIES for name, path in _sources(library, ".py").items()}
    paths |= {name: shipped.COURSE / name for name in course_files.data_names() if not name.endswith(".npz")}
    return bytecode.zipped({name: path.read_bytes() for name, path in paths.items()})


def _licences() -> dict[str, str]:
    """Ours, the libraries', and those of Numba and Pyodide, parts of which are in the bots and in Python."""
    found = {}
    for name in ("oriflamme", "numba", *_LIBRARIES):
        own = next(file for file in distribution(name).files or () if file.stem == "LICENSE")
        found[name.capitalize().replace("_", "-")] = own.read_text(encoding="utf-8")
    return found | tomllib.loads((Path(__file__).parent / "licences.toml").read_text(encoding="utf-8"))


def _with_build(values: Mapping[str, object], *names: str) -> bytes:
    return f"const BUILD = {json.dumps(values)};\n{scripts.read('web', *names)}".encode()


def files(bots: Mapping[str, bytes], pyodide: Mapping[str, bytes], library: bytes, course: bytes) -> dict[str, bytes]:
    """By their paths. `bots` is the compiled module by its own, and `library` and `course` are zips."""
    python, plotly = f"python-{needs.PYODIDE}", plotly_js().encode()
    charts = f"charts-{_digest({'': plotly})}/plotly.js"
    library_path = f"python-library-{_digest({'': library})}/library.zip"
    course_path = f"code-{_digest({'': course})}/course.zip"
    zips = {library_path: library, course_path: course}
    fetched = [content for name, content in pyodide.items() if not name.endswith(".js")]
    size = sum(map(len, [*fetched, *zips.values(), *bots.values()]))
    build = {"python": python, "library": library_path, "course": course_path, "bots": min(bots), "bytes": size}
    every = list(pages.pages(_licences()))
    own = {f"{page.route}.json": page.dumps() for page in every} | {
        "site.js": (scripts.board() + scripts.read("web", "storage.js", "page.js", "site.js")).encode(),
        "old.js": static("old.js").encode(),
        "site.css": (scripts.style() + scripts.read("web", "site.css")).encode(),
        "python.js": _with_build(build, "python.js"),
        "worker.js": scripts.read("web", "storage.js", "worker.js").encode(),
        **{name: (scripts.FOLDER / "web" / "static" / name).read_bytes() for name in ("icon.svg", "icon.png")},
    }
    folder = f"pages-{_digest(own | {'': front_page.page(every, '', charts).encode()})}"
    kept = _under(folder, own) | _under(python, pyodide) | dict(bots) | zips | {charts: plotly}
    return kept | {
        "manifest.json": front_page.manifest(folder).encode(),
        "index.html": front_page.page(every, folder, charts).encode(),
        output.NOT_FOUND: front_page.not_found().encode(),
        "service.js": _with_build({"version": folder, "files": list(kept)}, "service.js"),
    }


def _bots(target: Path) -> dict[str, bytes]:
    """An earlier build's are kept if nothing in them has changed."""
    name = f"bots-{compiler.edition()}/bots.wasm"
    if (target / name).is_file():
        return {name: (target / name).read_bytes()}
    show(say("site.compiling"))
    return {name: compiler.module()}


def build(target: Path) -> None:
    pyodide = needs.pyodide()
    library, course = bytecode.compiled(pyodide, _course_zip())
    del pyodide[needs.LIBRARY]
    output.write(target, files(_bots(target), pyodide, library, course))
    show(say("site.built", folder=target))
