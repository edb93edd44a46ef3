"""Puzzles for the tests, and a plain oracle that shares no code with the solvers."""

import random
from collections import Counter

from hypothesis import strategies as st

from dovetile.jigsaw import FLAT, JigsawPiece


def turned(sides, turns):
    sides = tuple(sides)
    return sides[4 - turns % 4 :] + sides[: 4 - turns % 4]


def grid_sides(width, height, join, border=FLAT):
    """The sides of each cell in reading order. ``join()`` gives the two sides of each join."""
    sides = [[border] * 4 for _ in range(width * height)]
    for y in range(height):
        for x in range(width):
            if x + 1 < width:
                sides[y * width + x][1], sides[y * width + x + 1][3] = join()
            if y + 1 < height:
                sides[y * width + x][2], sides[(y + 1) * width + x][0] = join()
    return sides


def box(width, height, seed=0, *, labels=None, first=1, wrap=None, shuffle=True):
    """Pieces named ``first`` and up. Label n fits -n, and each join has its own unless ``labels`` limits
    them.
    """
    rng, numbers = random.Random(seed), iter(range(first, 10**9))

    def join():
        label = (rng.randint(1, labels) if labels else next(numbers)) * rng.choice((1, -1))
        return (wrap(label), wrap(-label)) if wrap else (label, -label)

    sides = grid_sides(width, height, join)
    pieces = [JigsawPiece(n, turned(each, shuffle * rng.randrange(4))) for n, each in enumerate(sides, first)]
    if shuffle:
        rng.shuffle(pieces)
    return pieces


def opposite(one, other):
    return one == -other


def kind_of(label):
    return "tab" if label > 0 else "blank"


def names(rows):
    return [[laid and laid.piece.name for laid in row] for row in rows]


def picture(rows):
    return tuple(tuple(laid.sides for laid in row) for row in rows)


def turned_picture(rows):
    return tuple(tuple(turned(sides, 1) for sides in column) for column in zip(*rows[::-1], strict=True))


def turns_of(rows):
    pictures = [rows]
    for _ in range(3):
        pictures.append(turned_picture(pictures[-1]))
    return pictures


def suits(side, outer, frame):
    if frame == "flat":
        return (side is FLAT) == outer
    return frame == "none" or not outer or side == frame


def check(rows, pieces, match, frame="flat", leftovers=()):
    """Asserts that the rows, which may have gaps, are a true assembly."""
    assert len({len(row) for row in rows}) == 1
    used = [laid.piece for row in rows for laid in row if laid] + list(leftovers)
    assert sorted(map(id, used)) == sorted(map(id, pieces))
    for y, row in enumerate(rows):
        for x, laid in enumerate(row):
            if laid:
                assert all(
                    a is b for a, b in zip(laid.sides, turned(laid.piece.sides, laid.turns), strict=True)
                )
                outer = (y == 0, x == len(row) - 1, y == len(rows) - 1, x == 0)
                assert all(suits(*pair, frame) for pair in zip(laid.sides, outer, strict=True))
                assert not (x and row[x - 1]) or match(row[x - 1].sides[1], laid.sides[3])
                assert not (y and rows[y - 1][x]) or match(rows[y - 1][x].sides[2], laid.sides[0])


def brute_force(pieces, match, size, frame="flat", turn=True, fixed=None):
    """Every picture that the pieces make on one board. ``fixed`` maps a place to an OrientedPiece."""
    (width, height), fixed, found, laid = size, fixed or {}, set(), []
    left = Counter(piece.sides for piece in pieces) - Counter(each.piece.sides for each in fixed.values())

    def fill():
        y, x = divmod(len(laid), width)
        if y == height:
            found.add(tuple(tuple(laid[start : start + width]) for start in range(0, len(laid), width)))
            return
        outer = (y == 0, x == width - 1, y == height - 1, x == 0)
        choices = {turned(sides, turns): sides for sides in +left for turns in range(4 if turn else 1)}
        for sides, piece in ({fixed[x, y].sides: None} if (x, y) in fixed else choices).items():
            if not all(suits(*pair, frame) for pair in zip(sides, outer, strict=True)):
                continue
            if (x and not match(laid[-1][1], sides[3])) or (y and not match(laid[-width][2], sides[0])):
                continue
            laid.append(sides)
            left[piece] -= 1
            fill()
            left[piece] += 1
            laid.pop()

    if width * height == len(pieces):
        fill()
    return found


def classes(pictures):
    """How many pictures there are, if those that a turn makes equal count once."""
    return len({frozenset(turns_of(each)) for each in pictures})


def sizes_of(pieces):
    return [(width, len(pieces) // width) for width in range(1, len(pieces) + 1) if len(pieces) % width == 0]


def status_of(pictures):
    return ("impossible", "solved", "ambiguous")[min(classes(pictures), 2)]


@st.composite
def small_boxes(draw, joins, border=FLAT, most=9, turn=True):
    """A size and its pieces, cut with the given joins and sometimes spoilt."""
    width = draw(st.integers(1, 4))
    height = draw(st.integers(1, min(4, most // width)))
    joins = draw(st.lists(st.sampled_from(joins), min_size=1, max_size=4))
    labels = st.sampled_from([label for pair in joins for label in pair])
    sides = grid_sides(
        width, height, lambda: draw(st.sampled_from(joins))[:: draw(st.sampled_from((1, -1)))], border
    )
    sides = [[draw(labels) if side is None else side for side in each] for each in sides]
    for _ in range(draw(st.sampled_from((0, 0, 1, 2)))):
        (a, b), (i, j) = (draw(st.tuples(*[st.integers(0, end - 1)] * 2)) for end in (len(sides), 4))
        sides[a][i], sides[b][j] = sides[b][j], sides[a][i]
    sides = [turned(each, draw(st.integers(0, 3 * turn))) for each in draw(st.permutations(sides))]
    return (width, height), [JigsawPiece(str(number), each) for number, each in enumerate(sides)]
