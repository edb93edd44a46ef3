from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dovetile as dt
from dovetile.geometry.catalogue import piece_set
from dovetile.plane.windows import LETTERS
from tests.plane.tables import classes


def framed(drawing):
    return [row.ljust(6, "-") for row in [*drawing.split("/"), *[""] * 6][:6]]


def plain_drawing(cells, columns, rows):
    """Lays the tiles of every lattice one by one, and tries every window."""
    n, found = len(cells), []
    for a, b, d in product(range(1, n + 1), range(n), range(1, n + 1)):
        if a * d != n or b >= a:
            continue
        moves = [(x, y) for y in range(-9, 12) for x in range(-9, 12) if y % d == (x - y // d * b) % a == 0]
        laid = [((x + dx, y + dy), (dx, dy)) for dx, dy in moves for x, y in cells]
        owner = dict(laid)
        for left, top in cells if len(owner) == len(laid) else ():
            names = {}
            window = [[owner[left + x, top + y] for x in range(columns)] for y in range(rows)]
            found.append(["".join(LETTERS[names.setdefault(t, len(names))] for t in row) for row in window])
    return min(found, default=[])


@pytest.mark.parametrize(
    ("shape", "drawing"),
    [
        (
            "***",
            "AAABBBCCCD EEEFFFGGGH IIIJJJKKKL MMMNNNOOOP QQQRRRSSST "
            "UUUVVVWWWX YYYZZZaaab cccdddeeef ggghhhiiij kkklllmmmn",
        ),
        ("*-*/***", ""),
        (
            "***/--*",
            "AAABCCCDEE FFAGGGCHHH IFJJJGKKKH ILLLJMMMKN OOOLPPPMQQ "
            "RROSSSPTTT URVVVSWWWT UXXXVYYYWZ aaaXbbbYcc ddaeeebfff",
        ),
    ],
)
def test_known_drawings(shape, drawing):
    assert dt.Tesselate().drawing(framed(shape)) == drawing.split()


@pytest.mark.parametrize(
    ("shape", "cause"),
    [
        (framed("***")[:5], "six rows"),
        ("******", "list of six"),
        (None, "list of six"),
        (framed("*******"), "row 1"),
        (framed("***/*x*"), "row 2"),
        ([*framed("***")[:5], 7], "row 6"),
        (framed("**"), "three or more"),
        (framed("**/--*"), "connected"),
    ],
)
def test_the_strict_form_names_what_is_wrong(shape, cause):
    with pytest.raises(dt.InputError, match=cause):
        dt.Tesselate().drawing(shape)


@given(
    st.sets(st.tuples(st.integers(0, 3), st.integers(0, 2)), min_size=1, max_size=8),
    st.integers(1, 7),
    st.integers(1, 7),
)
def test_any_shape_agrees_with_the_oracle(cells, columns, rows):
    shape = dt.Polyomino(cells=cells)
    assert dt.periodic_drawing(shape, columns, rows) == plain_drawing(shape.cells, columns, rows)


@pytest.mark.parametrize(
    ("grid", "ending", "sizes"),
    [
        ("square", "ominoes", range(3, 11)),
        ("hex", "hexes", range(1, 7)),
        ("triangle", "iamonds", range(1, 9)),
    ],
)
def test_as_many_shapes_slide_as_published(grid, ending, sizes):
    for size in sizes:
        shapes = piece_set(f"{size}-{ending}").shapes.values()
        assert sum(bool(dt.periodic_drawing(s, 3, 3)) for s in shapes) == classes(grid, size)["translation"]


@pytest.mark.parametrize("columns", [51, 52, 53, 104])
def test_letters_repeat_but_never_touch(columns):
    rows = dt.periodic_drawing(["#"], columns, 4)
    assert "".join(rows)[:51] == LETTERS[:51]
    for y, x in product(range(3), range(columns - 1)):
        assert len({rows[y][x], rows[y][x + 1], rows[y + 1][x], rows[y + 1][x + 1]}) == 4


def test_long_bars_with_many_lattices():
    assert dt.periodic_drawing(["#" * 300], 4, 3) == ["AAAA", "BBBB", "CCCC"]
    assert dt.periodic_drawing(["#"] * 300, 4, 3) == ["ABCD"] * 3


def test_slanted_grids_get_upright_windows():
    assert dt.periodic_drawing(dt.Polyhex(["# #"]), 3, 2) == ["A.A.B.", ".C.C.D"]
    assert dt.periodic_drawing(dt.Polyiamond(["v^"]), 4, 2) == ["AABB", "CDDE"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([],), "no cells"),
        ((dt.Polycube(["#"]),), "flat"),
        ((["#"], 0), "columns"),
        ((["#"], 9, 10**9), "limit"),
    ],
)
def test_bad_input(arguments, cause):
    with pytest.raises(dt.InputError, match=cause):
        dt.periodic_drawing(*arguments)


def test_a_time_out_proves_nothing():
    with pytest.raises(dt.Stopped):
        dt.periodic_drawing(["###"], timeout=0)
    with pytest.raises(dt.Stopped):
        dt.Tesselate().drawing(["***---", *["------"] * 5], timeout=0)
