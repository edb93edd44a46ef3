"""Sizes past which input is refused before anything is allocated. ``docs/formats.md`` lists them."""

from dovetile.errors import InputError

FILE_BYTES = 256 * 2**20
UNPACKED_BYTES = 64 * 2**20
NESTING = 100
DIGITS = 100
XML_ELEMENTS = 500_000
CELLS = 16_000_000
DRAWING_CHARACTERS = 4 * CELLS
DRAWING_LINES = 1_000_000
COORDINATE = 10**9
PLACEMENTS = 20_000_000
LOOSE_PIECES = 100_000


def within(amount: int, limit: int, what: str) -> None:
    """Refuse an ``amount`` of ``what`` (a plural, such as "cells") that is over the limit."""
    if amount > limit:
        raise InputError(f"{amount:,} {what} is over the limit of {limit:,}")
