"""Every corpus by name, with its credit and terms, and the folders in which to find it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path

from emo_demo.errors import InputError
from emo_demo.training.corpora import (
    emotion,
    panel,
    real_text,
    sarcasm,
    toxicity,
    tweets,
    valence,
    written,
)
from emo_demo.training.examples import Example, Split, fingerprint

SEMEVAL_2018 = "semeval2018"
_OURS = "written"
# Shorter texts (`Thank you.`) recur by chance, not by leaking.
_SHORTEST_LEAK = 16


@dataclass(frozen=True)
class Corpus:
    folder: str
    read: Callable[[Path, Split], list[Example]]
    credit: str
    terms: str


_WRITTEN = ("Emo Demo's own model-labelled chats, slang glossary and emoji keywords", "MIT")
_GOEMOTIONS = ("GoEmotions (Demszky et al., 2020)", "CC BY 4.0")
_AFFECT = ("SemEval-2018 Task 1 (Mohammad et al., 2018)", "research only, no redistribution")
_TWEETS = "no licence stated; Twitter content"
_REAL_TEXT = (
    "Text that people wrote, model-labelled: Skytrax reviews (collected by Quang Nguyen), "
    "CEBaB (Abraham et al., 2022), film reviews (Kaushik et al., 2020), the English Web Treebank "
    "(Silveira et al., 2014), GUM and GENTLE (Zeldes, 2017, and others), AESLC (Zhang and "
    "Tetreault, 2019), Banking77 (Casanueva et al., 2020), support tweets (Ganhotra et al., 2020), "
    "IRC chats (Kummerfeld et al., 2019), CaSiNo (Chawla et al., 2021), ESConv (Liu et al., 2021) "
    "and news comments (Price et al., 2020)",
    "CC0, Apache-2.0 and CC licences, some non-commercial",
)

CORPORA = {
    "written": Corpus(_OURS, written.written, *_WRITTEN),
    "written-support": Corpus(_OURS, partial(written.written, kind="support"), *_WRITTEN),
    "written-twins": Corpus(_OURS, partial(written.written, kind="twins"), *_WRITTEN),
    "written-marked": Corpus(_OURS, written.marked, *_WRITTEN),
    "goemotions": Corpus("goemotions", emotion.goemotions, *_GOEMOTIONS),
    "goemotions-ekman": Corpus("goemotions", emotion.goemotions_ekman, *_GOEMOTIONS),
    "empathetic": Corpus(
        "empatheticdialogues",
        emotion.empathetic_dialogues,
        "EmpatheticDialogues (Rashkin et al., 2019)",
        "CC BY-NC 4.0",
    ),
    "edos": Corpus("edos", emotion.edos, "EDOS (Welivita, Xie and Pu, 2021)", "CC BY 4.0"),
    "meld": Corpus(
        "meld", emotion.meld, "MELD (Poria et al., 2019)", "GPL-3.0; lines from a TV series"
    ),
    "dailydialog": Corpus(
        "dailydialog", emotion.dailydialog, "DailyDialog (Li et al., 2017)", "CC BY-NC-SA 4.0"
    ),
    "e-c": Corpus(SEMEVAL_2018, emotion.tweet_emotions, *_AFFECT),
    "ei-reg": Corpus(SEMEVAL_2018, emotion.tweet_intensities, *_AFFECT),
    "v-oc": Corpus(SEMEVAL_2018, valence.valence_classes, *_AFFECT),
    "v-reg": Corpus(SEMEVAL_2018, valence.valence_scores, *_AFFECT),
    "semeval2017": Corpus(
        "semeval2017", valence.semeval2017, "SemEval-2017 Task 4 (Rosenthal et al., 2017)", _TWEETS
    ),
    "tweeteval": Corpus(
        "tweeteval", tweets.tweeteval, "TweetEval (Barbieri et al., 2020)", _TWEETS
    ),
    "csr16": Corpus("emoji_csr16", tweets.csr16, "Emoji tweets of GitHub user csr16", _TWEETS),
    "killiango": Corpus(
        "emoji_killiango", tweets.killiango, "Emoji tweets of GitHub user Killiango", _TWEETS
    ),
    "rockinbinbin": Corpus(
        "emoji_rockinbinbin",
        tweets.rockinbinbin,
        "Emoji tweets of GitHub user rockinbinbin",
        _TWEETS,
    ),
    "emojify": Corpus(
        "emojify",
        tweets.emojify,
        "Emojify sentences (deeplearning.ai)",
        "no licence stated; course material",
    ),
    "jigsaw": Corpus(
        "jigsaw",
        toxicity.jigsaw,
        "Jigsaw Toxic Comment Classification, a partial copy (Conversation AI, 2018)",
        "CC0; text CC BY-SA 3.0",
    ),
    "convabuse": Corpus(
        "convabuse", toxicity.convabuse, "ConvAbuse (Cercas Curry et al., 2021)", "CC BY 4.0"
    ),
    "hatemoji": Corpus(
        "hatemoji", toxicity.hatemoji, "HatemojiBuild (Kirk et al., 2021)", "CC BY 4.0"
    ),
    "surge": Corpus("surge_toxicity", toxicity.surge, "Surge AI's toxicity sample (2021)", "MIT"),
    "identity": Corpus(
        "identity_templates",
        toxicity.identity_templates,
        "Identity sentence templates (Dixon et al., 2018)",
        "CC BY 4.0",
    ),
    "real-text": Corpus("real_text", real_text.first_labels, *_REAL_TEXT),
    "more-real-text": Corpus("real_text", real_text.further_labels, *_REAL_TEXT),
    "unlabelled-real-text": Corpus("real_text", real_text.unlabelled, *_REAL_TEXT),
    "isarcasm": Corpus(
        "isarcasm", sarcasm.isarcasm, "iSarcasmEval (Abu Farha et al., 2022)", "MIT"
    ),
    "irony": Corpus(
        "tweeteval", sarcasm.irony, "SemEval-2018 Task 3 (Van Hee et al., 2018)", _TWEETS
    ),
    **{
        f"panel-{name}": Corpus("panel", partial(panel.read, name), *panel.CREDITS[name])
        for name in panel.CREDITS
    },
    "xed": Corpus("xed", emotion.xed, "XED (Öhman et al., 2020)", "CC BY 4.0"),
}
# No text from these corpora's validation and test splits is trained on, whatever else holds it.
_SCORED = (
    *("goemotions", "meld", "dailydialog", "v-oc", "tweeteval", "jigsaw", "hatemoji"),
    *("isarcasm", "irony", "real-text"),
)


@dataclass
class Library:
    """The user's folder of corpora. It remembers what was trained on, for the model card."""

    data: Path
    semeval2018: Path | None = None
    credits: dict[str, str] = field(default_factory=dict)

    def folder(self, name: str) -> Path:
        if name == _OURS:
            return written.FOLDER
        return self.semeval2018 if name == SEMEVAL_2018 and self.semeval2018 else self.data / name

    def has(self, name: str) -> bool:
        return self.folder(CORPORA[name].folder).is_dir()

    def require(self, names: Iterable[str]) -> None:
        missing = sorted({CORPORA[name].folder for name in names if not self.has(name)})
        if missing:
            option = " Name SemEval-2018's folder with --semeval2018." * (SEMEVAL_2018 in missing)
            raise InputError(
                f"{self.data} lacks these corpora: {', '.join(missing)}.{option} "
                "docs/training.md says where to get each."
            )

    def read(self, name: str, split: Split) -> list[Example]:
        self.require([name])
        corpus = CORPORA[name]
        try:
            return corpus.read(self.folder(corpus.folder), split)
        except (OSError, ValueError, KeyError, IndexError) as error:
            raise InputError(
                f"{self.folder(corpus.folder)} is not laid out as {corpus.credit} is ({error}). "
                "docs/training.md lists the files."
            ) from error

    def credit(self, names: Iterable[str]) -> None:
        self.credits |= {CORPORA[name].credit: CORPORA[name].terms for name in names}

    def training(self, name: str) -> list[Example]:
        self.credit([name])
        return [
            example
            for example in self.read(name, "train")
            if fingerprint(example.turns[-1]) not in self._held_out
        ]

    @cached_property
    def _held_out(self) -> set[str]:
        splits: tuple[Split, ...] = ("validation", "test")
        texts = (
            fingerprint(example.turns[-1])
            for name in filter(self.has, _SCORED)
            for split in splits
            for example in self.read(name, split)
        )
        return {text for text in texts if len(text) >= _SHORTEST_LEAK}
