"""The periodic tilings of a shape that may slide, turn or flip."""

from collections.abc import Iterable, Sequence

from dovetile._kernel.plane import Classifier
from dovetile.errors import Stopped
from dovetile.geometry.motions import Moves
from dovetile.geometry.shapes import Shape
from dovetile.plane.classifier import KINDS, TOO_LARGE, Goal, Pose, classifier_of, finish, placed
from dovetile.plane.lattices import Lattice, sliding_lattices
from dovetile.plane.tilings import Tiling, flat_shape, is_connected, tiling_on
from dovetile.search.budget import Budget, OnProgress, paced


def periodic_tilings(
    shape: Shape | Iterable[str],
    *,
    moves: Moves = "slide",
    timeout: float | None = None,
    threads: int | None = None,
    progress: OnProgress | None = None,
) -> list[Tiling]:
    """Every lattice along which a shape tiles by sliding or, with freer moves, one periodic tiling.

    The list is empty only where a finished search has shown that there is none.

    Args:
        shape: A ``Polyomino``, ``Polyhex`` or ``Polyiamond``, or the rows of a drawing of squares.
        moves: What the tiles may do.
        timeout: The most seconds to spend. By default there is no limit.
        threads: How many to use. By default, one for each core.
        progress: Called about ten times a second with how far the search has come.

    >>> [tiling.vectors for tiling in dt.plane.periodic_tilings([".#.", "###", ".#."])]
    [((2, 1), (-1, 2)), ((-2, 1), (1, 2))]
    """
    return tilings_of(flat_shape(shape), moves, Budget(timeout, threads, progress))


def tilings_of(shape: Shape, moves: str, budget: Budget) -> list[Tiling]:
    grid = shape.grid
    grid.allowed(moves)
    connected = is_connected(shape, budget)
    if moves == "slide":
        lattices: Iterable[Lattice]
        if connected:
            cuts = finish(classifier_of(shape, Goal.LATTICES, moves), budget).cuts
            lattices = {Lattice.spanned(pose[1:] for pose in cut) for cut in paced(cuts, budget)}
        else:
            lattices = sliding_lattices(grid, shape.cells, budget)
        return [tiling_on(shape, lattice) for lattice in paced(sorted(lattices), budget)]
    if not connected and (lattice := next(sliding_lattices(grid, shape.cells, budget), None)):
        return [tiling_on(shape, lattice)]
    classifier = finish(classifier_of(shape, Goal.CLASS, moves, connected), budget)
    if KINDS[classifier.kind] == "unknown":
        raise Stopped(TOO_LARGE)
    tiling = tiling_found(shape, classifier, budget)
    return [tiling] if tiling else []


def tiling_found(shape: Shape, classifier: Classifier, budget: Budget) -> Tiling | None:
    if cuts := classifier.cuts:
        lattice, poses = _generated(shape, cuts[0])
    elif classifier.patch:
        lattice, poses = Lattice(*classifier.lattice), [pose for pose, _ in classifier.patch]
    else:
        return None
    return tiling_on(shape, lattice, [shape.cells, *(placed(shape, pose, budget) for pose in poses[1:])])


def _generated(shape: Shape, generators: Sequence[Pose]) -> tuple[Lattice, list[Pose]]:
    """The slides in the group that these poses generate, and one pose for each of its motions.

    Two poses with one motion differ by a slide, and by Schreier's lemma those met here span them all.
    """
    grid = shape.grid
    poses = [(0, 0, 0)]
    slides = []
    for number, x, y in poses:
        motion = grid.motions[number]
        for other, *by in generators:
            product = grid.motions.index(grid.compose(motion, grid.motions[other]))
            dx, dy = motion.vector(by)
            if known := next((pose for pose in poses if pose[0] == product), None):
                slides.append((x + dx - known[1], y + dy - known[2]))
            else:
                poses.append((product, x + dx, y + dy))
    return Lattice.spanned(slides), poses
