"""The served app under strain: crowds, no network, a taken port, and a disk that is full."""

import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from playwright.sync_api import expect
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

VISITORS = 20
PAGES = {
    "": ".js-plotly-plot",
    "present": ".emo-slide",
    "files": ".emo-title",
    "checks": ".emo-title",
    "models": ".emo-scores",
}


def run_page(connection, box=None, text=""):
    """What a browser does on each edit. Returns the elements that come back."""
    message = BackMsg()
    message.rerun_script.SetInParent()
    if box:
        message.rerun_script.widget_states.widgets.add(id=box, string_value=text)
    connection.send(message.SerializeToString())
    elements = []
    while not (answer := ForwardMsg.FromString(connection.recv(120))).HasField("script_finished"):
        elements.append(answer.delta.new_element)
    return elements


def test_twenty_visitors_at_once_see_only_their_own_text(server):
    together = Barrier(VISITORS)

    def visit(number):
        address = server.replace("http", "ws") + "/_stcore/stream"
        with connect(address, subprotocols=["streamlit"], proxy=None, open_timeout=120) as link:
            boxes = (element.text_input.id for element in run_page(link))
            box = next(box for box in boxes if box.endswith("last_turn"))
            together.wait(120)
            texts = (f"so {feeling} about secret{number}x" for feeling in ("happy", "sad"))
            return [element for text in texts for element in run_page(link, box, text)]

    with ThreadPoolExecutor(VISITORS) as pool:
        for number, elements in enumerate(pool.map(visit, range(VISITORS))):
            assert not any(element.HasField("exception") for element in elements)
            assert set(re.findall(r"secret(\d+)x", str(elements))) == {str(number)}


def test_every_page_works_without_asking_another_host(page, server):
    elsewhere = []

    def cut_network(route):
        if route.request.url.startswith(f"{server}/"):
            route.continue_()
        else:
            elsewhere.append(route.request.url)
            route.abort()

    page.context.route("**/*", cut_network)
    for path, landmark in PAGES.items():
        page.goto(f"{server}/{path}")
        expect(page.locator(landmark).first).to_be_visible()
        expect(page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-script-state", "notRunning"
        )
        expect(page.get_by_test_id("stException")).to_have_count(0)
    assert elsewhere == []


def test_reading_needs_no_network_and_writes_nothing():
    """So it also works from a read-only install."""
    code = """
import os, sys
def watch(event, details):
    writes = event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR) and details[0] != os.devnull
    if writes or event in ("os.mkdir", "socket.connect", "socket.getaddrinfo"):
        print(event, details)
import torch, streamlit
sys.addaudithook(watch)
import emo_demo
print(*(a.status for a in emo_demo.load().analyze_many(["#sohappy 🍕", "мне грустно"])))
"""
    result = subprocess.run(
        [sys.executable, "-B", "-X", "utf8", "-c", code], capture_output=True, text=True
    )
    assert result.stdout == "ok not_english\n", result.stderr


def test_a_port_in_use_gets_one_line_with_the_remedy():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        command = [sys.executable, "-m", "emo_demo", "app", "--no-browser", "--port", port]
        result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert result.returncode == 2
    assert re.fullmatch(rf"Error: .*{port}.*--port.*\n", result.stderr)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on file size to set")
def test_a_full_disk_stops_training_with_the_remedy_and_no_half_checkpoint(tmp_path):
    data = tmp_path / "chats.tsv"
    rows = [
        f"{n}\thi\tyes\tso {label} {'x' * n}\t{label}"
        for label in ("happy", "sad", "angry", "others")
        for n in range(12)
    ]
    data.write_text("\n".join(["id\tturn1\tturn2\tturn3\tlabel", *rows]))
    code = (
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000));"
        "from emo_demo.cli import main; main()"
    )
    arguments = ["train", "emosense", "--data", data, "--out", tmp_path / "new", "--steps", "2"]
    result = subprocess.run(
        [sys.executable, "-B", "-c", code, *arguments], capture_output=True, text=True
    )
    assert result.returncode == 2
    assert "Free some space" in result.stderr
    assert "Traceback" not in result.stderr
    assert not (tmp_path / "new").exists()
