import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import pytest
import torch
from hypothesis import settings

import emo_demo
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Part
from emo_demo.text.featuriser import UNKNOWN, WordFeaturiser

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=150, database=None
)
settings.load_profile("seeded")

LOOKUPS = "address-lookups"  # appears in a server's folder if it tries to look itself up


@pytest.fixture(scope="session")
def analyzer():
    return emo_demo.load()


@pytest.fixture
def own_weights(tmp_path, monkeypatch):
    """An empty folder that the picker looks into."""
    folder = tmp_path / "own-weights"
    folder.mkdir()
    monkeypatch.setenv("EMO_DEMO_WEIGHTS", str(folder))
    return folder


@pytest.fixture
def word_checkpoint(own_weights):
    """Saves a real, tiny checkpoint in which each word raises the labels that it is named after.

    `cues` names more words for a label. Text with none of them gets each head's first label.
    """

    def save(name, heads, cues=None):
        cues = {label: label for head in heads.values() for label in head.labels} | (cues or {})
        words = [UNKNOWN, *cues]
        network = Part("average", {"width": len(words)})
        checkpoint = Checkpoint.untrained("", WordFeaturiser(words), network, heads)
        weights = checkpoint.network.state_dict()
        weights["table.vectors"].copy_(torch.eye(len(words)))
        for key, head in heads.items():
            raised = [[cues.get(word) == label for word in words] for label in head.labels]
            weights[f"heads.{key}.weight"].copy_(30 * torch.tensor(raised))
            weights[f"heads.{key}.bias"].fill_(-4)[0] = -3
        checkpoint.save(own_weights / name)
        return emo_demo.load(name)

    return save


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(folder, port=0, command=("emo_demo", "app", "--no-browser", "--port"), **environment):
    """`emo-demo app` on a free loopback port, started in `folder`."""
    port = port or free_port()
    paths = filter(None, (str(Path(__file__).with_name("recorder")), os.environ.get("PYTHONPATH")))
    environment |= {"PYTHONPATH": os.pathsep.join(paths), "ADDRESS_LOOKUPS": str(folder / LOOKUPS)}
    process = subprocess.Popen(
        [sys.executable, "-m", *command, str(port)], cwd=folder, env=os.environ | environment
    )
    url = f"http://127.0.0.1:{port}"
    try:
        for _ in range(600):
            assert process.poll() is None, "the server stopped while starting"
            try:
                urllib.request.urlopen(f"{url}/_stcore/health", timeout=5).close()
                break
            except OSError:
                time.sleep(0.2)
        yield url
    finally:
        process.kill()
        process.wait()


@pytest.fixture(scope="session")
def server_folder(tmp_path_factory):
    """Where the server runs. Checkpoints put into its `weights/` appear in the picker."""
    return tmp_path_factory.mktemp("server")


@pytest.fixture(scope="session")
def server(server_folder):
    with serving(server_folder) as url:
        yield url


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    names = ("chromium", "chromium-browser", "google-chrome")
    chromium = next(filter(None, map(shutil.which, names)), None)
    if not chromium:
        pytest.skip("there is no Chromium on PATH")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        rules = "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
        launched = playwright.chromium.launch(
            executable_path=chromium, args=[f"--host-resolver-rules={rules}", "--no-proxy-server"]
        )
        yield launched
        launched.close()


@pytest.fixture
def page(browser):
    context = browser.new_context(
        viewport={"width": 1366, "height": 768}, permissions=["clipboard-read", "clipboard-write"]
    )
    context.set_default_timeout(60_000)
    yield context.new_page()
    context.close()
