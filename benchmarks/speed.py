"""Measure Emo Demo beside unitary/toxic-bert, on the same messages, thread and run.

    pip install -e ".[benchmark]"
    python benchmarks/speed.py MESSAGES

MESSAGES has one real message a line; anything after a tab is ignored. Every measure runs in a new
process, so that no cache is warm, and tokenizing is included.
"""

import json
import multiprocessing
import random
import shutil
import socket
import string
import subprocess
import sys
import time
import urllib.request
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

import psutil
import typer

from emo_demo.limits import MAX_TURN_CHARACTERS
from emo_demo.terminal import print_table

PEER = "unitary/toxic-bert"
_PEER_BATCH = 32
_SINGLES = 200
_EDITS = 40
_STARTS = 3
# Playwright's own wait looks only twice a second, and then queues behind the chart's script.
_UNTIL_VERDICT = """async () => {
    const deadline = Date.now() + 60_000;
    do {
        if (Date.now() > deadline) throw new Error("The page showed no verdict.");
        await new Promise(requestAnimationFrame);
    } while (!document.querySelector(".emo-verdict"));
}"""

Reader = Callable[[Sequence[str]], object]


def main(messages: Path, count: int = 2000) -> None:
    lines = messages.read_text(encoding="utf-8").split("\n")
    texts = [line.split("\t")[0] for line in lines if line.strip()][:count]
    rows = []
    for name, measure in (("Batch", _batch), ("One message", _singles)):
        ours, peer = (_in_new_process(measure, load, texts) for load in (_ours, _peer))
        rows.append(
            (name, f"{ours * 1e3:.2f} ms", f"{peer * 1e3:.1f} ms", f"{peer / ours:.0f}× as fast")
        )
    imports = median(_seconds(_import_only) for _ in range(_STARTS))
    starts = [_start() for _ in range(_STARTS)]
    for name, seconds in zip(("API", "page"), map(median, zip(*starts, strict=True)), strict=False):
        ratio = f"{seconds / imports:.2f}× as long"
        rows.append(
            (f"Start to first result, {name}", f"{seconds:.1f} s", f"{imports:.1f} s", ratio)
        )
    rows.append(
        ("The page's work for one edit", f"{_in_new_process(_edits, texts) * 1e3:.0f} ms", "", "")
    )
    rows.append(("Memory while serving", f"{max(start[2] for start in starts):.0f} MB", "", ""))
    rows.append(
        ("The costliest odd text", "", "", f"{_in_new_process(_odd_text, texts):.1f}× prose")
    )
    print_table(("Measure", "Emo Demo", "Peer", "Ratio"), rows)


def _ours() -> Reader:
    import emo_demo

    return emo_demo.load().analyze_many


def _peer() -> Reader:
    import torch
    import transformers

    torch.set_num_threads(1)
    tokenizer = transformers.AutoTokenizer.from_pretrained(PEER)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(PEER).eval()

    @torch.inference_mode()
    def read(texts: Sequence[str]) -> object:
        ordered = sorted(texts, key=len)  # it gets batches of like length, as ours does
        batches = (
            ordered[start : start + _PEER_BATCH] for start in range(0, len(texts), _PEER_BATCH)
        )
        encoded = (
            tokenizer(batch, padding=True, truncation=True, return_tensors="pt")
            for batch in batches
        )
        return [model(**batch).logits.sigmoid().tolist() for batch in encoded]

    return read


def _batch(load: Callable[[], Reader], texts: list[str]) -> float:
    return _seconds(load(), texts) / len(texts)


def _singles(load: Callable[[], Reader], texts: list[str]) -> float:
    read = load()
    return median(_seconds(read, [text]) for text in texts[:_SINGLES])


def _odd_text(texts: list[str]) -> float:
    """The worst of texts at the length limit that are made to be slow, against prose as long."""
    chance = random.Random(0)

    def scrambled(alphabet: str, size: int, before: str = "") -> str:
        words = (
            before + "".join(chance.choices(alphabet, k=size))
            for _ in range(MAX_TURN_CHARACTERS // size)
        )
        return " ".join(words)

    runs = (
        "aaabbbccc",
        "1",
        "-",
        "(",
        "a.",
        "a@",
        "1 ",
        "😭",
        "a😭",
        "I'D ",
        "&#1;a",
        "é",
        "a..",
        ",;",
    )
    odd = [run * MAX_TURN_CHARACTERS for run in runs]
    odd += [scrambled("aeist", 39, "#"), scrambled("aeist", 3, "#"), scrambled("ab", 39)]
    odd += [scrambled("1a1b", 9), scrambled("ABC'!.", 4), scrambled(string.printable, 999)]
    read = _ours()
    read(["habari gani rafiki yangu mpendwa"])  # loads both language checks, paid only once

    def cost(text: str) -> float:
        return _seconds(read, [text[:MAX_TURN_CHARACTERS]])

    return max(map(cost, odd)) / median(cost(" ".join(texts[start:])) for start in (0, 300, 600))


def _edits(texts: list[str]) -> float:
    """Through Streamlit's test runner, whose own work is counted too."""
    from streamlit.testing.v1 import AppTest

    from emo_demo.locations import PAGES_SCRIPT

    app = AppTest.from_file(PAGES_SCRIPT, default_timeout=60).run()
    return median(
        _seconds(app.text_input(key="last_turn").set_value(text).run) for text in texts[:_EDITS]
    )


def _import_only() -> None:
    subprocess.run([sys.executable, "-c", "import torch, streamlit"], check=True)


def _start() -> tuple[float, float, float]:
    """Seconds to the API's first answer and to the page's first verdict, then megabytes in use."""
    from playwright.sync_api import sync_playwright

    with running_server() as (url, _, started):
        body = json.dumps({"turns": ["hello"]}).encode()
        request = urllib.request.Request(
            f"{url}/api/analyze", body, {"Content-Type": "application/json"}
        )
        urllib.request.urlopen(request).close()
        api = time.perf_counter() - started
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        with running_server() as (url, process, started):
            page.goto(url)
            page.evaluate(_UNTIL_VERDICT)
            verdict = time.perf_counter() - started
            page.wait_for_selector(".st-key-toxicity")
            return api, verdict, process.memory_info().rss / 1e6


@contextmanager
def running_server() -> Iterator[tuple[str, psutil.Process, float]]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    started = time.perf_counter()
    command = [sys.executable, "-m", "emo_demo", "app", "--no-browser", "--port", str(port)]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL)
    try:
        for _ in range(3000):
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.02)
        yield f"http://127.0.0.1:{port}", process, started
    finally:
        process.kill()


def _seconds(work: Callable[..., object], *arguments: Any) -> float:
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def _in_new_process(measure: Callable[..., float], *arguments: Any) -> float:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(measure, *arguments).result()


if __name__ == "__main__":
    typer.run(main)
