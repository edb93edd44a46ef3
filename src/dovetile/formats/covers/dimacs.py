"""miniexact's second format, after DIMACS: ``p xc 3 1``, then options of item numbers that end at 0."""

import re

from dovetile import limits
from dovetile.errors import InputError, quoted
from dovetile.formats.covers.text import CoverFile
from dovetile.formats.lines import numbered

_HEADER = re.compile(r"(?i)(?:\s*+c(?:[ \t].*+)?\n)*+\s*+p\s+xcc?\s+(\d{1,18})\s+(\d{1,18})\b")


def is_dimacs(text: str) -> bool:
    return bool(_HEADER.match(text))


def from_dimacs(text: str) -> CoverFile:
    """Primary items are numbered from 1, and secondary ones follow. A negative number is a colour."""
    header = _HEADER.match(text)
    assert header
    primary, total, first = int(header[1]), int(header[1]) + int(header[2]), header[0].count("\n")
    limits.cells(total, "items")
    listing = CoverFile()
    for item in range(1, total + 1):
        listing.declare(str(item), (1, 1) if item <= primary else None, first + 1)
    option: list[str] = []
    for number, line in numbered(text[header.end() :]):
        words = line.lower().split()
        for word in words if words[:1] != ["c"] else ():
            last = first + number
            if not re.fullmatch(r"-?[0-9]{1,18}", word) or (word[0] == "-" and not option):
                raise InputError(f"expected an item's number, not {quoted(word)}", line=last)
            if int(word) > 0:
                option.append(str(int(word)))
            elif int(word) < 0:
                option[-1] += f":{-int(word)}"
            elif option:
                listing.add(option, last)
                option = []
    if option:
        raise InputError("the last option does not end with 0", line=last)
    return listing
