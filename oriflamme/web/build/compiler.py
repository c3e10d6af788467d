"""The bots as WebAssembly, from the LLVM code that Numba makes of them.

Numba reads its settings once, on import, so the compiling has a process of its own. `python.js` relies on Numba's
internal calling convention, which is why the `site` extra bounds its version.
"""

import hashlib
import os
import re
import subprocess
import sys
from importlib.metadata import version
from inspect import get_annotations
from pathlib import Path
from tempfile import TemporaryDirectory

from ...bots.master import master
from ...bots.search import search
from ...coach.hint_playouts import weigh
from ...text import OriflammeError

ENTRIES = (master, search, weigh)  # All that a screen can have compiled.
_TRIPLE = "wasm32-unknown-unknown"
# Code for no processor in particular, and not yet optimised for this one's layout.
_SETTINGS = {"OPT": "0", "CPU_NAME": "generic", "CPU_FEATURES": "", "LOOP_VECTORIZE": "0", "SLP_VECTORIZE": "0"}
_FEATURES = "+bulk-memory,+sign-ext"


def edition() -> str:
    """A digest of all that decides the module, so that a build can keep an earlier one's."""
    from ...bots.native import compiled

    parts = list(map(compiled.fingerprint, ENTRIES)), version("numba"), Path(__file__).read_bytes()
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:12]


def module() -> bytes:
    exports = [f"--export={name}" for name in ("__heap_base", *(function.__name__ for function in ENTRIES))]
    with TemporaryDirectory() as folder:
        unlinked, linked = Path(folder, "unlinked"), Path(folder, "linked")
        _run(__name__, unlinked)
        _run("ziglang", "wasm-ld", "--no-entry", "--strip-all", "--stack-first", *exports, unlinked, "-o", linked)
        return linked.read_bytes()


def _run(program: str, *arguments: object) -> None:
    settings = {f"NUMBA_{name}": value for name, value in _SETTINGS.items()}
    command = [sys.executable, "-m", program, *map(str, arguments)]
    done = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise OriflammeError("site-tool", tool=program, said=done.stderr.strip()[-600:] or done.returncode)


def _object_code() -> bytes:
    import numba
    from llvmlite import binding as llvm

    from ...bots.native import compiled
    from ...bots.workspace import Workspace
    from ...engine.state import State

    types: dict[object, object] = {kind: numba.typeof(compiled.records(kind, 1)[0]) for kind in (State, Workspace)}
    types |= {int: numba.int64, list[int]: numba.int64[::1]}
    llvm.initialize_all_targets()
    llvm.initialize_all_asmprinters()
    machine = llvm.Target.from_triple(_TRIPLE).create_target_machine(features=_FEATURES, opt=3, codemodel="default")
    modules, exported = [], {}
    for function in ENTRIES:
        signature = tuple(types[kind] for name, kind in get_annotations(function).items() if name != "return")
        compiled.prepare(function)
        made = numba.njit(signature, no_cpython_wrapper=True, **compiled.OPTIONS)(function)
        part = llvm.parse_assembly(re.sub(r"= common ", "= internal ", made.inspect_llvm(signature)))
        part.triple, part.data_layout = _TRIPLE, str(machine.target_data)
        exported[made.overloads[signature].fndesc.mangled_name] = function.__name__
        modules.append(part)
    whole = modules.pop()
    for part in modules:
        whole.link_in(part)  # What two entries both call is kept once.
    for defined in (*whole.functions, *whole.global_variables):
        if defined.name in exported:
            defined.name, defined.linkage = exported[defined.name], "external"
        elif not defined.is_declaration:
            defined.linkage = "internal"
    passes = llvm.create_pass_builder(machine, llvm.create_pipeline_tuning_options(speed_level=3))
    passes.getModulePassManager().run(whole, passes)
    return bytes(machine.emit_object(whole))


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(_object_code())
