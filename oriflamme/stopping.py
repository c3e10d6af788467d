"""A Jupyter server that ends when it is told to. Jupyter's own can stay for ever, no longer listening."""

import asyncio
import os
import threading

from jupyter_core.utils import ensure_async
from jupyter_server import serverapp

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
