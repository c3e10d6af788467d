"""The part of `bytecode.py` that Pyodide runs.

It starts the course as a browser does, and puts bytecode in the place of each source that this imports. Bytecode is the
larger of the two, so the rest stay as they are.
"""

import py_compile
import shutil
import sys
from importlib import import_module
from pathlib import Path

# Where the modules are in a browser, and the folders that their zips are made from.
FOLDERS = {Path(shutil.__file__).parent: Path("/work/library"), Path("/course"): Path("/work/course")}


def main() -> None:
    shutil.unpack_archive("/work/course.zip", "/course")
    sys.path.insert(0, "/course")
    import_module("oriflamme.web.tab")
    specs = [getattr(module, "__spec__", None) for module in list(sys.modules.values())]
    imported = sorted({Path(spec.origin) for spec in specs if spec and spec.origin})
    for top, folder in FOLDERS.items():
        for path in (path for path in imported if path.is_relative_to(top)):
            source, mode = folder / path.relative_to(top), py_compile.PycInvalidationMode.UNCHECKED_HASH
            py_compile.compile(str(source), f"{source}c", str(path), doraise=True, invalidation_mode=mode)
            source.unlink()


if __name__ == "__main__":
    main()
