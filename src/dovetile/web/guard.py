"""Keeps other sites away from the server, and the page away from other sites."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

REQUEST_BYTES = 32 * 2**20

_LOCAL_HOST = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; form-action 'none'; "
    "object-src 'none'; frame-ancestors 'none'",
    "cross-origin-resource-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "cache-control": "no-cache",  # a new release must not run with the last one's modules
}


def refusal(status: int, message: str) -> JSONResponse:
    return JSONResponse({"error": message}, status)


class Guard:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refused = _objection(scope) if scope["type"] == "http" else None
        await (refused or self._app)(scope, receive, send_guarded)


def _objection(scope: Scope) -> JSONResponse | None:
    headers = Headers(scope=scope)
    host = headers.get("host", "")
    if not _LOCAL_HOST.fullmatch(host):
        return refusal(403, "this server answers only at 127.0.0.1 and localhost")
    if headers.get("origin", f"http://{host}") != f"http://{host}":
        return refusal(403, "this server answers only its own page")
    if scope["method"] != "POST":
        return None
    # No form can send this type, and another site's script would first have to ask for leave.
    if headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        return refusal(415, "a request must be JSON")
    length = headers.get("content-length", "")
    if "transfer-encoding" in headers or not re.fullmatch("[0-9]{1,20}", length):
        return refusal(411, "a request must state its length")
    if int(length) > REQUEST_BYTES:
        return refusal(413, f"the page takes up to {REQUEST_BYTES // 2**20} MB; use the command line")
    return None
