"""Whether a shape tiles the plane, in which way, and the evidence."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from dovetile.errors import InputError, Stopped
from dovetile.geometry.shapes import Shape
from dovetile.plane.coronas import Coronas, Heesch
from dovetile.plane.engine import KINDS, TOO_LARGE, Goal, Pose, classifier_of, finish, placed
from dovetile.plane.periodic import tiling_found
from dovetile.plane.tilings import Tiling, flat_shape, is_connected
from dovetile.results import Drawable, Verdict
from dovetile.search.budget import Budget, OnProgress

_MEANINGS = {
    "holes": "it encloses cells that no copy can reach, so it does not tile the plane",
    "translation": "it tiles the plane by sliding alone",
    "half_turn": "it tiles the plane by slides and half turns (Conway's criterion)",
    "isohedral": "it tiles the plane, with symmetries that carry any tile to any other",
    "anisohedral": "it tiles the plane, but never with symmetries that carry any tile to any other",
    "non_tiler": "it does not tile the plane",
}


@dataclass(frozen=True)
class Classification(Verdict, Drawable):
    """A shape's class, ``kind``, with a ``tiling`` if it tiles and ``heesch`` if it is a ``non_tiler``."""

    shape: Shape = field(repr=False)
    kind: str
    message: str = field(repr=False)
    tiling: Tiling | None = None
    heesch: Heesch | None = None

    @property
    def status(self) -> str:
        return "stopped" if self.kind == "unknown" else "solved"


def classify(
    shape: Shape | Iterable[str],
    *,
    timeout: float | None = None,
    threads: int | None = None,
    progress: OnProgress | None = None,
) -> Classification:
    """The first class that holds for a connected shape of squares, hexagons or triangles.

    The classes are ``holes``, ``translation``, ``half_turn``, ``isohedral``, ``anisohedral`` and
    ``non_tiler``; or ``unknown`` if the time runs out. No method is known that ends for every shape.

    >>> classify(["#.#", "###"]).kind
    'half_turn'
    """
    return classification(flat_shape(shape), Budget(timeout, threads, progress))


def classification(shape: Shape, budget: Budget) -> Classification:
    try:
        if not is_connected(shape, budget):
            raise InputError("only a connected shape has a class, and these cells do not all join by sides")
        classifier = finish(classifier_of(shape, Goal.HEESCH), budget)
        kind = KINDS[classifier.kind]
        if kind == "unknown":
            raise Stopped(TOO_LARGE)
        if kind != "non_tiler":
            return Classification(shape, kind, _MEANINGS[kind], tiling_found(shape, classifier, budget))
        whole = _coronas(shape, classifier.without_holes, budget)
        holed = _coronas(shape, classifier.with_holes, budget)
    except Stopped as stop:
        return Classification(shape, "unknown", str(stop))
    hc, hh = len(whole) - 1, len(holed) - 1
    heesch = Heesch(shape, hc, hh, whole, holed if hh > hc else whole)
    return Classification(shape, kind, _MEANINGS[kind], heesch=heesch)


def _coronas(shape: Shape, tiles: Sequence[tuple[Pose, int]], budget: Budget) -> Coronas:
    return tuple(
        tuple(placed(shape, pose, budget) for pose, _ in corona)
        for _, corona in groupby(tiles, key=lambda tile: tile[1])
    )
