"""What is said about a box that makes no rectangle, by both solvers."""

import pytest

import dovetile as dt
from dovetile import FLAT, JigsawPiece
from dovetile.jigsaw import EdgePuzzle
from tests.jigsaw.boxes import box, check, names, opposite


@pytest.fixture(params=["match", "key", "labels"])
def failure(request):
    def reason_and_partial(pieces):
        if request.param == "labels":
            found = EdgePuzzle(pieces, fit="opposite").solve()
        else:
            with pytest.raises(dt.ImpossibleJigsaw) as caught:
                dt.solve_jigsaw(pieces, opposite, key=abs if request.param == "key" else None)
            found = caught.value
        check(found.partial.rows, pieces, opposite, leftovers=found.partial.leftovers)
        return found.reason, found.partial

    return reason_and_partial


@pytest.mark.parametrize("labels", [None, 12])
@pytest.mark.parametrize("lost", [0, 2, 6])
def test_a_missing_piece(failure, labels, lost):
    pieces = box(5, 4, labels=labels, shuffle=False)
    del pieces[lost]
    reason, partial = failure(pieces)
    assert (reason.kind, partial.finding) == ("flats", "missing")
    assert partial.message == f"1 piece is missing from a 5x4 puzzle, at column {lost % 5}, row {lost // 5}"


def test_a_stray_piece(failure):
    stray = JigsawPiece("X", [FLAT, 90, 91, FLAT])
    _, partial = failure([stray, *box(5, 4)])
    assert (partial.finding, partial.leftovers) == ("stray", [stray])


@pytest.mark.parametrize("labels", [None, 12])
def test_two_puzzles_mixed(failure, labels):
    _, partial = failure(box(3, 3, 1, labels=labels, first=100) + box(4, 4, labels=labels))
    assert partial.finding == "mixed"
    assert "one of 4x4 and one of 3x3" in partial.message


def test_a_side_without_a_mate(failure):
    pieces = box(3, 2, shuffle=False)
    north, _, south, west = pieces[0].sides
    pieces[0] = JigsawPiece(1, [north, 99, south, west])
    reason, partial = failure(pieces)
    assert reason.kind == "no_mate"
    assert reason.message in ("the east side of piece 1 has no mate", "the west side of piece 2 has no mate")
    assert (partial.finding, len(partial.leftovers)) == ("misfit", 1)


def test_a_piece_turned_over_exhausts_the_search(failure):
    pieces = box(3, 3, shuffle=False)
    pieces[4] = JigsawPiece(5, pieces[4].sides[::-1])
    reason, partial = failure(pieces)
    assert reason.kind == "exhausted"
    assert names(partial.rows) == [[1, 2, 3], [4, None, 6], [7, 8, 9]]


def test_a_fragment_claims_no_exact_size(failure):
    _, partial = failure(box(9, 9, shuffle=False)[30:33])
    assert partial.message == "most pieces are missing: these make only part of a puzzle of at least 5x3"


@pytest.mark.parametrize(("width", "article"), [(8, "an"), (11, "an"), (12, "a"), (18, "an"), (110, "a")])
def test_a_size_gets_the_article_that_is_said(width, article):
    pieces = box(width, 3, shuffle=False)
    assert (
        f"from {article} {width}x3 puzzle" in EdgePuzzle(pieces[1:], fit="opposite").solve().partial.message
    )
    too_large = EdgePuzzle(pieces, fit="opposite", size=(width, 4)).solve()
    assert too_large.reason.message.startswith(f"{article} {width}x4 board")


@pytest.mark.parametrize(
    ("width", "height", "rows"),
    [(1, 16_000, {4_700}), (1, 16_000, {5, 7, 9_000}), (9, 17, {6, 10}), (5, 4, {1})],
)
def test_lost_rows_leave_parts_of_one_puzzle(failure, width, height, rows, request):
    if height > 100 and request.node.callspec.params["failure"] == "match":
        height, rows = 100, {5, 7, 47}  # without a key, the calls are quadratic
    pieces = [piece for piece in box(width, height) if (piece.name - 1) // width not in rows]
    _, partial = failure(pieces)
    assert (partial.finding, partial.leftovers) == ("missing", [])
    assert sorted((len(partial.rows), len(partial.rows[0]))) == sorted((width, height))


def test_a_guess_at_what_is_lost_is_not_told_as_proof(failure):
    _, partial = failure([*box(5, 4, shuffle=False)[2:], JigsawPiece("X", [90, 91, 92, 93])])
    assert partial.message.endswith("1 piece left over ('X'), which suggests 1 missing piece")
