"""The best cover as an integer programme: an unknown from 0 to 1 for each placement."""

from collections.abc import Sequence
from itertools import accumulate
from math import floor, gcd, isfinite

import highspy

from dovetile import tuning
from dovetile.packing.highs import Programme
from dovetile.packing.model import Model
from dovetile.packing.pieces import Placement
from dovetile.packing.placements import Encoding
from dovetile.search.budget import Budget

_MARGIN = 1e-3  # far above the error of floating point, and far below one cell


def best_cover(
    puzzle: Model, start: Sequence[Placement], effort: int, budget: Budget
) -> tuple[list[Placement], int]:
    """The best cover found from a start, checked in whole numbers, and the most cells that any covers."""
    encoding = Encoding(puzzle, budget)
    options = encoding.matrix.options[: encoding.first_hole]
    most = [most for _, most in encoding.matrix.ranges]
    placements = list(map(encoding.placement, range(len(options))))
    unit = gcd(*(len(laid.shape) for laid in placements))
    entries = [item for option in options for item in option]

    model, size = Programme(budget, mip_rel_gap=0.0), len(options)
    highs = model.highs
    highs.addRows(len(most), [0] * len(most), most, 0, [], [], [])
    gains = [-(len(laid.shape) // unit) for laid in placements]
    starts = [0, *accumulate(map(len, options[:-1]))]
    highs.addCols(size, gains, [0] * size, [1] * size, len(entries), starts, entries, [1] * len(entries))
    highs.changeColsIntegrality(size, range(size), [highspy.HighsVarType.kInteger] * size)
    known = set(start)
    highs.setSolution(size, range(size), [float(laid in known) for laid in placements])
    if (
        model.run(mip_max_nodes=min(2**30, 1 + effort // (tuning.PROGRAMME_ENTRY_WORK * len(entries))))
        == "failed"
    ):
        return [], len(encoding.cells)

    chosen = [n for n, value in enumerate(highs.getSolution().col_value) if value > 0.5]
    for item in (item for n in chosen for item in options[n]):
        most[item] -= 1
    bound = -highs.getInfo().mip_dual_bound
    return (
        [placements[n] for n in chosen] if min(most) >= 0 else [],
        unit * floor(bound + _MARGIN) if isfinite(bound) else len(encoding.cells),
    )
