"""Present in a real browser."""

import re

from conftest import serving
from playwright.sync_api import expect

from emo_demo.tours.tour import FOCUSES, Slide, Tour
from emo_demo.tours.tour_file import builtin_tour, write_tour
from emo_demo.ui.present.export import tour_document


def open_present(page, server):
    page.goto(f"{server}/present")
    expect(page.locator(".st-key-stage_next button")).to_be_visible()
    return page.locator(".emo-slide")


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
    page.keyboard.type("a fearful day")
    expect(page.get_by_text("Press Enter to submit form")).to_be_visible()  # or it is not heard yet
    page.keyboard.press("Enter")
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
    for file, text, sheets in ((report, "What decided", (1, 2)), (tour, "Tears of joy", (2,))):
        page.goto(file.as_uri())
        expect(page.get_by_text(text)).to_be_visible()
        assert page.locator("script, [src], [href]").count() == 0
        assert len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True))) in sheets


def test_the_audience_box_never_shows_a_slur_and_outlives_a_reload(page, server):
    slide = open_present(page, server)
    page.keyboard.press("a")
    box = page.locator(".st-key-guest_last input")
    overlay = page.locator(".st-key-guest_last [data-shown]")
    expect(box).to_be_focused()
    expect(box).to_have_css("-webkit-text-fill-color", "rgba(0, 0, 0, 0)")
    overlay.evaluate("""overlay => new MutationObserver(
        () => (window.seen ??= []).push(overlay.dataset.shown)
    ).observe(overlay, {attributes: true})""")
    page.keyboard.type("Harshit says f#ck", delay=60)
    expect(overlay).to_have_attribute("data-shown", "Harshit says f•••")
    assert "f#ck" not in " ".join(page.evaluate("seen"))
    page.reload()
    expect(overlay).to_have_attribute("data-shown", "Harshit says f•••")
    box.press("Enter")
    expect(slide).to_contain_text("Harshit says f•••")
    page.reload()
    expect(slide).to_contain_text("Harshit says f•••")


def test_options_and_unsaved_text_outlive_done_and_a_reload(page, server):
    slide = open_present(page, server)
    page.get_by_role("button", name="Options").click()
    page.get_by_text("Let the room guess first").click()
    page.get_by_role("combobox", name="Checkpoint").click()
    page.get_by_role("option", name="fast").click()
    expect(slide).to_contain_text("“fast”")
    page.reload()
    page.get_by_role("button", name="Edit tour").click()
    question, caption = page.get_by_label("Question for the room"), page.locator("textarea")
    question.fill("q" * 215)
    page.get_by_role("button", name="Done").click()
    expect(page.get_by_text("over 200 characters: cut 15")).to_be_in_viewport()
    expect(page.get_by_text("mend it, or press Undo")).to_be_visible()
    caption.fill("Half a thought")
    page.reload()
    expect(caption).to_have_value("Half a thought")
    expect(question).to_have_value("q" * 215)
    question.fill("Why?")
    page.get_by_role("button", name="Done").click()
    expect(slide).to_contain_text("“fast”")
    slide.click()
    page.keyboard.press("ArrowRight")
    expect(slide).to_contain_text("Half a thought")
    expect(page.get_by_test_id("stMain")).to_have_css("outline-style", "none")


def test_long_slides_fit_the_screen_and_a_sheet_each(page, server, analyzer, tmp_path):
    def words(length, sentence="We waited all morning and nobody came, which made me so angry. "):
        return (sentence * 400)[:length]

    chat = (words(150),) * 3
    slides = [Slide(chat, "Long", caption=words(255), show=show) for show in list(FOCUSES)[:6]]
    slides += [
        Slide((words(400).upper(),) * 3, words(200), words(200), words(1000)),
        Slide((words(4000),), caption=words(255), show="tokens"),
    ]
    tour = Tour(words(200), (*slides, *builtin_tour().slides))
    (tmp_path / "tour.txt").write_text(write_tour(tour), "utf-8")
    slide = open_present(page, server)
    page.keyboard.press("e")
    page.get_by_test_id("stPopoverButton").filter(has_text="Open").click()
    page.locator("input[type=file]").set_input_files(tmp_path / "tour.txt")
    expect(page.get_by_text("1. Long")).to_be_visible()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Done").click()
    expect(slide).to_contain_text("each read live")
    for number in range(1, len(slides) + 1):
        for part in (".emo-question", ".emo-verdict"):
            page.keyboard.press("ArrowRight")
            expect(slide.locator(part)).to_be_visible()
            height = page.get_by_test_id("stMain").evaluate("main => main.scrollHeight")
            assert height <= 768, (number, part)

    page.set_content(tour_document(analyzer, tour, masked=True))
    assert (
        len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True)))
        == len(tour.slides) + 1
    )


def slow_the_line(page):
    """The server hears everything late and in bursts, as it does on a busy machine."""
    page.add_init_script("""const send = WebSocket.prototype.send, held = [];
        WebSocket.prototype.send = function (data) {
            held.push(() => send.call(this, data));
            if (held.length === 1) setTimeout(() => held.splice(0).forEach((go) => go()), 600);
        };
    """)


def test_each_of_several_quick_keys_counts(page, server):
    slow_the_line(page)
    slide = open_present(page, server)
    for _ in range(5):
        page.keyboard.press("ArrowRight")
    expect(slide).to_contain_text("3 / ")


def test_the_first_key_after_a_restart_counts(page, tmp_path):
    slow_the_line(page)
    with serving(tmp_path) as url:
        slide = open_present(page, url)
        page.keyboard.press("ArrowRight")
        expect(slide).to_contain_text("1 / ")
    expect(page.locator(".st-key-stage_next button")).to_be_disabled()
    with serving(tmp_path, int(url.rpartition(":")[2])):
        page.keyboard.press("ArrowRight")
        expect(slide).to_contain_text("As the model gets it")
