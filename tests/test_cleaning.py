"""The nine cleaning switches."""

import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

import emo_demo
from emo_demo.errors import InputError
from emo_demo.labels import TOXICITIES
from emo_demo.models.checkpoint import Checkpoint
from emo_demo.models.config import Head, Part
from emo_demo.text.cleaning import REMOVED, SWITCHES, Cleaner
from emo_demo.text.featuriser import UNKNOWN, CleanedFeaturiser

# Switch: typed, looked up with it off, and with it on.
EFFECTS = {
    "lower": ("You IDIOT", "You IDIOT", "you idiot"),
    "urls": ("see www.a.org now", "see www . a . org now", "see now"),
    "numbers": ("all 1,200 mp3 files", "all 1,200 mp3 files", "all mp3 files"),
    "join": ("you i d i o t, m.o.r.o.n", "you i d i o t , m . o . r . o . n", "you idiot , moron"),
    "disguises": ("1d10t $tupid mp3 $5", "1d10t $ tupid mp3 $ 5", "idiot stupid mp3 $ 5"),
    "spelling": ("you stupd lol", "you stupd lol", "you stupid lol"),
    "letters": ("don't go!!! 👍🏽 b4", "don't go ! 👍🏽 b4", "dont go b"),
    "lemmatise": ("mice were here", "mice were here", "mouse be here"),
    "stem": ("hating idiots", "hating idiots", "hate idiot"),
}


def looked_up(switches, text):
    cleaner = Cleaner(switches)
    return " ".join(map(cleaner.form, cleaner.tokenize(text).words))


@pytest.mark.parametrize("switch", SWITCHES)
def test_each_switch_works_alone(switch):
    typed, off, on = EFFECTS[switch]
    assert (looked_up([], typed), looked_up([switch], typed)) == (off, on)


def test_spans_point_at_what_was_typed():
    typed = "Caf&eacute; http://a.b/c 12 I D I O T, $tupid ❤️ don’t"
    words, spans = Cleaner(set(SWITCHES) - {"letters"}).tokenize(typed)
    assert {word: typed[start:end] for word, (start, end) in zip(words, spans, strict=True)} == {
        "café": "Caf&eacute;",
        "idiot": "I D I O T",
        ",": ",",
        "stupid": "$tupid",
        "❤️": "❤️",
        "don't": "don’t",
    }


@given(st.text() | st.text("aI d1$@!.*_'❤\u200d\u0301&#;"), st.sets(st.sampled_from(SWITCHES)))
def test_any_text_gets_ordered_spans_inside_it(typed, switches):
    words, spans = Cleaner(switches).tokenize(typed)
    assert len(words) == len(spans) and all(words)
    assert all(0 <= start < end <= len(typed) for start, end in spans)
    assert spans == sorted(spans)


def test_a_text_cleaned_away_is_not_taken_for_an_empty_one():
    assert Cleaner(SWITCHES).tokenize("123 !!") == ([REMOVED], [(0, 6)])
    assert Cleaner(SWITCHES).tokenize(" \n").words == []


@pytest.mark.parametrize("switches", [SWITCHES, ()], ids=["all", "none"])
def test_languages_are_still_told_apart(switches, tmp_path):
    featuriser = CleanedFeaturiser([UNKNOWN, "happi"], switches)
    heads = {"toxicity": Head("multi", TOXICITIES)}
    Checkpoint.untrained("", featuriser, Part("average", {"width": 2}), heads).save(tmp_path / "c")
    statuses = {
        "Terribly unhappy families arguing continuously, purely because": "ok",
        "YOU ARE A TERRIBLE LITTLE PERSON AND NOBODY LIKES YOU": "ok",
        "Ich habe heute wirklich keine Lust zur Arbeit zu gehen": "not_english",
        "Сегодня очень плохой день": "not_english",
    }
    analyses = emo_demo.load(tmp_path / "c").analyze_many(list(statuses))
    assert [analysis.status for analysis in analyses] == list(statuses.values())


def test_an_unknown_switch_is_named():
    with pytest.raises(InputError, match=r"called stems.*lemmatise, stem"):
        Cleaner(["lower", "stems"])


def test_a_missing_stemmer_names_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "snowballstemmer", None)
    with pytest.raises(InputError, match=r'pip install "\.\[train\]"'):
        Cleaner(["stem"]).form("neverstemmed")
