"""Measure twenty visitors typing at once, alone and beside someone who sends the most allowed.

    pip install -e ".[benchmark]"
    python benchmarks/visitors.py

It starts a server of its own on 127.0.0.1. Twenty browsers would measure the browsers, so one
visit is recorded in Chromium, and each visitor replays it on a WebSocket with texts of their own.
"""

import json
import random
import shutil
import time
import urllib.request
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Page, sync_playwright
from speed import running_server
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect

from emo_demo.limits import MAX_API_ITEMS, MAX_UPLOAD_BYTES, MAX_UPLOAD_ROWS

VISITORS, EDITS, SECONDS_BETWEEN = 20, 5, 4
FLOODING_REQUESTS = 8
_RECORDED = "a recorded edit"
_PATIENCE = 120  # seconds


def main() -> None:
    with running_server() as (url, server, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        visit = _record(browser.new_page(), url)
        print(
            "Beside | Edit: median, 95th percentile | API: the same | Processor | Memory",
            flush=True,
        )
        _measure("nobody", url, visit, server)
        with _flooding(url):
            _measure(f"{FLOODING_REQUESTS} full lists at the API", url, visit, server)
        with _uploading(browser.new_page(), url):
            _measure("the largest upload", url, visit, server)


def _measure(beside: str, url: str, visit: list[bytes], server: psutil.Process) -> None:
    before = sum(server.cpu_times()[:2])
    with ThreadPoolExecutor(VISITORS) as pool:
        visits = pool.map(lambda _: _replay(url, visit), range(VISITORS))
        edits, calls = zip(*(pair for pairs in visits for pair in pairs), strict=True)
    cuts = (quantiles(waits, n=20) for waits in (edits, calls))
    figures = " | ".join(f"{cut[9]:.2f} s, {cut[18]:.2f} s" for cut in cuts)
    work = sum(server.cpu_times()[:2]) - before
    print(
        f"{beside} | {figures} | {work:.1f} s | {server.memory_info().rss / 1e6:.0f} MB", flush=True
    )


def _record(page: Page, url: str) -> list[bytes]:
    """What a browser sends to open the page, up to one edit."""
    sent: list[bytes] = []

    def keep(frame: bytes | str) -> None:
        sent.extend([frame] if isinstance(frame, bytes) else [])

    page.on("websocket", lambda socket: socket.on("framesent", keep))
    page.set_default_timeout(_PATIENCE * 1000)
    page.route("**/*Plotly*.js", lambda route: route.abort())  # it is no work for the server
    page.goto(url)
    page.locator(".st-key-tokens").wait_for()
    page.locator(".st-key-last_turn input").fill(_RECORDED)
    page.locator(".st-key-tokens").get_by_text(_RECORDED).first.wait_for()
    page.close()
    reruns = [frame for frame in sent if BackMsg.FromString(frame).HasField("rerun_script")]
    return reruns[: [_RECORDED.encode() in frame for frame in reruns].index(True) + 1]


def _replay(url: str, visit: list[bytes]) -> list[tuple[float, float]]:
    """The waits for each edit, and for the same text through the API."""
    waits = []
    time.sleep(random.uniform(0, SECONDS_BETWEEN))
    with connect(f"ws{url.removeprefix('http')}/_stcore/stream", max_size=None, proxy=None) as to:
        for frame in visit[:-1]:
            _rerun(to, frame)
        for _ in range(EDITS):
            time.sleep(random.uniform(0, 2 * SECONDS_BETWEEN))
            text = _message(60)
            waits.append((_timed(_edit, to, visit[-1], text), _timed(_call, url, [text])))
    return waits


def _edit(to: ClientConnection, recorded: bytes, text: str) -> None:
    edit = BackMsg.FromString(recorded)
    for widget in edit.rerun_script.widget_states.widgets:
        if widget.string_value == _RECORDED:
            widget.string_value = text
    if text.encode() not in _rerun(to, edit.SerializeToString()):
        raise RuntimeError("The page did not show the edit.")


def _rerun(to: ClientConnection, frame: bytes) -> bytes:
    to.send(frame)
    drawn = b""
    while True:
        drawn += (received := to.recv(_PATIENCE, decode=False))
        message = ForwardMsg.FromString(received)
        is_cut_short = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN
        if message.HasField("script_finished") and not is_cut_short:
            return drawn


def _call(url: str, texts: list[str]) -> None:
    body = json.dumps([{"turns": [text]} for text in texts]).encode()
    urllib.request.urlopen(f"{url}/api/analyze", body, _PATIENCE).read()


@contextmanager
def _flooding(url: str) -> Iterator[None]:
    """Each list takes minutes, and the server drops it when its caller hangs up."""
    body = json.dumps([{"turns": [_message(2000)]} for _ in range(MAX_API_ITEMS)])
    callers = [HTTPConnection(url.removeprefix("http://")) for _ in range(FLOODING_REQUESTS)]
    for caller in callers:
        caller.request("POST", "/api/analyze", body)
    yield
    for caller in callers:
        caller.close()


@contextmanager
def _uploading(page: Page, url: str) -> Iterator[None]:
    """The visitors arrive as the upload ends, so they meet both its reading and its scoring."""
    length = MAX_UPLOAD_BYTES // 2**20 * 10**6 // MAX_UPLOAD_ROWS - 2  # the browser's megabytes
    with TemporaryDirectory() as folder:
        file = Path(folder, "largest.csv")
        file.write_text("\n".join(["text", *(_message(length) for _ in range(MAX_UPLOAD_ROWS))]))
        page.set_default_timeout(_PATIENCE * 1000)
        page.goto(f"{url}/files")
        with page.expect_response(lambda response: response.request.method == "PUT"):
            page.locator("input[type=file]").first.set_input_files(file)
        yield
        page.get_by_role("progressbar").first.wait_for()  # it was accepted, and is being scored


def _message(length: int) -> str:
    """Each differs, so that no cache helps."""
    words = "the order came late and I am really happy sad that you never called back about this"
    return " ".join(random.choices(words.split(), k=length // 3))[:length].strip()


def _timed(work: Callable[..., None], *arguments: object) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


if __name__ == "__main__":
    main()
