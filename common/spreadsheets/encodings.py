"""Which encoding a text file is in."""

import codecs

from charset_normalizer import from_bytes

from common.spreadsheets.errors import TableError, gettext_noop

# What Excel saves "CSV" in, on Windows in Western Europe and the Americas.
WESTERN = "cp1252"
# A list of names looks like noise beside prose, so only wholly unprintable text is turned down.
_MOST_NOISE = 1.5


def code_page(name: str) -> str:
    """Python's own name for an encoding. Raises LookupError if it is none."""
    "".encode(name)
    return codecs.lookup(name).name.replace("-", "_")


def encoding_of(data: bytes, chosen: str = "") -> str:
    """Unicode if the bytes are that, or else the one code page. Free guessing misreads names."""
    allowed = ["utf_8", "utf_16", "utf_32", chosen or WESTERN]
    # With no byte-order mark. Any even number of bytes would pass for these.
    allowed += ["utf_16_le", "utf_16_be"] * (b"\0" in data)
    found = from_bytes(
        data, cp_isolation=allowed, threshold=_MOST_NOISE, preemptive_behaviour=False
    )
    if not (possible := [each.encoding for each in found]):
        raise not_text()
    return "utf_8_sig" if "utf_8" in possible else possible[0]


def not_text() -> TableError:
    return TableError(
        gettext_noop(
            "The file is not text that can be read. "
            "Save it as .xlsx or as CSV in UTF-8, or say which encoding it has."
        )
    )
