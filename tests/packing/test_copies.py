"""Equal pieces that are listed apart are searched as one, and stay different in every answer."""

from collections import Counter
from dataclasses import replace
from math import factorial

from hypothesis import given, settings
from hypothesis import strategies as st

import dovetile as dt
from dovetile.packing.claims import reason_fault
from dovetile.packing.verify.solutions import solution_fault
from dovetile.search.budget import Budget
from tests.packing import oracle
from tests.packing.oracle import like

DOMINO = dt.Polyomino(["##"])
ELL, TEE, ESS = (dt.Polyomino(rows) for rows in ("#./##", "###/.#.", ".##/##."))


@st.composite
def with_equal_pieces(draw):
    """Any puzzle with some pieces repeated, or a symmetric one in which all of them are."""
    if draw(st.booleans()):
        puzzle = draw(oracle.puzzles())
        more = draw(st.lists(st.sampled_from(puzzle.pieces), min_size=1, max_size=3))
        return like(puzzle, pieces=[*puzzle.pieces, *(replace(piece, name=None) for piece in more)])
    region, shapes = draw(
        st.sampled_from(
            [
                ("3x2", [DOMINO] * 3),
                ("2x2", [DOMINO, DOMINO.rotated()] * 2),
                ("2x2x2", [DOMINO] * 4),
                ("###/#.#/###", [DOMINO, DOMINO.rotated()] * 2),
                ("4x2", [ELL, ELL, DOMINO]),
                ("3x2", [*ELL.orientations()] * 2),
                ("4x4", [TEE] * 4),
                (".##..##./########", [ESS, ESS.mirrored(), DOMINO, DOMINO]),
                ("4x2", [DOMINO, DOMINO, *[dt.Polyomino("#")] * 4]),
            ]
        )
    )
    count, moves = draw(st.sampled_from([1, (0, 1)])), draw(st.sampled_from(["slide", "turn", "flip"]))
    return dt.Puzzle(region, [dt.Piece(shape, count=count) for shape in shapes], moves=moves)


@settings(max_examples=250)
@given(with_equal_pieces())
def test_every_answer_agrees_with_brute_force(puzzle):
    expected = oracle.solutions(puzzle)
    classes = oracle.classes(puzzle, expected)
    counts = puzzle.count()
    assert counts.total == len(expected) and counts.up_to_symmetry == len(classes)
    assert counts.up_to_rotation == len(oracle.classes(puzzle, expected, reflections=False))
    assert Counter(map(oracle.laid, puzzle.solutions())) == Counter(expected)
    distinct = list(map(oracle.laid, puzzle.solutions(distinct=True)))
    assert len(distinct) == len(classes) and oracle.classes(puzzle, distinct) == classes
    assert set(map(oracle.laid, puzzle.sample(3))) <= expected
    answer = puzzle.solve()
    assert oracle.laid(answer.placements) in expected if answer else not expected
    assert answer or reason_fault(puzzle, answer.reason, Budget()) is None
    assert solution_fault(puzzle, puzzle.most().placements, whole=False) is None


def test_thirty_two_different_dominoes():
    counts = dt.Puzzle("8x8", [DOMINO] * 32).count(timeout=60)
    assert (counts.total, counts.up_to_symmetry * 8) == (12988816 * factorial(32),) * 2


def test_samples_draw_every_naming():
    assert len(set(map(oracle.laid, dt.Puzzle("3x2", [DOMINO] * 3).sample(400, seed=1)))) == 18
