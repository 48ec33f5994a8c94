"""Hugging Face classifiers as checkpoints. The models are tiny, random and made here."""

import json
import shutil
import subprocess
import sys

import pytest
import torch
import transformers
from streamlit.testing.v1 import AppTest
from test_files_page import VIEWS, shown, view
from tokenizers import ByteLevelBPETokenizer, processors
from typer.testing import CliRunner

import emo_demo
from emo_demo.cli import app
from emo_demo.inspection.importance import word_importance
from emo_demo.labels import TOXICITIES
from emo_demo.locations import PAGES_SCRIPT
from emo_demo.models.catalogue import list_checkpoints

TEXTS = ["I love it!", "you  HATE playing 😡", " so bad, so sad ", "c'est très mauvais", "love"]
PIECES = "[PAD] [UNK] [CLS] [SEP] [MASK] i love it you hate play ##ing so bad sad ! ,"
LENGTH = 32


def tokenizer_for(family):
    if family in ("bert", "distilbert"):
        return transformers.BertTokenizer(vocab={p: n for n, p in enumerate(PIECES.split())})
    trained = ByteLevelBPETokenizer()
    trained.train_from_iterator(TEXTS, 300, 1, False, ["<s>", "<pad>", "</s>"])
    if family != "gpt2":
        trained.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    return transformers.PreTrainedTokenizerFast(tokenizer_object=trained._tokenizer)


def save_tiny(folder, labels=("NEGATIVE", "POSITIVE"), family="bert", **settings):
    tokenizer = tokenizer_for(family)
    sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    config = transformers.AutoConfig.for_model(
        family,
        **sizes | {"vocab_size": len(tokenizer), "max_position_embeddings": LENGTH} | settings,
        id2label=dict(enumerate(labels)),
        initializer_range=0.5,  # so that texts get clearly different scores
    )
    torch.manual_seed(0)
    transformers.AutoModelForSequenceClassification.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return folder


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def imported(source, out, *options):
    result = run("import", source, "--out", out, *options)
    assert result.exit_code == 0, result.output
    return emo_demo.load(out)


@pytest.fixture
def theirs(tmp_path, own_weights):
    return imported(save_tiny(tmp_path / "source"), own_weights / "theirs")


MULTI = {"problem_type": "multi_label_classification"}
KINDS = {
    "sentiment": ("emotion", {}),
    "toxicity": ("toxicity", {"labels": TOXICITIES[::-1], **MULTI}),
    "several emotions": ("emotion", {"labels": ("Joy", "Anger", "Fear"), **MULTI}),
    "one score": ("emotion", {"labels": ("Spam",), "family": "distilbert"}),
    "byte pairs": ("emotion", {"family": "roberta"}),
    "no padding": ("emotion", {"family": "gpt2"}),
    "shared tables": ("emotion", {"family": "bart", "decoder_layers": 1}),
}


@pytest.mark.parametrize(("head", "settings"), KINDS.values(), ids=KINDS)
def test_scores_equal_the_pipelines_without_the_source(tmp_path, head, settings):
    source = save_tiny(tmp_path / "source", **settings)
    pipeline = transformers.pipeline("text-classification", str(source), top_k=None, device="cpu")
    expected = [{s["label"].lower(): s["score"] for s in scores} for scores in pipeline(TEXTS)]
    imported(source, tmp_path / "out")
    shutil.rmtree(source)
    analyzer = emo_demo.load(tmp_path / "out")
    assert list(analyzer.heads) == [head]
    *analyses, long = analyzer.analyze_many([*TEXTS, "so bad, so sad " * 50])
    for analysis, scores in zip(analyses, expected, strict=True):
        shares = analysis.heads[head].shares(analysis.results[head])
        assert {label: shares[label] for label in scores} == pytest.approx(scores, abs=1e-4)
    assert expected[0] != pytest.approx(expected[1], abs=1e-4)
    assert (long.status, long.emocontext) == ("ok", None)


def test_the_end_of_a_long_text_is_read(theirs):
    sad, glad = theirs.analyze_many(["it " * 3 * LENGTH + end for end in ("so sad", "i love")])
    assert len(sad.turns[0].tokens) == 3 * LENGTH + 2
    assert sad.emotion.probabilities != pytest.approx(glad.emotion.probabilities, abs=1e-4)


def test_it_shows_its_own_tokens_and_weighs_whole_words(theirs):
    analysis = theirs.analyze("earlier", "Love playing! \ud83d")
    assert analysis.turns[-1].tokens == ("love", "play", "##ing", "!")
    assert [e.text for e in word_importance(theirs, analysis).effects] == ["Love", "playing", "!"]
    assert theirs.analyze(" \n").status == "empty"


def test_nameless_labels_can_be_named(tmp_path):
    source = save_tiny(tmp_path / "source", ("LABEL_0", "LABEL_1"))
    assert "--labels" in run("import", source, "--out", tmp_path / "plain").stdout
    assert emo_demo.load(tmp_path / "plain").heads["emotion"].labels == ("label_0", "label_1")
    named = imported(source, tmp_path / "named", "--labels", "Calm, cross", "--multi-label")
    head = named.heads["emotion"]
    assert (head.labels, head.kind) == (("calm", "cross"), "multi")
    for wrong in ("calm", "calm,Calm", "calm,"):
        result = run("import", source, "--out", tmp_path / "wrong", "--labels", wrong)
        assert "2 different names" in result.stderr


def edit_config(folder, **changes):
    file = folder / "config.json"
    file.write_text(json.dumps(json.loads(file.read_bytes()) | changes))


def with_own_code(folder):
    (folder / "own.py").write_text(f"open({str(folder / 'ran')!r}, 'w')")
    edit_config(folder, model_type="own", auto_map={"AutoConfig": "own.Config"})


def without_classifier(folder):
    transformers.AutoModel.from_pretrained(folder).save_pretrained(folder)
    edit_config(folder, architectures=None)


UNFIT = {
    "pickle": (lambda f: (f / "model.safetensors").rename(f / "pytorch_model.bin"), "pickle"),
    "own code": (with_own_code, "never run"),
    "bare encoder": (without_classifier, "not a trained text classifier"),
    "regression": (lambda f: edit_config(f, problem_type="regression"), "numbers, not labels"),
    "no tokenizer": (lambda f: (f / "tokenizer.json").unlink(), "no tokenizer"),
    "no config": (lambda f: (f / "config.json").unlink(), "save_pretrained"),
    "cut weights": (lambda f: (f / "model.safetensors").write_text("cut"), "could not be read"),
}


@pytest.mark.parametrize(("change", "reason"), UNFIT.values(), ids=UNFIT)
def test_an_unfit_model_is_refused_and_leaves_nothing(tmp_path, change, reason):
    change(source := save_tiny(tmp_path / "source"))
    result = run("import", source, "--out", tmp_path / "out")
    assert (result.exit_code, reason in result.stderr) == (2, True), result.output
    assert list(tmp_path.iterdir()) == [source]
    assert not (source / "ran").exists()


def test_an_id_is_fetched_without_its_pickles_or_code(tmp_path, monkeypatch):
    def download(name, allow_patterns, **_):
        assert name == "someone/model"
        assert {"*.py", "*.bin", "*"}.isdisjoint(allow_patterns)
        return save_tiny(tmp_path / "cache")

    monkeypatch.setattr("huggingface_hub.snapshot_download", download)
    assert imported("someone/model", tmp_path / "out").analyze("love").status == "ok"


def test_a_model_that_is_not_imported_names_the_command(tmp_path):
    for source in ("someone/model", save_tiny(tmp_path / "source")):
        result = run("analyze", "--model", source, "hello")
        assert f"emo-demo import {source} --out weights/" in result.stderr


def test_damage_to_an_imported_checkpoint_is_found(theirs):
    (theirs.folder / "tokenizer.json").write_text("{")
    with pytest.raises(emo_demo.CheckpointError, match="tokenizer cannot be read"):
        emo_demo.load("theirs")
    (theirs.folder / "model.safetensors").write_bytes(b"other")
    assert "checksum" in next(one.problem for one in list_checkpoints() if one.name == "theirs")


def test_without_the_extra_only_the_imported_checkpoint_is_lost(theirs):
    program = """if True:
        import sys
        sys.modules["transformers"] = None
        import emo_demo.cli
        from emo_demo.models.catalogue import list_checkpoints
        assert emo_demo.load("fast").analyze("so happy").status == "ok"
        print(*(one.problem for one in list_checkpoints() if one.problem), sep="\\n")
    """
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    (problem,) = printed.splitlines()
    assert problem.startswith("theirs")
    assert 'pip install ".[import]"' in problem


def test_the_pages_take_it(theirs):
    page = AppTest.from_file(PAGES_SCRIPT, default_timeout=120)
    page.session_state["model"] = "theirs"
    page.run().switch_page("screens/files.py").run().button("files_sample").click().run()
    for name in VIEWS:
        assert "support-chats" in view(page, name)
    assert "theirs" in shown(page.switch_page("screens/checks.py").run())
    assert "Imported from source" in shown(page.switch_page("screens/models.py").run())


def test_the_commands_take_it(theirs, tmp_path):
    (rows := tmp_path / "rows.csv").write_text("text,label\nlove,positive\nlove,negative\n")
    scores = json.loads(run("evaluate", "--model", "theirs", "--data", rows, "--json").stdout)
    assert scores[0]["estimate"]["value"] == 0.5
    assert run("batch", rows, "--model", "theirs", "-o", tmp_path / "out.csv").exit_code == 0
    assert "p_negative,p_positive" in (tmp_path / "out.csv").read_text()
    tuning = run("train", "finetune", "--model", "theirs", "--data", rows, "--out", tmp_path / "t")
    assert "import it again" in tuning.stderr
