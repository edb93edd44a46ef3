"""What a packing search returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from dovetile.geometry.cells import Coordinates
from dovetile.geometry.motions import Moves
from dovetile.packing.model import Model
from dovetile.packing.pieces import Placement
from dovetile.results import Drawable, Verdict

ReasonKind = Literal["area", "uncoverable", "island", "weights", "holes", "exhausted"]


@dataclass(frozen=True)
class Reason:
    """Why a puzzle has no solution. ``docs/reasons.md`` explains each kind.

    Attributes:
        kind: The form of the proof.
        message: The proof in words.
        modulus: For a ``weights`` or ``holes`` reason.
        cells: The weight of each cell. Those at fault in an ``uncoverable`` or ``island`` reason weigh 1.
        pieces: The weight of each piece, by name.
        solvable_with: Freer moves that are known to allow a solution.

    >>> reason = dt.load("examples/cut-chessboard.toml").solve().reason
    >>> reason.kind, sorted(set(reason.cells.values()))
    ('weights', [-1, 1])
    """

    kind: ReasonKind
    message: str
    modulus: int | None = None
    cells: Mapping[Coordinates, int] = field(default_factory=dict, repr=False, hash=False)
    pieces: Mapping[str, int] = field(default_factory=dict, repr=False, hash=False)
    solvable_with: Moves | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Answer(Verdict, Drawable):
    """What a search for one solution gives. It is true only if solved.

    Attributes:
        status: Whether there is a solution, or the search was stopped first.
        puzzle: What was asked.
        placements: The pieces in the order laid.
        reason: Why there is no solution.
        hidden: For a hint, how many placements of its solution are not shown.
        proved_best: For a best cover, whether no larger one exists.

    >>> answer = dt.Puzzle("20x3", dt.PENTOMINOES).solve()
    >>> bool(answer), answer.status, answer.covered
    (True, 'solved', 60)
    """

    status: Literal["solved", "impossible", "stopped"]
    puzzle: Model = field(repr=False, compare=False)
    placements: list[Placement] = field(default_factory=list)
    reason: Reason | None = None
    hidden: int | None = field(default=None, repr=False)
    proved_best: bool | None = field(default=None, repr=False)

    @property
    def covered(self) -> int:
        """How many cells the placements cover."""
        return sum(len(laid.shape) for laid in self.placements)


@dataclass(frozen=True)
class Counts(Verdict):
    """How many solutions there are. A number is None if it was not asked for, or the count was stopped.

    Attributes:
        status: Whether the count was finished.
        total: Every solution.
        up_to_rotation: Those that a rotation of the puzzle carries onto each other count once.
        up_to_symmetry: Reflections count too.

    >>> dt.Puzzle("20x3", dt.PENTOMINOES).count(total_only=True)
    Counts(status='solved', total=8, up_to_rotation=None, up_to_symmetry=None)
    """

    status: Literal["solved", "stopped"]
    total: int | None = None
    up_to_rotation: int | None = None
    up_to_symmetry: int | None = None
