"""Encodings, broken files and limits."""

import io
import itertools
import zipfile

import openpyxl
import pytest

from bot import limits
from bot.errors import UserError
from tests.sheets.files import read_sheet

WESTERN = [
    "Chloé",
    "José",
    "Zoë",
    "Müller",
    "Björn",
    "Søren",
    "François",
    "Hélène",
    "Ångström",
    "Iñaki",
    "O’Brien",
    "Éric",
    "Weiß",
    "Ömer",
    "Šárka",
    "Gonçalo",
    "Conceição",
]
JAPANESE = [
    "山田",
    "佐藤",
    "翔太",
    "たろう",
    "ケン",
    "髙橋",
    "林",
    "森",
    "渡辺",
    "齋藤",
    "田中",
    "中村",
    "伊藤",
    "加藤",
    "小林",
    "吉田",
    "松本",
    "井上",
    "木村",
    "東",
    "原",
    "A子",
]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", WESTERN),
        ("cp932", JAPANESE),
        *((e, WESTERN + JAPANESE) for e in ("utf-8", "utf-8-sig", "utf-16")),
    ],
)
def test_an_evening_in_each_encoding(encoding, names):
    for first in range(len(names) - 5):
        pairs = list(itertools.pairwise(names[first : first + 6]))
        text = "P1,P2,Score\r\n" + "".join(f"{a},{b},21-15\r\n" for a, b in pairs)
        assert [game.players for game in read_sheet(text.encode(encoding)).games] == pairs


@pytest.mark.parametrize(("encoding", "name"), [("cp1252", "Müller"), ("cp932", "渡辺"), ("utf-8", "Zoë")])
def test_one_foreign_name_in_a_long_file(encoding, name):
    rows = "Ann,Bo,21-15\n" * 700
    assert read_sheet(f"{rows}{name},Bo,21-3\n{rows * 2}".encode(encoding)).games[700].a == (name,)


def test_unicode_that_is_also_valid_shift_jis():
    assert read_sheet("P1,P2,Score\nПибо Гиропе,Chloé,21-3".encode()).games[0].players == (
        "Пибо Гиропе",
        "Chloé",
    )


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_separators_and_line_ends(separator, line_end):
    text = 'Results, 2026; hall 1\nP1#P2#Score#Notes\nAnn#Bo#21-15#"long,\nand close"\nAnn#Bo#0-0#'
    sheet = read_sheet(text.replace("#", separator).replace("\n", line_end).encode())
    assert (len(sheet.games), sheet.skipped[0][0]) == (1, "Row 4")


def zipped(name, content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, content)
    return file.getvalue()


BROKEN = {
    "nothing": (b"", "empty"),
    "blank": (b" \n,,,\n", "empty"),
    "pdf": (b"%PDF-1.7\n1 0 obj", "PDF"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a spreadsheet"),
    "web page": (b"<!DOCTYPE html><html>", "not a spreadsheet"),
    "cut zip": (zipped("xl/workbook.xml", "x")[:40], "damaged"),
    "other zip": (zipped("word/document.xml", "x"), "not a workbook"),
    "cut xls": (b"\xd0\xcf\x11\xe0" + bytes(100), "damaged"),
    "encrypted": (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
    "open quote": (b'P1,P2,Score\nAnn,Bo,21-1\n"Ann,Bo,21-2\nAnn,Bo,21-3', "Row 3 has a quotation mark"),
    "open quote last": (b'P1,P2,Score\nAnn,Bo,21-1\nAnn,Bo,"21-2', "Row 3 has a quotation mark"),
    "two open quotes": (
        b'P1,P2,Score,Notes\nA,B,21-1,"x\nA,B,21-2,"y\nA,B,21-3,',
        "Row 2 has a quotation mark",
    ),
    "too many bytes": (bytes(limits.UPLOAD_BYTES + 1), "10 MiB"),
    "endless row": (b"a," * 100_000, "too large"),
}


@pytest.mark.parametrize("kind", BROKEN)
def test_broken_files(kind):
    data, cause = BROKEN[kind]
    with pytest.raises(UserError, match=cause):
        read_sheet(data)


def test_a_workbook_that_unpacks_to_too_much():
    with pytest.raises(UserError, match="too large once opened"):
        read_sheet(zipped("xl/worksheets/sheet1.xml", bytes(101 * 2**20)))


@pytest.mark.parametrize("corner", ["XFD1048576", "ZZ9000"])
def test_a_small_sheet_with_a_huge_range(corner):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active["A1"] = book.active[corner] = "x"
    book.save(file)
    with pytest.raises(UserError, match="too large once opened"):
        read_sheet(file.getvalue())


@pytest.mark.parametrize(("scores", "rows"), [("21-3", 100), ("21-3 21-4", 50)])
def test_the_limit_on_games(monkeypatch, scores, rows):
    monkeypatch.setattr(limits, "GAMES", 100)
    header, row = b"P1,P2,Score\n", f"Ann,Bo,{scores}\n".encode()
    assert len(read_sheet(header + row * rows).games) == 100
    for more in rows + 1, rows * 5:
        with pytest.raises(UserError, match="100 games"):
            read_sheet(header + row * more)


def test_the_limit_on_players():
    text = "P1,P2,Score\n" + "".join(f"x{n},y{n},21-3\n" for n in range(1000))
    assert len(read_sheet(text.encode()).games) == 1000
    with pytest.raises(UserError, match="2,000 players"):
        read_sheet(f"{text}x1,z,21-3".encode())
