"""Other tools' exports. Every sample is made up, in the shape that its tool writes."""

import io
import json
import re
import zipfile
from pathlib import Path

import docx
import pytest

from emo_demo.errors import InputError
from emo_demo.files.columns import ColumnChoices
from emo_demo.files.proposals import choose_columns
from emo_demo.files.tables import read_table, read_upload
from emo_demo.files.turns import Context
from emo_demo.files.writing import to_bytes

SAVED = Path(__file__).with_name("saved_files")
EXPECTED = {
    f"{listing.parent.name}/{name}": rows
    for listing in sorted(SAVED.glob("*/expected.json"))
    for name, rows in json.loads(listing.read_bytes()).items()
}
CHAT = [("Zoë", "we lost 😭"), ("Max Li", "oh no & sorry")]


def upload(name, content):
    if not isinstance(content, str | bytes):
        content = json.dumps(content)
    return read_upload(name, content.encode() if isinstance(content, str) else content)


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in files.items():
            is_json = not isinstance(content, str | bytes)
            archive.writestr(name, json.dumps(content) if is_json else content)
    return file.getvalue()


def said(table, **choices):
    columns = choose_columns(table.name, table.header, table.rows, ColumnChoices(**choices))
    return [(columns.speaker_of(row), row.cells[columns.turns[-1]]) for row in table.rows]


def times(table):
    return list(map(choose_columns(table.name, table.header, table.rows).time_of, table.rows))


def context(table):
    columns = choose_columns(table.name, table.header, table.rows)
    return [len(turns) - 1 for _, turns in Context(table, columns)]


@pytest.mark.parametrize("name", EXPECTED)
def test_saved_files_give_their_speakers_and_texts(name):
    assert said(read_table(SAVED / name)) == list(map(tuple, EXPECTED[name]))


@pytest.mark.parametrize(
    ("opening", "time"),
    [
        ("{} - ", "3/12/26, 2:08\u202fPM"),
        ("{} - ", "12/3/26, 2:08 p. m."),
        ("{} - ", "12.3.2026 klo 14.08"),
        ("{} - ", "12/03/2026 à 14:08"),
        ("{} - ", "2026/3/12 下午2:08"),
        ("{} - ", "2026. 3. 12. 오후 2:08"),
        ("{} - ", "12.03.26, 2:08 nachm."),
        ("{} - ", "12/03/2026, 9:15 in the morning"),
        ("{} - ", "14:08, 12 Mar 2026"),
        ("[{}] ", "١٢\u200f/٣\u200f/٢٠٢٦، ٢:٠٨:٣٥ م"),
        ("[{}] ", "3/12/2569 BE, 14:08:35"),
        ("\ufeff\ufeff[{}] ", "12.03.26, 14:08:35"),
        ("[{}] ", "2:08 pm, 12/03/2026"),
        ("{}: ", "3/12/16, 2:08:35 PM"),
    ],
)
def test_whatsapp_in_any_locale(opening, time):
    table = upload("a.txt", "".join(f"{opening.format(time)}{n}: {t}\r\n" for n, t in CHAT))
    assert (said(table), times(table), context(table)) == (CHAT, [time] * 2, [0, 1])


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        ("Bo: <Média vynechány>", None),
        ("Bo: <Media omitted>\nlook at this", "look at this"),
        ("Bo: \u200eIMG-20260312-WA0001.jpg (bifogad fil)\nlook at this", "look at this"),
        ("Bo: plan.pdf (file attached)\nplan.pdf", None),
        ("Bo: Diese Nachricht wurde gelöscht.", None),
        ("Bo: UMFRAGE: \nPizza? \nOPTION: Ja (2 Stimmen)", None),
        ("Bo hat den Betreff zu „Reise: Rom“ geändert", None),
        ("Bo: fine then <Se editó este mensaje.>", "fine then"),
        ("Bo: <rolls eyes>", "<rolls eyes>"),
        ("Bo: try example.com (so bad)", "try example.com (so bad)"),
        ("Bo: she wrote\n[12/03, 14:08] Ana: no", "she wrote\n[12/03, 14:08] Ana: no"),
    ],
)
def test_whatsapp_on_android_keeps_only_what_was_typed(entry, text):
    table = upload("a.txt", f"12/03/26, 14:08 - Ana: hi\n12/03/26, 14:09 - {entry}\n")
    assert said(table) == [("Ana", "hi")] + [("Bo", text)] * bool(text)


def test_whatsapp_on_an_iphone_keeps_only_what_was_typed():
    chat = (
        "[12/03/26, 14:08:00] Trip: Rome: \u200eMessages and calls are end-to-end encrypted.\n"
        "\u200e[12/03/26, 14:08:01] Bo: plan.pdf • \u200e2 pages \u200edocument omitted\n"
        "\u200e[12/03/26, 14:08:02] ~\u202fBo: what a view \u200e<attached: 00000035-PHOTO.jpg>\n"
        "\u200e[12/03/26, 14:08:03] Bo: \u200eimagen omitida\n"
        "[12/03/26, 14:08:04] Ana: @\u2068Bo\u2069 wow \u200e<This message was edited>\n"
    )
    files = {"_chat.txt": chat, "00000036-list.csv": "text\nnot this\n", "a.jpg": b"\xff\xd8"}
    assert said(upload("a.zip", zipped(files))) == [("Bo", "what a view"), ("Ana", "@Bo wow")]


TEXT_CHATS = {
    "zoom, one line": "10:00:00\t From  Zoë : we lost 😭\n10:01:00\t From  Max Li : oh no & sorry",
    "zoom, cloud": "00:01:02\tZoë:\twe lost 😭\n00:01:09\tMax Li:\toh no & sorry\n",
    "zoom, spaced": "00:01:02 Zoë:\twe lost 😭\n00:01:09 Max Li:\toh no & sorry\n",
    "zoom, japanese": (
        "10:00:00 開始 Zoë 終了 皆様 : we lost 😭\n10:01:00 開始 Max Li 終了 皆様 : oh no & sorry"
    ),
    "zoom, chinese": (
        "10:00:00  Zoë 對 所有人:\n\twe lost 😭\n10:01:00  Max Li 對 所有人:\n\toh no & sorry\n"
    ),
    "a damaged timing": (
        "1\n00:00:01,000 --> 00:00:02,000\nZoë: we lost 😭\n\n"
        "2\n00:00:03,000 --> 00:00:04:000\nMax Li: oh no & sorry\n"
    ),
    "zoom, replies": (
        "2026-01-01 10:00:00 From Zoë to Everyone:\n\twe lost 😭\n\n"
        '2026-01-01 10:00:30 From Max Li to Everyone:\n\tReacted to "we lost" with 😢\n\n'
        "2026-01-01 10:01:00 From  Max Li  To  Zoë(Direct Message):\n"
        '\tReplying to "we lost"\n\t\n\toh no & sorry\n'
    ),
    "zoom, captions": "[Zoë] 10:00:00\nwe lost 😭\n\n[Max Li] 10:00:04\noh no & sorry\n",
    "teams, vtt": (
        "WEBVTT\n\nNOTE made by\na machine\n\n0f3a-77/12-0\n00:00:01.000 --> 00:00:02.000\n"
        "<v Zoë>we\nlost 😭</v>\n\nNOTE a pause\n\n0f3a-77/13-0\n"
        "00:00:03.000 --> 00:00:04.000 align:start\n<v Max Li>oh no &amp; sorry</v>\n"
    ),
    "teams, older": (
        "0:0:0.0 --> 0:0:2.50\nZoë\nwe lost 😭\n0:0:3.0 --> 0:0:4.0\nMax Li\noh no & sorry\n"
    ),
    "teams, copied": "[1/2 10:00 AM] Zoë\nwe lost 😭\n[10:01 AM] Max Li\noh no & sorry\n",
    "two voices": "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Zoë>we lost 😭\n<v Max Li>oh no & sorry",
    "meet": (
        "00:00:01.000,00:00:04.000\nZoë: we lost 😭\n\n"
        "00:00:05.000,00:00:08.000\nMax Li: oh no & sorry\n"
    ),
    "telegram, copied": (
        "Zoë, [01.02.2026 10:00]\nwe lost 😭\n\nMax Li, [01.02.2026 10:01]\noh no & sorry\n"
    ),
    "slack, copied": "Zoë  10:00 AM\nwe lost 😭\nMax Li  10:01 AM\noh no & sorry\n",
    "discord": (
        f"{'=' * 62}\nGuild: Club\nChannel: general\n{'=' * 62}\n\n"
        "[1/2/2026 9:59 AM] Max Li\nJoined the server.\n\n\n"
        "[1/2/2026 10:00 AM] Zoë (pinned)\nwe lost 😭\n\n{Reactions}\n😢 (2)\n\n"
        f"[1/2/2026 10:01 AM] Max Li\noh no & sorry\n\n\n{'=' * 62}\nExported 3 message(s)\n"
    ),
    "discord, csv": (
        "AuthorID,Author,Date,Content,Attachments,Reactions\n"
        '"2","Max Li","2026-01-02T09:59:00","Joined the server.","",""\n'
        '"1","Zoë","2026-01-02T10:00:00","we lost 😭","",""\n'
        '"2","Max Li","2026-01-02T10:01:00","oh no & sorry","",""\n'
    ),
    "logged": "2026-01-02 10:00:00 Zoë: we lost 😭\n2026-01-02 10:01:00 Max Li: oh no & sorry\n",
    "typed": "Zoë (10:00): we lost 😭\n[10:01 AM] **Max Li:** oh no & sorry\n",
}


@pytest.mark.parametrize("kind", TEXT_CHATS)
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_chats_in_plain_text(kind, newline):
    table = upload("a.txt", TEXT_CHATS[kind].replace("\n", newline))
    assert (said(table), context(table)) == (CHAT, [0, 1])
    assert all(times(table))


def test_a_teams_transcript_in_word():
    document, file = docx.Document(), io.BytesIO()
    for paragraph in ("Weekly-Meeting Recording", "January 2, 2026, 10:00AM", "4m 2s"):
        document.add_paragraph(paragraph)
    document.add_paragraph("\nZoë started transcription")
    for time, (name, text) in zip(("0:03", "1:02:09"), CHAT, strict=True):
        document.add_paragraph(f"\n{name}   {time}\n{text}")
    document.add_paragraph("\nZoë stopped transcription")
    document.save(file)
    table = upload("a.docx", file.getvalue())
    assert (said(table), times(table)) == (CHAT, ["0:03", "1:02:09"])


def test_subtitles_lose_their_markup_and_sounds_but_not_their_numbers():
    cues = ["{\\an8}<font color=red>I <3 you</font>", "[door slams]", "42", "Listen: no"]
    timing = "00:00:01,000 --> 00:00:02,000"
    table = upload("a.srt", "".join(f"{n}\n{timing}\n{cue}\n\n" for n, cue in enumerate(cues)))
    assert said(table) == [("", "I <3 you"), ("", "42"), ("", "Listen: no")]
    assert context(table) == [0, 0, 0]


def test_youtubes_rolling_captions_give_each_line_once():
    cues = [" \nwe<00:00:01.500><c> lost</c>", "we lost\n ", "we lost\noh<00:00:03.000><c> no</c>"]
    captions = "".join(f"\n00:00:01.000 --> 00:00:02.000\n{cue}\n" for cue in cues)
    assert said(upload("a.vtt", f"WEBVTT\nKind: captions\n{captions}")) == [
        ("", "we lost"),
        ("", "oh no"),
    ]


@pytest.mark.parametrize(
    "name", ["Dr. Ana de la Cruz", "Li, Max (Sales)", "(555) 123-4567", "Speaker 2", "Bo 🌻"]
)
def test_any_name_starts_a_message_and_a_sentence_does_not(name):
    table = upload("a.txt", f"Ana: hi\n{name}: well\nhere is the whole thing: no\nAna: oh\n")
    assert said(table)[1] == (name, "well\nhere is the whole thing: no")


def test_a_transcripts_title_is_no_context():
    table = upload("a.txt", "Support chat\nMonday\n\nAna: hi\nBo: no\nAna: oh\n")
    assert context(table) == [0, 0, 1, 2]


def test_people_who_each_write_once_keep_their_names_and_are_no_chat():
    table = upload("a.txt", "".join(f"+44\xa07700 90012{n}: too slow\n" for n in range(5)))
    assert (said(table)[0], context(table)) == (("+44 7700 900120", "too slow"), [0] * 5)


def test_whatsapp_may_have_a_title_but_a_list_that_quotes_it_is_a_list():
    above, line = "Spring trip\nkept by Ana\nfor the album\n", "1/2/26, 8:15 - Ana: hi\n"
    assert said(upload("a.txt", above + line * 3)) == [("Ana", "hi")] * 3
    assert len(upload("a.txt", above + line).rows) == 4


def test_dated_lines_with_no_senders_are_messages():
    assert len(upload("a.txt", "1/2/26, 8:15 - slept badly\n2/2/26, 8:15 - better\n").rows) == 2


def meta(second, name, text, **more):
    name, text = (part.encode().decode("latin-1") for part in (name, text))
    return {"sender_name": name, "timestamp_ms": second * 1000, "content": text} | more


def graph(minute, name, content, kind="message"):
    return {
        "id": str(minute),
        "chatId": "19:a@thread.v2",
        "messageType": kind,
        "createdDateTime": f"2026-01-02T10:0{minute}:00Z",
        "from": name and {"application": None, "user": {"displayName": name}},
        "body": {"contentType": "html", "content": content},
    }


def skype(minute, name, content, kind="RichText"):
    time = f"2026-01-02T10:0{minute}:00Z"
    return {"displayName": name, "originalarrivaltime": time, "messagetype": kind} | {
        "content": content
    }


JSON_CHATS = {
    "instagram": {
        "messages": [
            meta(6, "Zoë", "Reacted 😢 to your message "),
            meta(5, "Zoë", "Liked a message"),
            meta(4, *CHAT[1]),
            meta(3, "Max Li", "Max sent an attachment.", share={"link": "https://example.com"}),
            meta(2, "Max Li", "Max called you.", call_duration=4),
            meta(1, *CHAT[0]),
        ]
    },
    "messenger, encrypted": {
        "participants": ["Zoë", "Max Li"],
        "threadName": "Max Li_1",
        "messages": [
            {"senderName": name, "text": text, "timestamp": 1767348000000, "type": "text"}
            for name, text in CHAT
        ],
    },
    "teams": {
        "value": [
            graph(3, "Max Li", "<blockquote>we lost</blockquote><p>oh&nbsp;no &amp; sorry</p>"),
            graph(2, None, "<systemEventMessage/>", "systemEventMessage"),
            graph(1, "Zoë", '<p>we lost <emoji id="cry" alt="😭" title="Crying"></emoji></p>'),
        ]
    },
    "teams, personal": {
        "conversations": [
            {
                "id": "8:max",
                "MessageList": [
                    skype(3, "Max Li", "oh no &amp; sorry"),
                    skype(2, "Max Li", "<partlist/>", "Event/Call"),
                    skype(1, *CHAT[0]),
                ],
            }
        ]
    },
    "google chat": {
        "messages": [
            {"creator": {"name": name}, "created_date": "Friday, January 2, 2026", "text": text}
            for name, text in CHAT
        ]
    },
    "discord's api": [
        {"id": n, "type": 0, "timestamp": f"2026-01-02T10:0{n}:00", "content": CHAT[n][1]}
        | {"author": {"username": CHAT[n][0]}}
        for n in (1, 0)
    ],
}


@pytest.mark.parametrize("kind", JSON_CHATS)
def test_chats_in_json(kind):
    table = upload("a.json", JSON_CHATS[kind])
    assert (said(table), context(table)) == (CHAT, [0, 1])
    assert all(times(table))


def test_a_messenger_zip_joins_a_chats_parts_and_keeps_chats_apart():
    def part(folder, *messages):
        return {"title": "Facebook user", "thread_path": f"inbox/{folder}", "messages": messages}

    files = {
        "inbox/a_1/message_1.json": part("a_1", meta(2, *CHAT[1])),
        "inbox/a_1/message_2.json": part("a_1", meta(1, *CHAT[0])),
        "inbox/b_2/message_1.json": part("b_2", meta(3, "Bo", "hello")),
        "settings.json": {"dark": True},
    }
    table = upload("a.zip", zipped(files))
    assert (said(table), context(table)) == ([*CHAT, ("Bo", "hello")], [0, 1, 0])
    assert times(table)[0] == "1970-01-01T00:00:01+00:00"


def test_a_google_takeout_has_threads_edits_notices_and_attachments():
    def message(topic, text, **more):
        time = {"created_date": "Friday, January 2, 2026 at 10:00:00\u202fAM UTC"}
        dated = {"previous_message_versions": [time]} if "updated_date" in more else time
        return {"creator": {"name": "Zoë"}, "text": text, "topic_id": topic} | dated | more

    space = [
        message("a", "Updated room membership."),
        message("b", "lunch?"),
        message("c", "we lost", updated_date="Monday, January 5, 2026 at 9:00:00\u202fAM UTC"),
        {"message_state": "DELETED", "topic_id": "d"},
        message("b", "yes"),
        message("e", "oh no"),
    ]
    groups = "Takeout/Google Chat/Groups"
    files = {
        f"{groups}/DM 1/messages.json": {"messages": [message("f", "hello")]},
        f"{groups}/Space 2/messages.json": {"messages": space},
        f"{groups}/Space 2/File-draft.json": "{ half written",
    }
    table = upload("a.zip", zipped(files))
    assert [text for _, text in said(table)] == ["hello", "lunch?", "we lost", "yes", "oh no"]
    assert context(table) == [0, 0, 0, 1, 1]
    assert {time[:6] for time in times(table)} == {"Friday"}
    assert table.rows[0].cells[-1] == "DM 1/messages.json"


def test_chats_in_one_zip_go_by_their_files():
    chat = "12/03/26, 14:08 - Ana: hi\n"
    table = upload("a.zip", zipped({"one.txt": chat, "/old/two.txt": chat}))
    assert [row.cells[-1] for row in table.rows] == ["one.txt", "old/two.txt"]


def test_a_zoom_messages_further_lines_name_no_speaker():
    chat = "08:00:00 Zoë:\tit says\n\tWarning: no room\n08:01:00 Max Li:\toh no\n"
    assert said(upload("a.txt", chat)) == [
        ("Zoë", "it says\nWarning: no room"),
        ("Max Li", "oh no"),
    ]


def test_telegram_chats_with_one_title_stay_apart():
    message = {"type": "message", "date": "2026-01-02T10:00:00", "from": None, "from_id": "user1"}
    chat = {"name": "Max", "type": "personal_chat", "messages": [message | {"text": "hi"}] * 2}
    assert context(upload("a.json", chat)) == [0, 1]
    assert context(upload("a.json", {"chats": {"list": [chat, chat]}})) == [0, 1, 0, 1]


def test_a_slack_zip_has_names_channels_and_threads():
    def message(ts, user, text, **more):
        return {"type": "message", "ts": f"{ts}.000100", "user": user, "text": text} | more

    files = {
        "users.json": [
            {"id": "U1", "name": "zoe", "profile": {"real_name": "Zoë"}},
            {"id": "U2", "name": "max", "profile": {"real_name": ""}},
        ],
        "channels.json": [{"id": "C1", "name": "general"}],
        "general/2026-01-02.json": [
            message(3, "U2", "<@U1> :+1::skin-tone-3: &lt;3", thread_ts="1.000100"),
            message(4, "U1", "<!here> see <https://example.com|this> in <#C2|help>"),
        ],
        "general/2026-01-01.json": [
            message(1, "U1", "we lost", thread_ts="1.000100"),
            message(2, "U2", "<b>lunch?</b>"),
        ],
        "help/2026-01-01.json": [message(1, "U2", "anyone?")],
        "__MACOSX/help/._2026-01-01.json": b"\0\5",
    }
    table = upload("a.zip", zipped(files))
    assert said(table) == [
        ("Zoë", "we lost"),
        ("max", "<b>lunch?</b>"),
        ("max", "@Zoë 👍🏼 <3"),
        ("Zoë", "@here see this in #help"),
        ("max", "anyone?"),
    ]
    assert context(table) == [0, 0, 1, 1, 0]


QUALTRICS = [
    ["StartDate", "Status", "ResponseId", "Q1", "Q2"],
    ["Start Date", "Response Type", "Response ID", "Would you return?", "Why is that?"],
    [json.dumps({"ImportId": key}) for key in ("startDate", "status", "_id", "QID1", "QID2_TEXT")],
    ["2026-01-02 10:00:00", "IP Address", "R_1", "Neither likely nor unlikely", "too slow"],
]
SURVEYMONKEY = [
    ["Respondent ID", "Start Date", "First Name", "What did you use?", "", "Why is that?"],
    ["", "", "", "The shop in town", "The app", "Open-Ended Response"],
    ["1181", "01/02/2026 10:00:00 AM", "Ana Maria", "The shop in town", "", "too slow"],
]


@pytest.mark.parametrize("rows", [QUALTRICS, SURVEYMONKEY])
@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".zip"])
def test_a_surveys_open_question_is_found_under_its_header_rows(rows, suffix):
    content = to_bytes(suffix.replace(".zip", ".csv"), rows[0], rows[1:])
    table = upload(f"a{suffix}", zipped({"a.csv": content}) if suffix == ".zip" else content)
    assert said(table) == said(table, text="why is that") == [("", "too slow")]
    assert times(table)[0] in rows[-1]


def test_an_older_qualtrics_export_has_its_dates():
    table = upload("a.csv", "V1,V8,Q1\nResponseID,StartDate,Why?\nR_1,2026-01-02,too slow\n")
    assert (said(table), times(table)) == ([("", "too slow")], ["2026-01-02"])


def test_a_long_question_can_be_chosen_as_it_is_shown():
    header = ",".join(f"{word} did you think of the long wait{' and more' * 9}?" for word in "AB")
    table = upload("a.csv", f"{header}\nit was too long,it was just fine\n")
    with pytest.raises(InputError) as refusal:
        said(table)
    shown = re.search("“(B.*?)”", str(refusal.value))[1]
    assert said(table, text=shown) == [("", "it was just fine")]


def test_a_qualtrics_workbook_has_no_import_ids_so_its_questions_are_offered():
    answer = [*QUALTRICS[3][:-1], "it was far too slow"]
    table = upload("a.xlsx", to_bytes(".xlsx", QUALTRICS[0], [QUALTRICS[1], answer]))
    assert said(table, text="Q2") == [("", "it was far too slow")]
    with pytest.raises(InputError, match=r"choose “Why is that\?” or “Would you return\?”"):
        said(table)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"a.csv": "text\nhi", "b.csv": "text\nho"}, "several files .“a.csv”, “b.csv”"),
        ({"messages.html": "<html>"}, "no table or chat: export it again as JSON"),
        ({"a.xlsx": zipped({"a.xlsx": "x"})}, "a.xlsx in a.zip is no Excel workbook"),
        ({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}, "save it as .xlsx"),
    ],
)
def test_a_zip_that_cannot_be_read_names_the_cause(files, cause):
    with pytest.raises(InputError, match=cause):
        upload("a.zip", zipped(files))
