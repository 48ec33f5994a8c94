import subprocess
import sys

import emoji
import pytest
from hypothesis import given
from hypothesis import strategies as st

from emo_demo.text.language import is_foreign
from emo_demo.text.tokenizer import is_tag, tokenize
from emo_demo.ui.shared.glossary import TAGS

TABLE = {
    "basics": ("I HEAR YOU... I'm done", "<allcaps> i hear you </allcaps> . <repeated> i am done"),
    "money": ("rent is $720.", "rent is <money> ."),
    "hashtag": ("#sohappy", "<hashtag> so happy </hashtag>"),
    "hashtag in capitals": ("#NotFun #NOTFUN", "<hashtag> not fun </hashtag> " * 2),
    "stretched single": ("so saaaad", "so sad <elongated>"),
    "stretched double": ("goooood", "good <elongated>"),
    "stretched inside": ("pleeeease", "please <elongated>"),
    "stretched after a capital": ("Nooo", "no <elongated>"),
    "stretched slang": ("omggg tooo", "omg <elongated> too <elongated>"),
    "phone apostrophe": ("I don’t like it", "i do not like it"),
    "missing contraction": ("it wasn't me", "it was not me"),
    "shouted contraction": ("DON'T", "<allcaps> do not </allcaps>"),
    "irregular contractions": ("ain't can't won't", "is not can not will not"),
    "other hyphen": ("long day :\u2011(", "long day <sad>"),
    "emoticons": ("<3 </3 (: D: T_T", "<heart> <brokenheart> <happy> <sad> <sad>"),
    "attached emoticon": ("thanks:)))", "thanks <happy>"),
    "word like an emoticon": ("still on Windows XP", "still on windows xp"),
    "aside like an emoticon": ("(see 8) or (this): ok", "( see <number> ) or ( this ) : ok"),
    "entities": ("it&#39;s mine &amp; yours", "it is mine & yours"),
    "not an entity": ("this&nothing", "this & nothing"),
    "whole emoji": ("👩‍👩‍👧 👍🏽 🇯🇵", "👩‍👩‍👧 👍🏽 🇯🇵"),
    "heart either way": ("❤ ❤️", "❤️ ❤️"),
    "accents either way": ("caf\u00e9 cafe\u0301", "café café"),
    "odd spaces": ("so\u00a0hap\u200bpy", "so happy"),
    "typed tag": ("type <happy> here", "type < happy > here"),
    "escaped tag": ("&lt;happy&gt;", "< happy >"),
    "spaced letters": ("you i d i o t", "you idiot"),
    "spaced letters after short words": ("u r a m o r o n", "u r a moron"),
    "dotted letters": ("i.d.i.o.t", "idiot"),
    "digits for letters": ("1d10t", "idiot"),
    "not disguises": ("U.S.A. mp3", "u.s.a. mp3"),
    "censored and emphasis": ("f**k *this*", "f**k <censored> this <emphasis>"),
    "contacts": ("@sam a@b.org https://b.org/x, 555-123-4567", "<user> <email> <url> , <phone>"),
    "quantities": ("50% at 5pm on Dec 12, 2020 or 7", "<percent> at <time> on <date> or <number>"),
}
CHATTY = st.lists(
    st.sampled_from([*" .!'#@*:()<>&;3-$aAoD1\u200d\ufe0f\u0301😭❤", "&amp;", "NO ", "http://"])
).map("".join)
ANY_TEXT = st.one_of(st.text(st.characters()), CHATTY)


@pytest.mark.parametrize(("typed", "tokens"), TABLE.values(), ids=TABLE)
def test_tokens(typed, tokens):
    assert tokenize(typed).words == tokens.split()


def test_spans_point_at_what_was_typed():
    typed = "it&#39;s sooo\u200b good ❤️!"
    words, spans = tokenize(typed)
    assert [(word, typed[start:end]) for word, (start, end) in zip(words, spans, strict=True)] == [
        ("it", "it&#39;s"),
        ("is", "it&#39;s"),
        ("so", "sooo"),
        ("<elongated>", "sooo"),
        ("good", "good"),
        ("❤️", "❤️"),
        ("!", "!"),
    ]


def test_every_emoji_is_one_token():
    assert [symbol for symbol in emoji.EMOJI_DATA if len(tokenize(symbol).words) != 1] == []


@given(ANY_TEXT)
def test_any_text_gives_ordered_spans_and_only_known_tags(typed):
    words, spans = tokenize(typed)
    assert len(words) == len(spans)
    assert all(0 <= start < end <= len(typed) for start, end in spans)
    assert spans == sorted(spans)
    assert all(word and not word.isspace() for word in words)
    assert {word.strip("</>") for word in words if is_tag(word)} <= set(TAGS)


@given(ANY_TEXT)
def test_surrounding_space_changes_nothing(typed):
    assert tokenize(f"\n{typed} ").words == tokenize(typed).words


@pytest.mark.parametrize(
    "odd",
    ["aaabbbccc" * 2000, "1" * 20_000, "#" + "ab" * 9000, "-" * 20_000, "(" * 20_000],
    ids=lambda t: t[:4],
)
def test_odd_text_is_read_to_its_end_in_short_tokens(odd):
    words, spans = tokenize(odd)
    assert spans[-1][1] == len(odd)
    assert max(map(len, words)) <= 41


def test_tokenizing_prints_and_writes_nothing(tmp_path):
    code = "from emo_demo.text.tokenizer import tokenize; tokenize('#sohappy nooo')"
    home = {"HOME": str(tmp_path), "USERPROFILE": str(tmp_path)}
    result = subprocess.run([sys.executable, "-c", code], env=home, capture_output=True, check=True)
    assert (result.stdout, result.stderr, list(tmp_path.iterdir())) == (b"", b"", [])


@pytest.mark.parametrize(
    "text",
    [
        "Estoy muy triste porque perdí mi trabajo",
        "Ich habe heute keine Lust mehr",
        "我很高兴",
        "мне грустно",
    ],
)
def test_foreign_text_is_recognised(text):
    assert is_foreign(tokenize(text).words)


@pytest.mark.parametrize(
    "text",
    [
        "ngl bruh thats sus fr",
        "Siobhan Nguyen",
        "😭😭",
        "ok",
        "¯\\_(ツ)_/¯",
        "utterly horrendous lasagne",
    ],
)
def test_slang_names_and_emoji_are_not_foreign(text):
    assert not is_foreign(tokenize(text).words)
