"""The symmetries of a puzzle.

Pieces are grouped by their forms and their count. A symmetry maps the region onto itself, with its optional
cells, colours and fixed pieces, and each group onto a group of the same size, k-th piece to k-th.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from itertools import zip_longest

from dovetile.cover.symmetry import Symmetry
from dovetile.geometry.grids import Motion
from dovetile.geometry.symmetry import symmetries
from dovetile.packing.encoding import Encoding
from dovetile.packing.pieces import Form, count_range
from dovetile.search.budget import Budget


class Action(Symmetry):
    """What a motion of the puzzle does to its pieces, items and options."""

    def __init__(
        self, owner: Symmetries, motion: Motion, cells: Sequence[int], pieces: Sequence[int]
    ) -> None:
        self.motion = motion
        self.pieces = pieces
        self._owner = owner
        stock_items = owner.encoding.stock_items
        landing = [*pieces, len(pieces)]  # the holes stay the holes
        super().__init__([*cells, *(stock_items[landing[n]] for n in stock_items)], self._image)

    def _image(self, option: int) -> int:
        encoding = self._owner.encoding
        items = encoding.matrix.options[option]
        if option >= encoding.first_hole:
            return self._owner.holes[self.items[items[0]]]
        _, piece, form = encoding.runs[encoding.run_of(option)]
        first_cell = min([self.items[item] for item in items])
        return self._owner.placements(self.pieces[piece], self._owner.moved(form, self.motion))[first_cell]

    def can_fix_a_solution(self) -> bool:
        """False if some piece that is laid once would have to lie on itself, and has no form that can."""
        owner = self._owner
        for piece, forms in enumerate(owner.encoding.forms):
            if owner.encoding.stock.forced and owner.encoding.stock.forced[piece] == (1, 1):
                landing, motion = self.pieces[piece], self.motion
                while landing != piece:
                    landing, motion = self.pieces[landing], owner.encoding.grid.compose(self.motion, motion)
                if all(owner.moved(form, motion) != form for form in forms):
                    return False
        return True


class Symmetries:
    """``actions`` has one entry for each motion that is a symmetry, the identity first.

    Several may act alike, as on a flat region among cubes; ``group`` has one of each.
    """

    def __init__(self, encoding: Encoding, budget: Budget) -> None:
        self.encoding = encoding
        self._budget = budget
        self.moved = cache(self._moved)
        self.placements = cache(self._placements)
        self.actions = list(self._actions())
        self.group = list({self.effect(action): action for action in reversed(self.actions)}.values())[::-1]

    @staticmethod
    def effect(action: Action) -> tuple[int, ...]:
        return (*action.items, *action.pieces)

    def _moved(self, form: Form, motion: Motion) -> Form:
        return form.moved(self.encoding.grid, motion)

    def _placements(self, piece: int, form: Form) -> dict[int, int]:
        """The options that lay a piece in a form, by their first cells."""
        options = self.encoding.matrix.options
        return {options[option][0]: option for option in self._spans[piece, form]}

    @cached_property
    def _spans(self) -> dict[tuple[int, Form], range]:
        runs = self.encoding.runs
        ends = [*(run.first for run in runs[1:]), self.encoding.first_hole]
        return {(run.piece, run.form): range(run.first, end) for run, end in zip(runs, ends, strict=False)}

    @cached_property
    def holes(self) -> dict[int, int]:
        options = self.encoding.matrix.options
        return {options[option][0]: option for option in range(self.encoding.first_hole, len(options))}

    def _actions(self) -> Iterator[Action]:
        puzzle, grid = self.encoding.puzzle, self.encoding.grid
        region = puzzle.region
        marks = [(cell in puzzle.optional, puzzle.colours.get(cell)) for cell in region]
        index = {cell: n for n, cell in enumerate(region)} if puzzle.fixed else {}
        fixed = {
            (p.piece, frozenset(zip_longest(map(index.__getitem__, p.cells), p.colours)))
            for p in puzzle.fixed
        }
        for motion, cells in symmetries(grid, region, self._budget.check):
            pieces = self._piece_map(motion)
            if pieces is None or marks != [marks[n] for n in cells]:
                continue
            if fixed:
                if fixed != {(pieces[p], frozenset((cells[n], c) for n, c in on)) for p, on in fixed}:
                    continue
                items = {index[cell]: item for item, cell in enumerate(self.encoding.cells)}
                cells = [items[cells[n]] for n in items]
            yield Action(self, motion, cells, pieces)

    @cached_property
    def _groups(self) -> dict[tuple[frozenset[Form], object], list[int]]:
        groups: dict[tuple[frozenset[Form], object], list[int]] = {}
        for number, piece in enumerate(self.encoding.puzzle.pieces):
            groups.setdefault((frozenset(self.encoding.forms[number]), count_range(piece)), []).append(number)
        return groups

    def _piece_map(self, motion: Motion) -> list[int] | None:
        puzzle = self.encoding.puzzle
        landing = list(range(len(puzzle.pieces)))
        for (forms, count), members in self._groups.items():
            moves = puzzle.pieces[members[0]].moves
            if moves == "flip" or (moves == "turn" and not motion.reflects):
                continue  # the piece's own moves hold this motion
            image = self.moved(self.encoding.forms[members[0]][0], motion)
            if moves == "turn" and image in forms:
                continue
            twins = self._groups.get((self._orbit(image, moves), count), [])
            if len(twins) != len(members):
                return None
            for piece, twin in zip(members, twins, strict=True):
                landing[piece] = twin
        return landing

    def _orbit(self, form: Form, moves: str | None) -> frozenset[Form]:
        """All the forms of a piece with these moves. They are looked up where a piece has them."""
        for forms, piece in zip(self.encoding.forms, self.encoding.puzzle.pieces, strict=True):
            if piece.moves == moves and form in forms:
                return frozenset(forms)
        return frozenset(self.moved(form, motion) for motion in self.encoding.grid.allowed(moves or "slide"))
