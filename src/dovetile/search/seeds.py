"""Seeds, as every search takes them."""

from __future__ import annotations

from typing import TYPE_CHECKING, Protocol, TypeAlias

from dovetile.errors import InputError, as_integer, quoted

if TYPE_CHECKING:
    import builtins
    from random import Random


class NumPyGenerator(Protocol):
    """A ``Generator`` or a ``RandomState``, known by its method, so that NumPy need not be imported."""

    def bytes(self, length: int, /) -> builtins.bytes: ...


Seed: TypeAlias = "int | Random | NumPyGenerator | None"


def generator(seed: Seed) -> Random:
    """The caller's own generator, or a new one: seeded from NumPy's, or for None the same every time."""
    from random import Random  # late, since most runs need none

    if isinstance(seed, Random):
        return seed
    if callable(draw := getattr(seed, "bytes", None)):
        return Random(int.from_bytes(draw(16)))
    if (number := 0 if seed is None else as_integer(seed)) is None:
        raise InputError(f"seed must be an integer, a random.Random or a NumPy generator, not {quoted(seed)}")
    return Random(number)


def seed_number(seed: Seed) -> int | None:
    """A seed as 64 bits, drawn once from the caller's generator."""
    return None if seed is None else generator(seed).getrandbits(64)
