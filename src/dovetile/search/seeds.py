"""Seeds, as every search takes them."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

from dovetile.errors import InputError, as_integer, quoted

if TYPE_CHECKING:
    from random import Random

Seed: TypeAlias = "int | Random | None"


def generator(seed: Seed) -> Random:
    """The caller's own generator, or a new one. None gives the same one every time."""
    from random import Random  # late, since most runs need none

    if isinstance(seed, Random):
        return seed
    if (number := 0 if seed is None else as_integer(seed)) is None:
        raise InputError(f"seed must be an integer or a random.Random, not {quoted(seed)}")
    return Random(number)


def seed_number(seed: Seed) -> int | None:
    """A seed as 64 bits, drawn once from the caller's generator."""
    return None if seed is None else generator(seed).getrandbits(64)
