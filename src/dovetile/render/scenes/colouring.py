"""Colours or letters for the pieces of a packing, such that neighbours differ."""

from collections.abc import Sequence

from dovetile.packing.model import Model
from dovetile.packing.pieces import Placement
from dovetile.render import palette

_RADIX = 2**32 + 12_345_679  # beyond any coordinate, and unround so that codes hash well


def _code(cell: Sequence[int]) -> int:
    """One number for a cell, such that a shift is a sum."""
    return cell[0] + _RADIX * (cell[1] + _RADIX * cell[2] if len(cell) > 2 else cell[1])


def numbered_apart(
    puzzle: Model, placements: Sequence[Placement], wishes: list[int], choices: int
) -> list[int]:
    """For each placement the number that it wishes for, or the next that no earlier neighbour has."""
    numbers: list[int] = []
    shown: dict[int, int] = {}
    looks: dict[int, tuple[list[int], list[int]]] = {}  # by the shape's identity: hashing it is slow
    for placement, wish in zip(placements, wishes, strict=True):
        shape, at = placement.shape, _code(placement.at)
        if id(shape) not in looks:
            around = {other for cell in shape for other in puzzle.region.grid.neighbours(cell)}.difference(
                shape
            )
            looks[id(shape)] = list(map(_code, shape)), list(map(_code, around))
        inside, rim = looks[id(shape)]
        near = [shown.get(at + step) for step in rim]
        number = wish % choices
        if number in near:
            free = (n % choices for n in range(wish, wish + choices) if n % choices not in near)
            number = next(free, number)
        numbers.append(number)
        for step in inside:
            shown[at + step] = number
    return numbers


def colours_of(puzzle: Model, placements: Sequence[Placement]) -> list[str]:
    """A piece keeps its own colour, unless a neighbour has it."""
    numbers = numbered_apart(puzzle, placements, [laid.piece for laid in placements], palette.SIZE)
    return [palette.colour(number) for number in numbers]
