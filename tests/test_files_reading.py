"""Files as people save them give the same rows as clean ones, or a message that names the cause."""

import datetime
import io
import json
from pathlib import Path

import pytest
import xlsxwriter

from emo_demo.errors import InputError
from emo_demo.files.columns import ColumnChoices, choose_columns
from emo_demo.files.labelled import LabelledRow, read_labelled
from emo_demo.files.tables import read_table, read_upload
from emo_demo.files.turns import with_turns

SAVED = Path(__file__).with_name("saved_files")
CLEAN = 'id,text,label\n1,"well, I’m £20 down",sadness\n2,so glad,joy\n'
ROWS = [("1", "well, I’m £20 down", "sadness"), ("2", "so glad", "joy")]


def upload(name, content):
    return read_upload(name, content.encode() if isinstance(content, str) else content)


def judged(table, **choices):
    columns = choose_columns(table.name, table.header, table.rows, ColumnChoices(**choices))
    return [turns for _, turns in with_turns(table.rows, columns)]


@pytest.mark.parametrize(
    ("name", "turns"),
    [
        (
            "excel-semicolons.csv",
            [
                ("Lovely café; I’ll be back",),
                ("None",),
                ("Waited an hour\nnever again",),
                ("-5 stars, awful",),
            ],
        ),
        (
            "one-column.csv",
            [("well, that went badly",), ("fine, thanks",), ("@sam you made my day 😊",)],
        ),
        (
            "three-turns.tsv",
            [('"guess what', "no idea", "we got the flat!"), ("u there?", "yes", "null")],
        ),
        (
            "whatsapp-android.txt",
            [
                ("exam today",),
                ("exam today", "good luck: you know this\nring me after"),
                ("exam today", "good luck: you know this\nring me after", "PASSED 😭"),
            ],
        ),
        (
            "whatsapp-iphone.txt",
            [
                ("where are you",),
                ("where are you", "stuck in traffic, sorry"),
                ("where are you", "stuck in traffic, sorry", "every single time"),
            ],
        ),
        (
            "assistant-log.jsonl",
            [
                ("my parcel is late",),
                ("my parcel is late", "It ships next week."),
                ("my parcel is late", "It ships next week.", "next WEEK? unbelievable"),
                ("thanks, that fixed it",),
            ],
        ),
    ],
)
def test_saved_files_are_read_rightly(name, turns):
    assert judged(read_table(SAVED / name)) == turns


def test_cells_stay_as_typed_and_rows_know_their_lines():
    table = read_table(SAVED / "excel-semicolons.csv")
    assert [row.line for row in table.rows] == [4, 5, 7, 9]
    assert table.rows[0].cells[::2] == ("007", "4,5")
    assert read_table(SAVED / "whatsapp-android.txt").rows[0].cells[0] == "03/04/26, 8:15\u202fam"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",\r\n"),
        "sep=,\n" + CLEAN + ",,\n\n",
        "Feedback, March\nExported,today\n\n" + CLEAN,
        "Comments\n" + CLEAN,
        f"```csv\n{CLEAN}```\n",
        'id, text, label\n1, "well, I’m £20 down", sadness\n2, so glad, joy',
        "id;text;label\n1;well, I’m £20 down;sadness\n2;so glad;joy\n",
        "id|text|label\n1|well, I’m £20 down|sadness\n2|so glad|joy\n",
        "Nr\tFreitext\tGefühl\n1\twell, I’m £20 down\tsadness\n2\tso glad\tjoy\n",
        CLEAN.partition("\n")[2],
    ],
)
def test_every_way_of_saving_gives_the_same_rows(content):
    table = upload("Feedback.CSV", content)
    assert [row.cells for row in table.rows] == ROWS
    assert judged(table) == [(row[1],) for row in ROWS]


@pytest.mark.parametrize(("first", "rows"), [("I love it", 2), ("What went wrong for you?", 1)])
def test_a_first_message_is_no_header_but_a_surveys_question_is(first, rows):
    assert len(upload("a.csv", f"{first}\nthe wait, mostly\n").rows) == rows


def test_an_accent_far_down_decides_the_encoding():
    table = upload("a.csv", ("text\n" + "plain words\n" * 9000 + "café\n").encode("cp1252"))
    assert table.rows[-1].cells == ("café",)


def test_stray_quotation_marks_swallow_no_rows():
    table = upload("train.txt", 'id\ttext\tlabel\n1\t"hi\tjoy\n2\tbye"\tsad\n3\t"a\nb"\tjoy\n')
    assert [row.cells[1] for row in table.rows] == ['"hi', 'bye"', "a\nb"]


@pytest.mark.parametrize(
    ("text", "turns"),
    [
        (
            "Ana: hi\nBo: what\nnow?\nAna: ok",
            [("hi",), ("hi", "what\nnow?"), ("hi", "what\nnow?", "ok")],
        ),
        (
            "well, no\nnote: it broke\nfine, thanks",
            [("well, no",), ("note: it broke",), ("fine, thanks",)],
        ),
        ("text\tstars\nso good\t5", [("so good",)]),
    ],
)
def test_pasted_text(text, turns):
    assert judged(upload("The pasted text", text)) == turns


@pytest.mark.parametrize("indent", [None, 2])
def test_a_json_array_reads_like_json_lines(indent):
    records = [{"id": 1, "text": "hi"}, {"text": "half \ud83d", "extra": [1]}]
    lines = upload("a.jsonl", "\n".join(map(json.dumps, records)))
    assert [row.cells for row in lines.rows] == [("1", "hi", ""), ("", "half ?", "[1]")]
    assert upload("a.json", json.dumps(records, indent=indent)).rows == lines.rows


def test_a_workbook_with_notes_a_title_and_typed_cells():
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        book.add_worksheet("Read me").write(0, 0, "Exported for the spring review")
        sheet = book.add_worksheet("Data")
        sheet.write(0, 1, "March")
        sheet.write_row(2, 1, ["id", "Comment", "stars", "day"])
        sheet.write(3, 1, 7, book.add_format({"num_format": "000"}))
        sheet.write_row(3, 2, ["one\r\ntwo 😊", 4.5])
        sheet.write(3, 4, datetime.date(2026, 4, 3), book.add_format({"num_format": "dd/mm/yy"}))
    table = upload("a.xlsx", file.getvalue())
    assert table.header == ("id", "Comment", "stars", "day")
    assert table.rows == [(4, ("007", "one\r\ntwo 😊", "4.5", "2026-04-03"))]
    assert "“Data” was read" in table.notes[-1]


def test_context_never_crosses_interleaved_conversations():
    table = upload("a.csv", "Chat ID,text\na,a1\nb,b1\na,a2\na,\nb,b2\na,a3\na,a4\n,alone\n")
    assert judged(table) == [
        ("a1",), ("b1",), ("a1", "a2"), ("",), ("b1", "b2"),
        ("a1", "a2", "a3"), ("a2", "a3", "a4"), ("alone",),
    ]  # fmt: skip
    assert {len(turns) for turns in judged(table, conversation="")} == {1}


@pytest.mark.parametrize("name", ["author", "sender"])
def test_unrelated_writers_are_no_chat_unless_the_user_says_so(name):
    table = upload("a.csv", f"{name},text\nAna,good\nBo,bad\nCy,fine\n")
    assert judged(table)[-1] == ("fine",)
    assert judged(table, speaker=name.upper())[-1] == ("good", "bad", "fine")


def test_an_ambiguous_choice_names_the_candidates():
    table = upload("a.csv", "nr,liked,disliked\n1,the kind staff,the very long wait\n")
    with pytest.raises(InputError, match="choose “disliked” or “liked” with --text"):
        judged(table)
    with pytest.raises(InputError, match="no column “like”: choose “nr”, “liked” or “disliked”"):
        judged(table, text="like")
    assert judged(table, turns=("liked", "disliked")) == [("the kind staff", "the very long wait")]


def test_labels_are_tidied_and_unlabelled_rows_are_only_context(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("speaker,text,Label\nA,hi,\nB,yes!, Joy. |surprise\n")
    assert read_labelled(path) == [LabelledRow(("hi", "yes!"), ("joy", "surprise"))]
    with pytest.raises(InputError, match="--label"):
        read_labelled(SAVED / "one-column.csv")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", b"", "is empty"),
        ("a.csv", "text,label\nok,joy\nwell, no,sad\n", "Line 3 of a.csv has 3 cells"),
        ("a.jsonl", '{"text": "a"}\n\n{"text": "b', "Line 3 of a.jsonl is not valid JSON"),
        ("a.jsonl", "[" * 100_000, "nested too deeply"),
        ("a.xls", b"\xd0\xcf\x11\xe0 old", "old or password-protected"),
        ("a.xlsx", b"PK\x03\x04 cut short", "damaged"),
        ("a.csv", b"text\n\x81\x8d\x90", "save it again as CSV UTF-8"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_what_cannot_be_read_names_the_cause(name, content, cause):
    with pytest.raises(InputError, match=cause):
        upload(name, content)
