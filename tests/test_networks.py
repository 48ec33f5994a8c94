"""One table of networks, and the contract that each must meet."""

import numpy as np
import pytest
import torch

from emo_demo.labels import EMOTIONS, TOXICITIES, VALENCES
from emo_demo.models.checkpoint import NETWORKS, Checkpoint
from emo_demo.models.config import Head, Part
from emo_demo.models.prediction import encode_turns, place_turns, predict
from emo_demo.text.featuriser import UNKNOWN, PieceFeaturiser, WordFeaturiser

HEADS = {
    "emotion": Head("single", EMOTIONS),
    "valence": Head("ordinal", VALENCES),
    "toxicity": Head("multi", TOXICITIES),
    "emoji": Head("single", ("😂", "😭", "🍕")),
}
# Any other network takes just a width, so a new row of NETWORKS is tested with no change here.
PIECES = [UNKNOWN, "[CLS]", "[SEP]", "i", "so", "happy", "sad", "##ly", "z", "##z"]
BILSTM = {"width": 8, "hidden": 6, "view": 8}
OPTIONS = {
    "attentive-bilstm": BILSTM,
    "contextual-bilstm": BILSTM | {"pieces": len(PIECES), "layers": 2, "encoder_width": 32},
    "linear": {"words": 5, "tfidf": True},
}
VOCABULARY = [UNKNOWN, "i", "am", "so", "happy", "sad", "##ly", "not", "why"]
CHATS = [
    [tuple(turn.split()) for turn in chat]
    for chat in (
        ["happy"],
        ["i am happy"],
        ["why so sad", "i am not sad i am so so happy"],
        ["i am sadly not happy", "why", "zzz so sad"],
    )
]


# An imported network is built by `transformers`, and has tests of its own.
@pytest.fixture(params=[name for name in NETWORKS if name != "imported"])
def checkpoint(request):
    torch.manual_seed(0)
    network = Part(request.param, OPTIONS.get(request.param, {"width": 8}))
    featuriser = WordFeaturiser(VOCABULARY)
    if "pieces" in network.options:
        featuriser = PieceFeaturiser(VOCABULARY + PIECES, len(VOCABULARY))
    built = Checkpoint.untrained("A test", featuriser, network, HEADS)
    with torch.no_grad():  # some start at zero, which would hide most mistakes
        for parameter in built.network.parameters():
            parameter.add_(0.1 * torch.randn_like(parameter))
    built.network.eval()
    return built


def test_a_batch_equals_its_rows_alone(checkpoint):
    together = predict(checkpoint, CHATS)
    for row, chat in enumerate(CHATS):
        for head, alone in predict(checkpoint, [chat]).items():
            np.testing.assert_allclose(alone[0], together[head][row], atol=1e-5)


def test_saving_and_loading_keeps_the_answers(checkpoint, tmp_path):
    checkpoint.save(tmp_path / "copy")
    loaded = Checkpoint.load(tmp_path / "copy")
    assert loaded.config == checkpoint.config
    for head, before in predict(checkpoint, CHATS).items():
        np.testing.assert_allclose(predict(loaded, CHATS)[head], before, atol=5e-3)


def test_every_parameter_learns(checkpoint):
    turns, places = place_turns(CHATS)
    vectors = checkpoint.network.encode(checkpoint.featuriser.features(turns)).vectors
    logits = checkpoint.network.read_places(vectors, torch.tensor(places))
    sum((head * torch.randn_like(head)).sum() for head in logits.values()).backward()
    parameters = checkpoint.network.named_parameters()
    assert [name for name, p in parameters if p.grad is None or not p.grad.any()] == []


def test_earlier_turns_matter_exactly_when_the_network_says_so(checkpoint):
    in_context, alone = predict(checkpoint, [CHATS[-1], CHATS[-1][-1:]])["emotion"]
    assert (np.abs(in_context - alone).max() > 1e-6) == checkpoint.network.reads_context


def test_each_head_gives_probabilities_for_its_labels(checkpoint):
    scores = predict(checkpoint, CHATS)
    for name, head in HEADS.items():
        assert scores[name].shape == (len(CHATS), len(head.labels))
        assert np.allclose(scores[name].sum(1), 1) == (head.kind != "multi")


def test_the_end_of_a_long_text_is_read(checkpoint):
    long = ("so",) * 300
    happy, sad = predict(checkpoint, [[(*long, "happy")], [(*long, "sad")]])["emotion"]
    assert np.abs(happy - sad).max() > 1e-6


def test_word_order_matters_unless_the_words_are_a_bag(checkpoint):
    words = ("i", "am", "not", "happy")
    forwards, backwards = predict(checkpoint, [[words], [words[::-1]]])["emotion"]
    is_bag = checkpoint.config.network.name in ("average", "linear")
    assert np.allclose(forwards, backwards, atol=1e-6) == is_bag


def test_only_networks_that_outline_attention_return_it(checkpoint):
    turns, _ = place_turns(CHATS)
    attention = encode_turns(checkpoint, turns).attention
    outline = " ".join(checkpoint.network.outline).lower()
    assert (attention is not None) == ("attention" in outline)
    for words, weights in zip(turns, attention or (), strict=False):
        assert (len(weights), sum(weights)) == (len(words), pytest.approx(1))
