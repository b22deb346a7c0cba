"""Keeps other sites out: by the Host that they name, and by the Origin that browsers report."""

import socket

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from rulerun.web.addresses import Whereabouts, as_number, host_in, is_loopback

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    # A seat's token is in its address.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def answers_to(listening_on: str, header: str) -> bool:
    """Whether a Host header means this server. Any other name may have been rebound to it."""
    host = host_in(header)
    if is_loopback(host) or host == listening_on.lower():
        return True
    if is_loopback(listening_on):
        return False
    machine = socket.gethostname().lower()
    return as_number(host) is not None or host in (machine, f"{machine.partition('.')[0]}.local")


class Guard:
    def __init__(self, app: ASGIApp, whereabouts: Whereabouts) -> None:
        self._app, self._whereabouts = app, whereabouts

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        app = self._app
        if scope["type"] != "lifespan" and (objection := self._objection(scope)):
            is_page = scope["type"] == "http"
            app = PlainTextResponse(objection, 403) if is_page else WebSocketClose()
        await app(scope, receive, send_guarded)

    def _objection(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        # A proxy may pass on the public name, with or without its port, or else name this server.
        public = self._whereabouts.public
        is_public = public is not None and host_in(host) == host_in(public.partition("//")[2])
        is_direct = answers_to(self._whereabouts.listening_on, host)
        if not (is_public or is_direct):
            advice = "Use its address, or see --host and --public-url."
            return f"This server does not answer to that name. {advice}"
        if origin is None and scope.get("method") in ("GET", "HEAD"):
            return None
        own = [public, f"http://{host.lower()}" if is_direct else None]
        if (origin or "").lower() not in own:
            return "This server takes requests only from its own pages."
        return None
