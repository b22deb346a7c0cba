"""Where this server can be found: on this computer, on a home network, or behind a proxy."""

from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

import ifaddr

from rulerun.diagnostics.errors import SetupError
from rulerun.diagnostics.phrases import quoted

_USUAL_PORTS = {"http": 80, "https": 443}


def as_number(host: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(host)
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    address = as_number(host)
    return address.is_loopback if address else host.lower() == "localhost"


def host_in(header: str) -> str:
    """A Host header without its port."""
    header = header.lower()
    return header[1:].partition("]")[0] if header.startswith("[") else header.partition(":")[0]


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def addresses(host: str, port: int) -> list[str]:
    """Where to open the lobby. Phones seldom know a computer by name, so they get its numbers."""
    hosts = [host]
    if (wanted := as_number(host)) and wanted.is_unspecified:
        found = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips)
        # ifaddr gives an IPv6 address as a tuple.
        own = [ip_address(ip if isinstance(ip, str) else ip[0]) for ip in found]
        own = [ip for ip in own if ip.version == wanted.version and not ip.is_link_local]
        hosts = [str(ip) for ip in own if not ip.is_loopback] or ["localhost"]
    return [f"http://{_bracketed(each)}:{port}/" for each in hosts]


def public_origin(url: str) -> str:
    """As a browser would write it in an Origin header."""
    try:
        parts = urlsplit(url.strip())
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError:
        host = ""
    if not host or " " in host or parts.scheme not in _USUAL_PORTS or parts.username:
        raise SetupError(f"--public-url must be like https://cards.example, not {quoted(url)}")
    if parts.path.strip("/") or parts.query or parts.fragment:
        raise SetupError("--public-url can have no path: give the table a name or port of its own")
    suffix = "" if port in (None, _USUAL_PORTS[parts.scheme]) else f":{port}"
    return f"{parts.scheme}://{_bracketed(host)}{suffix}"


@dataclass(frozen=True)
class Whereabouts:
    listening_on: str
    public: str | None = None
    """The origin of a proxy or tunnel in front of it."""

    def for_friends(self, host_header: str, port: int) -> str:
        """The origin for links to others, from someone who came by this Host header."""
        if self.public:
            return self.public
        if is_loopback(host_in(host_header)) and not is_loopback(self.listening_on):
            return addresses(self.listening_on, port)[0].rstrip("/")
        return f"http://{host_header}"
