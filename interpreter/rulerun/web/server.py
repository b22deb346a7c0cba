"""Runs the application under uvicorn."""

import socket

import uvicorn

from rulerun.diagnostics.errors import SetupError
from rulerun.diagnostics.phrases import quoted
from rulerun.web import limits
from rulerun.web.addresses import Whereabouts
from rulerun.web.routes import application
from rulerun.web.tables import Tables

PING_SECONDS = 8.0
"""A page that has gone silent is found to be away within twice this."""


def listen(host: str, port: int) -> socket.socket:
    """Port 0 takes any that is free."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=1024)
    except (OSError, ValueError, TypeError) as error:
        reason = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
        place = f"{quoted(host)}, port {port}"
        raise SetupError(f"cannot listen on {place}: {reason}; see --host and --port") from None
    # Connections inherit this. Without it, one small message waits for the last to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def server(tables: Tables, host: str, public: str | None = None) -> uvicorn.Server:
    config = uvicorn.Config(
        application(tables, Whereabouts(host, public)),
        ws="websockets-sansio",
        ws_max_size=limits.MESSAGE_BYTES,
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=PING_SECONDS,
        # Compression takes more time than it saves on a home network.
        ws_per_message_deflate=False,
        # An access log would hold the tokens.
        access_log=False,
        log_config=None,
        log_level="error",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=3,
    )
    return uvicorn.Server(config)
