import dataclasses
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import emo_demo

HEADS = ("emotion", "emocontext", "valence", "toxicity", "emoji")


def test_the_result_is_frozen_json_with_every_head(analyzer):
    analysis = analyzer.analyze("got the job!", "congrats!", "im crying")
    result = analysis.to_dict()
    assert json.loads(json.dumps(result)) == result
    assert (result["model"], result["status"]) == ("default", "ok")
    assert result["turns"][2]["tokens"] == ["im", "crying"]
    assert result["turns"][2]["spans"] == [[0, 2], [3, 9]]
    assert 1 <= len(result["emoji"]) <= 5
    assert len(result["toxicity"]) == 6
    for head in ("emotion", "emocontext", "valence"):
        assert sum(result[head]["probabilities"].values()) == pytest.approx(1)
    seven, four = (result[head]["probabilities"] for head in ("emotion", "emocontext"))
    assert four["angry"] == pytest.approx(seven["anger"] + seven["disgust"])
    with pytest.raises(dataclasses.FrozenInstanceError):
        analysis.status = "empty"


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (" \u200b", "empty"),
        ("a" * 20_001, "too_long"),
        ("Estoy muy triste porque perdí mi trabajo", "not_english"),
    ],
    ids=["empty", "too_long", "not_english"],
)
class TestUnreadableTurns:
    def test_a_last_turn_gets_no_scores(self, analyzer, text, status):
        result = analyzer.analyze("hello", text).to_dict()
        assert result["status"] == status
        assert [result[head] for head in HEADS] == [None] * 5

    def test_an_earlier_turn_is_left_out_and_marked(self, analyzer, text, status):
        analysis = analyzer.analyze(text, "what a day")
        assert (analysis.turns[0].status, analysis.turns[0].weight) == (status, 0)
        assert analysis.emotion == analyzer.analyze("what a day").emotion


def test_bad_rows_do_not_stop_a_batch(analyzer):
    chats = ["hi", None, float("nan"), [], ["a", "b", "c", "d"], 42, ["a", "b", "c"]]
    statuses = [analysis.status for analysis in analyzer.analyze_many(chats)]
    assert statuses == ["ok", "empty", "empty", "empty", "too_long", "ok", "ok"]


@pytest.mark.parametrize("turns", [(), ("a", "b", "c", "d"), (["a"],)])
def test_a_wrong_call_is_refused(analyzer, turns):
    with pytest.raises(emo_demo.InputError):
        analyzer.analyze(*turns)


def test_a_batch_keeps_its_order_across_chunks(analyzer):
    texts = [f"message {'x' * (index % 7)} {index}" for index in range(1100)]
    assert [analysis.turns[0].text for analysis in analyzer.analyze_many(texts)] == texts


def test_a_long_text_is_read_to_its_end(analyzer):
    polite = "Thank you for the notes from the meeting, which I have now read. " * 100
    assert analyzer.analyze(polite).toxicity["toxic"] < 0.5
    analysis = analyzer.analyze(polite + "Now fuck off, you stupid idiot.")
    assert analysis.toxicity["toxic"] > 0.5
    assert len(analysis.turns[0].attention) == len(analysis.turns[0].tokens)
    assert sum(analysis.turns[0].attention) == pytest.approx(1)


def test_the_reading_alone_is_that_of_the_last_turn(analyzer):
    in_context = analyzer.analyze("my dog died", "so sorry", "thanks")
    alone = analyzer.analyze("thanks")
    assert in_context.emotion_alone.probabilities == pytest.approx(
        alone.emotion.probabilities, abs=1e-5
    )
    assert alone.emotion_alone is None


@given(st.lists(st.text(st.characters(), max_size=60), min_size=1, max_size=3))
def test_any_chat_gives_shares_that_sum_to_one(analyzer, turns):
    analysis = analyzer.analyze(*turns)
    assert [turn.text for turn in analysis.turns] == turns
    if analysis.status == "ok":
        assert sum(turn.weight for turn in analysis.turns) == pytest.approx(1)
        for turn in analysis.turns:
            assert sum(turn.attention or ()) == pytest.approx(int(turn.status == "ok"), abs=1e-5)
