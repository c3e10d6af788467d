"""The Jupyter Server extension that `oriflamme lab` turns on. It tells JupyterLab of the course, and ends cleanly."""

import asyncio
import os
import signal
import threading
from collections.abc import Awaitable
from functools import partial
from pathlib import Path
from typing import Any
from weakref import WeakSet

from jupyter_core.utils import ensure_async
from jupyter_server.auth.authorizer import Authorizer
from jupyter_server.auth.decorator import authorized
from jupyter_server.auth.identity import User
from jupyter_server.base.handlers import APIHandler, JupyterHandler
from jupyter_server.extension.application import ExtensionApp
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_escape, url_path_join
from tornado import web

from ..course import course_files, outline
from ..text import LANGUAGES
from ..text.catalogue import catalogue
from . import launcher, warm_up

PATIENCE = 30.0  # Seconds to stop in. Jupyter itself gives a kernel five.
_READING = "oriflamme_page"
_NEWS = "@jupyterlab/apputils-extension:announcements"
_WAITED_FOR = ("contents", "nbconvert", "kernels", "sessions")


def _course() -> dict[str, object]:
    """What our JupyterLab extension is told, and without which it runs nothing by itself."""
    pages = {
        path: {
            "isLesson": page.section != "analysis",
            "lang": page.lang,
            "code": course_files.shipped_code(path),
            "toTry": course_files.shipped_code(path, to_try=True) or [],
        }
        for path, page in outline.every_page().items()
    }
    words = {
        lang: {key.removeprefix("lab."): text for key, text in catalogue(lang).items() if key.startswith("lab.")}
        for lang in LANGUAGES
    }
    return {"pages": pages, "words": words}


def _page_config(course: dict[str, object], _: JupyterHandler, config: dict[str, Any]) -> dict[str, Any]:
    """The build check would start Node.js at every page load, and the news would greet a learner with a question."""
    disabled = [*config["disabledExtensions"], _NEWS]
    return config | {"oriflamme": course, "buildCheck": False, "disabledExtensions": disabled}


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


class _Requests(Authorizer):
    """Notes the requests about files and kernels, since each begins by asking here. The server's authorizer decides."""

    def __init__(self, deciding: Authorizer) -> None:
        super().__init__()
        self.deciding = deciding
        self.is_closed = False
        self.tasks: WeakSet[asyncio.Task[object]] = WeakSet()

    def is_authorized(self, handler: JupyterHandler, user: User, action: str, resource: str) -> Awaitable[bool] | bool:
        is_websocket = action == "execute"
        if resource in _WAITED_FOR and not is_websocket and (task := asyncio.current_task()):
            if self.is_closed:
                raise web.HTTPError(503, "The server is stopping.")
            self.tasks.add(task)
        return self.deciding.is_authorized(handler, user, action, resource)


class Course(ExtensionApp):
    name = "oriflamme"
    serverapp: ServerApp

    def initialize_handlers(self) -> None:
        self.handlers += [("/oriflamme/place", _Place), ("/oriflamme/place/(.+)", _Resume)]

    def initialize_settings(self) -> None:
        self.settings["page_config_hook"] = partial(_page_config, _course())
        self.settings["authorizer"] = self.requests = _Requests(self.serverapp.authorizer)
        # On Windows, or without a terminal, Jupyter leaves Ctrl-C to Python, which would drop whatever is under way.
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, lambda *_: self.serverapp.stop(from_signal=True))
        warm_up.start()

    async def stop_extension(self) -> None:
        """Jupyter waits for this. It would leave a save half done, and stay for ever at a kernel that is starting."""
        deadline = threading.Timer(PATIENCE, self._give_up)
        deadline.daemon = True
        deadline.start()
        self.requests.is_closed = True
        await asyncio.gather(*self.requests.tasks, return_exceptions=True)
        kernels: Any = self.serverapp.kernel_manager
        stopping = [ensure_async(kernels.shutdown_kernel(kernel)) for kernel in kernels.list_kernel_ids()]
        await asyncio.gather(*stopping, return_exceptions=True)
        try:
            await ensure_async(kernels.shutdown_all())
        except Exception:  # A kernel that failed to start raises every time, so Jupyter would never get this far.
            self.serverapp.io_loop.stop()

    def _give_up(self) -> None:
        """Kernels end by themselves once their server has gone."""
        self.log.critical("Still not stopped after %g seconds. Exiting without waiting for the rest.", PATIENCE)
        os._exit(1)


def _jupyter_server_extension_points() -> list[dict[str, object]]:
    return [{"module": __name__, "app": Course}]
