"""Analyze and Present in a real browser, served by `emo-demo app` from another folder."""

import re

from playwright.sync_api import expect

from emo_demo.tours.tour_file import builtin_tour


def test_context_changes_the_verdict_while_typing(page, server):
    page.goto(server)
    verdict = page.locator(".st-key-verdict")
    expect(verdict).to_contain_text("joy")
    expect(page.locator(".st-key-tokens")).to_contain_text("<allcaps>")
    for part in (".st-key-last_turn", ".js-plotly-plot", ".emo-emoji", ".emo-chat"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)

    page.locator(".st-key-first_turn input").fill("My grandmother died last night")
    page.locator(".st-key-second_turn input").fill("I am so sorry")
    expect(verdict).to_contain_text("This reads as sadness")

    suggestion = page.locator(".emo-emoji button").first
    suggestion.click()
    page.wait_for_function("navigator.clipboard.readText()")
    assert page.evaluate("navigator.clipboard.readText()") == suggestion.get_attribute("data-copy")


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


def test_a_talk_by_keys_alone_survives_a_reload(page, server):
    page.goto(f"{server}/present")
    slide = page.locator(".emo-slide")
    expect(slide).to_contain_text("each read live")
    expect(page.locator(".st-key-stage_next button")).to_be_in_viewport(ratio=0.99)
    for key, text in (
        ("ArrowRight", "1 / "),
        ("PageDown", "This reads as"),
        ("PageDown", "2 / "),
        ("PageUp", "1 / "),
        ("ArrowLeft", "What does a computer"),
        ("Space", "This reads as"),
    ):
        page.keyboard.press(key)
        expect(slide).to_contain_text(text)
    for hidden in (".st-key-stage_tools", "[data-testid=stHeader]"):
        expect(page.locator(hidden)).to_have_css("opacity", "0")

    page.keyboard.press("a")
    expect(page.locator(".st-key-guest_last input")).to_be_focused()
    page.keyboard.type("a fearful day\n")
    expect(slide).to_contain_text("a fearful day")
    expect(page.locator(".st-key-stage_keep")).to_be_attached()  # the controls are drawn last
    page.keyboard.press("Escape")
    expect(slide).to_contain_text("1 / ")
    page.reload()
    expect(slide).to_contain_text("As the model gets it")


def test_a_tour_is_built_saved_opened_and_exported(page, server, tmp_path):
    def download(name, path):
        with page.expect_download() as started:
            page.get_by_role("button", name=name).click()
        started.value.save_as(tmp_path / path)
        return tmp_path / path

    page.goto(server)
    report = download("Export", "analysis.html")
    page.get_by_role("button", name="Add to tour").click()
    expect(page.get_by_text("Added as slide")).to_be_visible()
    page.goto(f"{server}/present")  # a new session, in the same tab
    expect(page.locator(".emo-slide")).to_contain_text(f"{len(builtin_tour().slides) + 1} examples")
    page.get_by_role("button", name="Edit tour").click()
    page.get_by_role("button", name="Remove the built-in slides").click()
    expect(page.get_by_text("Slide 1 of 1", exact=True)).to_be_visible()
    page.get_by_label("Caption", exact=True).fill("Tears of joy")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("with a caption: 1 of 1")).to_be_visible()
    saved, tour = download("Save tour file", "tour.txt"), download("Export HTML", "tour.html")
    page.keyboard.press("Escape")
    assert saved.read_text().endswith("turn: I started crying\ncaption: Tears of joy\n")

    page.get_by_test_id("stPopoverButton").filter(has_text="Open").click()
    for name, ending in (("bad.txt", "oops"), ("good.txt", "slide: By hand\nturn: hi")):
        (tmp_path / name).write_text(saved.read_text() + ending)
        page.locator("input[type=file]").set_input_files(tmp_path / name)
        expect(page.get_by_text("Line 9:" if name == "bad.txt" else "2. By hand")).to_be_visible()

    page.context.set_offline(True)
    for file, text, sheets in ((report, "What decided", 1), (tour, "Tears of joy", 2)):
        page.goto(file.as_uri())
        expect(page.get_by_text(text)).to_be_visible()
        assert page.locator("script, [src], [href]").count() == 0
        assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) == sheets
