"""Whom the server answers, on a laptop and online. Every name here leads to the loopback."""

import http.client
import json
import os
import socket
import subprocess
import sys
import time
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from conftest import LOOKUPS, free_port, serving
from playwright.sync_api import expect
from proxy import proxying
from typer.testing import CliRunner

from emo_demo import cli
from emo_demo.hosting.site import Site
from emo_demo.locations import HOME

SOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
    "Sec-WebSocket-Version": "13",
}
DOORS = {
    "page": ("GET", "/", None, {}),
    "analyze": ("POST", "/api/analyze", '{"turns": ["hello"]}', {}),
    "toxic": ("GET", "/toxic/?text=hello", None, {}),
    "socket": ("GET", "/_stcore/stream", None, SOCKET),
}
OPEN = {"page": 200, "analyze": 200, "toxic": 200, "socket": 101}
SHUT = dict.fromkeys(DOORS, 403)


def send(url, method, path, body=None, headers=None):
    with closing(http.client.HTTPConnection("127.0.0.1", urlsplit(url).port, timeout=120)) as to:
        to.request(method, path, body, headers or {})
        response = to.getresponse()
        return response.status, response.headers, response.read()


def knock(url, base="", **headers):
    return {
        door: send(url, method, base + path, body, own | headers)[0]
        for door, (method, path, body, own) in DOORS.items()
    }


@pytest.mark.parametrize("host", ["localhost:8501", "127.0.0.1:9000", "[::1]:8501", "LOCALHOST"])
def test_a_laptop_answers_to_its_own_names(server, host):
    assert knock(server, Host=host, Origin=f"http://{host}") == OPEN


@pytest.mark.parametrize(
    "host", ["other.test", "localhost.other.test", "127.0.0.1.other.test", "other.local", "[", ""]
)
def test_a_laptop_answers_to_no_other_name(server, server_folder, host):
    assert set(knock(server, Host=host).values()) <= {400, 403}
    assert not (server_folder / LOOKUPS).exists()


@pytest.mark.parametrize("origin", ["http://other.test", "http://localhost:1", "null", ""])
def test_a_laptop_answers_no_other_site_and_asks_nobody_about_it(server, server_folder, origin):
    assert knock(server, Origin=origin) == SHUT
    assert not (server_folder / LOOKUPS).exists()


def test_a_refusal_gives_the_remedy(server):
    _, _, said = send(server, "GET", "/toxic/?text=hi", headers={"Host": "other.test"})
    assert "--public-url" in json.loads(said)["error"]


def test_another_site_may_link_to_the_page_but_not_load_the_api_as_an_image(server):
    def status(path, mode):
        headers = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": mode}
        return send(server, "GET", path, headers=headers)[0]

    assert (status("/", "navigate"), status("/toxic/?text=hi", "no-cors")) == (200, 403)


def test_on_a_network_it_answers_neighbours_and_never_looks_itself_up(tmp_path):
    """Started by Streamlit's own command, and under its own option for a path."""
    command = ("streamlit", "run", str(HOME / "app.py"), "--server.headless=true")
    options = ("--server.address=0.0.0.0", "--server.baseUrlPath=emo", "--server.port")
    with serving(tmp_path, command=(*command, *options)) as url:
        for host in ("192.168.1.20:8501", "[fd00::2]", "laptop.local", socket.gethostname()):
            assert knock(url, "/emo", Host=host, Origin=f"http://{host}") == OPEN
        assert knock(url, "/emo", Host="other.test") == SHUT
        assert knock(url, "/emo", Origin="http://other.test") == SHUT
    assert not (tmp_path / LOOKUPS).exists()


@pytest.mark.skipif(os.name == "nt", reason="the stand-in browser is a shell script")
def test_the_page_opens_in_a_browser(tmp_path):
    opener, opened = tmp_path / "browser", tmp_path / "opened"
    opener.write_text(f'#!/bin/sh\nprintf %s "$1" > "{opened}.part"; mv "{opened}.part" "{opened}"')
    opener.chmod(0o700)
    with serving(tmp_path, command=("emo_demo", "app", "--port"), BROWSER=str(opener)) as url:
        deadline = time.monotonic() + 60
        while not opened.exists() and time.monotonic() < deadline:
            time.sleep(0.05)
        assert opened.read_text() == url


@pytest.fixture(scope="module")
def online(tmp_path_factory):
    """The server's own address, the public one, and a site that may call it."""
    folder, port = tmp_path_factory.mktemp("online"), free_port()
    public, friend = f"http://demo.test:{port}/emo", f"http://friend.test:{port}"
    options = ("--public-url", public, "--allow-origin", friend, "--port")
    with serving(folder, command=("emo_demo", "app", "--no-browser", *options)) as url:
        yield url, public, friend
    assert not (folder / LOOKUPS).exists()


def proxy_for(online, strips_path=False):
    url, public, _ = online
    return proxying(urlsplit(public).port, urlsplit(url).port, "/emo", strips_path)


def test_online_everything_is_under_the_path(online):
    url, public, _ = online
    host = urlsplit(public).netloc
    for rewritten in (host, "127.0.0.1", "upstream"):
        assert knock(url, "/emo", Host=rewritten, Origin=f"http://{host}") == OPEN
    assert "toxic" in json.loads(send(url, "GET", "/emo/toxic/?text=hello")[2])
    assert send(url, "GET", "/emo")[1]["Location"] == "/emo/"
    assert knock(url, "/emo", Host="other.test") == SHUT
    assert knock(url, "/emo", Origin="http://other.test") == SHUT
    foreign = {"Origin": "http://other.test"}
    assert send(url, "PUT", "/emo/_stcore/upload_file/a/b", "", foreign)[0] == 403


@pytest.mark.parametrize("way", ["path kept", "path cut off", "no proxy"])
def test_the_page_loads_and_copies_its_public_link(page, online, way):
    url, public, _ = online
    link = f"/#turn={way.replace(' ', '+')}&model=fast"
    page.route("**/*Plotly*.js", lambda route: route.abort())  # it would take most of the time
    with proxy_for(online, strips_path=way == "path cut off"):
        page.goto((f"{url}/emo" if way == "no proxy" else public) + link)
        expect(page.locator(".st-key-tokens")).to_contain_text(way)
        assert page.evaluate("'clipboard' in navigator") == (way == "no proxy")  # plain HTTP
        page.evaluate("""() => {
            window.prompt = () => window.outcome = "asked";
            new MutationObserver(() => window.outcome = "copied").observe(
                document.body, {subtree: true, attributeFilter: ["data-copied"]});
        }""")
        # A click waits for the page to settle. On a busy machine its right to copy may run out.
        for _ in range(3):
            page.evaluate("window.outcome = null")
            page.get_by_role("button", name="Copy link").press("Enter")
            if page.wait_for_function("window.outcome", polling=100).json_value() == "copied":
                break
    page.goto(f"{url}/_stcore/health")
    assert page.evaluate("navigator.clipboard.readText()") == public + link


def test_a_file_is_uploaded_in_a_frame_on_another_site(page, online):
    _, public, _ = online
    file = {"name": "mine.csv", "mimeType": "text/csv", "buffer": b"text\nso happy\nso sad\n"}
    with proxy_for(online):
        page.goto(f"http://spaces.test:{urlsplit(public).port}/frame?{public}/files")
        frame = page.frame_locator("iframe")
        with page.expect_response(lambda response: response.request.method == "PUT") as put:
            frame.locator("input[type=file]").first.set_input_files(file)
        assert put.value.status == 204
        expect(frame.locator(".st-key-files_view")).to_be_visible()


def test_only_a_listed_sites_script_can_call_the_api(page, online):
    _, public, friend = online
    call = """url => fetch(url, {
        method: "POST", headers: {"Content-Type": "application/json"}, body: '{"turns": ["hi"]}'
    }).then(response => response.json()).then(found => found.status, () => "refused")"""
    with proxy_for(online):
        for site, outcome in ((friend, "ok"), (friend.replace("friend", "other"), "refused")):
            page.goto(f"{site}/frame?about:blank")
            assert page.evaluate(call, f"{public}/api/analyze") == outcome


def test_addresses_are_spelt_as_a_browser_spells_them():
    site = Site.of("HTTPS://Demo.test:443/a/Emo/", ["http://Friend.test:80/", "http://[::1]:3000"])
    assert site == Site("https://demo.test", "/a/Emo", ("http://friend.test", "http://[::1]:3000"))


@pytest.mark.parametrize(
    ("option", "address"),
    [
        ("--public-url", "demo.test/emo"),
        ("--public-url", "https://demo.test/emo?x=1"),
        ("--public-url", "https://me:secret@demo.test"),
        ("--public-url", "https://demo.test:99999"),
        ("--public-url", "https://demo.test/../emo"),
        ("--allow-origin", "*"),
        ("--allow-origin", "https://friend.test/page"),
    ],
)
def test_a_bad_address_is_refused_with_a_good_one(option, address):
    result = CliRunner().invoke(cli.app, ["app", option, address])
    assert result.exit_code == 2
    assert option in result.stderr
    assert " https://" in result.stderr


def test_the_server_starts_quietly_whatever_its_threads_do_to_warnings():
    """This imports ekphrasis as it is when another thread has undone `catch_warnings`."""
    code = (
        "from emo_demo.ui import startup; startup.configure();"
        "from ekphrasis.classes.exmanager import ExManager; ExManager().get_compiled()"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert "FutureWarning" not in done.stderr


def test_windows_leaves_a_quoted_message_alone(monkeypatch, capsys, analyzer):
    class Windows:
        name = "nt"

        def __getattr__(self, name):
            return getattr(os, name)

    monkeypatch.setattr("typer.core.os", Windows())
    monkeypatch.setenv("PRICE", "expanded")
    monkeypatch.setattr(sys, "argv", ["emo-demo", "analyze", "--json", "~ it costs $PRICE?"])
    with pytest.raises(SystemExit, match="0"):
        cli.main()
    assert json.loads(capsys.readouterr().out)["turns"][0]["text"] == "~ it costs $PRICE?"
