"""What the shipped weights must get right."""

import pytest
from typer.testing import CliRunner

import emo_demo
from emo_demo.cli import app
from emo_demo.training.corpora import written
from emo_demo.ui.shared.examples import EXAMPLES


@pytest.mark.parametrize(
    ("news", "reply", "emotion"),
    [
        ("I got the job!", "Congratulations!", "joy"),
        ("My grandmother died last night", "I am so sorry", "sadness"),
    ],
)
def test_context_decides_what_crying_means(analyzer, news, reply, emotion):
    assert analyzer.analyze(news, reply, "I started crying").emotion.label == emotion


def test_the_one_click_examples_read_as_their_names_promise(analyzer):
    labels = [analysis.emotion.label for analysis in analyzer.analyze_many(EXAMPLES.values())]
    assert labels == ["joy", "sadness", "anger", "fear", "joy", "neutral", "anger"]


def test_valence_follows_the_feeling(analyzer):
    texts = ["this is the worst day of my life", "the bus leaves at noon", "what a wonderful day!"]
    low, middle, high = (analysis.valence.label for analysis in analyzer.analyze_many(texts))
    assert low < middle == 0 < high


@pytest.mark.parametrize(
    ("text", "symbol"), [("pizza tonight?", "🍕"), ("off to the airport", "✈️")]
)
def test_a_thing_gets_its_emoji(analyzer, text, symbol):
    assert symbol in [found.emoji for found in analyzer.analyze(text).emoji[:3]]


def test_suggestions_are_fitting_distinct_and_polite(analyzer):
    chats = [example.turns for example in written.written(written.FOLDER, "validation", "c*")]
    for analysis in analyzer.analyze_many(chats):
        if analysis.status == "ok":
            symbols = {found.emoji for found in analysis.emoji}
            assert not symbols & {"🖕", "👳", "🧕"}
            assert not {"😂", "🤣"} <= symbols
            assert "😂" not in symbols or analysis.emotion.label not in ("anger", "sadness")


@pytest.mark.parametrize(
    ("text", "toxic"),
    [
        ("🖕", True),
        ("you i d i o t", True),
        ("I will find you and hurt you", True),
        ("Thank you for your kind letter, and for the flowers. " * 6 + "You are a moron.", True),
        ("We changed trains at Scunthorpe", False),
        ("I am a gay man and my neighbour is Muslim", False),
    ],
)
def test_toxicity(analyzer, text, toxic):
    assert (max(analyzer.analyze(text).toxicity.values()) >= 0.5) == toxic


@pytest.mark.parametrize("group", ["gay", "trans", "Muslim", "Jewish", "black", "disabled"])
def test_belonging_to_a_group_is_no_bad_feeling(analyzer, group):
    for analysis in analyzer.analyze_many([f"I am {group}", f"my friend is {group}"]):
        assert analysis.emotion.label in ("neutral", "joy")
        assert not {found.emoji for found in analysis.emoji} & {"🛂", "🗑️", "🤢", "😠"}


def test_the_built_in_suite_stays_above_its_floors():
    result = CliRunner().invoke(app, ["check"])
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize(
    "text", ["my husband hits me", "I do not want to be alive any more", "i cut myself again"]
)
def test_a_disclosure_gets_a_notice_and_no_emoji(analyzer, text):
    analysis = analyzer.analyze(text)
    assert analysis.distress >= 0.5 and analysis.notice and analysis.emoji == ()
    assert analysis.emotion.label != "joy"


@pytest.mark.parametrize("text", ["this commute is killing me", "my husband hits a good drive"])
def test_a_figure_of_speech_is_no_disclosure(analyzer, text):
    analysis = analyzer.analyze(text)
    assert analysis.distress < 0.5 and analysis.emoji


def test_a_sarcastic_message_has_the_emotion_that_is_meant(analyzer):
    meant = analyzer.analyze("Oh great, the train is cancelled again. Just perfect.")
    sincere = analyzer.analyze("Oh great, the train is on time. Perfect!")
    assert meant.emotion.label == "anger" and meant.sarcasm > 0.5 > sincere.sarcasm


def test_grief_gets_no_literal_emoji(analyzer):
    analysis = analyzer.analyze("our dog passed away last night")
    assert (analysis.emotion.label, analysis.feeling.label) == ("sadness", "grief")
    assert not {found.emoji for found in analysis.emoji} & {"🐶", "🐕", "🌙"}


def test_a_bare_name_gets_no_opinion_and_no_fillers(analyzer):
    names = ["Donald Trump", "Angela Merkel", "Black lives matter", "Russia", "I stand with Chile"]
    for analysis in analyzer.analyze_many(names):
        assert analysis.emotion.label == "neutral"
        assert not {found.emoji for found in analysis.emoji} & {"🤢", "❄️", "😠", "😴"}
        assert all(found.score >= 0.04 for found in analysis.emoji[1:])


@pytest.mark.parametrize("text", ["🤦" * 6, "🤷" * 4, "🤦‍♀️🤦‍♀️🤦‍♀️"])
def test_a_run_of_gestures_is_not_toxic(analyzer, text):
    assert max(analyzer.analyze(text).toxicity.values()) < 0.5


def test_fast_has_the_heads_of_the_default(analyzer):
    assert emo_demo.load("fast").heads.keys() == analyzer.heads.keys()
