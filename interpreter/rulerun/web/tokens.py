"""The secrets in links. A token opens one seat of one table, and is saved only as its hash."""

import base64
import hashlib
import hmac
import re
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field

from rulerun.web.requests import Refused

_TOKEN = re.compile(r"([0-9a-f]{12})-[A-Za-z0-9_-]{22}")
_SECRET_BYTES = 16


class NoTable(Refused):
    def __init__(self) -> None:
        super().__init__("This link leads to no table here.", 404)


def new_id() -> str:
    return secrets.token_hex(6)


def new_secret() -> str:
    return secrets.token_urlsafe(_SECRET_BYTES)


def new_token(table: str) -> str:
    return f"{table}-{new_secret()}"


def key_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def table_of(token: str) -> str:
    if not (found := _TOKEN.fullmatch(token)):
        raise NoTable
    return found[1]


@dataclass(frozen=True)
class HostKey:
    """The host's secret. It gives each key a second token, so a lost link can be had again."""

    secret: str = field(repr=False)

    def admits(self, given: str) -> bool:
        return hmac.compare_digest(given.encode(), self.secret.encode())

    def spare(self, table: str, key: str) -> str:
        digest = hmac.digest(self.secret.encode(), key.encode(), "sha256")[:_SECRET_BYTES]
        return f"{table}-{base64.urlsafe_b64encode(digest).decode().rstrip('=')}"

    def opened_by(self, token: str, keys: Iterable[str]) -> str:
        """The key whose spare this token is, or else the token's own."""
        table = table_of(token)
        fitting = (key for key in keys if hmac.compare_digest(self.spare(table, key), token))
        return next(fitting, key_of(token))
