import json

import pytest

import emo_demo
from emo_demo.models.catalogue import list_checkpoints
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Head

MOODS = {"emotion": Head("single", ("calm", "cross"))}


def edit_config(folder, change):
    config = json.loads((folder / "config.json").read_bytes())
    change(config)
    (folder / "config.json").write_text(json.dumps(config))


def truncate(file):
    file.write_bytes(file.read_bytes()[:-10])


def zero_half(file):
    content = file.read_bytes()
    file.write_bytes(content[: len(content) // 2].ljust(len(content), b"\0"))


def cut_without_checksum(folder):
    (folder / "model.safetensors.sha256").unlink()
    truncate(folder / "model.safetensors")


DAMAGE = {
    "zeroed weights": (lambda f: zero_half(f / "model.safetensors"), "match its checksum"),
    "cut weights, no checksum": (cut_without_checksum, "cut short"),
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
def test_a_broken_checkpoint_gives_its_reason_and_harms_no_other(word_checkpoint, damage, reason):
    damage(word_checkpoint("hurt", MOODS).folder)
    with pytest.raises(emo_demo.CheckpointError, match=reason):
        emo_demo.load("hurt")
    problems = {listing.name: listing.problem for listing in list_checkpoints()}
    assert reason in problems["hurt"]
    assert problems["default"] is None


def test_a_folder_without_a_checksum_loads(word_checkpoint):
    (word_checkpoint("older", MOODS).folder / "model.safetensors.sha256").unlink()
    assert emo_demo.load("older").analyze("cross").emotion.label == "cross"


def test_every_shipped_checkpoint_is_whole():
    assert [listing.problem for listing in list_checkpoints() if listing.problem] == []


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


def test_the_default_and_fast_fit_their_sizes():
    listed = {listing.name: listing for listing in list_checkpoints()}
    assert 0 < listed["fast"].megabytes <= 25
    assert listed["default"].megabytes <= 60
    assert max(file.stat().st_size for file in listed["default"].folder.iterdir()) <= 50e6
