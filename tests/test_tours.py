"""The tour file, the built-in tour's captions, and masking."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from emo_demo import InputError
from emo_demo.tours.expectations import Expectation, contradictions
from emo_demo.tours.masking import mask_analysis, mask_text, mask_unfinished
from emo_demo.tours.tour import MAX_SLIDES, MAX_TOUR_BYTES, Slide, Tour
from emo_demo.tours.tour_file import builtin_tour, parse_tour, read_tour, write_tour

HEAD = "format: emo-demo tour 1\n"
BY_HAND = """# My talk
Format: emo-demo tour 1
title: Café talk

Slide: Money
  turn: it’s £20: #ripoff
  caption: One.
  caption: Two.
  show: Tokens
  expect: emotion not joy or fear
"""


@pytest.mark.parametrize("slide", builtin_tour().slides, ids=lambda slide: slide.title)
def test_the_weights_bear_out_each_caption(analyzer, slide):
    assert slide.expectations
    assert contradictions(slide.expectations, analyzer, analyzer.analyze(*slide.turns)) == []


@pytest.mark.parametrize(
    "written",
    [
        "emotion sadness",
        "emotion not joy",
        "alone anger or fear",
        "valence negative",
        "flag threat",
        "emoji 🤢",
        "token <url>",
        "attention the",
        "importance the",
    ],
)
def test_a_false_expectation_is_contradicted(analyzer, written):
    analysis = analyzer.analyze("the party made me happy")
    (sentence,) = contradictions([Expectation.parse(written)], analyzer, analysis)
    assert written.split()[-1] in sentence


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_as_editors_save_it(encoding, newline):
    expected = (Expectation("emotion", ("joy", "fear"), negated=True),)
    slide = Slide(("it’s £20: #ripoff",), "Money", "", "One. Two.", "tokens", expected)
    assert read_tour(BY_HAND.replace("\n", newline).encode(encoding)) == Tour("Café talk", (slide,))


def test_the_built_in_tour_survives_saving():
    assert read_tour(write_tour(builtin_tour()).encode()) == builtin_tour()


@given(
    st.text(st.characters(codec="utf-8", exclude_categories=["Cc"]), min_size=1).filter(str.strip)
)
def test_any_message_survives_saving(text):
    tour = Tour("", (Slide(("", text.strip()), caption=text.strip()),))
    assert read_tour(write_tour(tour).encode()) == tour


def test_a_line_break_cannot_start_a_new_key():
    (slide,) = parse_tour(write_tour(Tour("", (Slide(("a\nslide: b",)),)))).slides
    assert slide.turns == ("a slide: b",)


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("", "Line 1: This is not a tour file"),
        ("\ntext,label\n", "Line 2: This is not a tour file"),
        ("format: emo-demo tour 2", "Line 1: .* newer format 2"),
        (HEAD + "turn: hi", "Line 2: This turn belongs to no slide"),
        (HEAD + "slide:\n\n# note\ntrun: hi", "Line 5: Start this line with"),
        (HEAD + "slide: a\nslide: b\nturn: hi", "Line 2: This slide has no message"),
        (HEAD + "slide:\n" + "turn: hi\n" * 4, "Line 6: A slide holds 3 turns"),
        (HEAD + "slide:\nturn: hi\nshow: all", "Line 4: .* one of reading"),
        (HEAD + "slide:\nturn: hi\nexpect: joy", "Line 4: An expectation"),
        (HEAD + "slide:\nturn: hi\ntitle: x", "Line 4: .* names the whole tour"),
        (HEAD + "slide:\nturn: " + "a" * 20_001, "Line 3: .* 20,000 characters"),
        (HEAD + "slide:\nturn: a\n" * (MAX_SLIDES + 1), "Line 402: A tour holds 200 slides"),
        (HEAD + "#" * MAX_TOUR_BYTES, "1 MB"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_file_names_its_line(text, error):
    with pytest.raises(InputError, match=error):
        read_tour(text.encode())


GOOD_LINES = ["slide: b\nturn: c", "question: why", "show: tokens", "caption: \0", "# note", ""]
BAD_LINES = ["expect:", "expect: joy", "show:", "title: late", "\0", " or ", "slide:\nslide:"]


@given(st.lists(st.sampled_from(GOOD_LINES), max_size=20), st.sampled_from(BAD_LINES))
def test_good_lines_are_read_in_any_order_and_a_bad_one_is_named(lines, bad):
    text = HEAD + "slide:\nturn: a\n" + "".join(f"{line}\n" for line in lines)
    tour = parse_tour(text)
    assert [slide.turns for slide in tour.slides] == [("a",)] + [("c",)] * lines.count(
        GOOD_LINES[0]
    )
    assert parse_tour(write_tour(tour)) == tour
    with pytest.raises(InputError, match=f"Line {len(text.splitlines()) + 1}: "):
        parse_tour(text + bad)


@pytest.mark.parametrize(
    "word",
    [
        *("shit", "SHIT", "sh1t", "$hit", "s h i t", "s.h.i.t", "shiiiit", "sh*t", "sh\u200bit"),
        *("shít", "ｓｈｉｔ", "#holyshit", "shitshow", "bastards", "b4st4rd", "f4gg0t", "wh*re"),
        *("@bullshit", "www.example.com/shit", "*shit*", "bastard's", "🖕🏽", "&#115;hit", "a s s"),
        *("f-ck", "f@ck", "f#ck", "F--K", "f#@%ing", "f@#$", "fu-ck", "sh_t", "b#tch", "n-gger"),
        *("dickface", "cockwaffle", "YouBastard", "youbastard", "SillyTwat", "pieceofshit"),
        *("dipshit", "apeshit", "horseshit", "shittiest", "shitstorm", "motherf#cker"),
    ],
)
def test_disguised_words_are_masked(word):
    masked = mask_text(f"well {word} then")
    assert masked.startswith("well ")
    assert masked.endswith(" then")
    assert masked[6:-5] == "•" * (len(word) - 1)


@pytest.mark.parametrize(
    "text",
    [
        "I am gay and my sister is a lesbian",
        "Oh god, the class assessment in Scunthorpe will kill me",
        "a cocktail, a camera lens and 455 shiitake at 5pm",
        "it was *so* good, I said 2*3 is 6",
        "Harshit, Yamashita, Kshitij, harshita, Matsushita, Rakshit, Ishita, Shital and Dikshit",
        "Dickson, Hitchcock, McDonald and YouTube gave M&Ms to a Shiite and a peacock in saltwater",
        "a t-shirt, an e-mail, a C-section, a co-op, x-ray, so-so, push-it, R&D, C++ and a pin-up",
    ],
)
def test_ordinary_words_are_not_masked(text):
    assert mask_text(text) == text


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("you fuc", "you f••"),
        ("sh1t, a bitc", "s•••, a b•••"),
        ("my pen", "my pen"),
        ("so hap",) * 2,
    ],
)
def test_a_word_is_masked_before_its_last_letter(typed, shown):
    assert mask_unfinished(typed) == shown


def test_masking_hides_the_tokens_and_keeps_the_reading(analyzer):
    analysis = analyzer.analyze("this is SH1T", "what", "utter shiiit")
    masked = mask_analysis(analysis)
    assert masked.turns[2].tokens == ("utter", "s•••", "<elongated>")
    assert "shit" not in str(masked.to_dict()).lower().replace("1", "i")
    assert masked.toxicity == analysis.toxicity
