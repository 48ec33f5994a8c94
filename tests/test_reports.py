"""Conversations, trends, groups and themes, through `emo-demo report` and the Files page."""

import csv
import os
import random
import re
import subprocess
import sys
from datetime import date, datetime, timedelta
from html import unescape
from multiprocessing import active_children

import numpy as np
import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest
from typer.testing import CliRunner

from emo_demo.cli import app as command
from emo_demo.files.corrections import Correction
from emo_demo.files.dates import DateOrder, read_dates
from emo_demo.files.tables import read_upload
from emo_demo.inspection.checking import run_suite
from emo_demo.inspection.suites import read_suite
from emo_demo.labels import EMOTIONS, TOXICITIES
from emo_demo.locations import PAGES_SCRIPT
from emo_demo.metrics import Share
from emo_demo.models.config import Head
from emo_demo.reports.checks_sheet import checks_sheet
from emo_demo.review.document import Document
from emo_demo.review.findings.answers import findings_of
from emo_demo.review.findings.conversations import Chat
from emo_demo.review.findings.rates import Rates
from emo_demo.review.findings.themes import find_themes
from emo_demo.review.verdicts import Verdicts
from emo_demo.review.wording import typical_words

TICKETS = """ticket,role,text
calm,customer,hello
calm,agent,my sadness for the wait
mended,customer,such anger
mended,agent,here you are
mended,customer,pure joy
soured,customer,pure joy
soured,agent,no
soured,customer,now it is anger
soured,agent,goodbye with joy
unanswered,agent,anyone there
"""


@pytest.fixture(autouse=True)
def words(word_checkpoint):
    """A message has the emotion that it names, or else none."""
    labels = ("neutral", *(label for label in EMOTIONS if label != "neutral"))
    return word_checkpoint("words", {"emotion": Head("single", labels)})


@pytest.fixture
def report(tmp_path):
    def run(table, *options, out="out.html", model="words", status=0):
        (tmp_path / "in.csv").write_text(table, encoding="utf-8")
        arguments = ["report", str(tmp_path / "in.csv"), "-o", str(tmp_path / out)]
        result = CliRunner().invoke(command, [*arguments, "--model", model, *options])
        assert result.exit_code == status, result.output
        if status:
            return result.output
        if out.endswith(".csv"):
            with (tmp_path / out).open(encoding="utf-8-sig", newline="") as file:
                return list(csv.DictReader(file))
        return result.output + (words_of(tmp_path / out) if out.endswith(".html") else "")

    return run


def words_of(path):
    body = path.read_text(encoding="utf-8").split("<body>")[1]
    return " ".join(unescape(re.sub("<[^>]*>", " ", body)).split())


def by_day(upset_shares, form="%Y-%m-%d", first=date(2026, 3, 1)):
    """Twenty messages a day, of which the first ten are by phone."""
    return "date,channel,text\n" + "".join(
        f"{first + timedelta(day):{form}},{'phone' if n < 10 else 'chat'},"
        f"{'anger at the refund' if n < 20 * share else 'hello there'}\n"
        for day, share in enumerate(upset_shares)
        for n in range(20)
    )


def test_conversations_are_ranked_by_how_the_customer_ended(report):
    rows = report(TICKETS, out="out.csv")
    assert [(next(iter(row.values())), row["outcome"]) for row in rows] == [
        ("soured", "Got worse, ended upset"),
        ("calm", "Not upset"),
        ("mended", "Calmed down"),
        ("unanswered", "No reading"),
    ]
    soured, _, mended, _ = rows
    moments = [f"{when}_emotion" for when in ("first", "lowest", "last")]
    assert [soured[name] for name in moments] == ["joy", "anger", "anger"]
    assert [mended[name] for name in moments] == ["anger", "anger", "joy"]
    assert (soured["quote"], soured["quote_line"]) == ("now it is anger", "9")
    assert mended["quote"] == "such anger"
    assert "2 of 5 messages" in report(TICKETS)
    assert "1 of 5 messages" in report(TICKETS, "--whose", "agents")
    assert "3 of 10 messages" in report(TICKETS, "--whose", "everyone")


def test_a_low_ending_is_no_recovery(report):
    table = "chat,text\na,anger\na,fear\nb,joy\nb,fear\nc,joy\nc,neutral\n"
    outcomes = {row["conversation"]: row["outcome"] for row in report(table, out="out.csv")}
    assert outcomes == {"a": "Was upset", "b": "Got worse", "c": "Not upset"}


def test_a_shipped_checkpoint_ranks_plain_cases(report):
    table = (
        "chat,text\nglad,I am furious about this\nglad,Thank you so much! I love it\n"
        "cross,Hello\ncross,I am furious. This is the worst service ever\n"
    )
    cross, glad = report(table, out="out.csv", model="fast")
    assert (cross["conversation"], cross["got_worse"]) == ("cross", "True")
    assert float(cross["last_mood"]) < 0 < float(glad["last_mood"])
    assert re.search(r"“fast”.*it found \d+% of the upset ones", report(table, model="fast"))


def test_a_newest_first_export_ends_with_its_latest_message(report):
    table = "chat,time,text\na,2026-01-02 10:00,anger\na,2026-01-02 09:00,joy\n"
    assert report(table, out="out.csv")[0]["last_emotion"] == "anger"


@pytest.mark.parametrize(
    ("header", "customer", "agent"),
    [
        ("role", "end-user", "Agent"),
        ("role", "user", "assistant"),
        ("speaker", "Customer", "Priya"),
        ("from", "client{n}@example.com", "support@example.com"),
        ("author", "{n}", "AcmeSupport"),
        ("speaker", "Person {n}", "Priya"),
        ("speaker", "Ann", "Customer Service"),
        ("inbound", "True", "False"),
        ("direction", "inbound", "outbound"),
        ("speaker,sender_type", "Ann,contact", "Bo,admin"),
    ],
)
def test_agents_are_told_from_customers(report, header, customer, agent):
    rows = (f"{n},{customer.format(n=n)},anger\n{n},{agent},joy\n" for n in range(12))
    assert "12 of 12 messages" in report(f"ticket,{header},text\n{''.join(rows)}")


def test_what_only_looks_like_a_role_leaves_nobody_out(report):
    assert "2 of 2 messages" in report("ticket,handler,text\n1,bot,anger\n2,human,anger\n")
    inbox = "".join(f"{name}@example.com,anger\n" for name in ("admin", *range(29)))
    assert "30 of 30 messages" in report(f"from,text\n{inbox}")


def test_named_agents_are_found_beside_a_bot(report):
    rows = (f"{n},Person {n},anger\n{n},Bot,hello\n{n},Priya,joy\n" for n in range(12))
    assert "12 of 12 messages" in report(f"ticket,speaker,text\n{''.join(rows)}")


def test_friends_all_count_until_an_agent_is_named(report):
    table = "chat,speaker,team,text\na,Ann,support,anger\na,Bo,billing,joy\n"
    told = report(table)
    assert "1 of 2 messages" in told
    assert "everyone's messages count" in told
    assert "1 of 1 message" in report(table, "--agent", "bo")
    assert "No speaker of in.csv is “Cy”" in report(table, "--agent", "Cy", status=2)


@pytest.mark.parametrize(
    ("typed", "moment"),
    [
        ("2026-03-04T15:05:00Z", (2026, 3, 4, 15, 5)),
        ("2026-03-04 15:05:00 UTC", (2026, 3, 4, 15, 5)),
        ("2026/3/4", (2026, 3, 4)),
        ("1772636700000", (2026, 3, 4, 15, 5)),
        ("25/03/2026, 15:05", (2026, 3, 25, 15, 5)),
        ("3/25/26, 3:05\u202fPM", (2026, 3, 25, 15, 5)),
        ("25.03.26, 15.05.00", (2026, 3, 25, 15, 5)),
        ("15:05, 25/03/2026", (2026, 3, 25, 15, 5)),
        ("March 4, 2026 12:05 am", (2026, 3, 4, 0, 5)),
        ("04-Mar-26 03:05 PM", (2026, 3, 4, 15, 5)),
        ("Wed Mar 04 15:05:00 +0000 2026", (2026, 3, 4, 15, 5)),
        ("Wed, 4 Mar 2026 15:05:00 GMT", (2026, 3, 4, 15, 5)),
        ("Wednesday, March 4, 2026 at 3:05:00\u202fPM UTC", (2026, 3, 4, 15, 5)),
        ("4 Sept 2026", (2026, 9, 4)),
        ("Mittwoch, 4. März 2026 um 15:05:00 UTC", (2026, 3, 4, 15, 5)),
        ("mar., 6 ene 2026", (2026, 1, 6)),
        ("martes, 3 de febrero de 2026", (2026, 2, 3)),
        ("4 août 2026 à 15:05", (2026, 8, 4, 15, 5)),
        ("4. marraskuuta 2026", (2026, 11, 4)),
        ("4 марта 2026 г.", (2026, 3, 4)),
        ("2026. március 4.", (2026, 3, 4)),
        ("2026年3月4日水曜日 15:05:00 UTC", (2026, 3, 4, 15, 5)),
        ("2026. 3. 4. 오후 3:05", (2026, 3, 4, 15, 5)),
        ("1 hour 20 min ago", None),
        *((typed, None) for typed in ("", "00:01:02", "31/02/2026", "March 4", "0001-01-01")),
    ],
)
def test_dates_are_read_as_tools_write_them(typed, moment):
    assert read_dates([typed]) == ([moment and datetime(*moment)], "")


def test_day_and_month_are_settled_by_the_column_or_the_user():
    assert read_dates(["03/04/2026", "25/04/2026"]).times[0] == datetime(2026, 4, 3)
    assert read_dates(["03/04/2026", "04/25/2026"]).times[0] == datetime(2026, 3, 4)
    for cells in (["03/04/2026"], ["03/04/2026", "25/04/2026", "04/25/2026"]):
        assert read_dates(cells) == ([None] * len(cells), "03/04/2026")
        assert read_dates(cells, DateOrder.MONTH_FIRST).times[0] == datetime(2026, 3, 4)
    zoned = read_dates(["2026-03-04T23:00+10:00", "2026-03-04T15:00Z"]).times
    assert zoned == [datetime(2026, 3, 4, 23), datetime(2026, 3, 5, 1)]


def test_an_unclear_date_gives_no_trend_until_it_is_answered(report):
    table = by_day([0.8, 0.8, 0.1, 0.1], "%d/%m/%Y")
    unanswered = report(table)
    assert "--dates day-first" in unanswered
    assert "2026 to" not in unanswered
    assert "Getting" not in unanswered
    assert "1 Mar 2026 to 4 Mar 2026" in report(table, "--dates", "day-first")
    assert "3 Jan 2026 to 3 Apr 2026" in report(table, "--dates", "month-first")


@pytest.mark.parametrize(("key", "span"), [("y", "1 Mar 2026 to"), ("n", "3 Jan 2026 to")])
def test_a_terminal_is_asked_about_an_unclear_date(tmp_path, key, span):
    ours, theirs = pytest.importorskip("pty").openpty()
    (tmp_path / "in.csv").write_text(by_day([0.8, 0.1], "%d/%m/%Y"))
    report = [sys.executable, "-m", "emo_demo", "report", "in.csv", "-o", "out.html"]
    os.write(ours, f"\n{key}\n".encode())  # Enter alone is no answer
    try:
        subprocess.run(
            [*report, "--model", "words"], cwd=tmp_path, stdin=theirs, stdout=theirs, check=True
        )
        assert b"In 01/03/2026, does the day come first?" in os.read(ours, 4096)
    finally:
        os.close(ours)
        os.close(theirs)
    assert span in words_of(tmp_path / "out.html")


def test_an_unclear_date_does_not_turn_a_conversation_round(report):
    table = "chat,time,text\na,01/02/2026 10:00,anger\na,01/02/2026 09:00,joy\n"
    assert report(table, out="out.csv")[0]["last_emotion"] == "anger"


@pytest.mark.parametrize(
    ("shares", "told"),
    [
        ([0.8, 0.8, 0.1, 0.1], "Getting better 80% upset before 3 Mar 2026, 10% since"),
        ([0.1] * 35 + [0.3] * 35, "Getting worse"),
        ([0.5, 0.5, 0.4, 0.4], "No clear change"),
    ],
)
def test_a_trend_is_claimed_only_beyond_chance(report, shares, told):
    assert told in report(by_day(shares))


def test_groups_have_intervals_and_stand_out_only_beyond_chance(report):
    told = report(by_day([0.6] * 2))
    assert f"chat 20% 4 of 20 · {Share(4, 20).interval_text}" in told
    assert "“phone” stands out: 100% upset, against 20% for the rest" in told
    assert "No group is clearly" in report(by_day([0.6, 0.5]), "--by", "Date")
    assert "no column “team” to group by" in report(by_day([0.5]), "--by", "team", status=2)


def test_a_group_holds_for_its_whole_ticket_and_small_groups_are_gathered(report):
    rows = (f"{n},customer,,anger\n{n},agent,Person {n},hello\n" for n in range(20))
    told = report(f"ticket,role,assignee,text\n{''.join(rows)}", "--by", "assignee")
    assert "Person 0 100% 1 of 1" in told
    assert "9 others 100% 9 of 9" in told


def test_intervals_hold_when_a_conversations_messages_are_alike():
    chance, covered = random.Random(0), 0
    chats = [Chat("", range(start, start + 8)) for start in range(0, 320, 8)]
    for _ in range(300):
        tempers = [chance.choice((0.05, 0.75)) for _ in chats]
        upset = np.array([chance.random() < temper for temper in tempers for _ in range(8)])
        rate = Rates(chats, upset, np.ones(320, dtype=bool)).of(range(320))
        covered += rate.low <= 0.4 <= rate.high
    assert 0.92 <= covered / 300 < 1


def test_themes_join_synonyms_and_find_the_files_own_nouns():
    texts = [
        "I can't even log in",
        "Locked out again, as before",
        "I'll never get my password reset",
        "the gift card was empty, even before I used it",
        "I'll ask again: where is my gift card?",
        "Two gift cards and neither works, even now",
        "What a joke, the ATM ate it",
        "Your ATM is a joke",
        "the ATM is down again, a joke as before",
        "I want my money back",
    ]
    themes = find_themes(dict(enumerate(texts)), [-1.0] * len(texts))
    assert {theme.name: theme.rows for theme in themes} == {
        "Log-ins": (0, 1, 2),
        "Gift card": (3, 4, 5),
        "ATM": (6, 7, 8),
    }
    assert all(set(theme.quotes) < {texts[row] for row in theme.rows} for theme in themes)


def test_a_long_message_is_quoted_where_it_names_its_theme():
    texts = {n: f"{n} {'and so on ' * 40}I want a refund" for n in range(3)}
    assert find_themes(texts, [0.0] * 3)[0].quotes[0].endswith("I want a refund")


def test_typical_words_need_many_rows_and_are_no_fillers():
    texts, labels = ["I'll not even try, as before: rubbish", "lovely"], ["anger", "joy"]
    assert typical_words(texts * 5, labels * 5) == {}
    assert set(typical_words(texts * 40, labels * 40)["anger"]) == {"try", "rubbish"}


def test_a_correction_changes_the_findings(words):
    document, _ = Document.of(read_upload("a.csv", TICKETS.encode()))
    run = document.run_of(words)
    list(document.score(words, run))
    assert findings_of(Verdicts(document, run, {})).rate[:2] == (2, 5)
    corrections = {document.keys[4]: Correction("angry", "", "joy", "words")}
    findings = findings_of(Verdicts(document, run, corrections))
    assert findings.rate[:2] == (3, 5)
    assert {found.name for found in findings.conversations[:2]} == {"soured", "mended"}


def test_users_text_stays_text_in_every_report(report, tmp_path):
    tag = "<img src=x>"
    rows = (f"=1+{n},{tag}{n % 2},{tag} anger at the refund\n" for n in (1, 1, 2, 3, 4, 5))
    table = f"ticket,{tag},text\n{''.join(rows)}"
    assert report(table).count(tag) > 8
    assert not re.search("<img|<script|<link|url\\(", (tmp_path / "out.html").read_text("utf-8"))
    assert all(row["conversation"].startswith("'=") for row in report(table, out="out.csv"))
    report(table, out="out.xlsx")
    cell = load_workbook(tmp_path / "out.xlsx").active["A2"]
    assert (cell.value[:3], cell.data_type) == ("=1+", "s")


def test_messages_that_stand_alone_go_by_their_id_or_line(report):
    assert report("id,text\nA7,joy\nB8,anger\n", out="out.csv")[0]["conversation"] == "B8"
    assert report("text\njoy\nanger\n", out="out.csv")[0]["conversation"] == "line 3"


@pytest.mark.parametrize("out", ["out.html", "out.csv", "out.xlsx"])
def test_only_an_earlier_report_is_replaced(report, tmp_path, out):
    (tmp_path / out).write_text("my notes")
    assert "--force" in report(TICKETS, out=out, status=2)
    assert (tmp_path / out).read_text() == "my notes"
    report(TICKETS, "--force", out=out)
    report(TICKETS, out=out)


def test_a_report_with_a_column_of_ones_own_is_kept(report, tmp_path):
    report(TICKETS, out="out.csv")
    saved = tmp_path / "out.csv"
    rows = list(csv.reader(saved.read_text("utf-8-sig").splitlines()))
    with saved.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([row[0], "rung back", *row[1:]] for row in rows)
    assert "--force" in report(TICKETS, out="out.csv", status=2)


def test_what_cannot_be_reported_is_refused_and_leaves_no_file(report, tmp_path, word_checkpoint):
    word_checkpoint("abuse", {"toxicity": Head("multi", TOXICITIES)})
    assert "choose default or fast" in report(TICKETS, model="abuse", status=2)
    assert "end its name in .html" in report(TICKETS, out="out.pdf", status=2)
    assert "1 not English" in report("text\nЭто очень плохой день\n", status=2)
    assert not list(tmp_path.glob("*out*"))


def test_several_processes_give_the_same_report_as_one(report, monkeypatch):
    table, helpers = by_day([0.5, 0.2] * 50), set()
    alone = report(table, "--jobs", "1", out="out.csv")
    monkeypatch.setattr("emo_demo.review.cores.SECONDS_TO_REPAY", 1e-9)
    monkeypatch.setattr("rich.status.Status.update", lambda *_: helpers.update(active_children()))
    assert report(table, "--jobs", "2", out="out.csv") == alone
    assert len(helpers) == 1


def printed_pages(page, html):
    page.set_content(html)
    return max(len(re.findall(rb"/Type /Page\b", page.pdf(format=f))) for f in ("A4", "Letter"))


def test_the_fullest_report_prints_on_two_sheets(report, tmp_path, page):
    things = "refund login seat meal parcel invoice crash luggage wifi staff"
    name = "long name " * 5
    rows = (
        f"{'ticket ' * 9}{n // 2},2026-01-{n % 28 + 1:02},{f'{name}{n % 15},' * 4}"
        f"anger anger anger anger at the {things.split()[n % 10]} {'and everything else ' * 9}\n"
        for n in range(120)
    )
    options = [part for column in "abcd" for part in ("--by", column)]
    assert "Baggage" in report(f"ticket,date,a,b,c,d,text\n{''.join(rows)}", *options)
    assert printed_pages(page, (tmp_path / "out.html").read_text(encoding="utf-8")) <= 2


def test_checks_print_their_weakest_kinds_and_failures(words, page):
    rows = (f"<b>{'joy' if n else 'anger'} {n},joy,kind {n % 60}\n" for n in range(120))
    suite = read_suite(read_upload("own.csv", f"text,label,capability\n{''.join(rows)}".encode()))
    assert printed_pages(page, checks_sheet([run_suite(suite, [words])], False)) == 1
    told = page.inner_text("main")
    assert "119 of 120 cases pass" in told
    assert re.search(r"kind 0\s+50%", told)
    assert "<b>anger 0" in told


@pytest.fixture
def opened():
    def open_text(text, view="Overview"):
        app = AppTest.from_file(PAGES_SCRIPT, default_timeout=120)
        app.session_state["model"] = "words"
        app.run().switch_page("screens/files.py").run()
        app.text_area[0].set_value(text)
        next(found for found in app.button if found.label == "Analyze the text").click().run()
        app.session_state["files_view"] = view
        return app.run()

    return open_text


def shown(app):
    assert not app.exception
    bodies = (element.proto.body for element in app.get("html"))
    return "\n".join(body for body in bodies if not body.startswith("<style>"))


def test_the_overview_opens_a_chat_and_follows_whose_messages(opened):
    app = opened(TICKETS)
    assert re.search(r"Unsure</dt>.*?\d of 5 verdicts", shown(app))
    assert "Lengths" not in shown(app)
    transcript = shown(app.button(key="files_conversation_0").click().run()).split("transcript")[1]
    assert re.findall(r"</small> (\w+)", transcript)[:4] == ["joy", "neutral", "anger", "joy"]
    assert "3 of 10 messages" in shown(app.radio[0].set_value("everyone").run())


def test_an_open_chat_outlasts_a_redraw(opened):
    app = opened(TICKETS)
    assert "emo-transcript" in shown(app.button(key="files_conversation_0").click().run().run())


def test_the_page_offers_a_session_as_the_conversation(opened):
    app = opened("session,feedback\nKeynote,joy\nKeynote,anger\n")
    assert "Which conversations" not in shown(app)
    next(found for found in app.button if found.label == "Read them as chats").click().run()
    assert "chats in “session”" in shown(app)
    assert next(box for box in app.selectbox if box.label == "Conversation").value == 0


@pytest.mark.parametrize(
    ("url", "visitor"), [("", None), ("http://localhost:8080/emo", None), ("", "172.17.0.1")]
)
def test_a_proxy_or_a_container_shows_none_of_its_paths(opened, monkeypatch, url, visitor):
    monkeypatch.setenv("EMO_DEMO_PUBLIC_URL", url)
    monkeypatch.setattr("streamlit.runtime.context.ContextProxy.ip_address", visitor)
    assert (sys.executable in opened(TICKETS, "Review").code[0].value) == (not (url or visitor))


@pytest.mark.parametrize(("card", "rows"), [("files_theme_0", 16), ("files_group_0_0", 40)])
def test_a_theme_or_a_group_filters_the_table(opened, card, rows):
    app = opened(by_day([0.2] * 4))
    assert f"{rows} of 80 rows" in shown(app.button(key=card).click().run())


def test_the_page_asks_about_an_unclear_date(opened):
    app = opened(by_day([0.8, 0.1], "%d/%m/%Y"))
    assert "Getting better" not in shown(app)
    question = next(found for found in app.segmented_control if "which comes first" in found.label)
    assert "before 2 Mar 2026" in shown(question.set_value(DateOrder.DAY_FIRST).run())


def test_a_tie_is_no_verdict_and_a_unique_id_is_no_chat(opened):
    tied = "chat,speaker,text\na,Ann,surprise\na,Ann,joy\na,Ann,anger\na,Bo,joy\n"
    told = shown(opened(tied, "Timeline"))
    assert "Ann</dt><dd><b>Mixed" in told
    assert "Bo</dt><dd><b>Mostly 😊 joy" in told
    app = opened("ticket_id,text\n1,joy\n2,anger\n")
    assert "Timeline" not in app.segmented_control(key="files_view").options
    assert "A tie" in shown(app)


def test_the_timeline_has_dates_and_drops_nobody(opened):
    rows = (f"a,{date(2026, 3, 1) + timedelta(n)},Person {n % 9},joy\n" for n in range(63))
    app = opened(f"chat,date,speaker,text\n{''.join(rows)}", "Timeline")
    assert "Everyone else (4)</dt><dd><b>Mostly 😊 joy</b>28 messages" in shown(app)
    assert '"2026-03-01T00:00:00"' in app.get("plotly_chart")[0].proto.spec
    picker = next(found for found in app.multiselect if found.label.startswith("Speakers"))
    assert "Person 8</dt>" in shown(picker.set_value(["Person 8"]).run())
    app.slider[0].set_value((date(2026, 3, 9), date(2026, 3, 9))).run()
    assert "Person 8</dt><dd><b>Mostly 😊 joy</b>1 message" in shown(app)


def test_a_click_opens_a_chat_or_a_theme_and_the_report_downloads(page, server):
    def click_card(text):
        expect(page.get_by_test_id("stApp")).to_have_attribute(
            "data-test-script-state", "notRunning"
        )
        page.locator("[class*=st-key-files_card_]").filter(has_text=text).first.click()

    rows = (f"T{n},Hello\nT{n},I am furious that I have no refund\n" for n in range(3))
    page.goto(f"{server}/files")
    page.get_by_label("Pasted text").fill(f"ticket,text\n{''.join(rows)}")
    page.get_by_role("button", name="Analyze the text").click()
    expect(page.locator(".st-key-files_themes")).to_contain_text("3 of 3")
    click_card("T1")
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_contain_text(["line 4", "anger"])
    page.get_by_role("dialog").get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Report").click()
    with page.expect_download() as started:
        page.get_by_role("button", name="One page").click()
    assert "Ended upset 3 of 3" in words_of(started.value.path())
    page.keyboard.press("Escape")
    click_card("Refunds")
    expect(page.get_by_text("3 of 6 rows")).to_be_visible()
