"""JupyterLab as it is configured here, with our defaults beneath every setting of the environment's own.

JupyterLab has no option for that: another settings folder would hide the environment's, and `labconfig` outranks it.
"""

import json
from pathlib import Path
from typing import Any

from jupyterlab.labapp import LabApp

_DEFAULTS = Path(__file__).parent / "lab-settings" / "overrides.json"


def _add_defaults(overrides: dict[str, dict[str, object]]) -> None:
    for plugin, defaults in json.loads(_DEFAULTS.read_bytes()).items():
        overrides[plugin] = defaults | overrides.get(plugin, {})


class _Launcher(LabApp):  # type: ignore[misc]
    @classmethod
    def initialize_server(cls, *arguments: Any, **options: Any) -> Any:
        server = LabApp.initialize_server(*arguments, **options)
        for _pattern, _handler, *given in server.starter_app.handlers:
            if given and "overrides" in given[0]:  # What JupyterLab has read, and its settings API will serve.
                _add_defaults(given[0]["overrides"])
        return server


if __name__ == "__main__":
    _Launcher.launch_instance()
