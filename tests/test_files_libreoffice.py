"""A corrections file survives a spreadsheet."""

import shutil
import subprocess
from pathlib import Path

import pytest

from emo_demo.files.corrections import Correction, corrections_csv, read_corrections
from emo_demo.files.tables import read_table

SAVED = Path(__file__).with_name("saved_files") / "libreoffice"
CORRECTIONS = {
    ("=1+1 is all you can do",): Correction("anger", "@sam check", "joy", "default"),
    ("we got the flat", "no way!", "im crying 😭"): Correction(
        "joy|fear", "", "sadness", "default"
    ),
    ("-5 stars; never again",): Correction("anger", "hi;=1+1", "neutral", "default"),
    ('she said "fine",\nthen left the café',): Correction("sadness", "", "neutral", "default"),
    ("'tis a pity",): Correction("", "only a note", "joy", "default"),
}
# The files in SAVED came from LibreOffice 7.4, by `saved_again` with these filters.
FILTERS = {
    "commas.csv": "csv:Text - txt - csv (StarCalc):44,34,76",
    "semicolons.csv": "csv:Text - txt - csv (StarCalc):59,34,76,1,,0,true",
    "workbook.xlsx": "xlsx",
}


def saved_again(folder, name):
    """Opened with commas, semicolons and tabs as separators, as the import dialog proposes."""
    source = folder / Path(name).with_suffix(".csv")
    source.write_bytes(corrections_csv(CORRECTIONS))
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    options = ["--headless", "--infilter=CSV:44/59/9,34,76", "--convert-to", FILTERS[name]]
    subprocess.run(["soffice", profile, *options, "--outdir", folder / "saved", source], check=True)
    return folder / "saved" / name


@pytest.mark.parametrize("name", FILTERS)
def test_what_libreoffice_saved_gives_the_same_corrections(name):
    assert read_corrections(read_table(SAVED / name)) == CORRECTIONS


@pytest.mark.skipif(not shutil.which("soffice"), reason="there is no LibreOffice on PATH")
def test_what_we_write_today_survives_libreoffice(tmp_path):
    assert read_corrections(read_table(saved_again(tmp_path, "semicolons.csv"))) == CORRECTIONS
