"""JupyterLab as it is configured here, with what our extension needs to run the course.

Our defaults go beneath every setting of the environment's own. JupyterLab has no option for that: another settings
folder would hide the environment's, and `labconfig` outranks it.
"""

import json
from pathlib import Path
from typing import Any

from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import APIHandler, JupyterHandler
from jupyter_server.utils import url_escape, url_path_join
from jupyterlab.labapp import LabApp
from tornado import web

from . import course, place, stopping
from .bots import warming
from .text import LANGUAGES
from .text.catalogue import catalogue

_DEFAULTS = Path(__file__).parent / "lab-settings" / "overrides.json"
_READING = "oriflamme_page"


def _add_defaults(overrides: dict[str, dict[str, object]]) -> None:
    for plugin, defaults in json.loads(_DEFAULTS.read_bytes()).items():
        overrides[plugin] = defaults | overrides.get(plugin, {})


def _course() -> dict[str, object]:
    """What our extension is told, and without which it runs nothing by itself."""
    pages = {page: about | {"lang": place.language_of(page)} for page, about in course.listed().items()}
    words = {
        lang: {key.removeprefix("lab."): text for key, text in catalogue(lang).items() if key.startswith("lab.")}
        for lang in LANGUAGES
    }
    return {"pages": pages, "words": words}


class _Place(APIHandler):
    """Takes the path of the page that is being read."""

    auth_resource = "contents"

    @web.authenticated
    @authorized
    def put(self) -> None:
        if (page := self.request.body.decode(errors="replace")) not in course.listed():
            raise web.HTTPError(400, "That is no page of the course.")
        self.settings[_READING] = page
        place.note(Path(self.contents_manager.root_dir), page)
        self.set_status(204)
        self.finish()


class _Resume(JupyterHandler):
    """The server's own address. It leads to the page that it was started on, until another has been read."""

    @web.authenticated
    def get(self, first: str) -> None:
        page = self.settings.get(_READING, first)
        query = f"?{self.request.query}" if self.request.query else ""
        self.redirect(url_path_join(self.base_url, "doc/tree", url_escape(page)) + query)


class _Launcher(LabApp):  # type: ignore[misc]
    @classmethod
    def initialize_server(cls, *arguments: Any, **options: Any) -> Any:
        LabApp.serverapp_class = stopping.ServerApp
        server = LabApp.initialize_server(*arguments, **options)
        for _pattern, _handler, *given in server.starter_app.handlers:
            if given and "overrides" in given[0]:  # What JupyterLab has read, and its settings API will serve.
                _add_defaults(given[0]["overrides"])
        # The build check would start Node.js at every page load, and nothing of ours is built.
        server.web_app.settings.setdefault("page_config_data", {}).update(oriflamme=_course(), buildCheck=False)
        address = url_path_join(server.base_url, "oriflamme/place")
        server.web_app.add_handlers(".*$", [(address, _Place), (f"{address}/(.+)", _Resume)])
        warming.start()
        return server


if __name__ == "__main__":
    _Launcher.launch_instance()
