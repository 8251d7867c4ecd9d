"""The socket, and whom it answers: this computer's browser, for this server's own pages."""

import errno
import logging
import socket
from typing import Any

from flask import Response, abort, request
from waitress.server import create_server

from hustings.core.errors import InputError
from hustings.serve.night import Follower
from hustings.serve.pages import create_app
from hustings.warehouse.opened import Warehouse

LOOPBACK = "127.0.0.1"
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


def listen(warehouse: Warehouse, night: Follower, port: int) -> Any:
    """A server that has its port, and answers once it is `run()`."""
    try:
        bound = socket.create_server((LOOPBACK, port))
    except OSError as error:
        fault = "is taken" if error.errno == errno.EADDRINUSE else "is not allowed"
        raise InputError(f"Port {port} {fault}. Choose another with --port.") from error
    app = create_app(warehouse, night)
    # Any other name is a website that has pointed its own at this computer.
    app.config["TRUSTED_HOSTS"] = [LOOPBACK, "localhost"]
    app.before_request(_refuse_other_sites)
    app.after_request(_with_headers)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a request may wait its turn
    return create_server(app, sockets=[bound])


def _refuse_other_sites() -> None:
    """Another site may link to a page here, but may not fetch or embed anything."""
    headers = request.headers
    is_foreign = headers.get("Sec-Fetch-Site") in {"cross-site", "same-site"}
    is_link = headers.get("Sec-Fetch-Dest") == "document"
    if request.origin not in {None, f"http://{request.host}"} or (is_foreign and not is_link):
        abort(403, "Hustings answers only its own pages.")


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
