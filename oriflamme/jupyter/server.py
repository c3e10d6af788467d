"""The JupyterLab server that `oriflamme lab` starts."""

import asyncio
import json
import os
import sys
import threading
from pathlib import Path
from typing import Any

# Where jsonschema finds this, it builds a parser that Jupyter never uses, and that takes most of the server's start.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
# ruff: noqa: E402

from jupyter_core.utils import ensure_async
from jupyter_server import serverapp
from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import APIHandler, JupyterHandler
from jupyter_server.utils import url_escape, url_path_join
from jupyterlab.labapp import LabApp
from tornado import web

from ..course import course_files, outline
from ..text import LANGUAGES
from ..text.catalogue import catalogue
from . import launcher, warm_up

# A Jupyter server that ends when it is told to. Jupyter's own can stay for ever, no longer listening.


PATIENCE = 30.0  # Seconds. Jupyter itself gives a kernel five.
_PAUSE = 0.1
_TRIES = 100
_ON_FILES = ("contents", "nbconvert")  # Jupyter's names for the requests that work in threads.


def _is_file_request(task: asyncio.Task[object]) -> bool:
    """Tornado keeps no list of requests, but each is a task that runs a method of its handler."""
    handlers = [frame.f_locals.get("self") for frame in task.get_stack(limit=1)]
    return any(getattr(handler, "auth_resource", None) in _ON_FILES for handler in handlers)


class ServerApp(serverapp.ServerApp):
    """It keeps Jupyter's name, which heads each line of the log."""

    async def cleanup_extensions(self) -> None:
        self._set_deadline()  # This is the first step of stopping.
        await super().cleanup_extensions()

    async def cleanup_kernels(self) -> None:
        """Jupyter's raises at a kernel that is starting or restarting, and its loop is then never stopped."""
        for _ in range(_TRIES):  # A kernel that failed to start raises every time.
            try:
                await ensure_async(self.kernel_manager.shutdown_all())
            except Exception:
                self.log.debug("A kernel can't be stopped yet.", exc_info=True)
                await asyncio.sleep(_PAUSE)
            else:
                return

    def start_ioloop(self) -> None:
        super().start_ioloop()
        self._set_deadline()  # Ctrl-C on Windows, or without a terminal, ends the loop with no cleanup.
        self.io_loop.run_sync(self._finish_file_requests)

    async def _finish_file_requests(self) -> None:
        """One that the loop has dropped leaves a save half done, and a thread that Python would wait for."""
        await self.http_server.close_all_connections()
        await asyncio.gather(*filter(_is_file_request, asyncio.all_tasks()), return_exceptions=True)

    def _set_deadline(self) -> None:
        timer = threading.Timer(PATIENCE, self._give_up)
        timer.daemon = True
        timer.start()

    def _give_up(self) -> None:
        """Kernels end by themselves once their server has gone."""
        self.log.critical("Still not stopped after %g seconds. Exiting without waiting for the rest.", PATIENCE)
        os._exit(1)


# JupyterLab as it is configured here, with what our extension needs to run the course.
# Our defaults go beneath every setting of the environment's own. JupyterLab has no option for that: another settings
# folder would hide the environment's, and `labconfig` outranks it.


_DEFAULTS = Path(__file__).parent / "lab-settings.json"
_READING = "oriflamme_page"


def _add_defaults(overrides: dict[str, dict[str, object]]) -> None:
    for plugin, defaults in json.loads(_DEFAULTS.read_bytes()).items():
        overrides[plugin] = defaults | overrides.get(plugin, {})


def _course() -> dict[str, object]:
    """What our extension is told, and without which it runs nothing by itself."""
    pages = {
        path: {"isLesson": page.section != "analysis", "lang": page.lang, "code": course_files.shipped_code(path)}
        for path, page in outline.every_page().items()
    }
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
        if (page := self.request.body.decode(errors="replace")) not in outline.every_page():
            raise web.HTTPError(400, "That is no page of the course.")
        self.settings[_READING] = page
        launcher.note(Path(self.contents_manager.root_dir), page)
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
        LabApp.serverapp_class = ServerApp
        server = LabApp.initialize_server(*arguments, **options)
        for _pattern, _handler, *given in server.starter_app.handlers:
            if given and "overrides" in given[0]:  # What JupyterLab has read, and its settings API will serve.
                _add_defaults(given[0]["overrides"])
        # The build check would start Node.js at every page load, and nothing of ours is built.
        server.web_app.settings.setdefault("page_config_data", {}).update(oriflamme=_course(), buildCheck=False)
        address = url_path_join(server.base_url, "oriflamme/place")
        server.web_app.add_handlers(".*$", [(address, _Place), (f"{address}/(.+)", _Resume)])
        warm_up.start()
        return server


if __name__ == "__main__":
    _Launcher.launch_instance()
