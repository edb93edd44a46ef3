"""Exact cover problems as text, in the dialects of Knuth's programs, aaw/cover and miniexact."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from dovetile import limits
from dovetile.cover.problem import Problem
from dovetile.errors import InputError, quoted, unknown
from dovetile.formats.lines import Line, doubt, numbered, pass_over

Words = tuple[int, list[str]]  # the number of a line, and its words

_COUNT = r"([0-9]{1,18})(?::([0-9]{1,18}))?"
_KNUTH_COUNT = re.compile(rf"{_COUNT}\|(.+)")
_BRACKET_COUNT = re.compile(rf"(.+)\[{_COUNT}\]")
_COST = re.compile(r"[|][0-9]+")
_MINIEXACT_HEADER = re.compile(r"\s*<([^<>]*)>(?:\s*\[((?:[^\[\]]|\[[^\[\]]*\])*+)\])?")


@dataclass
class CoverFile:
    """A problem as its file gives it. An option maps each of its items to a colour or None."""

    primary: dict[str, tuple[int, int]] = field(default_factory=dict)
    secondary: dict[str, None] = field(default_factory=dict)
    options: list[dict[str, str | None]] = field(default_factory=list)

    def problem(self) -> Problem:
        counts: dict[Hashable, tuple[int, int]] = {item: n for item, n in self.primary.items() if n != (1, 1)}
        return Problem(self.options, primary=self.primary, secondary=self.secondary, counts=counts)

    def declare(self, item: str, count: tuple[int, int] | None, line: int) -> None:
        """Add a primary item with its least and most, or a secondary one."""
        if item in self.primary or item in self.secondary:
            raise InputError(f"the item {quoted(item)} is named twice", line=line)
        if count is None:
            self.secondary[item] = None
        elif count[0] > count[1]:
            raise InputError(f"the count of {quoted(item)} runs backwards", line=line)
        else:
            self.primary[item] = count

    def add(self, words: Sequence[str], line: int) -> None:
        option: dict[str, str | None] = {}
        for word in words:
            item, colon, colour = word.partition(":")
            if item not in self.primary and item not in self.secondary:
                raise InputError(
                    unknown("item", item, [*self.primary, *self.secondary][:2000]).cause, line=line
                )
            if item in option:
                raise InputError(f"the item {quoted(item)} is repeated in this option", line=line)
            if colon and item in self.primary:
                raise InputError(f"{quoted(word)} has a colour, which only a secondary item may", line=line)
            if colon and not colour:
                raise InputError(f"{quoted(word)} has no colour after its colon", line=line)
            option[item] = colour or None
        self.options.append(option)


def from_text(text: str) -> CoverFile:
    limits.within(text.count("\n"), limits.PLACEMENTS, "options")
    plain = _without_hashes(numbered(text))
    slashed = _slashed_item(plain) if "//" in text else None
    if slashed:
        line, word = slashed
        raise doubt(
            Line(line.number, word),
            "an item, as in Knuth's dialect",
            "a comment, as in aaw/cover's",
            "rename the item, or put a space after //",
        )
    return _listing(list(_lines(plain)))


def _data(lines: Iterable[Line]) -> Iterator[Line]:
    """The lines that are not blank, nor a comment in any dialect."""
    return (line for line in lines if line.text.strip() and not re.match(r"\s*+(\||//(\s|$))", line.text))


def _without_hashes(lines: list[Line]) -> list[Line]:
    """No dialect has comments after ``#`` or ``%``, but people write them. Such a word may be an item."""
    hashed = {line.number for line in lines if line.text.lstrip().startswith(("#", "%"))}
    if not hashed:
        return lines
    data = [(line, line.text.split()) for line in _data(lines)]
    header = next((words for line, words in data if line.number not in hashed), [])
    if data[0][0].number in hashed and len(data) > 1:
        first = data[0][1]
        if {word.partition(":")[0] for word in data[1][1]} <= set(first) and data[1][1] != ["#"] * 2:
            if not any(first[0] in words for _, words in data[1:]):
                raise doubt(data[0][0], "the items", "a comment", "start a comment with |")
            header = first
    comments = {
        line.number
        for line, words in data
        if line.number in hashed and words[0].partition(":")[0] not in header
    }
    for number in comments:
        pass_over(lines[number - 1], "a comment")
    return [line for line in lines if line.number not in comments]


def _slashed_item(lines: Sequence[Line]) -> tuple[Line, str] | None:
    """A word such as ``//b`` that stands among the items and in an option too."""
    data = list(_data(lines))
    items = data[0].text.split() if data else []
    if not all(set(line.text.split()) <= set(items) for line in data[1:3]):
        return None
    for word in items:
        if re.match(r"//+\w", word) and any(word in line.text.split() for line in data[1:]):
            return data[0], word
    return None


def _listing(lines: Sequence[Words]) -> CoverFile:
    if not lines:
        raise InputError("the file names no items")
    if lines[0][1][0].startswith("<") and any(">" in word for _, words in lines for word in words):
        return _miniexact(lines)
    (number, header), options = lines[0], lines[1:]
    used = (
        {word.partition(":")[0] for _, words in options for word in words}
        if "[" in "".join(header)
        else set()
    )
    indexed = any(_BRACKET_COUNT.fullmatch(word) for word in used)  # so brackets are part of names
    listing = CoverFile()
    secondary = False
    for word in _bars_apart(header):
        if word == "|":
            if secondary:
                raise InputError("there is a second | among the items", line=number)
            secondary = True
            continue
        item, count = _counted(word)
        if word in used or (indexed and "|" not in word and item not in used):
            item, count = word, None
        elif count and "|" not in word and not count[1] and item not in used:
            remedy = "write a count as 0|item, or give the item an option"
            raise doubt(
                Line(number, word), "an item, as in Knuth's dialect", "a count, as in aaw/cover's", remedy
            )
        if ":" in item or "|" in item:
            raise InputError(f"an item's name has no : or |, but {quoted(word)} does", line=number)
        if secondary and count:
            raise InputError(f"{quoted(word)} has a count, which only a primary item may", line=number)
        listing.declare(item, None if secondary else count or (1, 1), number)
    for number, words in options:
        if _COST.fullmatch(words[-1]):
            pass_over(Line(number, words.pop()), "a cost (costs are not weighed)")
        listing.add(words, number)
    return listing


def _lines(lines: Iterable[Line]) -> Iterator[Words]:
    """Each line that is not a comment, joined to those that continue it."""
    first, held = 0, list[str]()
    for number, line in lines:
        if not held and line.lstrip().startswith("|"):
            continue
        if "//" in line:
            line = re.split(r"(?<![^\s;\\])//", line, maxsplit=1)[0]
        line = line.rstrip()
        first = first if held else number
        held += line.removesuffix("\\").split()
        if held and not line.endswith("\\"):
            yield first, held
            held = []
    if held:
        yield first, held


def _bars_apart(header: Iterable[str]) -> Iterator[str]:
    """The words, where a bar that parts the two kinds of item stands alone even if it was typed close."""
    for word in header:
        yield from [word] if _KNUTH_COUNT.fullmatch(word) else word.replace("|", " | ").split()


def _counted(word: str) -> tuple[str, tuple[int, int] | None]:
    if found := _KNUTH_COUNT.fullmatch(word):
        least, most, item = found.groups()
    elif found := _BRACKET_COUNT.fullmatch(word):
        item, least, most = found.groups()
    else:
        return word, None
    return item, (int(least), int(most or least))


def _miniexact(lines: Sequence[Words]) -> CoverFile:
    """``< a b:2;3 > [ x ]``, then options that end at a semicolon or, without any, with their line."""
    first = lines[0][0]
    rows = [""] * (lines[-1][0] - first + 1)
    for number, words in lines:
        rows[number - first] = " ".join(words)
    text = re.sub(" ?: ?", ":", "\n".join(rows))
    header = _MINIEXACT_HEADER.match(text)
    if not header:
        raise InputError("the header should read < primary items > [ secondary items ]", line=first)
    listing = CoverFile()
    for word in re.sub(" ?; ?", ";", header[1]).split():
        item, colon, count = word.partition(":")
        ends = re.fullmatch(_COUNT, count.replace(";", ":") if colon else "1")
        if not ends:
            raise InputError(f"a count reads item:2 or item:2;3, not {quoted(word)}", line=first)
        listing.declare(item, (int(ends[1]), int(ends[2] or ends[1])), first)
    for item in (header[2] or "").split():
        listing.declare(item, None, first)
    line, rest = first + header[0].count("\n"), text[header.end() :]
    for part in re.findall("[^;]+;?" if ";" in rest else "[^\n]*\n?", rest):
        if words := part.removesuffix(";").split():
            listing.add(words, line + part.count("\n", 0, len(part) - len(part.lstrip())))
        line += part.count("\n")
    return listing
