"""Telling the words round a drawing from the drawing itself.

Any character can be a cell, so the signs are statistical: in a drawing most characters touch their like,
and in prose few do.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from dovetile.errors import InputError, quoted

_SEPARATORS = ' \t,;"'
_BLANKS = ".-_0"
_USUAL_CELLS = "XxOo1vV"  # besides punctuation and blocks
_SAMPLE = 60  # so many rows, and characters of a row, are enough to judge by
_COMMENT = re.compile(r"""\s*+"?(//++|\#++|;++|%++|--++|!|/\*)(.*)""")


class Line(NamedTuple):
    number: int
    text: str

    @property
    def blank(self) -> bool:
        return not self.text.strip(_SEPARATORS)


def drawing_lines(text: str) -> list[Line]:
    """The lines of a text that are not comments, a title or closing words."""
    lines = list(_uncommented(text.split("\n")))
    blocks = [list(block) for _, block in groupby(lines, key=lambda line: line.blank)]
    filled = [n for n, block in enumerate(blocks) if not block[0].blank]
    if not filled:
        return []
    first, last = 0, len(blocks)
    body = max((blocks[n] for n in filled), key=lambda block: (not _is_prose(block), len(block)))
    while blocks[filled[0]] is not body and _is_apart(blocks[filled[0]], blocks[filled[1]], body):
        del filled[0]
        first = filled[0]
    while blocks[filled[-1]] is not body and _is_prose(blocks[filled[-1]], blocks[filled[-2]]):
        del filled[-1]
        last = filled[-1] + 1
    lines = [line for block in blocks[first:last] for line in block]
    drawn = [n for n, line in enumerate(lines) if line.text.strip(" ")]
    lines = _without_heading(lines[drawn[0] : drawn[-1] + 1])
    wordy = [line for line in lines if _is_prose([line])]
    if _is_prose(wordy) and _is_plain(list(set(lines).difference(wordy))):
        raise InputError(
            f"{quoted(wordy[0].text.strip())} could be a remark or a row of cells; start a remark with //",
            line=wordy[0].number,
        )
    return lines


def is_drawn(rows: Sequence[str], next_layer: Sequence[str] = ()) -> bool:
    """Whether at least half of the letters and digits touch their like, as those of pieces do."""
    layers = [[_symbols(row) for row in layer[:_SAMPLE]] for layer in (rows, next_layer)]
    marks, above = ({(c, r): m for r, row in enumerate(layer) for c, m in enumerate(row)} for layer in layers)
    touching = [
        mark == above.get((c, r))
        or any(marks.get((c + dc, r + dr)) == mark for dc in (-1, 0, 1) for dr in (-1, 0, 1) if dc or dr)
        for (c, r), mark in marks.items()
        if mark.isalnum()
    ]
    different = {mark for mark in marks.values() if mark.isalnum() and mark != "0"}
    return len(different) < 2 or 2 * sum(touching) >= len(touching)


def _symbols(row: str) -> str:
    return re.sub(f"[{_SEPARATORS}]", "", row[: 4 * _SAMPLE])[:_SAMPLE]


def has_words(text: str) -> bool:
    """Whether some run of letters could be a word."""
    return any(
        len(set(word.lower())) > 2
        and (not word.isascii() or re.search("[aeiouy]", word, re.IGNORECASE))
        and not re.search(r"(.)\1\1", word)
        for word in re.findall(r"[^\W\d_]{3,}", text[:1000])
    )


def _is_prose(block: Sequence[Line], next_layer: Sequence[Line] = ()) -> bool:
    rows, beside = ([line.text for line in lines[:_SAMPLE]] for lines in (block, next_layer))
    if any(map(str.isalpha, "".join(beside))) and _widths(rows) == _widths(beside):
        return False  # layers of one box
    return any(map(has_words, rows)) and not is_drawn(rows, beside)


def _widths(rows: Sequence[str]) -> list[int]:
    return [len(_symbols(row)) for row in rows]


def _uncommented(rows: Sequence[str]) -> Iterator[Line]:
    comments = [False, *map(_is_comment, rows), False]
    begun = False
    for number, row in enumerate(rows, 1):
        if row.strip() == "#":  # a cell, unless it parts two comments
            comment = not begun and comments[number - 1] and comments[number + 1]
        else:
            comment = comments[number] and not (begun and row.lstrip().startswith("##"))
        if not comment:
            begun = begun or bool(row.strip())
            yield _without_remark(Line(number, row))


def _is_comment(row: str) -> bool:
    found = _COMMENT.match(row)
    if not found:
        return False
    marker, rest = found.groups()
    if marker in ("//", "/*"):
        return True
    if marker == "#" and re.match(r"[A-Z/0]+[!?]", rest):
        return False  # a spreadsheet's error, such as #REF!, which must not hide its row
    if (marker[0] == ";" and ";" in rest) or rest.lstrip().startswith(("#", ".", "//")):
        return False  # a row of cells
    if re.fullmatch(r" +(-{4,}|={3,}) *", rest):
        return True
    if rest[:1] == " ":
        words = re.findall(r"[^\W_]{2,}", rest[:1000])
        return has_words(rest) or any(len(set(word) - set("01")) > 1 for word in words)
    return has_words(rest) and not is_drawn([rest])


def _without_remark(line: Line) -> Line:
    for found in reversed(list(re.finditer(r"\s(?://|\#(?=\s+[^\W_]{2}))", line.text))):
        if "/" in found[0] or has_words(line.text[found.end() :]):
            line = Line(line.number, line.text[: found.start()])
    return line


def _cells_of(block: Sequence[Line]) -> set[str]:
    return set().union(*(line.text for line in block)) - set(_SEPARATORS + _BLANKS)


def _is_plain(block: Sequence[Line]) -> bool:
    """Whether the block is drawn with the usual symbols for a cell, rather than with a letter a piece."""
    cells = _cells_of(block)
    return 0 < len(cells) <= 2 and all(mark in _USUAL_CELLS or not mark.isalnum() for mark in cells)


def _is_foreign(block: Sequence[Line], body: Sequence[Line]) -> bool:
    """Whether the block has letters or digits that a plain drawing does without."""
    return _is_plain(body) and any(mark.isalnum() for mark in _cells_of(block) - _cells_of(body))


def _is_apart(block: Sequence[Line], following: Sequence[Line], body: Sequence[Line]) -> bool:
    """Whether a block above a blank line is a title."""
    if _is_foreign(block, body) and not _is_plain(block):
        rows = [line.text for line in block]
        lettered = any(map(str.isalpha, _cells_of(body))) and len(_symbols("".join(rows))) > 1
        return not (lettered and is_drawn(rows))
    return _is_prose(block, following)


def _shares_fields(line: Line, row: Line) -> bool:
    """Whether both are rows of one table."""
    return any(mark in row.text.strip() and mark in line.text.strip(_SEPARATORS) for mark in "\t,;")


def _is_rule(line: Line, rest: Sequence[Line]) -> bool:
    """Whether the line underlines a title, with a symbol that the drawing does not use."""
    found = re.fullmatch(r"([-=~_])\1{2,}", line.text.strip())
    return bool(found and not any(found[1] in other.text for other in rest))


def _without_heading(lines: list[Line]) -> list[Line]:
    """Drop words that stand right on top of a plain drawing, and refuse those that may be a row."""
    if len(lines) > 2 and _is_prose(lines[:1]) and _is_rule(lines[1], lines[2:]):
        return lines[2:]
    start = next((n for n, line in enumerate(lines) if not _is_prose([line])), 0)
    start = start if _is_prose(lines[:start], lines[start : start + 1]) else 0
    head, rest = lines[0], lines[1:]
    over_plain = start and _is_plain(lines[start:])
    if over_plain and not any(_shares_fields(line, lines[start]) for line in lines[:start]):
        return lines[start:]
    if head.text.lstrip().startswith("# ") and _is_foreign([head], rest):
        return rest
    if over_plain:
        doubtful = True
    elif start:
        doubtful = not head.text.isupper() and not is_drawn([head.text], [rest[0].text])
        doubtful = doubtful and is_drawn([line.text for line in lines[start : start + _SAMPLE]])
    else:
        doubtful = (
            len(rest) > 1 and _is_foreign([head], rest) and len(_cells_of([head]) - _cells_of(rest)) > 1
        )
    if doubtful:
        raise InputError(
            f"{quoted(head.text.strip())} could be a title or a row of cells; put a blank line under a title",
            line=head.number,
        )
    return lines
