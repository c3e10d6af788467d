"""Show that the tests catch each edit of `tests/harmful_edits.toml`: all, or those whose names start as given.

It edits a copy of the checkout. Run it when the tests pass, after moving any to the sweep or taking any away.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

ROOT = Path(__file__).parent.parent


def is_caught(edit: dict, copy: Path) -> bool:
    path = copy / edit["file"]
    sound = path.read_text(encoding="utf-8")
    if sound.count(edit["line"]) != 1:
        sys.exit(f"{edit['file']} no longer has this once: {edit['line']}")
    path.write_text(sound.replace(edit["line"], edit["becomes"]), encoding="utf-8")
    command = [sys.executable, "-B", "-m", "pytest", "-xq", "--tb=no", *edit["tests"]]
    run = subprocess.run(command, cwd=copy, env=os.environ | {"PYTHONPATH": str(copy)}, capture_output=True, text=True)
    path.write_text(sound, encoding="utf-8")
    print(*(line[:150] for line in run.stdout.splitlines() if line.startswith(("FAILED", "ERROR"))), flush=True)
    return run.returncode == 1  # A test has failed. Any other status is no verdict.


if __name__ == "__main__":
    edits = tomllib.loads((ROOT / "tests" / "harmful_edits.toml").read_text(encoding="utf-8"))
    missed = []
    with tempfile.TemporaryDirectory() as folder:
        copy = shutil.copytree(ROOT, Path(folder, "copy"), ignore=shutil.ignore_patterns(".*"))
        for name in (name for name in edits if name.startswith(tuple(sys.argv[1:]) or "")):
            print(name, end=": ", flush=True)
            if not is_caught(edits[name], copy):
                missed.append(name)
    sys.exit(f"No test caught {', '.join(missed)}." if missed else 0)
