"""The plain BiLSTM from which `default` and `fast` both start: taught by corpora, then by chat."""

from dataclasses import replace

from emo_demo.errors import InputError
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.folder import find_checkpoint
from emo_demo.training.corpora import lexicons
from emo_demo.training.corpora.library import Library
from emo_demo.training.recipes.plain_bilstm import chat_stage, corpora_stage, head_stages
from emo_demo.training.request import Request
from emo_demo.training.trainer import Trainer
from emo_demo.training.vectors import tuned_table


def starting_point(request: Request, library: Library, trainer: Trainer) -> Checkpoint:
    """The one that `--start` names, or else a new one. The library is told of its sources."""
    library.credit(["written", *corpora_stage.SHARES])
    library.credits |= lexicons.CREDITS | tuned_table.CREDITS
    if not request.variant.start:
        return _train(library, trainer, request.steps)
    start = Checkpoint.load(find_checkpoint(request.variant.start))
    if start.config.network.name != "attentive-bilstm":
        raise InputError(
            f"{request.variant.start} is no plain BiLSTM. Give --start one such as fast, "
            "or leave it out to train one first."
        )
    return start


def _train(library: Library, trainer: Trainer, steps: int | None) -> Checkpoint:
    library.require(corpora_stage.SHARES)
    meanings = lexicons.emoji_meanings(library.folder("lexicons"))
    with trainer.console.status("Reading the corpora"):
        source = tuned_table.EncoderEmbeddings()
        tasks = corpora_stage.read_tasks(library)
        shared = (tasks, corpora_stage.read_validation(library), source, meanings)
    checkpoint = corpora_stage.train(trainer, *shared, steps or corpora_stage.STEPS)
    checkpoint = chat_stage.train(trainer, checkpoint, *shared, steps or chat_stage.STEPS)
    head_stages.train_valence(trainer, checkpoint, tasks, steps or head_stages.VALENCE_STEPS)
    head_stages.train_toxicity(trainer, checkpoint, tasks, steps or head_stages.TOXICITY_STEPS)
    _drop_training_aids(checkpoint)
    return checkpoint


def _drop_training_aids(checkpoint: Checkpoint) -> None:
    table = checkpoint.network.table
    assert isinstance(table, tuned_table.TunedTable)
    checkpoint.network.table = table.folded()
    heads = dict(checkpoint.config.heads)
    for name in corpora_stage.HELPER_HEADS:
        delattr(checkpoint.network.get_submodule("heads"), name)
        del heads[name]
    checkpoint.config = replace(checkpoint.config, heads=heads)
