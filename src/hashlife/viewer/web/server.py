"""The web server, and the one thread that uses the engine.

The engine serves one caller at a time, so the server, on a thread of its own, never calls it. It
queues each request for the `Worker`, and stays free to say how far one has got and to cancel it.
The worker runs on the main thread, which is where Ctrl-C can stop it.
"""

import asyncio
import mimetypes
import secrets
import socket
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread
from typing import NoReturn

import uvicorn
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from hashlife.support import limits
from hashlife.support.errors import HashlifeError
from hashlife.viewer.activity import Activity
from hashlife.viewer.page.messages import Message
from hashlife.viewer.page.requests import REQUESTS, answer, progress_of
from hashlife.viewer.web.guard import Guard
from hashlife.viewer.workspace import Workspace

_HOST = "127.0.0.1"
_LONGEST_WAIT = 0.2
"""In seconds. On Windows, Ctrl-C is not noticed until a wait for the queue ends."""
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
"""The system's own list may be wrong, as Windows' often is, and a browser then refuses the file."""

Work = Callable[[Activity], Message]


class Worker:
    """A queue of work, which any thread may add to and the caller of `run` carries out."""

    def __init__(self) -> None:
        self.activity: Activity | None = None
        self._queue: SimpleQueue[tuple[Work, Future[Message]]] = SimpleQueue()

    def submit(self, work: Work) -> Future[Message]:
        future: Future[Message] = Future()
        self._queue.put((work, future))
        return future

    def cancel(self) -> None:
        if activity := self.activity:
            activity.cancelled = True

    def run(self) -> NoReturn:
        while True:
            with suppress(Empty):
                self._do(*self._queue.get(timeout=_LONGEST_WAIT))

    def _do(self, work: Work, future: Future[Message]) -> None:
        self.activity = Activity()
        try:
            future.set_result(work(self.activity))
        except Exception as error:
            future.set_exception(error)
        finally:
            self.activity = None


def serve(workspace: Workspace, port: int, announce: Callable[[str, str], object]) -> NoReturn:
    """Serve the page until Ctrl-C. Port 0 is any that is free.

    `announce` is given the page's address, and another that leads there only once.
    """
    try:
        listener = socket.create_server((_HOST, port))
    except OSError as error:
        reason = str(error.strerror).partition(" (while")[0]
        raise HashlifeError(f"cannot listen on port {port}: {reason}") from None
    # A reply's head and body are written apart, and Nagle's algorithm would hold the body back.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    token = secrets.token_urlsafe(18)
    ticket = secrets.token_urlsafe(18)
    worker = Worker()
    app = Guard(_application(workspace, worker, token), token, ticket)
    config = uvicorn.Config(app, log_level="warning", lifespan="off", ws="none")
    Thread(target=_run, args=(uvicorn.Server(config), listener), daemon=True).start()
    origin = f"http://{_HOST}:{listener.getsockname()[1]}"
    announce(f"{origin}/{token}/", f"{origin}/{ticket}/")
    worker.run()


def _run(server: uvicorn.Server, listener: socket.socket) -> None:
    # Windows' usual loop prints a traceback whenever a browser drops a connection.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(server.serve([listener]))


def _application(workspace: Workspace, worker: Worker, token: str) -> Starlette:
    for extension, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, extension)

    async def command(request: Request) -> Response:
        name = request.path_params["name"]
        if name not in REQUESTS:
            return PlainTextResponse("there is no such command", 404)
        body = bytearray()
        try:
            async for chunk in request.stream():
                body += chunk
                if len(body) > limits.GUI_UPLOAD_BYTES:
                    return PlainTextResponse(_too_large(), 413)
        except ClientDisconnect:
            return Response(status_code=400)
        work = partial(answer, REQUESTS[name], workspace, bytes(body))
        reply = await asyncio.wrap_future(worker.submit(work))
        return Response(reply.encode(), media_type="application/octet-stream")

    async def progress(request: Request) -> Response:
        activity = worker.activity
        return JSONResponse(activity and progress_of(activity))

    async def cancel(request: Request) -> Response:
        worker.cancel()
        return Response(status_code=204)

    routes = [
        Route("/command/{name}", command, methods=["POST"]),
        Route("/progress", progress),
        Route("/cancel", cancel, methods=["POST"]),
        Mount("/", StaticFiles(packages=[("hashlife.viewer.page", "static")], html=True)),
    ]
    return Starlette(routes=[Mount(f"/{token}", routes=routes)])


def _too_large() -> str:
    return (
        f"an upload may be at most {limits.GUI_UPLOAD_BYTES >> 20} MiB; "
        "open a larger file with `hashlife gui FILE`"
    )
