"""Users' values, numbers and lists as they appear in messages."""

import re
from collections.abc import Sequence

_UNSAFE = "[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"


def printable(text: str) -> str:
    """The text with all spelt out that could drive a terminal, break XML or a line, or reorder what follows.

    Joiners, no-break spaces and the like are part of names, and stay.
    """
    return text if text.isprintable() else re.sub(_UNSAFE, lambda found: repr(found[0])[1:-1], text)


def counted(number: int, thing: str) -> str:
    """As in "1 cell" and "1,200 cells"."""
    return f"{number:,} {thing}{'s' * (number != 1)}"


def joined(words: Sequence[str], last: str = "and") -> str:
    """As in "a, b and c"."""
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else words[0]
