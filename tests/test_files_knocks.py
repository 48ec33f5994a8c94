"""The readers and writers under fuzzing, and at their limits."""

import csv
import io
import json
import tracemalloc
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emo_demo.errors import InputError
from emo_demo.files.columns import choose_columns
from emo_demo.files.corrections import (
    Correction,
    correction_key,
    corrections_csv,
    is_corrections,
    read_corrections,
)
from emo_demo.files.formulas import guard, unguard
from emo_demo.files.tables import read_upload
from emo_demo.files.turns import with_turns
from emo_demo.files.writing import WRITERS, to_bytes
from emo_demo.limits import MAX_UPLOAD_BYTES, MAX_UPLOAD_ROWS

SAMPLES = {path.name: path.read_bytes() for path in Path(__file__).parent.glob("saved_files/*-*")}
SAMPLES["book.xlsx"] = to_bytes(".xlsx", ["text", "stars"], [["so good", 5.0]])
PIECES = [
    *"\"',;\t|\n\r =+-@{}[]:\0\x1b\u200e\ufeffé😊a1",
    *("text", "label", "turn3", "Ana: ", "```", "sep=;", "<r>", "</r>", "_x0041_", '"messages"'),
    "1/2/26, 8:15 - ",
]
awkward = st.lists(st.sampled_from(PIECES), max_size=8).map("".join)
json_values = st.recursive(
    st.none() | st.floats() | st.integers() | awkward,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["messages", "role", "content", "text", "turns"]), inner)
    ),
    max_leaves=8,
)


def reads_or_refuses(name, content):
    with suppress(InputError):
        table = read_upload(name, content)
        assert all(len(row.cells) == len(table.header) for row in table.rows)
        assert [row.line for row in table.rows] == sorted(row.line for row in table.rows)
        if table.rows:
            columns = choose_columns(name, table.header, table.rows)
            assert all(1 <= len(turns) <= 3 for _, turns in with_turns(table.rows, columns))


@settings(max_examples=400)
@given(st.sampled_from(["a.csv", "a.txt", "a.jsonl"]), st.lists(awkward).map("\n".join))
def test_any_text_is_read_or_refused(name, text):
    reads_or_refuses(name, text.encode())


@given(st.sampled_from(sorted(SAMPLES)), st.integers(0, 6000), st.integers(0, 40), st.binary())
def test_any_damaged_file_is_read_or_refused(name, place, cut, junk):
    content = SAMPLES[name]
    place %= len(content)
    reads_or_refuses(name, content[:place] + junk + content[place + cut :])


@given(st.lists(json_values, max_size=3))
def test_any_json_is_read_or_refused(values):
    reads_or_refuses("a.jsonl", "\n".join(map(json.dumps, values)).encode())


@given(
    st.lists(awkward, min_size=1, max_size=5),
    st.sampled_from(",;"),
    st.sampled_from(["utf-8", "utf-16"]),
)
def test_whatever_a_csv_library_writes_comes_back(texts, separator, encoding):
    rows = [(str(number), text, "joy") for number, text in enumerate(texts)]
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows([("id", "text", "label"), *rows])
    table = read_upload("a.csv", file.getvalue().encode(encoding))
    assert [row.cells for row in table.rows] == rows


@pytest.mark.parametrize("suffix", WRITERS)
@settings(max_examples=40)
@given(st.lists(awkward.filter(str.strip), min_size=1, max_size=8))
def test_our_own_results_come_back_exactly(suffix, texts):
    rows = [(text, "ok", "default") for text in [*texts, "<r><t>x</t></r>", "'=1"]]
    table = read_upload(f"a{suffix}", to_bytes(suffix, ["text", "status", "model"], rows))
    assert [row.cells for row in table.rows] == rows


@given(awkward)
def test_the_guard_stops_formulas_and_can_be_undone(text):
    assert unguard(guard(text)) == text
    if guard(text).lstrip().startswith(tuple("=+-@")):
        float(text.replace(",", "."))  # only a plain number may start so


def test_an_apostrophe_in_anyone_elses_file_is_text():
    assert read_upload("a.csv", b"text\n'=1\n").rows[0].cells == ("'=1",)


@given(st.lists(awkward.filter(str.strip), min_size=1, max_size=3), awkward)
def test_corrections_come_back_exactly(turns, note):
    corrections = {correction_key(tuple(turns)): Correction("joy|fear", note, "anger", "default")}
    table = read_upload("renamed.csv", corrections_csv(corrections))
    assert is_corrections(table)
    assert read_corrections(table) == corrections


def workbook_with(*sheet):
    """The sample workbook, with its sheet's XML made of the given pieces."""
    file = io.BytesIO()
    source = zipfile.ZipFile(io.BytesIO(SAMPLES["book.xlsx"]))
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in source.namelist():
            with archive.open(name, "w") as part:
                for piece in sheet if name.endswith("sheet1.xml") else [source.read(name)]:
                    part.write(piece)
    return file.getvalue()


def sheet_of(*places):
    rows = "".join(
        f'<row r="{row}"><c r="{column}{row}" t="inlineStr"><is><t>text</t></is></c></row>'
        for column, row in places
    )
    return workbook_with(
        b'<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">',
        f'<dimension ref="A1:XFD1048576"/><sheetData>{rows}</sheetData></worksheet>'.encode(),
    )


def test_a_workbook_that_claims_a_huge_sheet_is_read_for_what_it_holds():
    assert read_upload("a.xlsx", sheet_of(("A", 1), ("A", 2))).rows == [(2, ("text",))]


def test_a_workbook_that_unpacks_to_too_much_is_refused_unopened():
    bomb = workbook_with(*[b" " * 2**20] * 30)
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="unpacks to 30 MB"):
            read_upload("a.xlsx", bomb)
        assert tracemalloc.get_traced_memory()[1] < 20 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("name", "make", "limit"),
    [
        ("a.csv", lambda: b"a" * (MAX_UPLOAD_BYTES + 1), "over 50 MB"),
        ("a.txt", lambda: b"hi there\n" * (MAX_UPLOAD_ROWS + 1), "over 200,000 rows"),
        ("a.csv", lambda: b"\n" * 10**7, "over 200,000 rows"),
        ("a.csv", lambda: b"text," * 2000, "over 1,000 columns"),
        ("a.csv", lambda: b"id,text\n" + b"," * 10**7, "over 1,000 columns"),
        ("a.csv", lambda: b"text" + b",x" * 900 + b"\n" + b"hi\n" * 9000, "5,000,000 cells"),
        ("a.csv", lambda: b"id,text\n" + b'a","\n' * 9000, "never closed"),
        ("a.json", lambda: b"[" + b"{}," * 2 * 10**6 + b"{}]", "3,000,000 values"),
        ("a.xlsx", lambda: workbook_with(b"<row>", b"<c/>" * 10**6), "500,000 items in one row"),
        ("a.xlsx", lambda: workbook_with(b"<a>", b"<row><v/></row>" * 300_000), "200,000 rows"),
        ("a.xlsx", lambda: sheet_of(("A", 1), ("XFD", 2)), "over 1,000 columns"),
        ("a.xlsx", lambda: sheet_of(("A", 1), ("A", 2 * 10**9)), "1,048,576 rows"),
    ],
)
def test_past_a_limit_the_refusal_names_it(name, make, limit):
    with pytest.raises(InputError, match=limit):
        read_upload(name, make())
