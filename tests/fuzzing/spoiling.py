"""Spoils a sound file in one of its layers: cells, rows, encoding, XML, zip or bare bytes."""

import csv
import io
import os
import re
import zipfile
from copy import deepcopy

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.school.rosters.making import workbook, zipped

CELLS = [
    *("", " ", "\0", "\x1b[0m", "\u0301", "\ufeff", "😀", "ß" * 150, "ﷺ" * 100, "x" * 500, '"'),
    *("%s", "%(id)s", "=1+1", "#REF!", "a@b", "a;b;;", "a,b", "a\nb", ",", "-", ".", "(x)", "1."),
    *("0", "-1", "-0", "1.5", "1,5", "999", "1e99", "1e-99", "9" * 18, "9" * 5000, "nan", "inf"),
    *("²", "½", "٣", "0000", "00000", "99999", "45000", "1700000000", "99999999999999", "TRUE"),
    *("0000-00-00", "0001-01-01", "9999-12-31", "2025-02-30", "03/04/19", "13/04/2019", "4/13/19"),
    *("31 Mar", "0 may 0", "10:30", "Year 0", "Year 99", "K", "-9th", "teacher", "tobedeleted"),
]
VALUES = [None, True, -1, 0, 1, 2, 5, 10, 19, 50, 999, 10**30, 0.5, float("nan"), "", "\ud800"]
VALUES += [
    "flip",
    "goal",
    "stop",
    "accept",
    "protest",
    "abstain",
    [],
    {},
    [[]],
    [0, 0],
    [[1, 1]] * 2,
]
_XML_VALUE = re.compile(rb'(?<==")[^"]*(?=")|(?<=>)[^<]+(?=<)|<[^>]*>')
_XML_VALUES = [
    b"",
    b"-1",
    b"0",
    b"1e999",
    b"9" * 30,
    b"XFD9",
    b"A0",
    b"s",
    b"d",
    b"_xD800_",
    b"&#0;",
]


def fuzzed(test):
    """Gives the test `chance`. FUZZ_EXAMPLES=10000 makes a longer run of it."""
    examples = int(os.environ.get("FUZZ_EXAMPLES", 100))
    how = settings(max_examples=examples, suppress_health_check=list(HealthCheck))
    return how(given(chance=st.randoms(use_true_random=True))(test))


def spoil_rows(chance, text):
    rows = list(csv.reader(io.StringIO(text)))
    own = [cell for row in rows for cell in row]
    for _ in range(chance.choice((0, 1, 1, 2, 5))):
        row = chance.choice(rows)
        place = chance.randint(0, len(row))
        cell = chance.choice(chance.choice((CELLS, CELLS, own)))
        match chance.randrange(8):
            case 0:
                rows.insert(chance.randint(0, len(rows)), row[:place])
            case 1:
                rows = [each for each in rows if each is not row] or [[]]
            case 2:
                rows = [each[:place] + each[place + 1 :] for each in rows]
            case 3:
                rows = [[*each[:place], cell, *each[place:]] for each in rows]
            case 4:
                row[place : place + 1] = ["".join(row[place : place + 1]) + cell]
            case _:
                row[place : place + 1] = [cell]
    return rows


def spoil_table(chance, text):
    """The bytes of a text file or a workbook."""
    rows = spoil_rows(chance, text)
    if chance.random() < 0.15:
        typed = [[_for_excel(cell) for cell in row] for row in rows]
        return spoil_zip(chance, workbook(Sheet1=typed))
    file = io.StringIO()
    csv.writer(file, delimiter=chance.choice(",,,;\t")).writerows(rows)
    encoding = chance.choice(("utf-8", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"))
    data = file.getvalue().encode(encoding, "replace")
    return spoil_bytes(chance, data) if chance.random() < 0.1 else data


def _for_excel(cell):
    return int(cell) if re.fullmatch("[0-9]{1,15}", cell) else re.sub("[\0\x1b]", "", cell)


def spoil_zip(chance, data):
    kind = chance.randrange(4)
    if kind == 0:
        return data
    if kind == 1:
        # The directory at the end is small, and is where the sizes, offsets and flags are.
        start = chance.choice((0, data.index(b"PK\x01\x02"), len(data) - 22))
        return data[:start] + spoil_bytes(chance, data[start:])
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    name = chance.choice(
        [*parts, *(name for name in parts if "sheet2" in name or "Strings" in name)]
    )
    if chance.random() < 0.1:
        del parts[name]
    elif found := list(_XML_VALUE.finditer(parts[name])):
        start, end = chance.choice(found).span()
        parts[name] = parts[name][:start] + chance.choice(_XML_VALUES) + parts[name][end:]
    return zipped(parts)


def spoil_bytes(chance, data):
    start = chance.randint(0, len(data))
    new = chance.choice((b"\0", b"\xff", b"\xff" * 4, b"\0" * 4, b'"', b"\r", chance.randbytes(2)))
    end = chance.choice((start, start + len(new), start + len(new), len(data)))
    return data[:start] + new + data[end:]


def spoil_json(chance, value):
    """Changes, drops or repeats one part, at any depth."""
    if not value or not isinstance(value, dict | list) or chance.random() < 0.1:
        return deepcopy(chance.choice(VALUES))
    value = value.copy()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if chance.random() < 0.1:
        del value[key]
    elif isinstance(value, list) and chance.random() < 0.1:
        value.insert(key, chance.choice(value))
    else:
        value[key] = spoil_json(chance, value[key])
    return value
