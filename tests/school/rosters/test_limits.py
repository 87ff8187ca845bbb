import io
import struct
import zipfile
import zlib

import pytest

from common.spreadsheets import archives, workbooks
from school.rosters.reading import files, gathering
from school.rosters.reading.roster import RosterError
from tests.school.rosters.making import read, workbook, zipped

BOOK = workbook(Oak=[["Name"], ["Ana"], ["Bo"], ["Cy"]])
SHEET = "xl/worksheets/sheet2.xml"


def refusal(contents):
    with pytest.raises(RosterError) as raised:
        read(contents)
    return str(raised.value)


def altered(part, old, new):
    with zipfile.ZipFile(io.BytesIO(BOOK)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    assert old in parts[part]
    return zipped(parts | {part: parts[part].replace(old, new, 1)})


def test_the_limit_on_what_is_sent(tmp_path):
    (tmp_path / "list.csv").write_bytes(b"Ana\n" * (files.MAX_BYTES // 4) + b"B")
    for path in (tmp_path, tmp_path / "list.csv"):
        with pytest.raises(RosterError, match="over 20 MB"):
            files.files_at(path)


@pytest.mark.parametrize("contents", ["Name\nAna\n\nBo\nCy\n", BOOK], ids=["text", "workbook"])
def test_the_limit_on_rows(monkeypatch, contents):
    monkeypatch.setattr(files, "MAX_ROWS", 3)
    assert len(read(contents).people) == 3
    monkeypatch.setattr(files, "MAX_ROWS", 2)
    assert "over 2 rows" in refusal(contents)


@pytest.mark.parametrize(
    ("module", "limit", "size", "contents", "cause"),
    [
        (files, "MAX_LINES", 4, {"a.csv": "Ana\n\n", "b.csv": "Bo\r\r"}, "over 3 rows in all"),
        (files, "MAX_LISTED", 3, {"a.csv": "Ana\n\nBo", "b.csv": "Cy"}, "over 2 rows in all"),
        (gathering, "MAX_CLASSES", 3, "Name,Class\nAna,a;b\nBo,b;c", "over 2 classes"),
        (gathering, "MAX_ENROLMENTS", 4, "Name,Class\nAna,a;b\nBo,a;b", "over 3 enrolments"),
        (workbooks, "MAX_SHEETS", 2, BOOK, "over 1 sheets"),
    ],
)
def test_the_limits_on_all_lists_together(monkeypatch, module, limit, size, contents, cause):
    monkeypatch.setattr(module, limit, size)
    assert read(contents).people
    monkeypatch.setattr(module, limit, size - 1)
    assert cause in refusal(contents)


def test_the_limit_on_a_workbooks_cells(monkeypatch):
    monkeypatch.setattr(workbooks, "MAX_ELEMENTS", 1000)
    assert read(BOOK).people
    assert "cells are over the limit" in refusal(
        altered(SHEET, b"</row>", b"<c/>" * 1000 + b"</row>")
    )


def test_a_sheet_is_read_down_to_excels_last_row():
    roster = read(altered(SHEET, b'<row r="4"', b'<row r="1048576"'))
    assert [person.place.row for person in roster.people] == [2, 3, 1_048_576]


def test_zips_and_the_workbooks_in_them_share_the_limit_on_unpacking(monkeypatch):
    size = archives.unpacked_size(archives.open_archive(BOOK))
    monkeypatch.setattr(archives, "MAX_UNPACKED", 2 * size)
    assert read(zipped({"a.xlsx": BOOK})).people
    assert "unpacks to over" in refusal(zipped({"a.xlsx": BOOK, "b.xlsx": BOOK}))
    assert "unpacks to over" in refusal(zipped("Ana\n" * size))


def test_a_zip_whose_directory_points_past_any_file_is_refused():
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("list.csv", "Ana")
        archive.infolist()[0].header_offset = 2**63
    assert "damaged" in refusal(packed.getvalue())


def test_a_zip_that_understates_its_size_is_refused():
    packed = bytearray(zipped("Ana\n" * 100_000))
    entry = packed.index(b"PK\x01\x02")
    struct.pack_into("<I", packed, entry + 16, zlib.crc32(b"Ana\n"))
    struct.pack_into("<I", packed, entry + 24, 4)
    assert "damaged" in refusal(bytes(packed))


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (zipped("Ana", zipfile.ZIP_BZIP2), "unusual compression"),
        (zipped({f"{n}.csv": "" for n in range(2001)}), "over 2000 files"),
        (zipped({"inner.zip": zipped("Ana")}), "holds no .csv"),
        (zipped("Ana")[:-30], "damaged"),
        ("Name\n" + "," * 300_000, "far too long"),
        (altered(SHEET, b'<row r="4"', b'<row r="2000000000"'), "rows, the limit"),
        (altered(SHEET, b"<worksheet", b'<!DOCTYPE a [<!ENTITY b "c">]><worksheet'), "damaged"),
        ('[{"name": "Ana"}]', "not text"),
        (b"%PDF-1.7\n1 0 obj\n", "not text"),
    ],
)
def test_a_file_that_would_cost_too_much_or_is_no_table_is_refused(contents, cause):
    assert cause in refusal(contents)


def test_a_swollen_part_of_a_workbook_is_refused():
    swollen = altered("xl/styles.xml", b"<fonts", b" " * workbooks.MAX_BUFFERED + b"<fonts")
    assert "part of the workbook is over the limit" in refusal(swollen)
