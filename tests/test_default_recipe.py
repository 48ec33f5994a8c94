"""The recipes `default` and `fast`, and `evaluate` on a folder, on tiny made-up corpora."""

import json
import string

import pytest
import torch
from safetensors.torch import save_file
from tiny_corpora import LEVELS, WORDS, rows_of, write_corpora
from tokenizers import Tokenizer
from tokenizers.models import WordPiece
from tokenizers.pre_tokenizers import BertPreTokenizer
from transformers import BertConfig, BertModel
from typer.testing import CliRunner

import emo_demo
from emo_demo import metrics
from emo_demo.cli import app
from emo_demo.models.transformer import Transformer
from emo_demo.text.pieces import PieceSplitter
from emo_demo.training.corpora import real_text, written
from emo_demo.training.evaluation import priors
from emo_demo.training.examples import Example
from emo_demo.training.vectors import encoder

LETTERS = string.ascii_lowercase
PIECES = ["[UNK]", "[CLS]", "[SEP]", *WORDS.values(), *LETTERS, *(f"##{x}" for x in LETTERS)]
HEADS = {"emotion", "valence", "toxicity", "emoji", "feeling", "sarcasm", "distress"}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    return write_corpora(tmp_path_factory.mktemp("corpora"))


@pytest.fixture(scope="module")
def bert():
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "intermediate_size": 256, "num_attention_heads": 2}
    config = BertConfig(vocab_size=len(PIECES), num_hidden_layers=6, initializer_range=0.2, **sizes)
    return BertModel(config).eval()


@pytest.fixture
def hub(tmp_path, monkeypatch, bert):
    """Tiny encoders in place of the three downloads."""
    tokenizer = Tokenizer(WordPiece({p: row for row, p in enumerate(PIECES)}, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = BertPreTokenizer()
    tokenizer.save(str(tmp_path / "tokenizer.json"))
    save_file(bert.state_dict(), tmp_path / "encoder.safetensors")
    table = "embeddings.word_embeddings.weight"
    tables = {name: torch.randn(len(PIECES), 320) for name in (table, f"roberta.{table}")}
    save_file(tables, tmp_path / "model.safetensors")

    def download(model, file):
        return tmp_path / (file.replace("model", "encoder") if model == encoder.MODEL else file)

    monkeypatch.setattr("huggingface_hub.hf_hub_download", download)


@pytest.fixture
def few_written_rows(tmp_path, monkeypatch):
    folder = tmp_path / "written"
    folder.mkdir()
    for path in written.FOLDER.glob("*.tsv"):
        if path.stem[-2:] in ("01", "05") or not path.stem[-2:].isdigit():
            lines = path.read_text(encoding="utf-8").split("\n")[:25]
            (folder / path.name).write_text("\n".join(lines), encoding="utf-8")
    labels = [f"{real_text.text_key([t])}\t{e}\t{e}\t{LEVELS[e]}\t-" for t, e in rows_of("train")]
    header = "key\temotion\tfeeling\tvalence\tmarks"
    (folder / "real_text_labels.tsv").write_text("\n".join([header, *labels]))
    monkeypatch.setattr(written, "FOLDER", folder)


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def stages(folder):
    history = json.loads((folder / "history.json").read_text())
    return list(dict.fromkeys(record["stage"] for record in history))


def test_our_encoder_gives_the_states_of_a_bert(hub, bert):
    pieces, weights = encoder.read_encoder()
    ours = Transformer(len(pieces), 64, encoder.LAYERS).eval()
    ours.load_state_dict(weights)
    batch = PieceSplitter(pieces).split([["so", "wonderful", "😊", "today"], ["blue"]])
    theirs = [bert(ids[None])[0][0] for ids in batch.ids.split(batch.lengths.tolist())]
    found = ours(batch)
    torch.testing.assert_close(found, torch.cat(theirs), atol=1e-4, rtol=0)


@pytest.mark.usefixtures("hub", "few_written_rows")
def test_fast_trains_from_nothing_and_the_default_from_that(data, tmp_path):
    fast, default = tmp_path / "plain", tmp_path / "contextual"
    assert run("train", "fast", "--data", data, "--out", fast, "--steps", 2).exit_code == 0
    assert stages(fast) == ["corpora", "chat", "valence", "toxicity", "lessons"]
    options = ("--start", fast, "--out", default, "--steps", 2)
    assert run("train", "default", "--data", data, *options).exit_code == 0
    assert stages(default)[0] == "everything"
    for folder in (fast, default):
        analysis = emo_demo.load(folder).analyze("hi", "hello", "this day is wonderful")
        assert analysis.results.keys() >= HEADS
        assert sum(analysis.turns[-1].attention) == pytest.approx(1)
    card = (default / "README.md").read_text(encoding="utf-8")
    assert "--start plain --steps 2" in card and str(tmp_path) not in card
    assert all(source in card for source in (encoder.MODEL, "iSarcasmEval", "ESConv"))


def test_another_kind_of_network_is_refused_as_a_teacher(data, tmp_path):
    result = run("train", "fast", "--data", data, "--teacher", "emosense", "--out", tmp_path / "x")
    assert result.exit_code == 2 and "emosense cannot teach" in result.output


def test_a_missing_corpus_is_refused_before_any_training(tmp_path):
    result = run("train", "default", "--data", tmp_path, "--out", tmp_path / "out")
    assert result.exit_code == 2 and "real_text" in result.output
    assert not list(tmp_path.iterdir())


@pytest.mark.usefixtures("few_written_rows")
def test_evaluate_leads_with_the_panel_and_scores_each_corpus(data):
    scores = json.loads(run("evaluate", "--data", data, "--model", "fast", "--json").stdout)
    mean, stories, complaints, reviews, editorials = (s["estimate"]["value"] for s in scores[:5])
    assert mean == pytest.approx((stories + complaints + reviews + editorials) / 4, abs=1e-4)
    assert min(stories, complaints, reviews) > 0.6
    # The made-up editorials are the reviews with their ratings turned round.
    assert editorials == pytest.approx(-reviews)
    assert scores[3]["word_list"] > 0.9 and scores[4]["word_list"] < -0.9
    found = {(score["test"], score["metric"]): score for score in scores}
    assert found["SemEval-2018 V-oc", "Pearson"]["estimate"]["value"] > 0.7
    assert found["Hatemoji", "share of harmless rows passed"]["rows"] == 24
    assert {("MELD, with its prior", "weighted F1"), ("iSarcasmEval", "F1 of sarcasm")} <= {*found}


def test_a_corpus_prior_comes_from_validation_rows_alone(analyzer):
    def examples(split, labels):
        rows = [(t, labels[e]) for t, e in rows_of(split) if e in labels]
        return [Example((text,), {"emotion": {label: 1.0}}) for text, label in rows]

    def scored(validation_labels):
        validation, test = examples("dev", validation_labels), examples("test", cheerful)
        offsets = priors.with_offsets(
            analyzer, "emotion", lambda _: metrics.accuracy, validation, test
        )
        return offsets.value, priors.with_thresholds(analyzer, validation, test).value

    # A corpus may call whatever is not sad joy, or whatever is not joy sad.
    cheerful = {"joy": "joy", "sadness": "sadness", "neutral": "joy"}
    suited, misled = scored(cheerful), scored(cheerful | {"neutral": "sadness"})
    assert suited[0] > misled[0] >= 2 / 3
    assert suited[1] > misled[1]
