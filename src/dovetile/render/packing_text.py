"""A packing as lines for a terminal, and the colours that its pictures share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from dovetile.geometry.drawings import TooSparse
from dovetile.packing.answers import Placement
from dovetile.packing.puzzle import Puzzle
from dovetile.render import palette, terminal
from dovetile.words import printable

_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
_RADIX = 2**32 + 12_345_679  # beyond any coordinate, and unround so that codes hash well


def _code(cell: Sequence[int]) -> int:
    """One number for a cell, such that a shift is a sum."""
    return cell[0] + _RADIX * (cell[1] + _RADIX * cell[2] if len(cell) > 2 else cell[1])


def _told_apart(
    puzzle: Puzzle, placements: Sequence[Placement], wishes: list[int], choices: int
) -> list[int]:
    """For each placement the number that it wishes for, or the next that no earlier neighbour has."""
    numbers: list[int] = []
    shown: dict[int, int] = {}
    looks: dict[int, tuple[list[int], list[int]]] = {}  # by the shape's identity: hashing it is slow
    for placement, wish in zip(placements, wishes, strict=True):
        shape, at = placement.shape, _code(placement.at)
        if id(shape) not in looks:
            around = {other for cell in shape for other in puzzle._grid.neighbours(cell)}.difference(shape)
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


def colours_of(puzzle: Puzzle, placements: Sequence[Placement]) -> list[str]:
    """A piece keeps its own colour, unless a neighbour has it."""
    numbers = _told_apart(puzzle, placements, [laid.piece for laid in placements], palette.SIZE)
    return [palette.colour(number) for number in numbers]


def lines_of(puzzle: Puzzle, placements: Sequence[Placement], colour: bool) -> Iterator[str]:
    """The board in letters: the pieces' own names where that is clear, or else letters with a key."""
    names = [laid.name for laid in placements]
    own = len(set(names)) == len(names) and all(len(name) == 1 and name in _LETTERS for name in names)
    letters = names
    if not own:
        numbers = _told_apart(puzzle, placements, list(range(len(names))), len(_LETTERS))
        letters = [_LETTERS[number] for number in numbers]
    bare = ("-", palette.BOARD)
    marks = {cell: bare for cell in puzzle.region}  # noqa: C420, since Ctrl-C cannot stop dict.fromkeys
    tints = colours_of(puzzle, placements) if colour else letters
    for laid, letter, tint in zip(placements, letters, tints, strict=True):
        marks.update(dict.fromkeys(laid.cells, (letter, tint)))
    try:
        yield from terminal.rows_of(puzzle._grid, marks, colour)
    except TooSparse:
        yield "The cells lie too far apart to be drawn as text, so here are those of each piece."
        yield from (f"{printable(laid.name)}: {list(map(list, laid.cells))}" for laid in placements)
        return
    if not own and len(set(names)) > 1 and len(names) <= len(_LETTERS):
        yield ""
        yield "  ".join(f"{a}={printable(name)}" for a, name in zip(letters, names, strict=True))
