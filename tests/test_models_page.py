import re
import shutil

import pytest
from streamlit.testing.v1 import AppTest

from emo_demo.labels import TOXICITIES
from emo_demo.locations import PAGES_SCRIPT
from emo_demo.metrics import Estimate
from emo_demo.models.catalogue import list_checkpoints
from emo_demo.models.config import Head
from emo_demo.models.scores import PANEL, Report, Score, read_report, save_report

IDENTITY = ("Identity templates, held-out groups", "share of harmless rows passed")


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


def test_the_panel_leads_with_the_word_list_beside_it(copy, app):
    (copy / "scores.json").unlink()
    reviews = Score(f"{PANEL}reviews", "Pearson", 9, Estimate(0.123, 0.1, 0.2), word_list=0.456)
    save_report(copy, Report([reviews]))
    lead = shown(app.run()).partition("Which emotion is it?")[0]
    assert re.search("people wrote.*<th>copy</th><th>VADER.*Reviews.*0.123.*0.456", lead)


def test_a_high_auc_does_not_win_by_flagging_every_mention_of_a_group(word_checkpoint, app):
    for name, auc, passed in (("biased", 0.999, 0.3), ("fair", 0.9, 0.95)):
        scores = [
            Score("Jigsaw", "mean AUC", 9, Estimate(auc, 0, 1)),
            Score(*IDENTITY, 9, Estimate(passed, 0, 1)),
        ]
        own = word_checkpoint(name, {"toxicity": Head("multi", TOXICITIES)})
        save_report(own.folder, Report(scores))
    table = shown(app.run()).partition("Is it abusive?")[2]
    assert re.search("<b>fair<.*0.900.*0.950.*only the last turn.*<b>biased<", table)


def test_side_by_side_names_no_winner_and_says_who_skips_the_earlier_turns(app):
    ours, _, reproductions = shown(view(app, "Side by side")).partition("Reproductions of")
    assert "<b>default</b><small></small>" in ours
    assert "<b>dialogue-cnn</b><small>reads only the last turn" in reproductions
    assert not re.search("disagree|most common", ours + reproductions)
    app.segmented_control(key="compared_task").set_value("toxicity").run()
    assert "<b>default</b><small>reads only the last turn" in shown(app)


def test_pickers_offer_ours_and_the_users_own_first(copy, app):
    options = view(app, "One in detail").selectbox(key="model").options
    assert options[:3] == ["default", "fast", "copy"]
    assert [option.endswith("(reproduction)") for option in options[3:]] == [True] * 12


def test_the_analyze_page_works_with_every_checkpoint(app):
    app.switch_page("screens/analyze.py").run()
    for listing in list_checkpoints():
        app.selectbox(key="model").set_value(listing.name).run()
        assert 'class="emo-verdict"' in shown(app)
        assert ("Six separate scores" in shown(app)) == ("toxicity" in listing.heads)
        assert ("checkpoint reads only the last" in shown(app)) != listing.reads_context
