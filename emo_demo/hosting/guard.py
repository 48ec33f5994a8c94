"""Keeps other web sites out. A browser lets any of them send requests to the visitor's machine."""

import socket
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse, PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from emo_demo.hosting.site import Site

# Nobody can register these, so no web site can point one at us.
_PRIVATE_ENDINGS = (".local", ".localdomain", ".internal", ".home.arpa", ".lan")


@dataclass
class Guard:
    app: ASGIApp
    site: Site
    listening_on: str

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        headers = Headers(scope=scope)
        refusal = self._refusal(headers)
        if scope["type"] == "websocket":
            if refusal:
                return await send({"type": "websocket.close"})
            # To judge an origin itself, Streamlit would ask an outside service for our address.
            del MutableHeaders(scope=scope)["origin"]
        elif refusal and "text/html" in headers.get("accept", ""):
            return await PlainTextResponse(refusal, 403)(scope, receive, send)
        elif refusal:
            return await JSONResponse({"error": refusal}, 403)(scope, receive, send)
        await self.app(scope, receive, send)

    def _refusal(self, headers: Headers) -> str | None:
        host, origin = headers.get("host", "localhost"), headers.get("origin")
        if not self._is_ours(_name(f"//{host}")):
            return (
                "Emo Demo does not answer to this name. To serve it at this address, "
                "start it with --public-url, or set EMO_DEMO_PUBLIC_URL."
            )
        if origin is None:  # a program, a followed link, or an image or script on some page
            is_foreign = headers.get("sec-fetch-site") in ("cross-site", "same-site")
            is_allowed = not is_foreign or headers.get("sec-fetch-mode") != "no-cors"
        else:
            known = (f"http://{host}", f"https://{host}", self.site.origin, *self.site.callers)
            is_allowed = origin in filter(None, known)
        if is_allowed:
            return None
        return (
            "Emo Demo does not answer pages of other sites. Start it with --allow-origin for "
            "that site, or with --public-url if it is behind a proxy."
        )

    def _is_ours(self, name: str) -> bool:
        if not name:
            return False
        if _is_loopback(name) or name in (self.listening_on.lower(), _name(self.site.origin)):
            return True
        if _is_loopback(self.listening_on) and not self.site.origin:
            return False
        # Neighbours and proxies use an address or a private name. An IPv6 address has no dot.
        is_address = name.replace(".", "").isdecimal()
        is_private = "." not in name or name.endswith(_PRIVATE_ENDINGS)
        return is_address or is_private or name == socket.gethostname().lower()


def _name(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").removesuffix(".")
    except ValueError:
        return ""


def _is_loopback(name: str) -> bool:
    try:
        return ip_address(name).is_loopback
    except ValueError:
        return name.rpartition(".")[2] == "localhost"
