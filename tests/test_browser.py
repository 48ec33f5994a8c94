"""Analyze and Checks in a real browser, served by `emo-demo app` from another folder."""

import re
from pathlib import Path

from playwright.sync_api import expect


def test_context_changes_the_verdict_while_typing(page, server):
    page.goto(server)
    verdict = page.locator(".st-key-verdict")
    expect(verdict).to_contain_text("joy")
    expect(page.locator(".st-key-tokens")).to_contain_text("<allcaps>")
    for part in (".st-key-last_turn", ".js-plotly-plot", ".emo-emoji", ".emo-chat"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)

    page.locator(".st-key-first_turn input").fill("My grandmother died last night")
    page.locator(".st-key-second_turn input").fill("I am so sorry")
    expect(page.locator(".st-key-tokens")).to_contain_text("sorry")  # both edits have been read
    expect(verdict).to_contain_text("This reads as sadness")

    suggestion = page.locator(".emo-emoji button").first
    suggestion.click()
    page.wait_for_function("navigator.clipboard.readText()")
    assert page.evaluate("navigator.clipboard.readText()") == suggestion.get_attribute("data-copy")


def test_no_letter_is_lost_in_a_busy_browser(page, server):
    # React schedules its work by such messages, and a busy browser serves keys and timers first.
    page.add_init_script("""const post = MessagePort.prototype.postMessage;
        MessagePort.prototype.postMessage = function (...message) {
            setTimeout(() => post.apply(this, message), window.lag);
        };
    """)
    page.goto(server)
    expect(page.locator(".js-plotly-plot")).to_be_visible()
    box, text = page.locator(".st-key-last_turn input"), "I am terrified of all this, and of that"
    box.select_text()
    page.evaluate("window.lag = 200")
    box.press_sequentially(text, delay=280)  # just long enough for each letter to be sent
    page.evaluate("window.lag = 0")
    expect(box).to_have_value(text)
    expect(page.locator(".st-key-tokens")).to_contain_text(text)


def test_nothing_spills_over_a_phones_width(page, server):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(server)
    expect(page.locator(".st-key-toxicity")).to_contain_text("Nothing flagged")
    assert page.get_by_test_id("stMain").evaluate("main => main.scrollWidth") <= 375
    parts = (".st-key-last_turn", ".st-key-verdict", ".emo-chat")
    tops = [page.locator(part).bounding_box()["y"] for part in parts]
    assert tops == sorted(tops)


def test_a_link_reproduces_an_analysis_and_no_request_holds_its_text(page, server):
    text = "terrified & 100% #alone 😱 +1"
    page.goto(server)
    page.locator(".st-key-last_turn input").fill(text)
    expect(page.locator(".st-key-tokens")).to_contain_text(text)
    page.get_by_text("Happy / sad / angry / others").click()
    expect(page.locator("[data-link*='labels=4']")).to_be_visible()
    verdict = page.locator(".st-key-verdict").inner_text()
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("[data-link][data-copied]")).to_be_attached()

    other = page.context.new_page()
    requests = []
    other.on("request", lambda request: requests.append(f"{request.url} {request.headers}"))
    other.goto(page.evaluate("navigator.clipboard.readText()"))
    expect(other.locator(".st-key-last_turn input")).to_have_value(text)
    expect(other.locator(".st-key-verdict")).to_have_text(verdict, use_inner_text=True)
    assert requests
    assert "terrified" not in " ".join([*requests, other.url])

    other.goto(f"{server}/#turn=hello&model=elsewhere")
    expect(other.get_by_text("checkpoint is not here")).to_be_visible()
    expect(other.locator(".st-key-last_turn input")).to_have_value("hello")


def choose(page, picker, option):
    page.get_by_role("combobox", name=picker).click()
    page.get_by_role("combobox", name=picker).fill(option)
    page.get_by_role("option", name=option).first.click()


def exported(page):
    with page.expect_download() as started:
        page.get_by_role("button", name="Export").click()
    return Path(started.value.path()).read_text("utf-8")


def test_a_click_straight_after_typing_acts_on_the_new_text(page, server):
    page.goto(server)
    box = page.locator(".st-key-last_turn input")
    expect(page.locator(".st-key-why")).to_be_visible()
    box.fill("the first secret")
    assert "the first secret" in exported(page)
    box.fill("the second")
    page.evaluate("navigator.clipboard.writeText('')")  # the browser keeps another test's link
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("[data-link][data-copied]")).to_be_attached()
    assert "turn=the+second" in page.evaluate("navigator.clipboard.readText()")
    box.fill("the third")
    page.get_by_role("button", name="Pin").click()
    expect(page.locator(".emo-both > div").first).to_contain_text("the third")


def test_the_export_the_link_and_a_reload_hold_what_is_on_screen(page, server):
    page.goto(server)
    page.get_by_role("button", name="Pin").click()
    page.get_by_role("button", name="Noises").click()
    page.get_by_text("Happy / sad / angry / others").click()
    page.get_by_role("radio", name="Word importance").click()
    choose(page, "The label to explain", "sadness")
    parts = (".emo-verdict >> nth=0", ".emo-pinned", ".emo-key", ".st-key-context .emo-outcome")
    expect(page.locator(".emo-key")).to_contain_text("sadness")
    on_screen = [page.locator(part).text_content() for part in parts]
    assert "(others)" in on_screen[0]
    assert "others" in on_screen[3]

    file, linked = page.context.new_page(), page.context.new_page()
    file.set_content(exported(page))
    for text in (on_screen[0], "📌 Pinned", "I started crying", *on_screen[2:]):
        assert text in file.locator("main").text_content()

    linked.add_init_script("""new MutationObserver(() => {
        window.flashed ||= document.querySelector(".st-key-tokens")?.textContent.includes("JOB");
    }).observe(document, {childList: true, subtree: true})""")
    link = f"{server}/{page.locator('[data-link]').get_attribute('data-link')}"
    for load in (lambda: linked.goto(link), linked.reload):
        load()
        for part, text in zip(parts, on_screen, strict=True):
            expect(linked.locator(part)).to_have_text(text)
        expect(linked.locator(".st-key-first_turn input")).to_have_value("are you awake?")
        expect(linked.get_by_role("radio", name="Word importance")).to_be_checked()
        assert not linked.evaluate("window.flashed")
        assert linked.url == f"{server}/"


def test_the_last_letters_outlive_a_reload_even_on_another_page(page, server):
    page.goto(server)
    choose(page, "Checkpoint", "toxic-tfidf")
    expect(page.locator(".st-key-answer")).to_contain_text("Hate of a group")
    box = page.locator(".st-key-last_turn input")
    box.fill("not yet sent")
    page.goto(f"{server}/models")
    expect(page.get_by_text("Is it abusive?")).to_be_visible()
    page.get_by_role("link", name="Analyze").click()
    expect(box).to_have_value("not yet sent")
    expect(page.get_by_role("combobox", name="Checkpoint")).to_have_value(re.compile("toxic-tfidf"))


def test_a_suite_outlives_a_reload_and_its_failing_case_opens_in_analyze(page, server):
    suite = b"capability,text,label\nodd,I am so happy,anger\nodder,I am terrified,joy\n"
    page.goto(f"{server}/checks")
    page.get_by_role("radio", name="Your own").click()
    upload = {"name": "mine.csv", "mimeType": "text/csv", "buffer": suite}
    page.locator("input[type=file]").set_input_files(upload)
    choose(page, "Compare with", "fast")
    expect(page.get_by_text("for either checkpoint")).to_be_visible()
    choose(page, "Which failing cases", "odder")
    group = page.get_by_role("combobox", name="Which failing cases")
    expect(page.locator(".emo-failure")).to_have_count(1)
    for count in (0, 1):
        page.get_by_text("Only where the other passes").click()
        expect(group).to_have_value(f"odder ({count})")
    page.reload()
    expect(group).to_have_value("odder (1)")
    page.get_by_role("button", name="Open in Analyze").click()
    expect(page.locator(".st-key-last_turn input")).to_have_value("I am terrified")
    expect(page.locator(".emo-pinned")).to_contain_text("Checkpoint fast")


def test_on_a_phone_each_tip_is_in_reach_and_in_view_and_the_menu_closes(page, server):
    page.set_viewport_size({"width": 375, "height": 700})
    page.goto(server)
    tokens = page.locator(".emo-turn").first.locator("[data-tip]")
    page.get_by_role("radio", name="Attention").focus()
    page.keyboard.press("Tab")
    for token in [tokens.first, *tokens.all()[1:]]:
        expect(token).to_be_focused()
        left, right = token.evaluate("""token => {
            const { x, width } = token.getBoundingClientRect();
            const tip = getComputedStyle(token, "::after");
            const middle = x + width / 2 + parseFloat(tip.getPropertyValue("--shift"));
            return [-1, 1].map((side) => middle + (side * parseFloat(tip.width)) / 2);
        }""")
        assert 0 <= left < right <= 375
        page.keyboard.press("ArrowRight")
    page.get_by_test_id("stExpandSidebarButton").click()
    page.get_by_role("link", name="Models").click()
    expect(page.get_by_text("Is it abusive?")).to_be_attached()
    expect(page.get_by_test_id("stSidebarNav")).not_to_be_in_viewport()
