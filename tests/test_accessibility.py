"""axe-core's rules for WCAG 2.2 AA, on each page and its main views."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

RULES = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
# For each page: a button to press, if any, and the text that shows its view to be complete.
VIEWS = {
    "": [("", "Where it looked"), ("📌 Pin", "Pinned and now"), ("Word importance", "in points")],
    "present": [
        ("", "each read live"),
        ("Audience example", "Show it"),
        ("Return to the tour", "each read live"),
        ("Edit tour", "Put first"),
        ("Present from here", "1 / "),
        ("Next →", "As the model gets it"),
    ],
    "files": [("", "Analyze the text")],
    "checks": [("", "Open in Analyze"), ("Your own", "A suite is a plain table")],
    "models": [
        ("", "Is it abusive?"),
        ("Side by side", "Reproductions of"),
        ("One in detail", "Architecture"),
    ],
}


def broken_rules(page, text):
    expect(page.get_by_text(text).first).to_be_attached()
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.get_by_test_id("stSkeleton")).to_have_count(0)
    # Text that is fading in has too little contrast.
    page.wait_for_function("document.getAnimations().every((one) => one.playState != 'running')")
    rules = Axe().run(page, options=RULES).response["violations"]
    return [(text, rule["id"], node["html"][:200]) for rule in rules for node in rule["nodes"]]


@pytest.mark.parametrize("name", VIEWS)
def test_a_page_breaks_no_rule(page, server, name):
    page.goto(f"{server}/{name}")
    broken = []
    for button, text in VIEWS[name]:
        if button:
            page.get_by_text(button, exact=True).filter(visible=True).click()
        broken += broken_rules(page, text)
    assert broken == []


def test_the_dark_theme_breaks_no_rule_on_an_open_file(page, server):
    page.emulate_media(color_scheme="dark")
    page.goto(f"{server}/files")
    page.get_by_role("button", name="Try a sample").click()
    expect(page.locator("[data-tag]")).to_be_attached()
    assert broken_rules(page, "Labels against verdicts") == []
