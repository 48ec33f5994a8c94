"""The server's public address, and the other sites that may call it."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from emo_demo.errors import InputError

PUBLIC_URL, ALLOW_ORIGIN = "EMO_DEMO_PUBLIC_URL", "EMO_DEMO_ALLOW_ORIGIN"

_ADDRESS = re.compile(
    r"(?P<scheme>https?)://(?P<name>[\w.-]+|\[[\da-f:.]+\])(?::(?P<port>\d{1,5}))?"
    r"(?P<path>(?:/[\w~-][\w.~-]*)*)/?",
    re.ASCII | re.IGNORECASE,
)
_USUAL_PORTS = {"http": 80, "https": 443}


@dataclass(frozen=True)
class Site:
    """Origins are spelt as a browser sends them."""

    origin: str = ""  # of the public address; empty if there is none
    path: str = ""  # as in `/emo`
    callers: tuple[str, ...] = ()

    @classmethod
    def of(cls, public_url: str | None, callers: Iterable[str]) -> Self:
        origins = []
        for caller in callers:
            origin, path = _split(caller, "--allow-origin", "https://example.org")
            if path:
                raise InputError(f"An origin has no path: give --allow-origin {origin}.")
            origins.append(origin)
        if not public_url:
            return cls(callers=tuple(origins))
        return cls(*_split(public_url, "--public-url", "https://example.org/emo"), tuple(origins))

    @classmethod
    def from_environment(cls) -> Self:
        return cls.of(os.environ.get(PUBLIC_URL), os.environ.get(ALLOW_ORIGIN, "").split())

    def as_environment(self) -> dict[str, str]:
        return {PUBLIC_URL: self.url, ALLOW_ORIGIN: " ".join(self.callers)}

    @property
    def url(self) -> str:
        return self.origin and f"{self.origin}{self.path}/"


def _split(address: str, option: str, example: str) -> tuple[str, str]:
    found = _ADDRESS.fullmatch(address.strip())
    if not found or int(found["port"] or 0) > 65535:
        raise InputError(
            f"“{address[:100]}” will not do for {option}: write it as {example}, "
            "in ASCII and with no query, password or wildcard."
        )
    scheme = found["scheme"].lower()
    port = int(found["port"] or _USUAL_PORTS[scheme])
    origin = f"{scheme}://{found['name'].lower()}" + f":{port}" * (port != _USUAL_PORTS[scheme])
    return origin, found["path"]
