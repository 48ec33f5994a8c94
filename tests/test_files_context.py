"""Which rows are context for each other, and in what order."""

import csv
import random
import tracemalloc

import pytest
from typer.testing import CliRunner

from emo_demo.cli import app
from emo_demo.files.columns import ColumnChoices
from emo_demo.files.dates import DateOrder
from emo_demo.files.proposals import chat_hints, choose_columns
from emo_demo.files.tables import read_upload, stream_table
from emo_demo.files.turns import Context
from emo_demo.review.document import Document


def read(content, name="a.csv", **choices):
    """Each row's turns, joined, and all that the user is told about them."""
    table = read_upload(name, content.encode())
    choices |= {"text": "text"} if "text" in table.header else {}
    columns = choose_columns(name, table.header, table.rows, ColumnChoices(**choices))
    context = Context(table, columns)
    return [" ".join(turns) for _, turns in context], " ".join(
        context.notes + chat_hints(table, columns)
    )


def ticket(*times, header="time"):
    """The messages are a, b, c and so on, down the file."""
    rows = (f"7,{time},{text}\n" for time, text in zip(times, "abcdef", strict=False))
    return f"ticket,{header},text\n{''.join(rows)}"


@pytest.mark.parametrize(
    "times",
    [
        ("2026-03-04T10:02", "2026-03-04T10:01", "2026-03-03T23:00"),
        ("2026-03-04T10:00-05:00", "2026-03-04T12:00Z", "2026-03-04T13:00+02:00"),
        ("1772636700900", "1772636700500", "1772636700100"),
        ("3/4/26 1:05 PM", "3/4/26 12:30 PM", "3/4/26 9:00 AM"),
        ("02/04/2026", "25/03/2026", "05/03/2026"),
        ("2 Mai 2026", "3 März 2026", "9 Januar 2026"),
        ("4 Mar 2026 10:00 -0500", "2026/03/04 13:00 GMT+1", "4 Mar 2026 14:00 +0530"),
        ("46085.6", "46085.5", "46084"),
        ("14:05", "14:01", "9:00"),
        ("2026-03-05", "2026-03-04", "2026-03-04"),
    ],
)
def test_newest_first_gets_no_later_message_as_context(times):
    turns, told = read(ticket(*times))
    assert turns == ["c b a", "c b", "c"]
    assert "context follows “time”" in told


def test_any_order_of_rows_gives_the_same_context():
    rows = [f"T{n % 7},2026-03-04T10:{n:02},{f'm{n}' * (n != 20)}\n" for n in range(60)]
    rows.append(",2026-03-04T11:00,alone\n")
    expected, told = read(f"ticket,time,text\n{''.join(rows)}")
    assert (expected[27], told) == ("m6 m13 m27", "")
    for seed in range(5):
        order = random.Random(seed).sample(range(len(rows)), len(rows))
        turns, _ = read(f"ticket,time,text\n{''.join(rows[n] for n in order)}")
        assert turns == [expected[n] for n in order]


@pytest.mark.parametrize(
    ("header", "times"),
    [
        ("date,time", ("2026-03-04,10:05", "2026-03-04,10:00")),
        *((name, ("1772636800", "1772636700")) for name in ("ts", "created_utc", "Sent On")),
        ("due_date,posted", ("2026-03-01,2026-03-05", "2026-03-02,2026-03-04")),
        ("created,posted_at", ("2026-03-01,2026-03-05", "2026-03-01,2026-03-04")),
    ],
)
def test_the_time_is_the_messages_own(header, times):
    assert read(ticket(*times, header=header))[0] == ["b a", "b"]


@pytest.mark.parametrize(
    ("times", "turns", "told"),
    [
        (("2026-03-05", "", "2026-03-04"), ["c a", "b", "c"], "no time that can be read: 1 row"),
        (("2026-03-04", "", "2026-03-05"), ["a", "a b", "a b c"], ""),
        (("2 days ago", "3 days ago"), ["a", "a b"], "holds no date that can be read"),
        (("23:58", "23:59", "00:01"), ["a", "a b", "a b c"], "have no dates"),
        (("05/03/2026", "02/04/2026"), ["a", "a b"], "not clear whether 05/03/2026"),
        (("02/04/2026", "05/03/2026", "01/01/2026"), ["a", "b", "c"], "(--dates): 2 rows"),
        (("2026-03-05", "2026-03-04", "2026-03-04"), ["c b a", "c b", "c"], "share a time"),
    ],
)
def test_what_the_times_cannot_tell_is_said(times, turns, told):
    found, notes = read(ticket(*times))
    assert found == turns
    assert told in notes if told else not notes


def test_the_user_settles_the_order():
    table = ticket("02/04/2026", "05/03/2026", "01/01/2026")
    assert read(table, dates=DateOrder.DAY_FIRST)[0] == ["c b a", "c b", "c"]
    assert read(table, dates=DateOrder.MONTH_FIRST)[0] == ["c a", "c a b", "c"]
    assert read(table, time="") == (["a", "a b", "a b c"], "")


def test_tickets_that_are_dated_as_a_whole_keep_their_order():
    turns, told = read("ticket,created,text\n8,2026-03-05,a\n8,2026-03-05,b\n7,2026-03-04,c\n")
    assert turns == ["a", "a b", "c"]
    assert "runs newest first" in told


def test_an_export_keeps_its_order_when_the_clocks_go_back():
    chat = "25/10/26, 02:55 - Ana: a\n25/10/26, 02:05 - Bo: b\n"
    assert read(chat, "a.txt") == (["a", "a b"], "")


def test_a_column_of_dates_is_sorted_by_time():
    table = read_upload("a.csv", b"date,text\n02/04/2026,hello\n,there\n25/03/2026,again\n")
    assert Document.of(table)[0].sorted_by(0, [0, 1, 2]) == [2, 0, 1]


def test_batch_follows_time_and_keeps_the_files_order(tmp_path, analyzer):
    said = ["we got the flat", "no way!", "im crying"]
    rows = [f'{{"chat": 1, "time": "2026-03-0{n + 1}", "text": "{said[n]}"}}\n' for n in (2, 0, 1)]
    (source := tmp_path / "in.jsonl").write_text("".join(rows))
    result = CliRunner().invoke(app, ["batch", str(source), "-o", str(tmp_path / "out.csv")])
    assert "not oldest first" in result.stdout
    saved = list(csv.DictReader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines()))
    expected = [analyzer.analyze(*said[:end]).valence.score for end in (3, 1, 2)]
    assert [float(row["valence"]) for row in saved] == pytest.approx(expected, abs=1e-3)


def test_a_long_table_is_put_in_order_without_being_held(tmp_path):
    rows = (f"{n % 500},{1772636700 - n},{n} {'some words ' * 100}\n" for n in range(8000))
    (path := tmp_path / "a.csv").write_text(f"ticket,time,text\n{''.join(rows)}")
    table = read_upload("a.csv", path.read_bytes()[:5000])
    columns = choose_columns("a.csv", table.header, table.rows)
    tracemalloc.start()
    try:
        with stream_table(path) as stream:
            lengths = [len(turns) for _, turns in Context(stream, columns)]
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 3
    finally:
        tracemalloc.stop()
    assert lengths == [3] * 7000 + [2] * 500 + [1] * 500


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("session,text", ["Keynote"] * 3),
        ("session,name,text", ["1,Ana", "1,Bo", "1,Cy"]),
        ("session,speaker,text", ["Keynote,Dr Li"] * 3),
        ("session_id,role,feedback", ["S1,student", "S1,teacher", "S1,student"]),
        ("session_id,respondent,text", ["S1,1", "S1,2", "S1,3"]),
        ("Session ID,How was it?", ["S1"] * 3),
        ("ticket,text", ["VIP"] * 3),
        ("ticket,attendee,text", ["2 days,Ana", "2 days,Bo", "2 days,Cy"]),
        ("thread,respondent,text", ["Design,1", "Design,2", "Design,3"]),
        ("chat,text", ["Yes", "No", "Yes"]),
    ],
)
def test_strangers_who_share_a_session_are_no_chat(header, rows):
    table = f"{header}\n" + "".join(f"{row},it was fine\n" for row in rows)
    turns, told = read(table)
    name = header.partition(",")[0]
    assert turns == ["it was fine"] * 3
    assert f"“{name}” are a chat, choose it with --conversation" in told
    assert read(table, conversation=name)[0] != turns


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        ("session,role,text", ["x,user", "x,assistant", "x,user"]),
        ("session_id,text", ["9f3"] * 3),
        ("ticket,rating,comment", ["T-7,5"] * 3),
        ("ticket,author,text", ["Refund,Ana", "Refund,Bo", "Refund,Ana"]),
        ("session,thread,comment", ["Keynote,4"] * 3),
    ],
)
def test_people_who_talk_to_each_other_are_a_chat(header, rows):
    turns, told = read(f"{header}\n" + "".join(f"{row},hi\n" for row in rows))
    assert (turns[-1], told) == ("hi hi hi", "")
