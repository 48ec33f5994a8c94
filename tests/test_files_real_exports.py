"""Exports that other people published. They are not ours to copy, so these tests need clones.

Clone each `OWNER/REPOSITORY` below from GitHub into that path of a folder, check out its commit,
and name the folder in `EMO_DEMO_EXPORTS`.
"""

import os
import re
from pathlib import Path

import pytest

from emo_demo.files.columns import ColumnChoices
from emo_demo.files.dates import DateOrder, read_dates
from emo_demo.files.proposals import choose_columns
from emo_demo.files.tables import read_table, read_upload

FOLDER = Path(os.environ.get("EMO_DEMO_EXPORTS", ""))
pytestmark = pytest.mark.skipif(Path() == FOLDER, reason="EMO_DEMO_EXPORTS names no folder")

TAKEOUT = "datalib/backend/etl/providers/google_takeout/tests/fixtures/Takeout"
# By repository and commit: each file with its number of messages.
CHATS = {
    "mlomb/chat-analytics@02faef4f31": {
        "tests/samples/discord/DM_2A_2M.json": 2,
        "tests/samples/discord/GC_3A_5M.json": 3,
        "tests/samples/discord/SV_5A_5M.json": 5,
        "tests/samples/messenger/2A_7M.json": 3,
        "tests/samples/telegram/BIG_20A_5475M.json": 5475,
        "tests/samples/telegram/DM_2A_7M.json": 4,
        "tests/samples/whatsapp/4A_11M.zip": 11,
    },
    "joweich/chat-miner@17c52a1d2d": {
        "test/instagram/test_export.json": 2,
        "test/telegram/test_batch_export.json": 2,
    },
    "timelinize/timelinize@a3d52dee4f": {"datasources/whatsapp/testdata/fixtures/_chat.txt": 6},
    "hfaran/slack-export-viewer@b46af7e1cd": {"tests/testarchive.zip": 52},
    "imbue-ai/datalib@c30be60b1c": {f"{TAKEOUT}/Google Chat/Groups/DM TNG-BRIDGE/messages.json": 2},
    "andrewpknight/zoomGroupStats@39e687fb1e": {
        "inst/extdata/meeting001_chat.txt": 10,
        "inst/extdata/meeting001_transcript.vtt": 300,
    },
    "agu-ossi/2020-agu-oss@b33330e094": {"meeting_saved_chat.txt": 121},
    "goldencheng/python@f81675cd59": {"meeting_saved_chat.txt": 16},
    "nobuoooo/sample2@964e00b021": {"meeting_saved_chat.txt": 65},
    "rasyidev/zoom-chat-to-subtitle@407623fb7d": {"meeting_saved_chat.txt": 378},
    "tel-ran-de/090724-m-java-basic@a7c67b395b": {"meeting_saved_chat.txt": 18},
}


def clone(source):
    return FOLDER / source.partition("@")[0]


def columns_of(table, **choices):
    return choose_columns(table.name, table.header, table.rows, ColumnChoices(**choices))


def assert_is_a_chat(table):
    columns = columns_of(table)
    assert columns.is_chat, table.name
    assert all(map(columns.time_of, table.rows)), table.name


@pytest.mark.parametrize(("source", "path"), [(s, path) for s in CHATS for path in CHATS[s]])
def test_a_chat_gives_its_messages_with_their_times(source, path):
    table = read_table(clone(source) / path)
    assert_is_a_chat(table)
    assert len(table.rows) == CHATS[source][path]
    assert sum(bool(speaker) for _, (_, speaker, *_) in table.rows) > 0.9 * len(table.rows)


def test_hundreds_of_whatsapp_chats_are_read_and_dated():
    paths = sorted((clone("starkdmi/whats_json@760b3a0a06") / "test/data").rglob("*.txt"))
    undated = 0
    for table in map(read_table, paths):
        assert_is_a_chat(table)
        assert not any(row.cells[2] == "<Media omitted>" for row in table.rows), table.name
        undated += not all(read_dates([r.cells[0] for r in table.rows], DateOrder.DAY_FIRST).times)
    assert (len(paths), undated) == (474, 7)  # three give no year, and four another calendar's


@pytest.mark.parametrize("page", ["chat/chat-message-list.mdx", "message/message-list.mdx"])
def test_teams_messages_as_graph_gives_them(page):
    path = clone("pnp/cli-microsoft365@db0361d8aa") / "docs/docs/cmd/teams" / page
    table = read_upload("a.json", re.search(rb"``` ?json(.*?)```", path.read_bytes(), re.S)[1])
    assert_is_a_chat(table)
    [(_, (_, speaker, text, _))] = table.rows
    assert speaker and text and "<" not in text


@pytest.mark.parametrize(
    ("name", "cues"),
    [("sample.srt", 5), ("sample.sbv", 5), ("sample.vtt", 16), ("invalid_timeframe.srt", 5)],
)
def test_subtitles_give_a_row_for_each_cue(name, cues):
    table = read_table(clone("glut23/webvtt-py@2f78325d96") / "tests/subtitles" / name)
    assert len(table.rows) == cues
    assert not any("-->" in row.cells[2] for row in table.rows)


@pytest.mark.parametrize("name", ["sample.csv", "sample_legacy.csv"])
def test_qualtrics_gives_its_open_question_and_its_dates(name):
    table = read_table(clone("ropensci/qualtRics@7126122784") / "inst/extdata" / name)
    columns = columns_of(table)
    assert (table.header[columns.turns[0]], table.header[columns.time]) == ("Q2", "StartDate")
    assert len(table.rows) == 1


def test_surveymonkey_loses_its_second_header_row():
    table = read_table(
        clone("fivethirtyeight/data@fcf572c4fb") / "steak-survey/steak-risk-survey.csv"
    )
    assert len(table.rows) == 550
    assert all(row.cells[0].isdecimal() for row in table.rows)
