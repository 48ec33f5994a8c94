import pytest
from streamlit.testing.v1 import AppTest

from emo_demo.locations import PAGES_SCRIPT
from emo_demo.tours.tour import Slide, Tour
from emo_demo.tours.tour_file import builtin_tour
from emo_demo.ui.analyze.export import analysis_document
from emo_demo.ui.analyze.shown import Shown
from emo_demo.ui.present.export import tour_document

SLIDES = builtin_tour().slides
PRESENT = "screens/present.py"


@pytest.fixture
def app():
    return AppTest.from_file(PAGES_SCRIPT, default_timeout=60).switch_page(PRESENT).run()


def shown(app):
    assert not app.exception
    bodies = (element.proto.body for element in app.get("html"))
    return "\n".join(body for body in bodies if not body.startswith("<style>"))


def press(app, *keys):
    for key in keys:
        app.button(key=key).click().run()
    return shown(app)


def from_the_audience(app, text):
    press(app, "stage_ask")
    app.text_input(key="guest_last").set_value(text)
    return press(app, "guest_show")


def titles(app):
    return [slide.title for slide in app.session_state["talk"].tour.slides]


def test_each_slide_is_guessed_and_then_revealed(app):
    for number in range(1, len(SLIDES) + 1):
        guessing, revealed = press(app, "stage_next"), press(app, "stage_next")
        assert f"{number} / {len(SLIDES)}" in guessing
        for part in ("emo-verdict", "emo-word", "emo-suggested"):
            assert part not in guessing
            assert part in revealed
    assert "Your turn" in press(app, "stage_next", "stage_next")
    assert press(app, "stage_back") == revealed
    assert press(app, "stage_back") == guessing


def test_guessing_can_be_turned_off(app):
    app.toggle(key="stage_guess").set_value(False).run()
    screen = press(app, "stage_next", "stage_next")
    assert "2 / " in screen
    assert "emo-verdict" in screen


def test_an_audience_example_leads_back_to_the_same_place(app):
    place = press(app, *["stage_next"] * 4)
    assert "emo-verdict" not in from_the_audience(app, "I am terrified of <b>spiders</b>")
    revealed = press(app, "stage_next")
    assert "This reads as fear" in revealed
    assert "<b>spiders" not in revealed
    assert press(app, "stage_next") == place


@pytest.mark.parametrize(
    ("text", "sentence"), [(" ", "type a message"), ("a" * 20_001, "20,000")], ids=["empty", "long"]
)
def test_an_unusable_audience_example_stays_in_its_box(app, text, sentence):
    assert sentence in from_the_audience(app, text)
    assert app.text_input(key="guest_last").value == text


def test_masking_is_on_until_it_is_turned_off(app):
    screens = [from_the_audience(app, "what a pile of sh1t"), press(app, "stage_next")]
    screens.append(press(app, "stage_keep", "stage_edit", f"tour_slide_{len(SLIDES)}"))
    screens.append(app.text_input(key="slide_turn_2").value)
    for screen in screens:
        assert "s•••" in screen
        assert "sh1t" not in screen
    app.toggle(key="stage_mask").set_value(False).run()
    assert "sh1t" in press(app, "tour_go")


def test_a_slide_from_the_analyze_page_is_captioned_and_moved(app):
    app.switch_page("screens/analyze.py").run()
    press(app, "example_3", "add_to_tour")
    app.switch_page(PRESENT).run()
    press(app, "stage_edit", f"tour_slide_{len(SLIDES)}")
    app.text_input(key="slide_title").set_value("Mine").run()
    app.text_area(key="slide_caption").set_value("Costs <$5>").run()
    app.text_input(key="slide_expect").set_value("emotion joy").run()
    press(app, "tour_up")
    assert titles(app)[-2:] == ["Mine", SLIDES[-1].title]
    screen = press(app, "tour_go", "stage_next")
    assert "Costs &lt;$5&gt;" in screen
    assert "expects the emotion to be joy, but this checkpoint gives fear" in screen


def test_changes_can_be_undone(app):
    press(app, "stage_edit", "tour_remove", "tour_own")
    assert titles(app) == []
    press(app, "tour_undo", "tour_undo")
    assert app.session_state["talk"].tour == builtin_tour()
    assert app.button(key="tour_undo").disabled


def test_a_refused_edit_stays_in_its_box_and_changes_nothing(app):
    press(app, "stage_edit")
    app.text_input(key="slide_expect").set_value("joy").run()
    assert "An expectation is one of" in shown(app)
    assert app.text_input(key="slide_expect").value == "joy"
    assert app.session_state["talk"].tour == builtin_tour()
    for way_out in ("tour_slide_1", "tour_go", "stage_resume"):
        assert "An expectation is one of" in press(app, way_out)
        assert app.text_input(key="slide_expect").value == "joy"
    assert "An expectation" not in press(app, "tour_undo", "tour_slide_1")
    assert app.text_input(key="slide_expect").value == "emotion sadness"


@pytest.mark.parametrize(
    ("selected", "change", "number", "slide"),
    [
        (0, "tour_remove", 2, 2),
        (2, "tour_remove", 3, 3),
        (5, "tour_remove", 3, 2),
        (2, "tour_down", 4, 2),
        (3, "tour_up", 4, 2),
    ],
)
def test_the_place_follows_its_slide(app, selected, change, number, slide):
    press(app, *["stage_next"] * 5, "stage_edit", f"tour_slide_{selected}", change)
    screen = press(app, "stage_resume")
    assert f">{number} / " in screen
    assert SLIDES[slide].title in screen


def test_an_example_that_is_kept_at_the_end_is_not_replayed(app):
    press(app, "stage_edit", "tour_own", "stage_resume", "stage_next")
    from_the_audience(app, "I am terrified")
    assert "Your turn" in press(app, "stage_next", "stage_keep", "stage_next")
    assert titles(app) == ["From the audience"]


def test_the_talk_has_a_checkpoint_of_its_own_and_names_it(app):
    app.switch_page("screens/analyze.py").run().selectbox(key="model").set_value("emosense").run()
    assert "checkpoint “default”" in shown(app.switch_page(PRESENT).run())
    assert "checkpoint “fast”" in shown(app.selectbox(key="stage_model").set_value("fast").run())


def test_a_broken_checkpoint_gives_its_reason(own_weights, app):
    (own_weights / "hurt").mkdir()
    (own_weights / "hurt" / "config.json").write_text("{")
    app.run().selectbox(key="stage_model").set_value("hurt").run()
    assert "config.json is missing or damaged" in press(app, "stage_next")


@pytest.mark.parametrize("show", ["tokens", "importance"])
def test_an_exported_tour_is_masked_everywhere(analyzer, show):
    tour = Tour("Shit", (Slide(("this is sh1t",), "shit", caption="shiiit", show=show),))
    masked, plain = (tour_document(analyzer, tour, masked).lower() for masked in (True, False))
    for spelling in ("shit", "sh1t", "shiiit"):
        assert spelling in plain
        assert spelling not in masked


def test_markup_stays_text_in_exports(analyzer):
    text = "look at this </title><img src=x>"
    tour = Tour(text, (Slide((text, text, text), text, text, text), Slide(("мне грустно",))))
    documents = (
        tour_document(analyzer, tour, True),
        analysis_document(Shown(analyzer, analyzer.analyze(text), analyzer.analyze(text, text))),
    )
    for document in documents:
        assert "&lt;img src=x&gt;" in document
        assert "<img" not in document
    assert "not look like English" in documents[0]
