"""The readers and writers under fuzzing, and at their limits."""

import csv
import io
import json
import re
import tracemalloc
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from emo_demo.errors import InputError
from emo_demo.files.corrections import (
    Correction,
    correction_key,
    corrections_csv,
    is_corrections,
    read_corrections,
)
from emo_demo.files.formulas import guard, unguard
from emo_demo.files.proposals import choose_columns
from emo_demo.files.tables import read_upload
from emo_demo.files.turns import Context
from emo_demo.files.writing import WRITERS, to_bytes
from emo_demo.limits import MAX_UPLOAD_BYTES, MAX_UPLOAD_ROWS

SAVED = Path(__file__).with_name("saved_files")
SAMPLES = {p.name: p.read_bytes() for p in SAVED.rglob("*.*") if p.name != "expected.json"}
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


def rows_or_cause(name, content):
    """The table, if it is whole and in order. A refusal must name the file and give a remedy."""
    try:
        table = read_upload(name, content)
    except InputError as error:
        assert name in str(error) and ": " in str(error)
        return None
    assert all(len(row.cells) == len(table.header) for row in table.rows)
    assert [row.line for row in table.rows] == sorted(row.line for row in table.rows)
    with suppress(InputError):  # which column holds the messages may be unclear
        columns = choose_columns(name, table.header, table.rows)
        assert all(1 <= len(turns) <= 3 for _, turns in Context(table, columns))
    return table


@settings(max_examples=300)
@given(st.sampled_from(["a.csv", "a.txt", "a.jsonl"]), st.lists(awkward).map("\n".join))
def test_any_text_is_read_or_refused_and_no_junk_hides_a_clean_row(name, junk):
    rows_or_cause(name, junk.encode())
    clean = "id,text\n" + "1,all is well\n" * 200
    table = rows_or_cause("a.csv", (clean + junk).encode())
    assert [row.cells for row in table.rows[:200]] == [("1", "all is well")] * 200


@pytest.mark.parametrize("name", sorted(SAMPLES))
@settings(max_examples=12)
@given(st.integers(0, 6000), st.integers(0, 40), st.binary())
def test_a_whole_file_is_read_and_a_damaged_one_read_or_refused(name, place, cut, junk):
    content = SAMPLES[name]
    assert rows_or_cause(name, content).rows
    place %= len(content)
    rows_or_cause(name, content[:place] + junk + content[place + cut :])


@given(st.lists(json_values, max_size=3))
def test_any_json_is_read_or_refused_and_any_value_may_stand_beside_a_text(values):
    rows_or_cause("a.jsonl", "\n".join(map(json.dumps, values)).encode())
    records = [{"text": "all is well", "extra": value} for value in [*values, 1, 2]]
    table = rows_or_cause("a.jsonl", "\n".join(map(json.dumps, records)).encode())
    assert [row.cells[0] for row in table.rows] == ["all is well"] * len(records)


def places_in(value):
    keys = (
        range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ()
    )
    return [place for key in keys for place in [(value, key), *places_in(value[key])]]


@pytest.mark.parametrize("name", sorted(name for name in SAMPLES if name.endswith(".json")))
def test_a_value_of_the_wrong_kind_anywhere_in_an_export_is_no_crash(name):
    document, read = json.loads(SAMPLES[name]), 0
    for parent, key in places_in(document):
        right = parent[key]
        for parent[key] in (None, 1e300, "x", [[]], {"a": 1}):
            read += rows_or_cause(name, json.dumps(document).encode()) is not None
        parent[key] = right
    assert read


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
    rows = [(text, "ok", "😊", "default") for text in [*texts, "<r><t>x</t></r>", "'=1"]]
    table = read_upload(f"a{suffix}", to_bytes(suffix, ["text", "status", "emoji", "model"], rows))
    assert [row.cells for row in table.rows] == rows


@given(awkward)
def test_the_guard_stops_formulas_and_can_be_undone(text):
    assert unguard(guard(text)) == text
    for cell in re.split("[;\t\r\n]", guard(text)):  # as a spreadsheet in Europe cuts it
        assert not cell.lstrip(' "').startswith(tuple("=+-@")) or re.fullmatch(r"[-+][\d,]+", cell)


def test_the_guard_reaches_past_a_semicolon_and_spares_a_wink():
    assert (guard("hi;=1+1"), guard("fine ;-)")) == ("hi;'=1+1", "fine ;-)")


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


def zipped(content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("_chat.txt", content)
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
        ("a.zip", lambda: zipped(b"a" * (MAX_UPLOAD_BYTES + 2**20)), "unpacks to 51 MB"),
        ("a.zip", lambda: zipped(b"\n" * 10**7), "over 200,000 rows"),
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
