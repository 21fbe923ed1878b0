"""Keeps out other users of the machine, and other sites that are open in the browser."""

import re
import time
from secrets import compare_digest

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# With any port, since SSH may forward another one.
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]+)?")

_TICKET_SECONDS = 120
"""Long enough for a browser to start. If none does, the ticket must not lie there for others."""

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    """The token is the first part of every path, so the page's relative addresses all carry it.

    Other users can read a browser's command line. So a browser is started with the ticket, which
    leads to the token only once.
    """

    def __init__(self, app: ASGIApp, token: str, ticket: str) -> None:
        self._app = app
        self._token = token
        self._ticket: str | None = ticket
        self._ticket_expiry = time.monotonic() + _TICKET_SECONDS

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._responder(Headers(scope=scope), scope["path"])
        await app(scope, receive, send_with_headers)

    def _responder(self, headers: Headers, path: str) -> ASGIApp:
        host = headers.get("host", "")
        if not _LOOPBACK.fullmatch(host):
            return _refusal("This server answers only to localhost.")
        if headers.get("origin") not in (None, f"http://{host}"):
            return _refusal("This server answers only to its own page.")
        secret = path.removeprefix("/").partition("/")[0].encode()
        if compare_digest(secret, self._token.encode()):
            return self._app
        if self._ticket and compare_digest(secret, self._ticket.encode()):
            self._ticket = None
            if time.monotonic() < self._ticket_expiry:
                return RedirectResponse(f"/{self._token}/", 303)
        return _refusal(
            "Open the whole address that `hashlife gui` printed. It is new on every start."
        )


def _refusal(reason: str) -> ASGIApp:
    return PlainTextResponse(reason, 403)
