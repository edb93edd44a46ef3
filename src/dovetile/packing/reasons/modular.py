"""Weights modulo a prime power, by elimination.

The weightings under which every row so far weighs 0 are kept as a list of generators. Each unknown holds its
weight under all of them at once, as the lanes of one integer, so that weighing a row is a few additions.
"""

from collections.abc import Sequence
from math import gcd

from dovetile import tuning
from dovetile.packing.reasons.remainder import Bounds
from dovetile.search.steps import Steps

_ROWS_AT_ONCE = 200


class _Generators:
    def __init__(self, modulus: int, weights: list[int | None], longest_row: int) -> None:
        self.modulus = modulus
        self.weights = weights  # None for an unknown that no row has named yet
        self.cost = 0
        largest = (modulus * max(modulus + 1, longest_row)).bit_length()
        self._shift = largest + modulus.bit_length()
        self._inverse = (1 << self._shift) // modulus + 1
        self._width = self._shift + largest + 1
        self._quotient = (1 << largest + 1) - 1
        self._quotients = self.lanes = 0
        self._free: list[int] = []
        self._known: list[int] = []

    def reduced(self, packed: int) -> int:
        """Every lane modulo the modulus, dividing by multiplication."""
        return packed - self.modulus * (packed * self._inverse >> self._shift & self._quotients)

    def lane(self, packed: int, lane: int) -> int:
        return packed >> lane * self._width & self._quotient

    def nonzero(self, packed: int) -> dict[int, int]:
        self.cost += 200 * self.lanes
        return {lane: value for lane in range(self.lanes) if (value := self.lane(packed, lane))}

    def open(self, unknown: int) -> None:
        """Add the generator that weighs this unknown alone."""
        if not self._free:
            self._free.append(self.lanes)
            self._quotients |= self._quotient << self.lanes * self._width
            self.lanes += 1
        self.weights[unknown] = 1 << self._free.pop() * self._width
        self._known.append(unknown)

    def impose(self, row: Sequence[int]) -> None:
        """Keep the weightings under which this row weighs 0."""
        weights, modulus = self.weights, self.modulus
        new = [unknown for unknown in row if weights[unknown] is None]
        follows = new.pop() if new and new.count(new[-1]) == 1 else None
        for unknown in dict.fromkeys(new):
            self.open(unknown)
        total = self.reduced(sum([weights[unknown] or 0 for unknown in row]))
        self.cost += (200 + 6 * self.lanes) * (len(row) + 3)
        if follows is not None:
            weights[follows] = self.reduced(total * (modulus - 1))
            self._known.append(follows)
        elif total:
            self._eliminate(self.nonzero(total))

    def _eliminate(self, values: dict[int, int]) -> None:
        """The pivot's weight divides the others', so it cancels them. Then it is scaled to cancel itself."""
        modulus, weights = self.modulus, self.weights
        pivot = min(reversed(values), key=lambda lane: gcd(values[lane], modulus))
        divisor = gcd(values[pivot], modulus)
        inverse = pow(values[pivot] // divisor, -1, modulus)
        factors = {lane: -(value // divisor) * inverse for lane, value in values.items()}
        factors[pivot] = modulus // divisor - 1
        change = sum(factor % modulus << lane * self._width for lane, factor in factors.items())
        place = pivot * self._width
        mask = self._quotient << place
        for unknown in self._known:
            if own := (packed := weights[unknown] or 0) & mask:
                weights[unknown] = self.reduced(packed + (own >> place) * change)
                self.cost += 500 + 30 * self.lanes
        self.cost += (70 + self.lanes) * len(self._known)
        if divisor == 1:
            self._free.append(pivot)


def modular_weights(
    rows: Sequence[Sequence[int]], ranges: Sequence[Bounds], modulus: int
) -> Steps[list[list[int]]]:
    """Some weightings under which each row weighs 0 and the whole does not; none if there is no such.

    ``modulus`` is a prime power. An unknown whose range is not one number weighs 0.
    """
    weights: list[int | None] = [None if least == most else 0 for least, most in ranges]
    found = _Generators(modulus, weights, max(map(len, rows), default=0))
    for row in rows:
        found.impose(row)
        if found.cost > 1000 * _ROWS_AT_ONCE:
            yield found.cost
            found.cost = 0
    whole = 0
    for unknown, (least, _) in enumerate(ranges):
        if weights[unknown] is None and least:
            found.open(unknown)
        whole = found.reduced(whole + least % modulus * (weights[unknown] or 0))
        if not unknown % _ROWS_AT_ONCE:
            yield min(len(ranges), _ROWS_AT_ONCE) * (500 + 30 * found.lanes)
    weightings = []
    for lane in list(found.nonzero(whole))[: tuning.WEIGHTINGS]:
        yield 200 * len(weights)
        weightings.append([found.lane(packed or 0, lane) for packed in weights])
    yield found.cost
    return weightings
