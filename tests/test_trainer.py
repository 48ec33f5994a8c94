import random
from dataclasses import replace

import pytest
import torch

import emo_demo
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Head, Part
from emo_demo.text.featuriser import UNKNOWN, WordFeaturiser
from emo_demo.text.tokenizer import tokenize
from emo_demo.training import trainer as trainer_module
from emo_demo.training.examples import Example
from emo_demo.training.lessons import Lesson
from emo_demo.training.remix import Remix
from emo_demo.training.tasks import Task, tokenized
from emo_demo.training.trainer import Stage, Trainer

TEXTS = {"good day": "up", "bad day": "down", "so good": "up", "so bad": "down", "bad": "down"}


def untrained():
    return Checkpoint.untrained(
        "A test",
        WordFeaturiser([UNKNOWN, "good", "bad", "day", "so"]),
        Part("attentive-bilstm", {"width": 8, "hidden": 8, "view": 8}),
        {"emotion": Head("single", ("up", "down"))},
    )


def train(out, seed=0, validate=None):
    trainer = Trainer(out, seed)
    checkpoint = untrained()
    examples = [Example((text,), {"emotion": {label: 1}}) for text, label in TEXTS.items()]
    stage = Stage("one", [Task("tiny", tokenized(examples, tokenize), batch_size=2)], 30, 0.02)
    trainer.fit(checkpoint, stage)
    trainer.fit(checkpoint, replace(stage, name="two", keep="average", validate=validate))
    trainer.save(checkpoint, "A card")
    return (out / "model.safetensors").read_bytes()


def test_it_learns_a_label_set_of_ones_own(tmp_path):
    train(tmp_path / "mine")
    analyses = emo_demo.load(tmp_path / "mine").analyze_many(list(TEXTS))
    assert [analysis.emotion.label for analysis in analyses] == list(TEXTS.values())
    assert (analyses[0].emocontext, analyses[0].toxicity) == (None, None)


def test_a_pupil_learns_its_teachers_answers_from_rows_without_labels(tmp_path):
    train(tmp_path / "teacher")
    rows = tokenized((Example((text,), {}) for text in TEXTS), tokenize)
    lesson = Lesson("tiny", rows, teacher=Checkpoint.load(tmp_path / "teacher"))
    trainer, pupil = Trainer(tmp_path / "pupil", seed=1), untrained()
    trainer.fit(pupil, Stage("copy", [lesson], 60, 0.02))
    trainer.save(pupil, "A card")
    analyses = emo_demo.load(tmp_path / "pupil").analyze_many(list(TEXTS))
    assert [analysis.emotion.label for analysis in analyses] == list(TEXTS.values())


def test_a_remixed_row_is_new_text_and_loses_its_labels():
    text = "the food was very good, but the wait was so very bad 😒"
    (row,) = tokenized([Example(("hello", text), {"emotion": {"up": 1}})], tokenize)
    remixed = [Remix([row])(row, random.Random(seed)) for seed in range(200)]
    assert all(new.turns[0] == ("hello",) and new.turns[1] and not new.targets for new in remixed)
    assert {"the food was very good ,", text.replace(",", " ,").removesuffix(" 😒")} <= {
        " ".join(new.turns[1]) for new in remixed
    }


def test_the_seed_decides_the_weights(tmp_path):
    assert train(tmp_path / "a") == train(tmp_path / "b") != train(tmp_path / "c", seed=1)


def test_an_interrupted_run_resumes_to_the_same_weights(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(trainer_module, "_SECONDS_BETWEEN_SAVES", 0)
    validations = iter([{}, {}])

    with pytest.raises(StopIteration):
        train(tmp_path / "resumed", validate=lambda _: next(validations))
    assert not (tmp_path / "resumed").exists()

    torch.manual_seed(99)
    assert train(tmp_path / "resumed") == train(tmp_path / "straight")
    assert "two: resuming after step 17" in capsys.readouterr().err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["resumed", "straight"]


def test_a_folder_that_cannot_be_written_gets_its_remedy(tmp_path):
    (tmp_path / "file").touch()  # root may write in a read-only folder, but nobody in a file
    with pytest.raises(emo_demo.CheckpointError, match="Choose another --out"):
        train(tmp_path / "file" / "out")
