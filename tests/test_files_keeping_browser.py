"""Corrections outlive the server, a second tab and blocked storage; the keys reach their rows."""

import json
import shutil
from urllib.parse import urlsplit

from conftest import serving
from playwright.sync_api import expect
from test_files_browser import settle, upload, view

MESSAGES = "text,ticket no\n" + "".join(f"message number {n},{99 - n}\n" for n in range(60))


def paste(page):
    page.get_by_label("Pasted text").fill(MESSAGES)
    page.get_by_role("button", name="Analyze the text").click()
    view(page, "Review", "files_review")


def press(page, key, reviewed):
    judged = page.locator(".emo-judged")
    before = judged.inner_text()
    page.keyboard.press(key)
    expect(judged).not_to_have_text(before)
    expect_reviewed(page, reviewed)
    return before


def expect_reviewed(page, rows):
    expect(page.locator(".st-key-files_review")).to_contain_text(f"{rows} of 60 reviewed")
    settle(page)


def stored(page):
    return page.evaluate("Object.keys(localStorage).filter(key => key.startsWith('emo-demo'))")


def test_corrections_and_skips_outlive_the_server(page, tmp_path):
    with serving(tmp_path) as url:
        page.goto(f"{url}/files")
        paste(page)
        skipped = press(page, "ArrowRight", 0)  # straight after a click on the view's name
        page.get_by_label("Note").fill("a note")
        page.keyboard.press("Enter")
        expect(page.get_by_label("Note")).not_to_be_focused()
        expect(page.locator(".st-key-files_corrections")).to_contain_text("1 correction")
        settle(page)
        press(page, "1", 1)
        press(page, "y", 2)
        waiting = page.locator(".emo-judged").inner_text()
    with serving(tmp_path, urlsplit(url).port):
        for _ in ("the tab that stayed open", "a reload"):
            expect(page.get_by_text("Your corrections are kept")).to_be_visible()
            expect(page.get_by_role("button", name="Download 2 corrections")).to_be_visible()
            page.reload()
        paste(page)
        expect_reviewed(page, 2)
        expect(page.locator(".emo-judged")).to_have_text(waiting)
        assert waiting != skipped


def test_tabs_share_their_work_and_forgetting_holds_in_all(page, server):
    second, away = page.context.new_page(), page.context.new_page()
    for tab in (page, second, away):
        tab.goto(f"{server}/files")
        expect(tab.get_by_label("Pasted text")).to_be_visible()
    paste(page)
    press(page, "1", 1)
    view(away, "Review", "files_review")
    expect_reviewed(away, 1)
    away.get_by_role("link", name="Models").click()
    view(second, "Review", "files_review")
    expect_reviewed(second, 1)
    press(second, "2", 2)
    expect_reviewed(page, 2)

    page.get_by_role("button", name="Open another").click()
    page.get_by_role("button", name="Forget my work").click()
    page.get_by_role("button", name="Forget it all").click()
    expect(page.get_by_role("button", name="Forget my work")).to_be_hidden()
    second.keyboard.press("3")
    away.get_by_role("link", name="Files").click()
    for tab in (second, away):
        expect(tab.get_by_label("Pasted text")).to_be_visible()
        expect(tab.get_by_role("button", name="Forget my work")).to_be_hidden()
        settle(tab)
    assert stored(page) == []


def test_with_cookies_and_storage_blocked_the_tab_keeps_the_work(browser, server, tmp_path):
    (tmp_path / "Default").mkdir()
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default" / "Preferences").write_text(json.dumps(blocked))
    program = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    )
    with browser.browser_type.launch_persistent_context(tmp_path, executable_path=program) as own:
        own.set_default_timeout(60_000)
        page = own.new_page()
        page.goto(f"{server}/files")
        paste(page)
        press(page, "1", 1)
        expect(page.get_by_role("alert")).to_contain_text("only this tab holds your corrections")
        page.reload()
        view(page, "Review", "files_review")
        expect_reviewed(page, 1)


def test_a_full_browser_says_so_and_the_session_keeps_the_work(page, server):
    page.goto(f"{server}/files")
    paste(page)
    page.evaluate("""() => {
      for (let size = 2 ** 22; size >= 1; size /= 2) {
        try { localStorage.other = (localStorage.other ?? "") + "x".repeat(size); } catch {}
      }
    }""")
    press(page, "1", 1)
    expect(page.get_by_role("alert")).to_contain_text("no room for more corrections")
    settle(page)
    page.evaluate("localStorage.removeItem('other')")
    press(page, "1", 2)
    expect(page.get_by_role("alert")).to_be_hidden()
    page.reload()
    expect_reviewed(page, 2)


def test_the_table_follows_its_keys_and_survives_a_reload(page, server):
    page.goto(f"{server}/files")
    upload(page, "bad.pdf", b"%PDF")
    expect(page.get_by_role("alert")).to_contain_text("bad.pdf is a PDF")
    upload(page, "good.csv", MESSAGES.encode())
    view(page, "Table", "files_picked")
    page.get_by_role("combobox", name="Sort").fill("By ticket")
    page.get_by_role("option", name="By ticket no").click()
    judged, current = page.locator(".emo-judged"), page.locator(".emo-listing [aria-current]")
    expect(judged).to_have_text("message number 59")
    settle(page)
    page.keyboard.press("j")
    expect(judged).to_have_text("message number 58")
    page.locator(".emo-listing").get_by_text("message number 10").click()
    for key, number in ((None, 10), ("j", 9), ("k", 10)):  # to the second page and back
        if key:
            page.keyboard.press(key)
        expect(judged).to_have_text(f"message number {number}")
        expect(current.locator("td").first).to_be_in_viewport()
        settle(page)
    page.keyboard.press("y")
    expect(current).to_contain_text("✓")
    expect(judged).to_have_text("message number 10")
    page.get_by_label("Search", exact=True).fill("number 4")
    expect(judged).to_have_text("message number 49")
    settle(page)
    page.reload()
    expect(judged).to_have_text("message number 49")
    page.set_viewport_size({"width": 375, "height": 800})
    expect(current.locator("td").nth(1)).to_be_in_viewport(ratio=0.9)


def test_rows_show_while_a_long_file_is_scored_and_it_can_be_stopped(page, server):
    page.goto(f"{server}/files")
    upload(page, "long.txt", "".join(f"so happy {n} times\n" for n in range(190_000)).encode())
    main = page.get_by_test_id("stMain")
    expect(main).to_contain_text("of 190,000 rows: about")
    view(page, "Table", "files_picked")
    expect(page.locator(".emo-judged")).to_have_text("so happy 0 times")
    main.get_by_role("button", name="Stop", exact=True).click()
    expect(main).to_contain_text("Stopped: default has scored the first")
    main.get_by_role("button", name="Score the rest").click()
    main.get_by_role("button", name="Stop", exact=True).click()
    expect(main).to_contain_text("Stopped")
