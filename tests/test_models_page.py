import shutil

import pytest
from streamlit.testing.v1 import AppTest

from emo_demo.locations import PAGES_SCRIPT
from emo_demo.metrics import Estimate
from emo_demo.models.catalogue import list_checkpoints
from emo_demo.models.scores import Report, Score, read_report, save_report


@pytest.fixture
def app():
    return (
        AppTest.from_file(PAGES_SCRIPT, default_timeout=120)
        .run()
        .switch_page("screens/models.py")
        .run()
    )


@pytest.fixture
def copy(analyzer, own_weights):
    return shutil.copytree(analyzer.folder, own_weights / "copy")


def shown(app):
    assert not app.exception
    return "\n".join(element.proto.body for element in app.get("html"))


def view(app, name):
    return app.segmented_control(key="models_view").set_value(name).run()


def test_every_shipped_checkpoint_shows_its_saved_score(app):
    for listing in list_checkpoints():
        assert listing.name in shown(app)
        assert f"{read_report(listing.folder).scores[0].estimate.value:.3f}" in shown(app)


def test_the_figures_come_from_what_was_saved(copy, app):
    (copy / "scores.json").unlink()
    assert "No scores yet" in shown(app.run())
    save_report(copy, Report([Score("<i>mine", "accuracy", 9, Estimate(0.123, 0.1, 0.2))], 50))
    assert "0.123" in shown(app.run())
    assert "&lt;i&gt;mine" in shown(app)


def test_damaged_scores_harm_nothing_else(copy, app):
    (copy / "scores.json").write_text("[")
    assert "scores.json of copy is damaged" in shown(app.run())
    assert "Messages a second" in shown(app)


def test_each_checkpoint_has_its_picture_curves_and_card(app):
    view(app, "One in detail")
    for listing in list_checkpoints():
        app.selectbox(key="model").set_value(listing.name).run()
        assert 'class="emo-flow"' in shown(app)
        assert 'class="emo-card"' in shown(app)
        assert app.get("plotly_chart")


def test_a_card_cannot_bring_html_or_images(copy, app):
    (copy / "README.md").write_text("<script>x</script> ![](http://127.0.0.1:9/a.png)")
    view(app, "One in detail").selectbox(key="model").set_value("copy").run()
    assert "&lt;script&gt;x" in shown(app)
    assert "<img" not in shown(app)


def test_a_disagreement_is_marked(copy, app):
    config = copy / "config.json"
    swapped = config.read_text("utf-8").replace('"joy"', '"x"').replace('"sadness"', '"joy"')
    config.write_text(swapped.replace('"x"', '"sadness"'), "utf-8")
    view(app, "Side by side").text_input(key="last_turn").set_value("I am so happy!").run()
    assert "<b>copy</b><mark>≠ disagrees" in shown(app)
    assert "<b>default</b></header>" in shown(app)


def test_the_analyze_page_works_with_every_checkpoint(app):
    app.switch_page("screens/analyze.py").run()
    for listing in list_checkpoints():
        app.selectbox(key="model").set_value(listing.name).run()
        assert 'class="emo-verdict"' in shown(app)
        assert ("Six separate scores" in shown(app)) == ("toxicity" in listing.heads)
