"""Between the two solvers: opaque sides as labels for the kernel, and labels as sides for the table."""

from __future__ import annotations

from array import array

from dovetile.jigsaw.box import NO_GROUP, Box
from dovetile.jigsaw.pieces import FLAT, JigsawPiece
from dovetile.jigsaw.stock import Labelling
from dovetile.jigsaw.table import Table
from dovetile.search.budget import Budget, paced

_MOST_ENTRIES = 10_000_000  # in one of the kernel's tables, beyond one for each slot


def pairs_to_ask(box: Box) -> int:
    """At most how many calls of ``match`` it takes to learn everything."""
    looks = box.sizes[:]
    for look, twins in box.twins.items():
        looks[box.groups[look]] -= len(twins) - 1
    return sum(looks[group] * looks[group ^ box.flip] for group in paced(range(len(looks)), box.budget)) // 2


def learnt(table: Table) -> Labelling | None:
    """Sides with the same mates get one label. None where mates are too tangled for the kernel."""
    box, budget = table.box, table.box.budget
    mates: dict[int, frozenset[int]] = {}
    shared: dict[frozenset[int], frozenset[int]] = {}
    for slot in paced(range(len(box.looks)), budget):
        if box.looks[slot] == slot:
            found = frozenset(box.looks[other] for other in table.mates(slot))
            mates[slot] = shared.setdefault(found, found)
    # A side never meets itself, so it may be its own mate where that makes it like its mates.
    for look, found in list(mates.items()):
        budget.check()
        if found and look not in box.twins and mates[other := min(found)] | {other} == found | {look}:
            mates[look] = shared.setdefault(found | {look}, found | {look})
    numbers: dict[frozenset[int], int] = {}
    label_of = {
        look: numbers.setdefault(mates[look], len(numbers) + 1) for look in paced(list(mates), budget)
    }
    label_of[NO_GROUP] = 0
    labels = array("i", map(label_of.__getitem__, paced(box.looks, budget)))
    mate_labels = [
        [],
        *(sorted({label_of[look] for look in found}) for found in paced(list(numbers), budget)),
    ]
    if sum(len(mate_labels[label]) ** 2 for label in paced(labels, budget)) > _MOST_ENTRIES + len(labels):
        return None
    return Labelling(labels, box.looks, mate_labels, frame=0, flat=True)


def table_of(labelling: Labelling, budget: Budget) -> Table:
    """A table of the same pieces. A side is 4 * label, plus its direction if the pieces may not turn."""
    labels, mates = labelling.labels, labelling.mates
    flat = labelling.frame if labelling.flat else None
    directions, across = (0, 0) if labelling.turning else (3, 2)
    sides = [
        FLAT if labels[s] == flat else 4 * labels[s] + (s & directions)
        for s in paced(range(len(labels)), budget)
    ]
    pieces = [JigsawPiece(None, sides[first : first + 4]) for first in paced(range(0, len(sides), 4), budget)]

    def match(side: int, other: int) -> bool:
        return (side ^ other) & 3 == across and other >> 2 in mates[side >> 2]

    def key(side: int) -> int:
        return min((side >> 2, *mates[side >> 2]))

    paired = all(len(each) < 2 for each in paced(mates, budget))
    return Table(Box(pieces, None, key if paired else None, budget), match)
