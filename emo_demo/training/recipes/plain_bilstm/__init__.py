"""The default checkpoint: one network for every head, taught by corpora and then by chat."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from emo_demo.models.checkpoint import Checkpoint
from emo_demo.text.tokenizer import tokenize
from emo_demo.training import calibration, source_vectors
from emo_demo.training.card import model_card
from emo_demo.training.corpora import lexicons, written
from emo_demo.training.corpora.library import Library
from emo_demo.training.recipes.plain_bilstm import chat_stage, corpora_stage, head_stages
from emo_demo.training.request import Request
from emo_demo.training.tasks import Row, tokenized
from emo_demo.training.trainer import Trainer

_COMMAND = "emo-demo train default --data DATA --semeval2018 SEMEVAL --out FOLDER"


def train(request: Request) -> None:
    library = Library(request.data, request.semeval2018)
    library.require(corpora_stage.SHARES)
    meanings = lexicons.emoji_meanings(library.folder("lexicons"))
    trainer = Trainer(request.out, request.seed)
    with trainer.console.status("Reading the corpora"):
        source = source_vectors.SourceVectors()
        tasks, validation = (
            corpora_stage.read_tasks(library),
            corpora_stage.read_validation(library),
        )
    shared = (tasks, validation, source, meanings)
    checkpoint = corpora_stage.train(trainer, *shared, request.steps or corpora_stage.STEPS)
    checkpoint = chat_stage.train(trainer, checkpoint, *shared, request.steps or chat_stage.STEPS)
    head_stages.train_valence(
        trainer, checkpoint, tasks, request.steps or head_stages.VALENCE_STEPS
    )
    head_stages.train_toxicity(
        trainer, checkpoint, tasks, request.steps or head_stages.TOXICITY_STEPS
    )
    finish(checkpoint, library, validation)
    trainer.save(checkpoint, card(library))


def finish(checkpoint: Checkpoint, library: Library, validation: Mapping[str, list[Row]]) -> None:
    """Take out what only served training, and calibrate what is left."""
    table = checkpoint.network.table
    assert isinstance(table, source_vectors.TunedTable)
    checkpoint.network.table = table.folded()
    heads = dict(checkpoint.config.heads)
    for name in corpora_stage.HELPER_HEADS:
        delattr(checkpoint.network.get_submodule("heads"), name)
        del heads[name]
    checkpoint.config = replace(checkpoint.config, heads=heads)

    held_back = tokenized(library.read("written", "validation"), tokenize)
    calibration.calibrate(checkpoint, "emotion", held_back)
    rude_or_not = tokenized(written.written(written.FOLDER, "validation", "civility*"), tokenize)
    calibration.calibrate(checkpoint, "toxicity", validation["jigsaw"] + rude_or_not)
    calibration.set_sure_margin(checkpoint, [row for row in held_back if len(row.turns) > 1])


def card(library: Library) -> str:
    about = Path(__file__).with_name("card.md").read_text(encoding="utf-8")
    ours = {"Emo Demo's own model-labelled chats, slang glossary and emoji keywords": "MIT"}
    credits = ours | library.credits | lexicons.CREDITS | source_vectors.CREDITS
    return model_card("default", about, _COMMAND, credits)
