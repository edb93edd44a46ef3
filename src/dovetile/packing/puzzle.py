"""A packing puzzle: what is asked, checked once. The searches live in the modules beside this one."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count as count_from
from itertools import islice, product
from typing import Any, Literal

from dovetile.errors import InputError, unknown, whole_number
from dovetile.geometry import drawings
from dovetile.geometry.catalogue import LETTER_OF, on_grid
from dovetile.geometry.cells import Coordinates
from dovetile.geometry.grid import Grid
from dovetile.geometry.grids import grid_named, usual_grid
from dovetile.geometry.shapes import Polyform, Shape, shape_on
from dovetile.packing.answers import Answer, Counts, Placement
from dovetile.packing.pieces import Form, Forms, Piece, checked_colours, count_range, forms_of_each
from dovetile.results import Drawable
from dovetile.search.budget import Budget, OnProgress
from dovetile.search.seeds import Seed
from dovetile.words import quoted

Cells = Iterable[Sequence[int]]


class Puzzle(Drawable):
    """Pieces to be laid in a region, without overlap, so that they cover it.

    ``region`` is a size such as ``"10x6"``, a drawing, a shape or a list of cells.
    ``optional`` cells (or ``"all"``) may stay empty, at most ``max_holes`` of them.
    ``moves`` applies to the pieces that have none of their own. ``grid`` follows from the rest if not given.
    ``fixed`` lays pieces beforehand, each as a ``Placement`` or as ``(name, cells)``; they count as used.
    ``labels`` gives cells names, for ``leaving``.
    ``colours`` colours cells of the region. A coloured cell of a piece may lie on a coloured cell of the
    region if ``fits`` lists that pair of colours, the piece's first; without ``fits``, if they are equal.

    A puzzle does not change once made. Its ``pieces`` all have moves and a name: by default the next free
    letter, except that the members of ``PENTOMINOES`` and ``TETROMINOES`` keep their own where they can.
    """

    def __init__(
        self,
        region: str | Iterable[str] | Cells,
        pieces: Iterable[Piece | Shape],
        *,
        optional: Cells | Literal["all"] | None = None,
        moves: str | None = None,
        grid: str | None = None,
        fixed: Iterable[Placement | tuple[str, Cells]] = (),
        labels: Mapping[str, Sequence[int]] | None = None,
        colours: Mapping[Coordinates, str] | None = None,
        fits: Iterable[Sequence[str]] | None = None,
        max_holes: int | None = None,
    ) -> None:
        if not isinstance(pieces, Iterable) or isinstance(pieces, str | Polyform | Mapping):
            raise InputError(f"pieces is a list of pieces or shapes, not {quoted(pieces)}")
        given = [piece if isinstance(piece, Piece) else Piece(piece) for piece in pieces]
        source = (
            region if isinstance(region, str | Polyform) or not isinstance(region, Iterable) else [*region]
        )
        self._grid = _likely_grid(source, given) if grid is None else grid_named(grid)
        self._grid.allowed(moves or "slide")
        self.region = _as_public(self._grid, _region_cells(self._grid, source))
        self.pieces = _settled(given, self._grid, moves or self._grid.default_moves)
        optional = () if optional is None else optional
        self.optional = frozenset(self.region if optional == "all" else self._inside(optional, "optional"))
        self.max_holes = None if max_holes is None else whole_number(max_holes, "max_holes")
        self.labels = self._checked_labels(labels or {})
        self.colours = checked_colours(colours or {}, self.region, "the region")
        self.fits = None if fits is None else frozenset(map(_colour_pair, fits))
        self.fixed = self._checked_fixed(fixed)
        self._left_open: dict[str, Coordinates] = {}  # what ``leaving`` took out, for pictures

    @property
    def grid(self) -> str:
        return self._grid.name

    @cached_property
    def _forms(self) -> list[Forms]:
        return forms_of_each(self.pieces)

    def _inside(self, cells: Any, what: str) -> tuple[Coordinates, ...]:
        checked = self._grid.checked(cells)
        outside = set(checked).difference(self.region) if checked else ()
        if outside:
            raise InputError(f"{what} cell {list(min(outside))} is not in the region")
        return self._grid.public(checked)

    def _checked_labels(self, labels: Mapping[str, Sequence[int]]) -> dict[str, Coordinates]:
        if not isinstance(labels, Mapping) or not all(isinstance(label, str) and label for label in labels):
            raise InputError(f"labels maps words to cells, not {quoted(labels)}")
        self._inside(labels.values(), "labelled")
        return {label: self._grid.public(self._grid.checked([cell]))[0] for label, cell in labels.items()}

    def _suits(self, form: Form, cells: Iterable[Coordinates]) -> bool:
        """Whether the form's colours may lie on these cells."""
        for ours, cell in zip(form.colours, cells, strict=False):
            theirs = self.colours.get(cell)
            if ours and theirs and not (ours == theirs if self.fits is None else (ours, theirs) in self.fits):
                return False
        return True

    def _checked_fixed(self, fixed: Iterable[Placement | tuple[str, Cells]]) -> tuple[Placement, ...]:
        grid, names = self._grid, {piece.name or "": n for n, piece in enumerate(self.pieces)}
        free = (
            set(self.region)
            if (fixed := list(fixed.items() if isinstance(fixed, Mapping) else fixed))
            else set()
        )
        placements: list[Placement] = []
        used = [0] * len(self.pieces)
        for entry in fixed:
            name, given = (entry.name, entry.cells) if isinstance(entry, Placement) else entry
            if name not in names:
                raise unknown("fixed piece", name, names)
            number, cells = names[name], sorted(grid.checked(given), key=grid.reading_key)
            shape, called = shape_on(grid, cells), f"fixed piece {quoted(name)}"
            forms = [form for form in self._forms[number] if form.cells == shape.cells]
            if not forms:
                raise InputError(f"{called} cannot lie as given, with its shape and moves")
            if not free.issuperset(cells):
                raise InputError(f"{called} lies outside the region or on another fixed piece")
            if isinstance(entry, Placement):
                forms.sort(key=lambda form, wanted=entry.colours: form.colours != wanted)  # type: ignore[misc]
            form = next((form for form in forms if self._suits(form, cells)), None)
            if form is None:
                raise InputError(f"{called} lies on colours that it does not fit")
            used[number] += 1
            most = count_range(self.pieces[number])[1]
            if most is not None and used[number] > most:
                raise InputError(f"{called} is laid more often than its count of {most} allows")
            free.difference_update(cells)
            at = grid.public([grid.origin(cells)])[0]
            placements.append(Placement(number, shape, at, name, form.colours))
        return tuple(placements)

    def _arguments(self) -> dict[str, Any]:
        names = ("region", "pieces", "optional", "grid", "fixed", "labels", "colours", "fits", "max_holes")
        return {name: getattr(self, name) for name in names}

    def _with(self, **changes: Any) -> Puzzle:
        return Puzzle(**self._arguments() | changes)

    def _unchecked(self, **changes: Any) -> Puzzle:
        """As ``_with``, for attributes that are already as the constructor would leave them."""
        other = object.__new__(Puzzle)
        vars(other).update(vars(self), **changes)
        if "pieces" in changes and "_forms" not in changes:
            vars(other).pop("_forms", None)
        return other

    def solve(
        self,
        *,
        seed: Seed = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: OnProgress | None = None,
    ) -> Answer:
        """One solution, or the reason that there is none. A seed picks among the solutions, repeatably."""
        from dovetile.packing.solving import solve

        return solve(self, Budget(timeout, threads, progress), seed)

    def hint(
        self,
        n: int = 1,
        *,
        seed: Seed = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: OnProgress | None = None,
    ) -> Answer:
        """As ``solve``, but the answer holds only the fixed pieces and ``n`` more."""
        from dovetile.packing.solving import hint

        return hint(self, Budget(timeout, threads, progress), n, seed)

    def most(
        self,
        *,
        seed: Seed = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: OnProgress | None = None,
    ) -> Answer:
        """The cover of the most cells, or at a time-out the best yet. See ``covered`` and ``proved_best``."""
        from dovetile.packing.most import most

        return most(self, Budget(timeout, threads, progress), seed)

    def sample(
        self,
        n: int = 1,
        *,
        seed: Seed = None,
        timeout: float | None = None,
        threads: int | None = None,
        progress: OnProgress | None = None,
    ) -> list[list[Placement]]:
        """``n`` solutions, each drawn uniformly, or none if there are none. A time-out raises ``Stopped``."""
        from dovetile.packing.sampling import sample

        return sample(self, Budget(timeout, threads, progress), n, seed)

    def solutions(
        self,
        *,
        distinct: bool = False,
        timeout: float | None = None,
        threads: int | None = None,
        progress: OnProgress | None = None,
    ) -> Iterator[list[Placement]]:
        """Every solution as found, or with ``distinct`` one of each class. A time-out raises ``Stopped``."""
        from dovetile.packing.listing import solutions

        return solutions(self, Budget(timeout, threads, progress), distinct)

    def count(
        self,
        *,
        total_only: bool = False,
        timeout: float | None = None,
        threads: int | None = None,
        progress: OnProgress | None = None,
        memory: int | None = None,
    ) -> Counts:
        """How many solutions there are. ``memory`` bounds the bytes spent on remembering partial counts."""
        from dovetile.packing.counting import count

        return count(self, Budget(timeout, threads, progress), total_only, memory)

    def leaving(self, *labels: str) -> Puzzle:
        """This puzzle without the cells that carry these labels: ``calendar.leaving("Dec", "25")``."""
        folded = {label.casefold(): cell for label, cell in self.labels.items()}
        gone = set()
        for label in map(str, labels):
            cell = self.labels.get(label, folded.get(label.casefold()))
            if cell is None:
                raise unknown("label", label, self.labels)
            gone.add(cell)
        rest = self._with(
            region=[cell for cell in self.region if cell not in gone],
            optional=self.optional - gone,
            labels={label: cell for label, cell in self.labels.items() if cell not in gone},
            colours={cell: colour for cell, colour in self.colours.items() if cell not in gone},
        )
        rest._left_open = self._left_open | {label: at for label, at in self.labels.items() if at in gone}
        return rest

    def __eq__(self, other: object) -> bool:
        return self._arguments() == other._arguments() if isinstance(other, Puzzle) else NotImplemented

    def __hash__(self) -> int:
        return hash((self.region, self.pieces))

    def __repr__(self) -> str:
        return f"<Puzzle: {len(self.pieces)} pieces, {len(self.region)} {self.grid} cells>"


def _likely_grid(region: Any, pieces: Sequence[Piece]) -> Grid:
    for shape in [region, *(piece.shape for piece in pieces)]:
        if isinstance(shape, Polyform) and shape.grid is not usual_grid():
            return shape.grid
    if isinstance(region, str):
        return usual_grid(drawings.parse_size(region))
    sample = region[0] if isinstance(region, list) and region else None
    return usual_grid(sample if isinstance(sample, list | tuple) else None)


def _as_public(grid: Grid, cells: Iterable[Coordinates]) -> tuple[Coordinates, ...]:
    """In batches, between which Ctrl-C can strike."""
    source, public = iter(cells), list[Coordinates]()
    while batch := grid.public(islice(source, 50_000)):
        public += batch
    return tuple(public)


def _region_cells(grid: Grid, region: Any) -> Iterable[Coordinates]:
    if isinstance(region, Polyform):
        return on_grid(region, grid).cells
    if isinstance(region, str) and (box := drawings.box_of(grid, region)) is not None:
        return box
    if isinstance(region, str) or (isinstance(region, list) and region and isinstance(region[0], str)):
        return drawings.read(grid, region)
    return sorted(grid.checked(region), key=grid.reading_key)


def _settled(pieces: Sequence[Piece], grid: Grid, moves: str) -> tuple[Piece, ...]:
    """The pieces on the puzzle's grid, each with a name of its own and its moves."""
    taken: set[str] = set()
    for name in filter(None, (piece.name for piece in pieces)):
        if name in taken:
            raise InputError(f"two pieces are named {quoted(name)}; for copies of one, give it a count")
        taken.add(name)
    names = [piece.name for piece in pieces]
    for number, piece in enumerate(pieces):
        if not piece.name and (letter := LETTER_OF.get(piece.shape)) and letter not in taken:
            names[number] = letter
            taken.add(letter)
    spare = (name for name in _letters() if name not in taken)
    return tuple(
        replace(
            piece,
            shape=on_grid(piece.shape, grid),
            name=name or next(spare),
            moves=piece.moves or moves,
            colours={grid.lifted(cell): colour for cell, colour in piece.colours.items()},
        )
        for piece, name in zip(pieces, names, strict=True)
    )


def _letters() -> Iterator[str]:
    for length in count_from(1):
        yield from map("".join, product("ABCDEFGHIJKLMNOPQRSTUVWXYZ", repeat=length))


def _colour_pair(pair: Sequence[str]) -> tuple[str, str]:
    if not (isinstance(pair, list | tuple) and len(pair) == 2 and all(isinstance(c, str) for c in pair)):
        raise InputError(f"fits lists pairs of colours, the piece's and the region's, not {quoted(pair)}")
    return pair[0], pair[1]
