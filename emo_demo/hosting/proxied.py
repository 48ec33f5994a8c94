"""Undoes what a proxy may have done to a request: cut off our path, or rewritten `Host`."""

from dataclasses import dataclass
from urllib.parse import quote

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send


@dataclass
class Proxied:
    app: ASGIApp
    base: str  # as in `/emo`, or empty

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        if not f"{scope['path']}/".startswith(f"{self.base}/"):
            path = self.base + scope["path"]
            scope = {**scope, "path": path, "raw_path": quote(path).encode()}
        inner = f"{scope['scheme']}://{Headers(scope=scope).get('host')}/"

        async def send_relative(message: Message) -> None:
            """A redirect must not lead to the address that only the proxy can reach."""
            if message["type"] == "http.response.start" and 300 <= message["status"] < 400:
                headers = MutableHeaders(scope=message)
                if (target := headers.get("location", "")).startswith(inner):
                    headers["location"] = "/" + target.removeprefix(inner).lstrip("/\\")
            await send(message)

        await self.app(scope, receive, send_relative)
