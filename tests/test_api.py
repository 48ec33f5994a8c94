"""The JSON routes, on the real server."""

import asyncio
import http.client
import json
import logging
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote, urlsplit

import anyio
import pytest
from starlette.applications import Starlette

from emo_demo import api
from emo_demo.analyzer import Analyzer
from emo_demo.hosting.callers import BUSY_FROM
from emo_demo.labels import TOXICITIES
from emo_demo.limits import MAX_API_BYTES, MAX_API_ITEMS, MAX_TURN_CHARACTERS

CHAT = ["I got the job!", "Congratulations!", "I am so happy 😊"]


@pytest.fixture
def connection(server):
    opened = http.client.HTTPConnection(urlsplit(server).netloc, timeout=120)
    yield opened
    opened.close()


def answer(connection):
    response = connection.getresponse()
    assert response.headers["Content-Type"] == "application/json"
    return response.status, json.loads(response.read())


def ask(connection, path="/api/analyze", body=None, method=None, **options):
    if isinstance(body, dict | list):
        body = json.dumps(body)
    connection.request(method or ("GET" if body is None else "POST"), path, body, **options)
    return answer(connection)


def test_a_chat_gets_the_same_reading_as_in_python(connection, analyzer):
    status, found = ask(connection, body={"turns": CHAT})
    expected = analyzer.analyze(*CHAT).to_dict()
    assert (status, found.keys()) == (200, expected.keys())
    assert [turn["text"] for turn in found["turns"]] == CHAT
    assert found["emotion"]["probabilities"] == pytest.approx(expected["emotion"]["probabilities"])


def test_a_full_list_comes_back_in_order_and_a_bad_row_stops_nothing(connection):
    odd = ["", "a " * MAX_TURN_CHARACTERS, "Это совсем не английский текст", "so sad \ud83d"]
    texts = odd + [f"this is message number {n}" for n in range(MAX_API_ITEMS - len(odd))]
    status, found = ask(connection, body=[{"turns": [text]} for text in texts])
    assert status == 200
    assert [item["turns"][0]["text"] for item in found] == texts
    assert [item["status"] for item in found[:4]] == ["empty", "too_long", "not_english", "ok"]
    assert ask(connection, body=[]) == (200, [])


@pytest.mark.parametrize("path", ["/toxic/", "/toxic"])
def test_toxic_gives_six_flat_scores(connection, path):
    status, rude = ask(connection, f"{path}?text={quote('you are a stupid idiot')}")
    _, kind = ask(connection, f"{path}?text=have+a+nice+day")
    assert (status, tuple(rude)) == (200, TOXICITIES)
    assert rude["toxic"] > 0.5 > kind["toxic"]


REFUSALS = {
    "not JSON": ("/api/analyze", b'{"turns": [', 400, "not valid JSON"),
    "no body": ("/api/analyze", b"", 400, "not valid JSON"),
    "not UTF-8": ("/api/analyze", b'{"turns": ["caf\xe9"]}', 400, "UTF-8"),
    "nested": ("/api/analyze", b"[" * 500_000, 400, "nested too deeply"),
    "a string": ("/api/analyze", b'"hello"', 422, "list of turns"),
    "turns as a string": ("/api/analyze", {"turns": "hello"}, 422, "list of turns"),
    "a number": ("/api/analyze", [{"turns": ["hi"]}, {"turns": [1]}], 422, "index 1"),
    "no turns": ("/api/analyze", {"turns": []}, 422, "1 to 3"),
    "four turns": ("/api/analyze", {"turns": ["hi"] * 4}, 422, "1 to 3"),
    "model in the body": ("/api/analyze", {"turns": ["hi"], "model": "x"}, 422, "?model="),
    "long turn": ("/api/analyze", {"turns": ["a" * (MAX_TURN_CHARACTERS + 1)]}, 413, "20,000"),
    "many items": ("/api/analyze", [{"turns": ["hi"]}] * (MAX_API_ITEMS + 1), 413, "1,000"),
    "many bytes": ("/api/analyze", b" " * (10 * MAX_API_BYTES), 413, "2 MB"),
    "a folder as the model": ("/api/analyze?model=.", {"turns": ["hi"]}, 404, "default"),
    "GET": ("/api/analyze", None, 405, "POST"),
    "POST": ("/toxic/", {"text": "hi"}, 405, "GET"),
    "unknown route": ("/api/analyse", None, 404, "/api/analyze"),
    "no text": ("/toxic/", None, 400, "?text="),
    "empty text": ("/toxic/?text=", None, 422, "nothing to read"),
    "long text": (f"/toxic/?text={'a' * (MAX_TURN_CHARACTERS + 1)}", None, 413, "20,000"),
}


@pytest.mark.parametrize(("path", "body", "status", "cause"), REFUSALS.values(), ids=REFUSALS)
def test_a_bad_request_gets_its_cause_as_json(connection, path, body, status, cause):
    code, found = ask(connection, path, body, headers={"Connection": "close"})
    assert code == status
    assert cause in found["error"]


@pytest.mark.parametrize("declared", [True, False])
def test_a_body_past_the_limit_is_refused_before_it_ends(connection, declared):
    connection.putrequest("POST", "/api/analyze")
    if declared:
        connection.putheader("Content-Length", str(10**10))
        connection.endheaders()
    else:
        connection.putheader("Transfer-Encoding", "chunked")
        connection.endheaders()
        connection.send(b"%x\r\n%s\r\n" % (MAX_API_BYTES + 1, b" " * (MAX_API_BYTES + 1)))
    assert answer(connection)[0] == 413


def test_requests_at_the_same_time_each_get_their_own_answer(server):
    def echoed(text):
        opened = http.client.HTTPConnection(urlsplit(server).netloc, timeout=120)
        found = ask(opened, body={"turns": [text]})[1]
        opened.close()
        return found["turns"][0]["text"]

    texts = [f"message {number}" for number in range(16)]
    with ThreadPoolExecutor(len(texts)) as pool:
        assert list(pool.map(echoed, texts)) == texts


async def status_of(app, text, caller="one"):
    sent = []

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": "GET", "path": "/toxic/", "headers": []}
    scope["client"] = (caller, 1)
    await app(scope | {"query_string": f"text={text}".encode()}, anyio.sleep_forever, send)
    return sent[0]["status"]


def in_own_loop(main):
    """Playwright may already be running a loop in this thread."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(anyio.run, main).result()


def test_the_loop_answers_while_the_model_is_busy_and_the_queue_is_bounded(monkeypatch):
    may_finish, real, statuses = threading.Event(), Analyzer.analyze, []

    def slow(self, *turns):
        assert may_finish.wait(60)
        return real(self, *turns)

    async def main():
        app = Starlette(routes=api.routes())

        async def request():
            statuses.append(await status_of(app, "hi"))
            may_finish.set()

        async with anyio.create_task_group() as group:
            for _ in range(BUSY_FROM + 1):
                group.start_soon(request)
        await request()

    monkeypatch.setattr(Analyzer, "analyze", slow)
    in_own_loop(main)
    assert statuses == [429] + [200] * (BUSY_FROM + 1)


def test_a_caller_who_fills_the_queue_keeps_nobody_else_waiting(monkeypatch):
    may_finish, real, order, statuses = threading.Event(), Analyzer.analyze, [], []
    long = "+so" * 400

    def held_while_long(self, text):
        assert text == "short" or may_finish.wait(60)
        order.append(text.split()[0])
        return real(self, "hi")

    async def main():
        app = Starlette(routes=api.routes())
        async with anyio.create_task_group() as group:
            for _ in range(BUSY_FROM):
                group.start_soon(status_of, app, f"greedy{long}")
            group.start_soon(status_of, app, f"modest{long}", "two")
            await anyio.wait_all_tasks_blocked()
            statuses.extend([await status_of(app, "short"), await status_of(app, "short", "three")])
            may_finish.set()

    monkeypatch.setattr(Analyzer, "analyze", held_while_long)
    in_own_loop(main)
    assert statuses == [429, 200]
    assert order[0] == "short"
    assert order.index("modest") <= 2


def test_a_failure_is_logged_without_the_text_and_off_the_loop(monkeypatch, caplog):
    def broken(self, text):
        with pytest.raises(RuntimeError, match="no running event loop"):
            asyncio.get_running_loop()
        raise KeyError(text)

    monkeypatch.setattr(Analyzer, "analyze", broken)
    private = "my-diagnosis"
    with caplog.at_level(logging.DEBUG):
        assert in_own_loop(lambda: status_of(Starlette(routes=api.routes()), private)) == 500
    assert "KeyError" in caplog.text
    assert private not in caplog.text
