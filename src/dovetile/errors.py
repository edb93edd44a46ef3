"""The exceptions that all of Dovetile shares, and the checks of a user's word or number."""

from collections.abc import Iterable
from operator import index

from dovetile.words import printable


class DovetileError(Exception):
    """The base of every error that Dovetile raises.

    >>> issubclass(dt.InputError, dt.DovetileError)
    True
    """


class InputError(DovetileError, ValueError):
    """Bad input. It is a ``ValueError`` too.

    Args:
        cause: What is wrong.
        source: The file or flag at fault, if any.
        line: Its line, from 1.

    >>> try:
    ...     dt.load("nowhere.toml")
    ... except dt.InputError as error:
    ...     error.source
    'nowhere.toml'
    """

    def __init__(self, cause: str, *, source: str | None = None, line: int | None = None) -> None:
        super().__init__(cause)
        self.cause = cause
        self.source = source
        self.line = line

    def __str__(self) -> str:
        place = [self.source, None if self.line is None else f"line {self.line}"]
        where = ", ".join(part for part in place if part)
        return f"{where}: {self.cause}" if where else self.cause


class Stopped(DovetileError):
    """A limit ended the search, and nothing is proved.

    >>> dt.tile_polyominoes(dt.PENTOMINOES, covering=dt.Polyomino.rectangle(20, 3), timeout=0)
    Traceback (most recent call last):
    dovetile.errors.Stopped: stopped after 0 s, so nothing is proved
    """


def quoted(value: object) -> str:
    """A user's value as it appears in a message: on one line, and cut short if it is long."""
    text = repr(value)
    if isinstance(value, str) and not value.isprintable():  # repr would spell out joiners and special spaces
        text = f"{text[0]}{printable(value[:60])}{text[0]}"
    return text if len(text) <= 60 else text[:57] + "..."


def unknown(what: str, word: object, known: Iterable[str]) -> InputError:
    """The error for a word that is not among the known ones, with the likeliest meant."""
    from difflib import get_close_matches

    choices = list(known)
    close = get_close_matches(str(word)[:100], choices, n=1)
    if close:
        return InputError(f"unknown {what} {quoted(word)}; did you mean {close[0]!r}?")
    listed = f"; choose from {', '.join(choices)}" if 0 < len(choices) <= 12 else ""
    return InputError(f"unknown {what} {quoted(word)}{listed}")


def as_integer(value: object) -> int | None:
    """The value as a plain ``int`` if it is any kind of integer, such as NumPy's."""
    try:
        return index(value)  # type: ignore[arg-type]
    except TypeError:
        return None


def whole_number(value: object, what: str, *, least: int = 0) -> int:
    """The value, if it is an integer of at least ``least``."""
    number = as_integer(value)
    if number is None or isinstance(value, bool) or number < least:
        raise InputError(f"{what} must be a whole number from {least} up, not {quoted(value)}")
    return number
