"""Everything that the default and `fast` learn from, as tasks that a stage picks by name."""

import random
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache, cached_property

from emo_demo.text.tokenizer import tokenize
from emo_demo.training import augment
from emo_demo.training.batches import TokenRow
from emo_demo.training.corpora import real_text, written
from emo_demo.training.corpora.library import CORPORA, Library
from emo_demo.training.examples import Example
from emo_demo.training.recipes.plain_bilstm import chat_stage, corpora_stage
from emo_demo.training.remix import Remix
from emo_demo.training.tasks import Task, tokenized

_BATCH = 32
_LONGEST_COMMENT, _LONGEST_UNLABELLED, _LONGEST_CONTEXT = 96, 60, 24
# Their labels are spread very unlike what people type.
_OWN_PRIORS = ("empathetic", "edos", "meld", "e-c")
# Some of their training rows have our labels too, beside their own.
_RELABELLED = ("csr16", "killiango", "rockinbinbin", "semeval2017", "goemotions", "empathetic")
# Rows in the manner of a live audience, with every head's labels, by the task that they make up.
AUDIENCE_KINDS = {
    "audience": ("audience", "grief", "idiom", "service", "story"),
    "distress": ("distress",),
    "sarcasm": ("sarcasm",),
    "veiled": ("veiled",),
    "names": ("names",),
    "twins": ("twins",),
    "hunted": ("hunted",),
}
# Text for a teacher to label, by the task that it makes up. Its own labels are left out.
UNLABELLED = {
    "real text, remixed": ("unlabelled-real-text",),
    "posts, remixed": ("csr16", "killiango", "rockinbinbin", "semeval2017", "isarcasm", "irony"),
    "stories, remixed": ("goemotions", "empathetic", "dailydialog", "edos"),
    "comments, remixed": ("jigsaw", "convabuse", "surge"),
    "ours, remixed": ("written",),
    "twins, remixed": ("written-twins", "hatemoji"),
}
_UNUSED_LABELS = {"situation", "tweet_emotion"}
_HEAD_WEIGHTS = {"emoji": 0.5, "feeling": 0.6, "valence": 0.6, "toxicity": 0.3}


class Material:
    """Each source is read and tokenized once, when a stage first asks for it."""

    def __init__(self, library: Library) -> None:
        self.library = library
        self._tasks: dict[str, Task] = {}
        self._training = cache(library.training)
        self._other_name = augment.other_name(written.swappable_names())

    def require(self, names: Iterable[str]) -> None:
        """Refuse a folder that lacks a corpus now, and not after an hour of training."""
        needed = (corpus for name in names for corpus in UNLABELLED.get(name, [name]))
        self.library.require([*(n for n in needed if n in CORPORA), *_RELABELLED, "real-text"])

    def tasks(
        self, shares: Mapping[str, float], head_weights: Mapping[str, float], batch_factor: int = 1
    ) -> list[Task]:
        self._tasks |= {
            name: self._varied(self._task(name)) for name in shares if name not in self._tasks
        }
        return [
            replace(
                task,
                share=shares[task.name],
                batch_size=batch_factor * task.batch_size,
                head_weights={**task.head_weights, **head_weights},
            )
            for task in map(self._tasks.__getitem__, shares)
        ]

    def validation(self, name: str) -> list[TokenRow]:
        return tokenized(self.library.read(name, "validation"), tokenize)

    @cached_property
    def _first_written(self) -> dict[str, Task]:
        return {task.name: replace(task, batch_size=_BATCH) for task in chat_stage.own_tasks()}

    @cached_property
    def _unlabelled(self) -> dict[str, list[TokenRow]]:
        def rows(corpora: Iterable[str]) -> list[TokenRow]:
            chats = dict.fromkeys(e.turns for corpus in corpora for e in self._training(corpus))
            return tokenized((Example(turns, {}) for turns in chats), tokenize)

        return {name: rows(corpora) for name, corpora in UNLABELLED.items()}

    @cached_property
    def _remix(self) -> Remix:
        return Remix(row for rows in self._unlabelled.values() for row in rows)

    def _varied(self, task: Task) -> Task:
        own = [task.augment] if task.augment else []
        varied = augment.in_turn(self._other_name, *own, augment.emoji_run, _no_distress)
        return replace(task, augment=varied)

    def _task(self, name: str) -> Task:
        if name in AUDIENCE_KINDS:
            rows = tokenized(written.of_kinds(AUDIENCE_KINDS[name], "train"), tokenize)
            weights = _HEAD_WEIGHTS | {"emoji": 0.2, "feeling": 0.3, "toxicity": 1.0}
            varied = augment.in_turn(augment.other_group, augment.texting)
            return Task(name, rows, 1, _BATCH, head_weights=weights, augment=varied)
        if name in UNLABELLED:
            short = (_short_context, augment.both_ends(_LONGEST_UNLABELLED))
            varied = augment.in_turn(*short, augment.other_group, self._remix, augment.texting)
            return Task(name, self._unlabelled[name], 1, _BATCH, augment=varied)
        if name == "all real text":
            return self._all_real_text(name)
        return self._first_written.get(name) or self._corpus(name)

    def _all_real_text(self, name: str) -> Task:
        training = self._training
        chats = (example.turns for corpus in _RELABELLED for example in training(corpus))
        examples = training("real-text") + training("more-real-text") + real_text.relabelled(chats)
        weights = _HEAD_WEIGHTS | {"feeling": 0.3, "valence": 0.9, "toxicity": 0.7}
        rows = tokenized(examples, tokenize)
        varied = augment.in_turn(_short_context, augment.context_dropped, augment.texting)
        return Task(name, rows, 1, _BATCH, head_weights=weights, augment=varied)

    def _corpus(self, name: str) -> Task:
        examples = (e for e in self._training(name) if e.targets.keys() - _UNUSED_LABELS)
        rows = tokenized(examples, tokenize)
        if name in corpora_stage.TOXICITY_CORPORA:
            cut = augment.both_ends(_LONGEST_COMMENT)
            varied = augment.in_turn(cut, augment.disguised, augment.texting)
            return Task(name, rows, 1, 24, _LONGEST_COMMENT, (), {"toxicity": 1.0}, varied)
        # A valence guessed from a situation or a sentiment is rough.
        rough = {"valence": 0.25} if name in ("empathetic", "meld") else {}
        return Task(
            name,
            rows,
            batch_size=_BATCH,
            own_prior=("emotion", "emoji") if name in _OWN_PRIORS else (),
            head_weights=_HEAD_WEIGHTS | rough,
            augment=augment.texting,
        )


def _short_context(row: TokenRow, _chance: random.Random) -> TokenRow:
    """Real chats' earlier turns are long, and would take most of the time."""
    earlier = (words[:_LONGEST_CONTEXT] for words in row.turns[:-1])
    return row._replace(turns=(*earlier, row.turns[-1]))


def _no_distress(row: TokenRow, _chance: random.Random) -> TokenRow:
    """Abuse of others and ordinary feelings are no disclosure. A sad or fearful row may be one."""
    emotions = row.targets.get("emotion", {})
    is_abuse = row.targets.get("toxicity", {}).get("toxic", 0) > 0.5
    if is_abuse or (emotions and not emotions.keys() & {"sadness", "fear"}):
        return row._replace(targets={"distress": {"distress": 0.0}, **row.targets})
    return row
