"""Between the two solvers: opaque sides as labels for the kernel, and labels as sides for the matcher."""

from array import array

from dovetile import tuning
from dovetile.jigsaw.by_label.stock import Labelling
from dovetile.jigsaw.by_match.index import NO_GROUP, SideIndex
from dovetile.jigsaw.by_match.matcher import Matcher
from dovetile.jigsaw.pieces import FLAT, JigsawPiece
from dovetile.search.budget import Budget, paced


def pairs_to_ask(index: SideIndex) -> int:
    """At most how many calls of ``match`` it takes to learn everything."""
    looks = index.sizes[:]
    for look, twins in index.twins.items():
        looks[index.groups[look]] -= len(twins) - 1
    return (
        sum(looks[group] * looks[group ^ index.flip] for group in paced(range(len(looks)), index.budget)) // 2
    )


def learnt(matcher: Matcher) -> Labelling | None:
    """Sides with the same mates get one label. None where mates are too tangled for the kernel."""
    index, budget = matcher.index, matcher.index.budget
    mates: dict[int, frozenset[int]] = {}
    shared: dict[frozenset[int], frozenset[int]] = {}
    for slot in paced(range(len(index.looks)), budget):
        if index.looks[slot] == slot:
            found = frozenset(index.looks[other] for other in matcher.mates(slot))
            mates[slot] = shared.setdefault(found, found)
    # Under a rule such as "equal colours match", each side has all the others of its colour as mates, but not
    # itself. Adding itself is harmless, as no side can meet itself, and gives them all the same mates.
    for look, found in list(mates.items()):
        budget.check()
        if found and look not in index.twins and mates[other := min(found)] | {other} == found | {look}:
            mates[look] = shared.setdefault(found | {look}, found | {look})
    numbers: dict[frozenset[int], int] = {}
    label_of = {
        look: numbers.setdefault(mates[look], len(numbers) + 1) for look in paced(list(mates), budget)
    }
    label_of[NO_GROUP] = 0
    labels = array("i", map(label_of.__getitem__, paced(index.looks, budget)))
    mate_labels = [
        [],
        *(sorted({label_of[look] for look in found}) for found in paced(list(numbers), budget)),
    ]
    if sum(len(mate_labels[label]) ** 2 for label in paced(labels, budget)) > tuning.LEARNT_ENTRIES + len(
        labels
    ):
        return None
    return Labelling(labels, index.looks, mate_labels, frame=0, flat=True)


def matcher_of(labelling: Labelling, budget: Budget) -> Matcher:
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
    return Matcher(SideIndex(pieces, None, key if paired else None, budget), match)
