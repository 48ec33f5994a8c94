"""One table of networks, and the contract that each must meet."""

import numpy as np
import pytest
import torch

from emo_demo.labels import EMOTIONS, TOXICITIES, VALENCES
from emo_demo.models.checkpoint import NETWORKS, Checkpoint
from emo_demo.models.config import Head, Part
from emo_demo.models.prediction import place_turns, predict
from emo_demo.text.featuriser import UNKNOWN, WordFeaturiser

HEADS = {
    "emotion": Head("single", EMOTIONS),
    "valence": Head("ordinal", VALENCES),
    "toxicity": Head("multi", TOXICITIES),
    "emoji": Head("single", ("😂", "😭", "🍕")),
}
OPTIONS = {"attentive-bilstm": {"width": 8, "hidden": 6, "view": 8}}
VOCABULARY = [UNKNOWN, "i", "am", "so", "happy", "sad", "##ly", "not", "why"]
CHATS = [
    [tuple(turn.split()) for turn in chat]
    for chat in (
        ["happy"],
        ["why so sad", "i am not sad i am so so happy"],
        ["i am sadly not happy", "why", "zzz so sad"],
    )
]


@pytest.fixture(params=NETWORKS)
def checkpoint(request):
    torch.manual_seed(0)
    network = Part(request.param, OPTIONS[request.param])
    built = Checkpoint.untrained("A test", WordFeaturiser(VOCABULARY), network, HEADS)
    built.network.eval()
    return built


def test_a_batch_equals_its_rows_alone(checkpoint):
    together = predict(checkpoint, CHATS)
    for row, chat in enumerate(CHATS):
        for head, alone in predict(checkpoint, [chat]).items():
            np.testing.assert_allclose(alone[0], together[head][row], atol=1e-6)


def test_saving_and_loading_keeps_the_answers(checkpoint, tmp_path):
    checkpoint.save(tmp_path / "copy")
    loaded = Checkpoint.load(tmp_path / "copy")
    assert loaded.config == checkpoint.config
    for head, before in predict(checkpoint, CHATS).items():
        np.testing.assert_allclose(predict(loaded, CHATS)[head], before, atol=2e-3)


def test_every_parameter_learns(checkpoint):
    turns, places = place_turns(CHATS)
    vectors = checkpoint.network.encode(checkpoint.featuriser.features(turns)).vectors
    logits = checkpoint.network.read_places(vectors, torch.tensor(places))
    sum((head * torch.randn_like(head)).sum() for head in logits.values()).backward()
    parameters = checkpoint.network.named_parameters()
    assert [name for name, p in parameters if p.grad is None or not p.grad.any()] == []


def test_earlier_turns_matter_exactly_when_the_network_says_so(checkpoint):
    in_context, alone = predict(checkpoint, [CHATS[2], CHATS[2][-1:]])["emotion"]
    assert (np.abs(in_context - alone).max() > 1e-6) == checkpoint.network.reads_context
