"""The Analyze page in a real browser, served by `emo-demo app` from another folder."""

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
