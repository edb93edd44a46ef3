"""The plainest reasons: the areas differ, no piece reaches a cell, or a piece fits nowhere."""

from collections.abc import Sequence
from itertools import product

from dovetile.geometry.cells import Coordinates
from dovetile.packing.answers import Reason
from dovetile.packing.areas import adds_up
from dovetile.packing.placements import fitting
from dovetile.packing.reasons.remainder import Remainder
from dovetile.search.budget import batches
from dovetile.search.steps import Steps
from dovetile.words import counted, joined


def by_area(board: Remainder) -> Reason | None:
    supplies, area = [supply for supply in board.supplies() if supply[2] != 0], len(board.cells)
    if adds_up(supplies, area, board.holes):
        return None
    least = sum(size * least for size, least, _ in supplies)
    most = sum(size * (area if most is None else most) for size, _, most in supplies)
    left = " left" * bool(board.puzzle.fixed)
    region = f"the region has {counted(area, 'cell')}{left}"
    if least > area:
        message = (
            f"the pieces{left} have {'at least ' * (least < most)}{counted(least, 'cell')}, but {region}"
        )
    else:
        region += f", of which at most {board.holes:,} may stay empty" * bool(board.holes)
        message = f"{region}, and {shortfall([size for size, _, _ in supplies], most, area, board.holes)}"
    return Reason("area", message)


def shortfall(sizes: Sequence[int], most: int, area: int, holes: int) -> str:
    """Why pieces of these sizes, which cover ``most`` cells at best, miss an area."""
    if most < area - holes:
        return f"the pieces cover only {most:,}"
    listed = joined([str(size) for size in sorted(set(sizes))])
    limited = adds_up([(size, 0, None) for size in sizes], area, holes)
    return f"pieces of {listed} cells{', in the numbers allowed,' * limited} cannot add up to that"


def by_reach(board: Remainder) -> Steps[Reason | None]:
    bare = yield from unreached(board)
    if required := [cell for cell in bare if cell not in board.optional]:
        more = f", nor {counted(len(required) - 1, 'other')}" * (len(required) > 1)
        message = f"no piece can cover cell {list(required[0])}{more}"
        return Reason("uncoverable", message, cells=dict.fromkeys(required, 1))
    if len(bare) > board.holes:
        message = f"no piece can cover {counted(len(bare), 'cell')}, and at most {board.holes} may stay empty"
        return Reason("uncoverable", message, cells=dict.fromkeys(bare, 1))
    return None


def unreached(board: Remainder) -> Steps[list[Coordinates]]:
    """Each form in turn is laid, by each of its cells, on the cells that nothing has reached yet."""
    yield 100 * len(board.cells)
    usable = [forms for forms, (_, most) in zip(board.forms, board.given, strict=True) if most != 0]
    ways = [(form, handle) for forms in usable for form in forms for handle in range(len(form.cells))]
    bare: list[int] = []
    for batch in batches(range(len(board.cells))):
        for form, handle in ways:
            if not batch:
                break
            yield (3000 + 200 * len(batch)) * len(form.cells)
            reached = set[int]().union(*fitting(board.puzzle, board.cells, form, board.budget, batch, handle))
            batch = [number for number in batch if number not in reached]
        bare += batch
    return [board.cells[number] for number in bare]


def by_misfit(board: Remainder) -> Steps[Reason | None]:
    """A piece with no placement may weigh anything, so it alone makes a ``weights`` reason."""
    for members, forms, (least, _) in zip(board.members, board.forms, board.forced, strict=True):
        if not least:
            continue
        for batch, form in product(batches(range(len(board.cells))), forms):
            yield (3000 + 200 * len(batch)) * len(form.cells)
            if fitting(board.puzzle, board.cells, form, board.budget, batch):
                break
        else:
            names = [board.original.pieces[member].name or "" for member in members]
            which = f"piece {names[0]}" + " or one like it" * (len(names) > 1)
            return Reason(
                "weights", f"{which} must be used, and fits nowhere", 0, {}, dict.fromkeys(names, -1)
            )
    return None
