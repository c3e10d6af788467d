"""Run the tests in a throwaway venv that has the lowest version of each direct dependency. Arguments go to pytest.

Run it with the oldest Python that we support, since old releases of a library have no builds for a new one.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def lowest() -> list[str]:
    """Each requirement with its lower bound as its version."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    required = [*project["dependencies"], *project["optional-dependencies"]["test"]]
    return [requirement.partition(",")[0].replace(">=", "==") for requirement in required if ">=" in requirement]


def main(arguments: list[str]) -> int:
    pins = lowest()
    print(*pins, flush=True)
    with tempfile.TemporaryDirectory(prefix="oriflamme-lowest-") as folder:
        venv.create(folder, with_pip=True)
        programs = Path(folder, "Scripts" if sys.platform == "win32" else "bin")
        python = str(programs / "python")
        environment = os.environ | {
            "PATH": f"{programs}{os.pathsep}{os.environ.get('PATH', '')}",
            "NUMBA_CACHE_DIR": str(Path(folder, "numba")),  # Another Numba would replace the checkout's cache.
        }
        install = [python, "-m", "pip", "install", "--quiet", "--no-compile", "--editable", ".[test]", *pins]
        test = [python, "-m", "pytest", *arguments]
        return subprocess.call(install, cwd=ROOT, env=environment) or subprocess.call(test, cwd=ROOT, env=environment)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
