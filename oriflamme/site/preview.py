"""`oriflamme preview`: a built site, served to this computer alone."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from ..terminal import show
from ..text import OriflammeError, say
from .folder import LIST

PORT = 8642  # Always the same, since a browser keeps games and progress by the address.


class _Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path: object) -> str:
        """Windows may have scripts registered as plain text."""
        return "text/javascript" if str(path).endswith(".js") else super().guess_type(str(path))

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # The copy for use offline asks for every file at once.

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser hangs up on what it no longer needs."""


def serve(folder: Path, port: int) -> None:
    if not (folder / LIST).is_file():
        raise OriflammeError("no-site", path=str(folder))
    try:
        server = _Server(("127.0.0.1", port), partial(_Handler, directory=str(folder)))
    except (OSError, OverflowError) as error:
        raise OriflammeError("port", port=port, reason=getattr(error, "strerror", error)) from None
    with server:
        show(say("site.serving", address=f"http://127.0.0.1:{server.server_port}/"))
        server.serve_forever()
