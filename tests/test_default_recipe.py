"""The recipes `default` and `fast`, and `evaluate` on a folder, on tiny made-up corpora."""

import json
import string
from pathlib import Path
from tempfile import mkdtemp

import pytest
import torch
from safetensors.torch import save_file
from tiny_corpora import LEVELS, WORDS, rows_of, write_corpora
from tokenizers import Tokenizer
from tokenizers.models import WordPiece
from tokenizers.pre_tokenizers import BertPreTokenizer
from transformers import BertConfig, BertModel, RobertaConfig, RobertaModel
from typer.testing import CliRunner

import emo_demo
from emo_demo import metrics
from emo_demo.cli import app
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.transformer import Transformer
from emo_demo.text.pieces import PieceSplitter
from emo_demo.training.corpora import real_text, written
from emo_demo.training.evaluation import priors
from emo_demo.training.examples import Example
from emo_demo.training.vectors import encoder

LETTERS = string.ascii_lowercase
PIECES = ["[UNK]", "[CLS]", "[SEP]", *WORDS.values(), *LETTERS, *(f"##{x}" for x in LETTERS)]
CASED = ["<s>", "<pad>", "</s>", "<unk>", "ĠI", ".", "ĠHouse", "Ġhouse", "Ġ.", "ĠParis", "ian"]
CASED += [*LETTERS, *(f"Ġ{x}" for x in LETTERS)]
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


@pytest.fixture(scope="module")
def roberta():
    torch.manual_seed(0)
    sizes = {"hidden_size": 128, "intermediate_size": 512, "num_attention_heads": 2}
    config = RobertaConfig(vocab_size=len(CASED), max_position_embeddings=514, **sizes)
    return RobertaModel(config).eval()


@pytest.fixture
def hub(tmp_path, monkeypatch, bert, roberta):
    """Tiny encoders in place of the downloads."""
    table = "embeddings.word_embeddings.weight"
    tables = {name: torch.randn(len(PIECES), 320) for name in (table, f"roberta.{table}")}
    large = {f"roberta.{name}": values for name, values in roberta.state_dict().items()}

    def serve(is_for_teacher=False):
        models = {encoder.SMALL.model: (PIECES, bert.state_dict())}
        if is_for_teacher:
            models[encoder.LARGE.model] = (CASED, large)

        def download(model, file):
            pieces, weights = models.get(model, (PIECES, tables))
            ids = {piece: row for row, piece in enumerate(pieces)}
            tokenizer = Tokenizer(WordPiece(ids, unk_token="[UNK]"))
            tokenizer.pre_tokenizer = BertPreTokenizer()
            folder = Path(mkdtemp(dir=tmp_path))
            tokenizer.save(str(folder / "tokenizer.json"))
            save_file(weights, folder / "model.safetensors")
            return folder / file

        monkeypatch.setattr("huggingface_hub.hf_hub_download", download)

    serve()
    return serve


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
    pieces, weights = encoder.read_encoder(encoder.SMALL)
    ours = Transformer(len(pieces), 64, encoder.SMALL.layers, encoder.SMALL.head_width).eval()
    ours.load_state_dict(weights)
    batch = PieceSplitter(pieces).split([["so", "wonderful", "😊", "today"], ["blue"]])
    theirs = [bert(ids[None])[0][0] for ids in batch.ids.split(batch.lengths.tolist())]
    found = ours(batch)
    torch.testing.assert_close(found, torch.cat(theirs), atol=1e-4, rtol=0)


def test_lower_case_tokens_reach_a_roberta_as_it_usually_saw_them(hub, roberta):
    hub(is_for_teacher=True)
    pieces, weights = encoder.read_encoder(encoder.LARGE)
    ours = Transformer(len(pieces), 128, encoder.LARGE.layers, encoder.LARGE.head_width).eval()
    ours.load_state_dict(weights)
    usual = ["<s>", "ĠI", "Ġhouse", "ĠParis", "ian", ".", "</s>"]
    theirs = roberta(torch.tensor([[CASED.index(piece) for piece in usual]]))[0][0]
    found = ours(PieceSplitter(pieces).split([["i", "house", "parisian", "."]]))
    torch.testing.assert_close(found, theirs, atol=1e-3, rtol=0)


@pytest.mark.usefixtures("few_written_rows")
def test_fast_trains_from_nothing_and_the_teacher_and_default_from_that(hub, data, tmp_path):
    def train(recipe, out, *options):
        given = ("--data", data, "--out", tmp_path / out, "--steps", 2, *options)
        assert run("train", recipe, *given).exit_code == 0
        return tmp_path / out

    fast = train("fast", "plain")
    assert stages(fast) == ["corpora", "chat", "valence", "toxicity", "lessons"]
    first = train("default", "first", "--start", fast)
    assert stages(first) == ["everything", "audience", "lessons"]
    hub(is_for_teacher=True)
    teacher = train("teacher", "large", "--start", fast)
    default = train("default", "second", "--start", first, "--teacher", teacher)
    assert stages(default) == ["lessons"]
    for folder in (fast, teacher, default):
        analysis = emo_demo.load(folder).analyze("hi", "hello", "this day is wonderful")
        assert analysis.results.keys() >= HEADS
        assert sum(analysis.turns[-1].attention) == pytest.approx(1)
    # Calibrating a second time must not favour the rare feelings twice.
    assert len({Checkpoint.load(f).config.heads["feeling"].shift for f in (first, default)}) == 1
    card = (default / "README.md").read_text(encoding="utf-8")
    assert "--start first --teacher large --steps 2" in card and str(tmp_path) not in card
    sources = (encoder.SMALL.model, encoder.LARGE.model, "iSarcasmEval", "ESConv")
    assert all(source in card for source in sources)


@pytest.mark.parametrize("recipe", ["fast", "teacher"])
def test_only_the_default_starts_from_a_network_with_an_encoder(recipe, data, tmp_path):
    result = run("train", recipe, "--data", data, "--start", "default", "--out", tmp_path / "out")
    assert result.exit_code == 2 and "no plain BiLSTM" in result.output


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
