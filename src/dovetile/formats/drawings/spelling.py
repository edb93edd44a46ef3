"""What one line of a drawing's file can be, by its spelling alone. ``roles`` adds what stands round it."""

import re
from collections.abc import Sequence

from dovetile.formats.lines import Line
from dovetile.geometry.spellings import HOLLOW

SEPARATORS = ' \t,;"'
BLANKS = ".-_0" + HOLLOW
_SAMPLE = 200  # characters enough to judge a line by

_MARKED = re.compile(r"""\s*+"?(//++|\#++|;++|%++|--++|!|/\*)(.*)""")
_REMARK = re.compile(r"\s(?://(?!\s*+[#.]+(?:\s|$))|\#(?=\s+[^\W_]{2}))")
_RULE = re.compile(r"([-=~_*+─━═'])(?: ?\1){2,}+|==?|--")
_LABEL = re.compile(
    r"""\w[\w '’().,#/-]*+: | \#\d+ | \d+\) | \w\) | [(\[] \w[\w ]*+ [)\]] | [A-Za-z]{1,2}(?:[ _-]|\.\ )?\d+
    | \d+[x×*] | \d+\ ?[x×*]\ ?[A-Z]\d?
    | ×\ ?\d+ | [A-Za-z]\ (?:[x×*]\ ?\d+|\(\d+\)) | z\ ?=\ ?\d+ | ([-=*])\1+\ ?\w+\ ?\1{2,}""",
    re.VERBOSE,
)
_SIZE = re.compile(r"(\d{1,4})(?: *[x×X,] *|\s+)(\d{1,4})(?:(?: *[x×X] *|\s+)\d{1,4})?")
LAYER = re.compile(r"(?i)\W*+(?:(?:layer|level|slice|floor|z)[ =:#]*+\d+|(?:top|middle|bottom) layer)\W*")


def bare(line: Line) -> str:
    return line.text.strip(SEPARATORS)


def symbols_in(text: str) -> set[str]:
    """The characters that can only be cells, if the text is a row."""
    return set(text).difference(SEPARATORS, BLANKS)


def has_words(text: str) -> bool:
    """Whether some run of letters can be a word: three of them differ, and they do not come in runs."""
    if re.search(r"([\u3040-\u30ff\u4e00-\ud7a3])(?!\1)[\u3040-\u30ff\u4e00-\ud7a3]", text[:_SAMPLE]):
        return True  # in Chinese, Japanese and Korean, two are enough
    return any(
        len(set(word.lower())) > 2
        and (not word.isascii() or re.search("(?i)[aeiouy]", word))
        and not re.search(r"(.)\1\1", word)
        and (4 * len(re.findall(r"(.)\1", word)) <= len(word) or (word[1:].islower() and word[0] != word[1]))
        for word in re.findall(r"[^\W\d_]{3,}", text[:_SAMPLE])
    )


def is_label(text: str) -> bool:
    """Whether the text is spelt as a short heading is: ``1:``, ``(b)``, ``#3``, ``P12``, ``x2``."""
    return len(text) < _SAMPLE and bool(_LABEL.fullmatch(text) or re.fullmatch(r"\w+ ?=(?: ?'{3})?", text))


def size_in(text: str) -> list[int] | None:
    """The first two numbers of a line such as ``2 3`` or ``2x3``, the smaller first."""
    found = _SIZE.fullmatch(text)
    return sorted(map(int, found.groups())) if found else None


def rule_symbol(text: str) -> str | None:
    """The symbol of a line such as ``-----``."""
    return text[0] if _RULE.fullmatch(text) else None


def is_comment(text: str) -> bool:
    """Whether a comment's mark starts the line, and what follows it is no row."""
    if not (found := _MARKED.match(text)):
        return False
    mark, rest = found[1], found[2][:_SAMPLE]
    if mark in ("//", "/*"):
        return True
    rest = rest[: remark_at(rest)]
    if mark == "#" and re.match(r"[A-Z/0]+[!?]|N/A", rest):
        return False  # a spreadsheet's error, such as #REF!, which must not hide its row
    if (mark[0] == ";" and ";" in rest) or rest.lstrip().startswith(("#", ".", "//")):
        return False
    if rest[:1] == " " and re.fullmatch(r" +(-{4,}|={3,}) *", rest):
        return True
    words = re.findall(r"[^\W_]{2,}", rest) if rest[:1] == " " else []
    return has_words(rest) or any(len(set(word) - set("01")) > 1 for word in words)


def remark_at(text: str) -> int | None:
    """Where the remark behind a row starts."""
    for found in _REMARK.finditer(text):
        if "/" in found[0] or has_words(text[found.end() : found.end() + _SAMPLE]):
            return found.start()
    return None


def continues(row: str, other: str) -> bool:
    """Whether some letter or digit of the row stands in line with its like in the other."""
    return any(one == two and one.isalnum() for one, two in zip(row[:_SAMPLE], other, strict=False))


def is_lettered(rows: Sequence[str]) -> bool:
    """Whether a word of a command line, cut at its slashes, can be pieces drawn with a letter each."""
    joined = [
        any(continues(row, other) for other in (*rows[max(n - 1, 0) : n], *rows[n + 1 : n + 2]))
        for n, row in enumerate(rows)
    ]
    if any(has_words(row) and not joins for row, joins in zip(rows, joined, strict=True)):
        return False
    return any(joined) or any(continues(row, row[1:]) for row in rows)
