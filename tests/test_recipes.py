"""The published systems' recipes, through the command, on tiny made-up data."""

import csv
import json
import ssl
import sys
from itertools import product

import numpy as np
import pytest
import torch
from sklearn.feature_extraction.text import TfidfVectorizer
from typer.testing import CliRunner

import emo_demo
from emo_demo.cli import app
from emo_demo.labels import EMOCONTEXT, EMOJIFY, EMOTIONS, TOXICITIES, VALENCES
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Head, Part
from emo_demo.models.encoders import ENCODERS
from emo_demo.text.featuriser import UNKNOWN, TermFeaturiser
from emo_demo.training.examples import Example
from emo_demo.training.recipes.published.back_translation import (
    BackTranslator,
    is_usable,
    rare_and_short,
)

OPENINGS = [" ".join(words) for words in product(("well", "oh", "now", "look"), ("this", "that"))]
SUBJECTS = ("day", "film", "job", "trip", "song")
FEELINGS = {"joy": "wonderful", "sadness": "miserable", "anger": "outrageous", "neutral": "blue"}


def sentences(word):
    return [f"{opening} {subject} is {word}" for opening, subject in product(OPENINGS, SUBJECTS)]


def write(path, rows, delimiter=","):
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows(rows)
    return path


def comments(path):
    kinds = {"lovely": "000000", "idiot": "100010", "dead": "100100"}
    rows = [(text, *flags) for word, flags in kinds.items() for text in sentences(word)]
    return write(path, [("comment_text", *TOXICITIES), *rows])


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """A folder of corpora. Their validation rows are not among their training rows."""
    folder = tmp_path_factory.mktemp("corpora")
    header = ("Dialogue_ID", "Utterance", "Emotion", "Sentiment")
    levels = {"-3": "miserable", "0": "blue", "3": "wonderful"}
    for split, extra in {"train": "", "dev": " today", "test": " again"}.items():
        lines = [(t + extra, label) for label, word in FEELINGS.items() for t in sentences(word)]
        rows = [(index, *line, "neutral") for index, line in enumerate(lines)]
        write(folder / f"meld/{split}_sent_emo.csv", [header, *rows])
        tweets = [
            ("id", text + extra, "valence", f"{level}: x")
            for level, word in levels.items()
            for text in sentences(word)
        ]
        name = split.replace("test", "test-gold")
        write(folder / f"semeval2018/2018-Valence-oc-En-{name}.txt", [header, *tweets], "\t")
    polar = zip(("negative", "neutral", "positive"), levels.values(), strict=True)
    tweets = [(text, label, text) for label, word in polar for text in sentences(word)]
    write(folder / "semeval2017/downloaded/a.tsv", tweets, "\t")
    things = ("adorable", "baseball", "funny", "awful", "delicious")
    rows = [(text, index) for index, word in enumerate(things) for text in sentences(word)[::4]]
    write(folder / "emojify/train_emoji.csv", rows)
    return folder


@pytest.fixture(scope="module")
def glove(tmp_path_factory):
    """Random vectors for the made-up words, which spare most tests the default's table."""
    words = {word for text in sentences("") for word in text.split()} | {*FEELINGS.values()}
    words |= {"lovely", "idiot", "dead", "Unseen"}
    numbers = np.random.default_rng(0).normal(size=(len(words), 16)).round(3)
    rows = [(word, *vector) for word, vector in zip(sorted(words), numbers, strict=True)]
    return write(tmp_path_factory.mktemp("vectors") / "glove.txt", rows, " ")


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def invoke(recipe, data, *options, out="out"):
        arguments = ["train", recipe, "--data", data, "--out", out, *options]
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)

    return invoke


@pytest.fixture
def train(run):
    def trained(*arguments, out="out"):
        result = run(*arguments, out=out)
        assert result.exit_code == 0, result.output
        return emo_demo.load(out)

    return trained


def history(analyzer):
    return json.loads((analyzer.folder / "history.json").read_text())


def stages(analyzer):
    return list(dict.fromkeys(record["stage"] for record in history(analyzer)))


def table(analyzer):
    return Checkpoint.load(analyzer.folder).network.table.vectors


@pytest.mark.parametrize("encoder", ENCODERS)
def test_each_dialogue_encoder_trains_and_records_its_curves(train, data, glove, encoder):
    analyzer = train(f"dialogue-{encoder}", data, "--vectors", glove, "--steps", 20)
    assert analyzer.heads["emotion"].labels == EMOTIONS
    first, *_, last = history(analyzer)
    assert list(last["validation"]) == ["weighted F1", "accuracy", "loss"]
    assert last["validation"]["loss"] < first["validation"]["loss"]


def emocontext(path):
    pairs = zip(EMOCONTEXT, FEELINGS.values(), strict=True)
    rows = [(0, "hi", 'say "what', t, label) for label, word in pairs for t in sentences(word)]
    lines = [("id", "turn1", "turn2", "turn3", "label"), *rows]
    path.write_text("".join("\t".join(map(str, line)) + "\n" for line in lines))
    return path


def test_emosense_learns_from_a_lone_file_and_the_shipped_vectors(train, tmp_path):
    analyzer = train("emosense", emocontext(tmp_path / "train.txt"), "--steps", 80)
    chats = [["hi", 'say "what', f"this job is {word}"] for word in FEELINGS.values()]
    assert tuple(a.emocontext.label for a in analyzer.analyze_many(chats)) == EMOCONTEXT
    assert stages(analyzer) == ["chats"]
    card = (analyzer.folder / "README.md").read_text(encoding="utf-8")
    assert "--data FILE --steps 80" in card and str(tmp_path) not in card


def test_emosense_tunes_its_vectors_on_cues_unless_told_not_to(train, glove, tmp_path):
    tweets = [f"{text} 😊" for text in sentences("wonderful")] + [
        f"{text} :(" for text in sentences("miserable")
    ]
    text = write(tmp_path / "tweets.txt", zip(tweets))
    options = ("--vectors", glove, "--vector-text", text, "--steps", 10)
    tuned = train("emosense", emocontext(tmp_path / "train.txt"), *options)
    plain = train("emosense", tmp_path / "train.txt", *options, "--skip", "distant", out="plain")
    assert stages(tuned) == ["distant, frozen", "distant, unfrozen", "chats"]
    assert stages(plain) == ["chats"]
    assert not torch.equal(table(tuned), table(plain))


def test_valence_goes_through_every_stage(train, data):
    analyzer = train("valence-transfer", data, "--vectors", "skip-gram", "--steps", 60)
    assert stages(analyzer) == ["CNN tuning", "three classes", "seven classes"]
    low, high = analyzer.analyze_many(["oh this day is miserable", "oh this day is wonderful"])
    assert low.valence.label < 0 < high.valence.label
    assert tuple(low.valence.probabilities) == VALENCES


def test_valence_stages_can_be_left_out(train, data, glove):
    options = ("--skip", "cnn", "--skip", "transfer", "--vectors", glove, "--steps", 2)
    assert stages(train("valence-transfer", data, *options)) == ["seven classes"]


@pytest.mark.parametrize(
    "command",
    [
        "toxic-tfidf",
        "toxic-tfidf --counts --words-only",
        "toxic-tfidf --svm --clean lower,disguises,stem",
        "toxic-lstm-gru --steps 50 --words 50",
    ],
)
def test_toxicity_recipes_tell_the_kinds_apart(train, tmp_path, command):
    recipe, *options = command.split()
    analyzer = train(recipe, comments(tmp_path / "train.csv"), *options)
    texts = [f"oh this job is {word}" for word in ("lovely", "1D10T", "dead")]
    kind, insult, threat = (analysis.toxicity for analysis in analyzer.analyze_many(texts))
    assert kind["toxic"] < min(insult["toxic"], threat["toxic"])
    assert insult["insult"] > threat["insult"] and threat["threat"] > insult["threat"]


def test_our_tfidf_is_scikit_learns():
    texts = ["you you fool", "you are kind", "kind fool fool fool"]
    words = TfidfVectorizer(sublinear_tf=True).fit(texts)
    grams = TfidfVectorizer(sublinear_tf=True, analyzer="char_wb", ngram_range=(2, 5)).fit(texts)
    terms = [UNKNOWN, *words.get_feature_names_out(), *grams.get_feature_names_out()]
    featuriser = TermFeaturiser(terms, [], 1 + len(words.vocabulary_))
    network = Checkpoint.untrained(
        "",
        featuriser,
        Part("linear", {"words": 1 + len(words.vocabulary_), "tfidf": True}),
        {"each term": Head("multi", tuple(terms))},
    ).network
    features = featuriser.features([text.split() for text in texts])
    network.learn_idf([features])
    network.weights.requires_grad_(False).copy_(torch.eye(len(terms)))
    theirs = np.hstack([kind.transform(texts).toarray() for kind in (words, grams)])
    np.testing.assert_allclose(network.encode(features).vectors[:, 1:], theirs, atol=1e-6)


@pytest.mark.parametrize("recipe", ["emojify-average", "emojify-lstm"])
def test_emojify_reaches_words_it_was_not_trained_on(train, data, recipe):
    analyzer = train(recipe, data, "--steps", 80)
    assert analyzer.heads["emoji"].labels == EMOJIFY
    assert analyzer.analyze("this day is hilarious").emoji[0].emoji == "😄"


def test_a_vector_file_is_read_with_or_without_a_header_and_leaves_no_trace(
    train, data, glove, tmp_path
):
    lines = glove.read_text().splitlines()
    phrase = ". . . " + lines[0].partition(" ")[2]  # GloVe's largest file has such words
    (tmp_path / "own.vec").write_text("\n".join([f"{len(lines)} 16", *lines, phrase]))
    https_context = ssl._create_default_https_context
    plain, headed = (
        train("dialogue-lstm", data, "--vectors", file, "--steps", 1, out=out)
        for file, out in ((glove, "plain"), ("own.vec", "headed"))
    )
    assert torch.equal(table(plain), table(headed)) and table(plain).shape[1] == 16
    assert "unseen" in Checkpoint.load(plain.folder).featuriser.vocabulary
    assert sorted(path.name for path in tmp_path.iterdir()) == ["headed", "own.vec", "plain"]
    assert list(glove.parent.iterdir()) == [glove]
    assert ssl._create_default_https_context is https_context


def test_tables_are_narrowed_and_set_side_by_side(train, data, glove):
    options = ("--vectors", glove, "--vectors", "fasttext", "--width", 5, "--steps", 1)
    first, second = (train("dialogue-cnn", data, *options, out=out) for out in "ab")
    assert table(first).shape[1] == 10
    assert torch.equal(table(first), table(second))


def test_back_translation_takes_short_rows_with_the_rarest_labels():
    def example(text, *kinds):
        return Example((text * 5,), {"toxicity": {k: float(k in kinds) for k in TOXICITIES}})

    rude, threat = example("rude ", "toxic"), example("threat ", "toxic", "threat")
    rows = [example("kind "), rude, example("long " * 20, "toxic", "threat"), threat]
    assert rare_and_short(rows, "toxicity", 1) == [threat]
    assert rare_and_short(rows, "toxicity", 9) == [threat, rude]


def test_garbled_translations_are_dropped():
    old = "i will come and find you"
    garbled = [
        "I will come, and find you!",
        " " * 24,
        "come-t-t-t-t-t-t-t-t-t",
        "ich werde dich suchen",
        "you",
    ]
    assert [new for new in garbled if is_usable(new, old)] == []
    assert is_usable("I am coming to look for you", old)


def test_back_translations_join_the_training_rows(train, tmp_path, monkeypatch):
    """Real translators are a download, so a word-for-word one stands in."""
    directions = set()

    def translate(_, texts, source, target):
        directions.add(source + target)
        return [text.replace("dead", "tot").replace("tot", "deceased") for text in texts]

    monkeypatch.setitem(sys.modules, "transformers", object())
    monkeypatch.setattr(BackTranslator, "_translate", translate)
    analyzer = train("toxic-tfidf", comments(tmp_path / "train.csv"), "--back-translate", 70)
    assert directions == {"ende", "deen", "enfr", "fren", "enes", "esen"}
    assert "deceased" in Checkpoint.load(analyzer.folder).featuriser.vocabulary


@pytest.mark.parametrize(
    ("command", "remedy"),
    [
        ("dialogue-cnn DATA --svm", "has no --svm"),
        ("dialogue-cnn DATA --vectors glove", "Give default, skip-gram, fasttext"),
        ("dialogue-cnn DATA --vectors own.csv", "not a text file of word vectors"),
        ("dialogue-cnn DATA --vectors skip-gram", 'pip install ".[train]"'),
        ("dialogue-cnn DATA --vector-text own.csv", "Add --vectors skip-gram"),
        ("dialogue-cnn own.csv", "does not know: happy"),
        ("emosense own.csv", "at least two labels"),
        ("emosense DATA", "lacks these corpora: dailydialog"),
        ("valence-transfer DATA --skip attention", "Choose from: cnn, transfer"),
        ("toxic-tfidf own.csv", "with comment_text"),
        ("toxic-tfidf DATA --clean soap", "no cleaning switch called soap"),
        ("toxic-tfidf DATA --back-translate 5", 'pip install ".[translate]"'),
    ],
)
def test_a_mistake_gets_its_remedy_and_leaves_nothing(
    run, data, tmp_path, monkeypatch, command, remedy
):
    for library in ("gensim", "transformers"):
        monkeypatch.setitem(sys.modules, library, None)
    write(tmp_path / "own.csv", [("text", "label"), ("so it goes", "happy")])
    result = run(*(data if word == "DATA" else word for word in command.split()))
    assert result.exit_code == 2 and remedy in result.output
    assert [path.name for path in tmp_path.iterdir()] == ["own.csv"]
