import json
import shutil

import pytest

import emo_demo
from emo_demo.models.catalogue import list_checkpoints
from emo_demo.models.checkpoint import Checkpoint


def edit_config(folder, change):
    config = json.loads((folder / "config.json").read_bytes())
    change(config)
    (folder / "config.json").write_text(json.dumps(config))


def truncate(file):
    file.write_bytes(file.read_bytes()[:1000])


DAMAGE = {
    "no weights": (lambda f: (f / "model.safetensors").unlink(), "model.safetensors is missing"),
    "cut weights": (lambda f: truncate(f / "model.safetensors"), "cut short"),
    "cut config": (lambda f: truncate(f / "config.json"), "config.json is missing or damaged"),
    "other vocabulary": (
        lambda f: (f / "vocabulary.json").write_text('["[UNK]"]'),
        "does not match",
    ),
    "newer format": (lambda f: edit_config(f, lambda c: c.update(format_version=99)), "Upgrade"),
    "unknown network": (lambda f: edit_config(f, lambda c: c["network"].update(name="x")), "'x'"),
}


@pytest.mark.parametrize(("damage", "reason"), DAMAGE.values(), ids=DAMAGE)
def test_a_broken_checkpoint_gives_its_reason_and_harms_no_other(
    analyzer, own_weights, damage, reason
):
    damage(shutil.copytree(analyzer.folder, own_weights / "hurt"))
    with pytest.raises(emo_demo.CheckpointError, match=reason):
        emo_demo.load("hurt")
    problems = {listing.name: listing.problem for listing in list_checkpoints()}
    assert reason in problems["hurt"]
    assert problems["default"] is None


def test_a_missing_checkpoint_names_those_there_are():
    with pytest.raises(emo_demo.CheckpointError, match="one of: default"):
        emo_demo.load("nowhere")


def test_saving_never_overwrites(analyzer, tmp_path):
    with pytest.raises(emo_demo.CheckpointError, match="already exists"):
        Checkpoint.load(analyzer.folder).save(tmp_path)


def test_a_failed_save_leaves_nothing(analyzer, tmp_path):
    with pytest.raises(emo_demo.CheckpointError, match="Could not save"):
        Checkpoint.load(analyzer.folder).save(tmp_path / "new", {"no/such/folder": ""})
    assert list(tmp_path.iterdir()) == []


def test_the_default_fits_its_size():
    assert 0 < list_checkpoints()[0].megabytes <= 25
