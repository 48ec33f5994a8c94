"""The Files page in a real browser."""

import csv
import json
import shutil
import subprocess
from contextlib import chdir

import pytest
from playwright.sync_api import expect
from typer.testing import CliRunner

from emo_demo.cli import app
from emo_demo.models.trained_on import training_hashes
from emo_demo.ui.files.opening import SAMPLE


def open_files(page, server):
    page.goto(server)
    page.get_by_role("link", name="Files").click()


def upload(page, name, content):
    file = {"name": name, "mimeType": "text/csv", "buffer": content}
    page.locator("input[type=file]").set_input_files(file)


def settle(page):
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def view(page, name, part):
    page.locator(".st-key-files_view").get_by_text(name).click()
    expect(page.locator(f".st-key-{part}")).to_be_visible()
    settle(page)


def download(page, button):
    with page.expect_download() as started:
        button.click()
    return started.value.path().read_bytes()


@pytest.fixture
def tuned(server_folder):
    yield server_folder / "weights" / "tuned-1"
    shutil.rmtree(server_folder / "weights" / "tuned-1", ignore_errors=True)


def test_upload_filter_correct_download_fine_tune_and_compare(page, server, tmp_path, tuned):
    open_files(page, server)
    upload(page, "chats.csv", SAMPLE.read_bytes())
    expect(page.locator(".st-key-files_matrix")).to_be_visible()

    view(page, "Table", "files_picked")
    picked = page.locator(".st-key-files_picked")
    page.get_by_label("Search", exact=True).fill("kettles")
    expect(picked).to_contain_text("They tried to order forty kettles")
    settle(page)
    page.locator(".emo-listing tbody tr").nth(1).click()
    expect(picked).to_contain_text("I can't believe it")
    settle(page)
    page.get_by_role("heading", name="Files").click()
    for key, line in (("k", "Line 54"), ("j", "Line 55")):
        page.keyboard.press(key)
        expect(picked).to_contain_text(line)
        settle(page)
    picked.get_by_label("Note").fill("=amused, not afraid")
    picked.locator(".st-key-files_label_4 button").click()
    expect(picked.locator(".st-key-files_saved")).to_contain_text("joy")

    view(page, "Review", "files_review")
    review = page.locator(".st-key-files_review")
    for done in range(2, 8):
        page.keyboard.press("y" if done % 2 else "5")
        expect(review).to_contain_text(f"{done} of 68 reviewed")
        settle(page)

    page.get_by_role("link", name="Analyze").click()
    expect(page.locator(".st-key-verdict")).to_be_visible()
    page.get_by_role("link", name="Files").click()
    expect(review).to_contain_text("7 of 68 reviewed")
    page.reload()
    expect(review).to_contain_text("7 of 68 reviewed")
    assert page.url == f"{server}/files"

    corrections = download(page, page.locator(".st-key-files_corrections button"))
    rows = list(csv.DictReader(corrections.decode("utf-8-sig").splitlines()))
    assert len(rows) == 7
    assert (rows[0]["label"], rows[0]["note"]) == ("joy", "'=amused, not afraid")
    (tmp_path / "corrections.csv").write_bytes(corrections)
    command = page.locator(".st-key-files_command code").inner_text() + " --steps 2"
    bare = {"PATH": "", "HOME": str(tmp_path)}
    subprocess.run(command, shell=True, cwd=tmp_path, env=bare, check=True)
    with chdir(tmp_path):
        checked = CliRunner().invoke(app, ["check", "corrections.csv"])
    assert checked.exit_code in (0, 1), checked.output  # 2 is a file that it cannot read
    assert "corrections" in checked.stdout

    view(page, "Compare", "files_comparison")
    comparison, seen = page.locator(".st-key-files_comparison"), len(training_hashes(tuned))
    expect(comparison).to_contain_text("Accuracy of tuned-1")
    expect(comparison).to_contain_text("paired 95% interval")
    expect(comparison).to_contain_text(f"Left out{seen} rows")
    expect(comparison).to_contain_text(f"of {68 - seen} compared")

    # Another visitor sees none of this, and the download resumes it for them.
    with page.context.browser.new_context() as elsewhere:
        other = elsewhere.new_page()
        open_files(other, server)
        upload(other, "corrections.csv", corrections)
        expect(other.get_by_text("Resumed 7 corrections. Open the file")).to_be_visible()
        other.get_by_role("button", name="Open another").click()
        other.locator(".st-key-files_sample button").click()
        expect(other.get_by_text("support-chats.csv, 68 rows")).to_be_visible()
        view(other, "Review", "files_review")
        expect(other.locator(".st-key-files_review")).to_contain_text("7 of 68 reviewed")


def test_markup_stays_text_and_fits_a_phone(page, server):
    trap = "![x](/leak) <img src=/leak> $x$ :smile: `"
    lines = [f"chat,speaker,text,label,{trap}", *[f"1,{trap},I am so happy {trap},joy,1"] * 2]
    lines.append(f"1,<b>B</b>,I am so sad,{trap},=2")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    open_files(page, server)
    page.set_viewport_size({"width": 375, "height": 700})
    upload(page, "<i>a.csv", "\n".join(lines).encode())
    expect(page.locator(".emo-file")).to_contain_text("<i>a.csv, 3 rows")
    for name, part, text in [
        ("Table", "files_picked", trap),
        ("Timeline", "files_timeline", "<b>B</b>"),
        ("Review", "files_review", trap),
        ("Overview", "files_agreement", "![x](/leak) <img"),
    ]:
        view(page, name, part)
        expect(page.locator(f".st-key-{part}")).to_contain_text(text)
        assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 375
    page.get_by_role("button", name="Download").click()
    results = download(page, page.get_by_role("button", name="Results as JSON Lines"))
    last = json.loads(results.splitlines()[-1])
    assert (last[trap], last["emotion"]) == ("=2", "sadness")
    assert all(url.startswith((server, "blob:")) and "leak" not in url for url in requests)
