"""Runs the application under uvicorn."""

import socket
from ipaddress import ip_address

import ifaddr
import uvicorn

from rulerun.diagnostics.errors import SetupError
from rulerun.diagnostics.phrases import quoted
from rulerun.web import limits
from rulerun.web.guard import is_everywhere
from rulerun.web.routes import application
from rulerun.web.tables import Tables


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


def addresses(host: str, port: int) -> list[str]:
    """Where to open the lobby. Phones seldom know a computer by name, so they get its numbers."""
    hosts = [host]
    if is_everywhere(host):
        found = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
        # ifaddr gives an IPv6 address as a tuple.
        own = [ip_address(ip if isinstance(ip, str) else ip[0]) for ip in found]
        own = [ip for ip in own if ip.version == ip_address(host).version and not ip.is_link_local]
        hosts = [str(ip) for ip in own if not ip.is_loopback] or ["localhost"]
    return [f"http://{f'[{each}]' if ':' in each else each}:{port}/" for each in hosts]


def server(tables: Tables, host: str) -> uvicorn.Server:
    config = uvicorn.Config(
        application(tables, host),
        ws="websockets-sansio",
        ws_max_size=limits.MESSAGE_BYTES,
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
