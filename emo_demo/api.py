"""The JSON routes beside the pages. They share the pages' event loop, so work runs in threads."""

import json
import logging
import traceback
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

import anyio
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from emo_demo.analysis import STATUS_SENTENCES
from emo_demo.chunks import chunks
from emo_demo.errors import CheckpointError
from emo_demo.hosting.callers import Caller, Callers, Lane
from emo_demo.limits import MAX_API_BYTES, MAX_API_ITEMS, MAX_TURN_CHARACTERS, MAX_TURNS
from emo_demo.models.folder import DEFAULT, checkpoint_folders

if TYPE_CHECKING:
    from emo_demo.analyzer import Analyzer

_SHORT_BYTES = 1_000
_CHATS_AT_ONCE, _CHARACTERS_AT_ONCE = 64, 4_000  # a long request gives way after this much
_SECONDS_FOR_BODY = 30
_SECONDS_TO_DISCARD = 5
_SHAPE = '{"turns": ["a message"]}'
# ASCII is valid JSON for every string, even one with half a surrogate pair.
_to_json = json.JSONEncoder(separators=(",", ":"), ensure_ascii=True).encode


def routes(base: str = "") -> list[Route]:
    """Streamlit answers an unknown path with the page, so all under ours are claimed."""
    callers = Callers()
    paths = {
        _Endpoint("POST", _analyze, callers): ("/api/analyze", "/api/analyze/"),
        _Endpoint("GET", _toxic, callers): ("/toxic", "/toxic/"),
        _Endpoint(None, _unknown, callers): ("/api", "/api/{rest:path}", "/toxic/{rest:path}"),
    }
    return [Route(base + path, endpoint) for endpoint in paths for path in paths[endpoint]]


async def _analyze(request: Request, caller: Caller) -> str:
    body = await _body(request)
    lane = _lane(caller, len(body))
    chats, is_list = await lane.run(_parse, body)
    analyzer = await lane.run(_analyzer, request)
    parts = []
    for chunk in chunks(enumerate(chats), _CHATS_AT_ONCE, _CHARACTERS_AT_ONCE):
        if await request.is_disconnected():
            raise ClientDisconnect
        parts.append(await lane.run(_analyses_as_json, analyzer, [chat for _, chat in chunk]))
    return f"[{','.join(parts)}]" if is_list else parts[0]


def _lane(caller: Caller, size: int) -> Lane:
    return caller.short if size <= _SHORT_BYTES else caller.long


async def _toxic(request: Request, caller: Caller) -> str:
    texts = request.query_params.getlist("text")
    if len(texts) != 1:
        raise HTTPException(400, "Give one message, as in /toxic/?text=hello.")
    _refuse_long(texts)
    lane = _lane(caller, len(texts[0].encode()))
    analyzer = await lane.run(_analyzer, request)
    if "toxicity" not in analyzer.heads:
        raise HTTPException(422, f"{analyzer.name} has no toxicity head: choose another model.")
    analysis = await lane.run(analyzer.analyze, *texts)
    if analysis.toxicity is None:
        raise HTTPException(422, STATUS_SENTENCES[analysis.status])
    return _to_json(analysis.toxicity)


async def _unknown(_request: Request, _caller: Caller) -> str:
    raise HTTPException(404, "There is no such route: use POST /api/analyze or GET /toxic/?text=.")


@dataclass(frozen=True)
class _Endpoint:
    """An ASGI app that answers in JSON whatever the method, and whatever goes wrong."""

    method: str | None
    handle: Callable[[Request, Caller], Awaitable[str]]
    callers: Callers

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope, receive)
        try:
            response = _response(await self._answer(request))
        except ClientDisconnect:
            return
        except HTTPException as refusal:
            response = _response(_to_json({"error": refusal.detail}), refusal.status_code)
            response.headers.update(refusal.headers or {})
        except Exception as error:
            # An exception's message may quote the request, so only its place is logged.
            frames = "".join(traceback.format_tb(error.__traceback__))
            logging.getLogger(__name__).error("%s in the API\n%s", type(error).__name__, frames)
            response = _response(_to_json({"error": "The server failed: see its log."}), 500)
        if response.status_code == 413 and request.method == "POST" and request.state.is_unread:
            await _answer_early(response, receive, send)
        else:
            await response(scope, receive, send)

    async def _answer(self, request: Request) -> str:
        if self.method not in (None, request.method):
            raise HTTPException(405, f"Use {self.method} here.", {"Allow": str(self.method)})
        with self.callers.admit(request.client.host if request.client else "") as caller:
            return await self.handle(request, caller)


def _response(text: str, status: int = 200) -> Response:
    headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}
    return Response(text, status, headers, "application/json")


async def _answer_early(response: Response, receive: Receive, send: Send) -> None:
    """Most clients send everything before they read, and would see only a broken connection."""
    start = {"status": response.status_code, "headers": response.raw_headers}
    await send({"type": "http.response.start", **start})
    await send({"type": "http.response.body", "body": response.body, "more_body": True})
    with anyio.move_on_after(_SECONDS_TO_DISCARD):
        while (await receive()).get("more_body"):
            pass
    await send({"type": "http.response.body"})


async def _body(request: Request) -> bytearray:
    """Counted as it arrives, since a request need not declare its length."""
    too_big = HTTPException(413, f"The request is over {MAX_API_BYTES // 2**20} MB: split it.")
    request.state.is_unread = True
    if int(request.headers.get("content-length", 0)) > MAX_API_BYTES:
        raise too_big
    body = bytearray()
    with suppress(TimeoutError), anyio.fail_after(_SECONDS_FOR_BODY):
        while request.state.is_unread:
            message = await request.receive()
            if message["type"] == "http.disconnect":
                raise ClientDisconnect
            body += message.get("body", b"")
            request.state.is_unread = message.get("more_body", False)
            if len(body) > MAX_API_BYTES:
                raise too_big
        return body
    raise HTTPException(408, f"The request took over {_SECONDS_FOR_BODY} s to arrive: resend it.")


def _parse(body: bytearray) -> tuple[list[list[str]], bool]:
    """The chats, and whether they came as a list."""
    try:
        sent = json.loads(body)
    except json.JSONDecodeError as error:
        raise HTTPException(400, f"The body is not valid JSON ({error}): send {_SHAPE}.") from None
    except RecursionError:
        raise HTTPException(400, f"The JSON is nested too deeply: send {_SHAPE}.") from None
    except ValueError:
        raise HTTPException(400, f"The body is not valid JSON in UTF-8: send {_SHAPE}.") from None
    if not isinstance(sent, list):
        _refuse_long(turns := _turns(sent, "The body"))
        return [turns], False
    if len(sent) > MAX_API_ITEMS:
        raise HTTPException(413, f"The list has over {MAX_API_ITEMS:,} items: split it.")
    return [_turns(item, f"The item at index {place}") for place, item in enumerate(sent)], True


def _turns(item: object, name: str) -> list[str]:
    turns = item.get("turns") if isinstance(item, dict) else None
    if not isinstance(item, dict) or not isinstance(turns, list):
        raise HTTPException(422, f"{name} is not an object with a list of turns: send {_SHAPE}.")
    if not 1 <= len(turns) <= MAX_TURNS:
        raise HTTPException(422, f"{name} has {len(turns)} turns: give 1 to {MAX_TURNS}.")
    if not all(isinstance(turn, str) for turn in turns):
        raise HTTPException(422, f"{name} has a turn that is not a string: send {_SHAPE}.")
    if "model" in item:
        raise HTTPException(422, f"{name} names a model: put ?model=NAME in the address instead.")
    return turns


def _refuse_long(turns: list[str]) -> None:
    """For a request of one chat. In a list, such a chat gets a status and stops no other."""
    if max(map(len, turns)) > MAX_TURN_CHARACTERS:
        raise HTTPException(413, STATUS_SENTENCES["too_long"])


def _analyzer(request: Request) -> "Analyzer":
    from emo_demo.loaded import shared_analyzer  # PyTorch must not hold up the server's start

    name, names = request.query_params.get("model", DEFAULT), checkpoint_folders()
    if name not in names:  # never a path: a caller must not reach the server's other folders
        raise HTTPException(404, f"There is no such model: choose one of {', '.join(names)}.")
    try:
        return shared_analyzer(name)
    except CheckpointError as error:
        raise HTTPException(503, str(error)) from None


def _analyses_as_json(analyzer: "Analyzer", chats: list[list[str]]) -> str:
    return ",".join(_to_json(analysis.to_dict()) for analysis in analyzer.analyze_many(chats))
