"""The readers, on made-up rows in each corpus's layout."""

import pytest

from emo_demo import InputError
from emo_demo.training.corpora.library import Library


@pytest.fixture
def library(tmp_path):
    def with_files(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
        return Library(tmp_path)

    return with_files


def test_a_plain_question_is_not_surprise_and_test_texts_are_not_trained_on(library):
    examples = library(
        {
            "goemotions/original/labels.txt": "curiosity\ngrief\n",
            "goemotions/original/train.tsv": "Which bus?\t0\ta\nI miss my old cat so much!\t1\tb\n",
            "goemotions/original/dev.tsv": "Where to?\t0\tc\n",
            "goemotions/original/test.tsv": "i miss my old cat SO much\t1\td\n",
        }
    ).training("goemotions")
    assert [(e.turns, e.label("emotion")) for e in examples] == [(("Which bus?",), "neutral")]


def test_a_missing_label_does_not_shift_the_next_dialogue(library):
    examples = library(
        {
            "dailydialog/train/dialogues_train.txt": "Hi . __eou__ Hi . __eou__\n"
            "It ’ s great ! __eou__\n",
            "dailydialog/train/dialogues_emotion_train.txt": "0\n4\n",
        }
    ).read("dailydialog", "train")
    assert [(e.turns, e.label("emotion")) for e in examples] == [
        (("Hi.",), "neutral"),
        (("It's great!",), "joy"),
    ]


def test_the_emoji_label_does_not_leak_into_the_text(library):
    files = {"emoji_rockinbinbin/tweets.csv": '1,"a "fine" day \\u2764\\ufe0f"\n'}
    (example,) = library(files).read("rockinbinbin", "train")
    assert (example.turns[0].strip(), example.label("emoji")) == ('a "fine" day', "❤")


def test_a_missing_corpus_says_how_to_give_it(library):
    with pytest.raises(InputError, match="--semeval2018"):
        library({}).read("v-oc", "test")
