"""`oriflamme site`."""

from pathlib import Path

from ..terminal import show
from ..text import say
from . import compiler, folder, needs


def _bots(target: Path) -> dict[str, bytes]:
    """An earlier build's are kept if nothing in them has changed."""
    name = f"bots-{compiler.edition()}/bots.wasm"
    if (target / name).is_file():
        return {name: (target / name).read_bytes()}
    show(say("site.compiling"))
    return {name: compiler.module()}


def build(target: Path) -> None:
    folder.made(target)  # Before the long part.
    needs.check()
    from . import bundle

    pyodide = needs.pyodide()
    folder.write(target, bundle.files(_bots(target), pyodide))
    show(say("site.built", folder=target))
