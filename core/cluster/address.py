"""A broker's URL. No message here repeats it, since it may hold a password."""

from __future__ import annotations

import os
import re
import ssl
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, quote, unquote, urlsplit

from c89.core.errors import UsageError

_USUAL_PORT = 6379
_TLS_FILES = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")
_FORM = "redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE], or rediss:// for TLS"


@dataclass(frozen=True)
class Address:
    """`tls` has redis-py's arguments, or is None for a plain connection."""

    host: str
    port: int
    database: int
    tls: dict[str, Any] | None
    user: str = field(repr=False)
    password: str = field(repr=False)

    def __str__(self) -> str:
        return self._url("")

    def with_password(self) -> str:
        user, password = quote(self.user, ""), quote(self.password, "")
        return self._url(f"{user}:{password}@" if user or password else "")

    def without_password(self, text: str) -> str:
        for form in filter(None, (self.password, quote(self.password, ""))):
            text = text.replace(form, "***")
        return text

    def _url(self, credentials: str) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        scheme = "redis" if self.tls is None else "rediss"
        return f"{scheme}://{credentials}{host}:{self.port}/{self.database}"


def parse_address(url: str) -> Address:
    try:
        parts = urlsplit(url)
        port = parts.port or _USUAL_PORT
        files = dict(parse_qsl(parts.query, strict_parsing=bool(parts.query)))
    except ValueError:
        parts = None
    # An @ after the host is the end of a password that has a bare /, ? or # in it.
    if (
        parts is None
        or parts.scheme not in ("redis", "rediss")
        or not parts.hostname
        or not re.fullmatch(r"/?[0-9]{0,4}", parts.path)
        or "@" in parts.query
        or "#" in url
    ):
        raise UsageError(f"a broker's address is {_FORM}; write a password's /, ? and # with %")
    if not set(files) <= set(_TLS_FILES if parts.scheme == "rediss" else ()):
        raise UsageError(f"only rediss:// takes settings, which are: {', '.join(_TLS_FILES)}")
    for name, path in files.items():
        if not os.path.isfile(path):
            raise UsageError(f"the broker's {name}, '{path}', is not a file")
    # Left to itself, Celery would take any certificate.
    checks = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
    paths = {name: os.path.abspath(path) for name, path in files.items()}
    return Address(
        parts.hostname,
        port,
        int(parts.path.lstrip("/") or 0),
        {**checks, **paths} if parts.scheme == "rediss" else None,
        unquote(parts.username or ""),
        unquote(parts.password or ""),
    )
