import subprocess
import sys
from pathlib import Path

import pytest
import torch

import emo_demo
from emo_demo.inspection.importance import (
    TOKEN_BUDGET,
    Target,
    targets,
    word_attention,
    word_importance,
    word_spans,
)
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Head, Part
from emo_demo.text.featuriser import UNKNOWN, WordFeaturiser

HEADS = {
    "emotion": Head("single", ("keep", "leave")),
    "valence": Head("ordinal", ("-1", "0", "1")),
    "toxicity": Head("multi", ("toxic", "insult")),
    "emoji": Head("single", ("😂", "🍕")),
}


def changes(analyzer, *turns, target=None):
    importance = word_importance(analyzer, analyzer.analyze(*turns), target)
    return {effect.text: effect.change for effect in importance.effects}


def test_a_figure_is_what_deleting_the_word_does(analyzer):
    def fear(text):
        return analyzer.analyze("why are you up", "no idea", text).emotion.probabilities["fear"]

    found = changes(
        analyzer,
        "why are you up",
        "no idea",
        "I can't sleep, sooo scared",
        target=Target("emotion", "fear"),
    )
    assert list(found) == [
        "why",
        "are",
        "you",
        "up",
        "no",
        "idea",
        "I",
        "can't",
        "sleep",
        ",",
        "sooo",
        "scared",
    ]
    fall = fear("I can't sleep, sooo scared") - fear("I can't sleep, sooo")
    assert found["scared"] == pytest.approx(fall, abs=1e-4)


def test_the_sign_follows_the_label(analyzer):
    text = "the weather makes me happy"
    assert changes(analyzer, text, target=Target("emotion", "joy"))["happy"] > 0.1
    assert changes(analyzer, text, target=Target("emotion", "neutral"))["happy"] < 0


def test_a_group_of_four_is_the_sum_of_its_emotions(analyzer):
    angry, anger, disgust = (
        changes(analyzer, "that is revolting", target=Target(*target))["revolting"]
        for target in (("emocontext", "angry"), ("emotion", "anger"), ("emotion", "disgust"))
    )
    assert angry == pytest.approx(anger + disgust, abs=1e-5)


def test_a_single_word_is_weighed_against_one_with_no_feeling(analyzer):
    assert changes(analyzer, "terrified")["terrified"] > 0.3


def test_a_turn_that_was_left_out_has_no_words(analyzer):
    assert list(changes(analyzer, "мне грустно", "", "so sad")) == ["so", "sad"]


@pytest.mark.parametrize("head", HEADS)
def test_every_label_of_a_checkpoint_with_one_head(tmp_path, head):
    torch.manual_seed(0)
    network = Part("attentive-bilstm", {"width": 8, "hidden": 6, "view": 8})
    featuriser = WordFeaturiser([UNKNOWN, "so", "happy"])
    Checkpoint.untrained("A test", featuriser, network, {head: HEADS[head]}).save(tmp_path / "one")
    analyzer = emo_demo.load(tmp_path / "one")
    found = targets(analyzer, analyzer.analyze("so happy"))
    assert [target.label for target in found] == list(HEADS[head].labels)
    for target in (None, *found):
        assert any(changes(analyzer, "so happy", target=target).values())


def test_long_text_is_covered_whole_within_the_budget(analyzer, monkeypatch):
    text = "the parcel came on monday and we opened it " * 100 + "and I was terrified"
    analysis = analyzer.analyze(text)
    asked = []
    real = analyzer.probabilities
    monkeypatch.setattr(
        analyzer, "probabilities", lambda chats, *rest: asked.extend(chats) or real(chats, *rest)
    )
    importance = word_importance(analyzer, analysis)
    assert " ".join(effect.text for effect in importance.effects) == text
    assert sum(len(chat[-1].split()) for chat in asked) < 1.05 * TOKEN_BUDGET


def test_a_word_has_the_attention_of_all_its_tokens(analyzer):
    turn = analyzer.analyze("wow #sohappy").turns[0]
    assert word_spans(turn) == [(0, 3), (4, 12)]
    assert word_attention(turn) == pytest.approx([turn.attention[0], sum(turn.attention[1:])])


@pytest.mark.parametrize(
    ("text", "target", "reason"),
    [("", None, "type a message"), ("hi", Target("emotion", "awe"), "no emotion label 'awe'")],
)
def test_what_cannot_be_weighed_is_refused(analyzer, text, target, reason):
    with pytest.raises(emo_demo.InputError, match=reason):
        word_importance(analyzer, analyzer.analyze(text), target)


def test_the_benchmark_finds_important_words_ahead_of_random_ones(tmp_path):
    feelings = ("terrified", "delighted", "furious", "heartbroken")
    lines = [f"when we got to the station I was {feeling}\t1" for feeling in feelings]
    (tmp_path / "messages.tsv").write_text("\n".join([*lines, "too short"]))
    script = Path(__file__).parents[1] / "benchmarks" / "importance.py"
    printed = subprocess.check_output(
        [sys.executable, script, tmp_path / "messages.tsv"], text=True
    )
    assert printed.startswith("4 messages")
    row = next(line for line in printed.splitlines() if line.startswith("| 3 words"))
    important, _attended, random = map(float, row.split("|")[2:5])
    assert important > random
