"""Files as people save them give the same rows as clean ones, or a message that names the cause."""

import datetime
import io
import json
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from emo_demo.errors import InputError
from emo_demo.files.columns import ColumnChoices
from emo_demo.files.labelled import LabelledRow, read_labelled
from emo_demo.files.proposals import choose_columns, looks_like_one_chat
from emo_demo.files.tables import read_table, read_upload
from emo_demo.files.turns import Context

SAVED = Path(__file__).with_name("saved_files")
CLEAN = 'id,text,label\n1,"well, I’m £20 down",sadness\n2,so glad,joy\n'
ROWS = [("1", "well, I’m £20 down", "sadness"), ("2", "so glad", "joy")]


def upload(name, content):
    return read_upload(name, content.encode() if isinstance(content, str) else content)


def judged(table, **choices):
    columns = choose_columns(table.name, table.header, table.rows, ColumnChoices(**choices))
    return [turns for _, turns in Context(table, columns)]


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
        CLEAN.encode("mac-roman"),
        CLEAN.replace("2,so", "id,text,label\n2,so"),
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


@pytest.mark.parametrize(
    "first", ["I love it", "Great service", "Awful", "No comment", "Where is my order?", "😡"]
)
def test_a_first_message_is_no_header(first):
    assert judged(upload("a.csv", f"{first}\nthe wait\n")) == [(first,), ("the wait",)]


@pytest.mark.parametrize(
    "first", ["What went wrong for you?", "Customer comments", "Freitext", "open_ended", "Q7"]
)
def test_a_header_that_is_only_a_guess_is_shown(first):
    table = upload("a.csv", f"{first}\nthe wait, mostly\n")
    assert judged(table) == [("the wait, mostly",)]
    assert f"“{first}” was read as the header" in table.notes[0]


@pytest.mark.parametrize(
    ("content", "rows"),
    [
        ("1,Great\n2,too slow for me\n", 2),
        ("Ana,fine then\nBo,too slow\nAna,never again\n", 3),
        ("2026-03-01;Lovely staff\n2026-03-02;too slow\n", 2),
        ("words,joy,anger\nso glad,1,0\n", 1),
        ("Nr,Meinung\n1,too slow\n", 1),
    ],
)
def test_several_columns_with_and_without_a_header(content, rows):
    assert len(upload("a.csv", content).rows) == rows


def test_sentences_that_all_have_a_comma_are_not_cut():
    texts = ["Well, that went badly", "Oh, never again"]
    assert judged(upload("a.csv", "\n".join(texts))) == [(text,) for text in texts]


def test_two_stray_quotation_marks_are_pointed_out_and_a_letter_is_not():
    assert "spans lines 2 to 5" in read_table(SAVED / "tables/stray-quotes.csv").notes[0]
    assert not upload("a.csv", 'id,text\n1,"Dear all,\nthanks, and bye"\n').notes


def test_one_stray_quotation_mark_in_a_long_file_is_text():
    table = upload("a.csv", 'id,text\n0,"best day\n' + "1,fine\n" * 120_000)
    assert (table.rows[0].cells, len(table.rows)) == (("0", '"best day'), 120_001)


def test_a_table_that_quotes_a_chat_is_a_table():
    quoted = "see below\n[12/03, 14:08] Ana: hi\n[12/03, 14:09] Bo: no"
    assert judged(upload("a.csv", f'id,text\n1,"{quoted}"\n')) == [(quoted,)]


@pytest.mark.parametrize("header", ["model,status,comment", "status,model,comment"])
def test_their_model_and_status_are_not_ours(header):
    table = upload("a.csv", f"{header}\nGalaxy Note,still open,'=broken\n")
    assert judged(table) == [("'=broken",)]


def test_a_blank_column_of_comments_gives_way_to_no_other_unasked():
    with pytest.raises(InputError, match="choose “model” or “comment”"):
        judged(upload("a.csv", "model,comment\nGalaxy Note,\n"))


def test_a_title_above_a_surveys_only_question_is_no_message():
    table = upload("a.csv", "Spring survey\n\nWhat went wrong?\nthe wait\n")
    assert judged(table) == [("the wait",)]


TEXTS = ["it broke again", "love it"]
RECORDS = [{"id": number, "text": text} for number, text in enumerate(TEXTS)]


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize(
    "document",
    [
        {"message": "all went well", "data": RECORDS, "errors": []},
        {"result": {"count": 2, "tickets": RECORDS}, "users": [{"name": "Ana Maria Sample"}]},
        {"messages": [record | {"from": f"{record['id']}@example.com"} for record in RECORDS]},
        {"comments": TEXTS},
        {"id": [0, 1], "text": TEXTS},
        {"columns": ["id", "text"], "index": [0, 1], "data": list(enumerate(TEXTS))},
        {"0": RECORDS[0], "1": RECORDS[1]},
        {"id": {"0": 0, "1": 1}, "remark": {"0": TEXTS[0], "1": TEXTS[1]}},
        [{"role": "Sales", "content": text} for text in TEXTS],
    ],
)
def test_rows_are_found_in_wrapped_json(document, indent):
    assert judged(upload("a.json", json.dumps(document, indent=indent))) == [(t,) for t in TEXTS]


def test_the_only_list_with_sentences_holds_the_rows():
    document = '{"users": [{"name": "Ana"}],\n"tickets": [{"description": "it all broke again"}]}'
    assert judged(upload("a.json", document)) == [("it all broke again",)]


def test_json_lines_of_pages_and_of_sharegpt_chats():
    pages = "\n".join(json.dumps({"data": [record]}) for record in RECORDS)
    assert judged(upload("a.jsonl", pages)) == [(text,) for text in TEXTS]
    turns = zip(["system", "human", "gpt"], ["Be brief.", *TEXTS], strict=True)
    chat = {"conversations": [{"from": who, "value": text} for who, text in turns]}
    assert judged(upload("a.json", json.dumps([chat]))) == [(TEXTS[0],), tuple(TEXTS)]


def test_nested_json_is_never_scored_as_text():
    with pytest.raises(InputError, match=r"“message” in a\.json holds nested JSON"):
        judged(upload("a.json", '[{"id": 1, "message": {"words": "it broke again"}}]'))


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
    assert [row.cells for row in lines.rows] == [("1", "hi", ""), ("", "half \ufffd", "[1]")]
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


@pytest.mark.parametrize("name", ["author", "speaker", "from", "role"])
def test_rows_are_a_chat_only_if_the_user_says_so(name):
    table = upload("a.csv", f"{name},text\nAna,good\nBo,bad\nAna,fine\n")
    assert judged(table)[-1] == judged(table, speaker=name.upper())[-1] == ("fine",)
    assert judged(table, one_chat=True)[-1] == ("good", "bad", "fine")
    assert looks_like_one_chat(table.rows, choose_columns("a.csv", table.header, table.rows))


@pytest.mark.parametrize("name", ["tables/alone-inbox.csv", "tables/alone-survey.csv"])
def test_strangers_are_judged_alone(name):
    assert [len(turns) for turns in judged(read_table(SAVED / name))] == [1] * 20


@pytest.mark.parametrize(
    "name", ["tables/alone-inbox.csv", "whatsapp-iphone.txt", "one-column.csv"]
)
def test_one_chat_is_not_offered_for_an_inbox_a_chat_or_a_list(name):
    table = read_table(SAVED / name)
    assert not looks_like_one_chat(table.rows, choose_columns(name, table.header, table.rows))


def test_a_row_gives_its_speaker_time_conversation_and_other_columns():
    table = upload(
        "a.csv",
        "Ticket,Ticket ID,Time,Created at,Author ID,Author,Channel,Body\n"
        "Refund,41,12,03/04/26 8:15,7,Ana,email,still nothing\n",
    )
    columns, row = choose_columns(table.name, table.header, table.rows), table.rows[0]
    found = columns.speaker_of(row), columns.time_of(row), columns.conversation_of(row)
    assert found == ("Ana", "03/04/26 8:15", "41")
    assert columns.others(table.header) == {"Ticket": 0, "Time": 2, "Author ID": 4, "Channel": 6}


def test_a_forms_timestamp_is_no_message():
    form = "Timestamp,What could be better?\n2026/03/04 3:05:00 PM GMT+1,the sound was awful\n"
    assert judged(upload("a.csv", form)) == [("the sound was awful",)]


def test_messages_inside_nested_json_are_refused_for_that():
    with pytest.raises(InputError, match=r"“attributes” .* holds nested JSON"):
        judged(upload("a.json", '[{"id": 1, "attributes": {"body": "so very angry"}}]'))


def test_a_merged_cell_holds_for_its_rows_and_no_further():
    assert len(judged(read_table(SAVED / "tables/merged-conversation.xlsx"))[-1]) == 3
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as book:
        sheet = book.add_worksheet()
        sheet.merge_range("A1:B1", "March")
        sheet.write_row("A2", ["text", "chat"])
        sheet.write_column("A3", ["one", "two", "three"])
        sheet.merge_range("B3:B4", "a")
    assert judged(upload("a.xlsx", file.getvalue())) == [("one",), ("one", "two"), ("three",)]


def test_an_escaped_emoji_in_a_workbook_is_an_emoji():
    source, file = zipfile.ZipFile(SAVED / "tables/merged-conversation.xlsx"), io.BytesIO()
    with source, zipfile.ZipFile(file, "w") as archive:
        for name in source.namelist():
            archive.writestr(name, source.read(name).replace(b"crying", b"_xD83D__xDE22_"))
    assert judged(upload("a.xlsx", file.getvalue()))[-1][-1] == "I started 😢"


def test_an_ambiguous_choice_names_the_candidates():
    table = upload("a.csv", "nr,liked,disliked\n1,the kind staff,the very long wait\n")
    with pytest.raises(InputError, match="choose “disliked” or “liked” with --text"):
        judged(table)
    with pytest.raises(InputError, match="no column “like”: choose “nr”, “liked” or “disliked”"):
        judged(table, text="like")
    assert judged(table, turns=("liked", "disliked")) == [("the kind staff", "the very long wait")]


def test_labels_are_tidied_and_unlabelled_rows_are_only_context(tmp_path):
    path = tmp_path / "a.csv"
    path.write_text("chat,text,Label\n1,hi,\n1,yes!, Joy. |surprise\n")
    assert read_labelled(path)[0] == [LabelledRow(("hi", "yes!"), ("joy", "surprise"))]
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
        ("a.csv", "text\ncafé".encode("utf-16-le"), "save it again as UTF-8"),
        ("a.csv", "text\ndon’t\n".encode() + b"no\xa0way", "UTF-8, but line 3 .*0xA0, after “no”"),
        ("a.csv", "text\n😊\n".encode() + b"ok\n" * 90_000 + b"\x92", "UTF-8, but line 90003"),
        ("a.csv", b"text\n\x92\n" + b"ok\n" * 90_000 + "😊".encode(), "UTF-8, but line 2 "),
        ("a.csv", 'id,text\n1,"' + "more\n" * 5001 + '"\n', "spans lines 2 to 5,003, over"),
        ("a.csv", 'text\n"' + "more\n" * 9000 + '"\n', "limit of 5,000"),
        ("a.html", "<!DOCTYPE html>\n<p>hi</p>", "web page.*as JSON"),
        ("a.json", '{"name": "app", "scripts": {"test": "run it"}}', "unknown shape.*“scripts”"),
        ("a.json", '{"a": [{"text": "x"}], "b": [{"text": "y"}]}', "several lists.*“a”, “b”"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_what_cannot_be_read_names_the_cause(name, content, cause):
    with pytest.raises(InputError, match=cause):
        upload(name, content)
