import copy
import pickle
import time
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dovetile as dt
from dovetile import tuning
from dovetile.jigsaw import FLAT, JigsawPiece, solve_jigsaw
from tests.jigsaw import boxes
from tests.jigsaw.boxes import box, check, kind_of, names, opposite


class Opaque:
    """A side that can be neither hashed nor compared."""

    __hash__ = None

    def __init__(self, label):
        self.label = label

    def __eq__(self, other):
        raise TypeError("sides cannot be compared")


def opaque_match(one, other):
    return one.label == -other.label


def outcome(pieces, match, **options):
    try:
        return "solved", [solve_jigsaw(pieces, match, **options)]
    except dt.AmbiguousJigsaw as error:
        return "ambiguous", [error.rows, error.other]
    except dt.ImpossibleJigsaw as error:
        check(error.partial.rows, pieces, getattr(match, "plain", match), leftovers=error.partial.leftovers)
        return "impossible", []


class Once:
    """A match that fails if it is asked about a pair twice."""

    def __init__(self, plain, name=lambda side: side):
        self.plain, self.name, self.pairs = plain, name, set()

    def __call__(self, one, other):
        pair = frozenset((self.name(one), self.name(other)))
        assert FLAT not in pair
        assert pair not in self.pairs
        self.pairs.add(pair)
        return self.plain(one, other)


@pytest.mark.parametrize("size", [(1, 1), (2, 1), (1, 7), (2, 2), (3, 2), (2, 3), (5, 5), (4, 9), (9, 4)])
@pytest.mark.parametrize("options", [{}, {"kind": kind_of}, {"key": abs}, {"kind": kind_of, "key": abs}])
def test_finds_the_size_and_keeps_upright_input_upright(size, options):
    shuffled = box(*size)
    check(solve_jigsaw(shuffled, opposite, **options), shuffled, opposite)
    width, height = size
    rows = solve_jigsaw(box(*size, shuffle=False)[::-1], opposite, **options)
    assert names(rows) == [[1 + y * width + x for x in range(width)] for y in range(height)]


def test_alike_pieces_are_never_permuted_and_stay_unturned():
    for wrap in (abs, lambda label: [1]):
        pieces = box(7, 5, labels=1, wrap=wrap, shuffle=False)
        rows = solve_jigsaw(pieces, lambda a, b: True)
        assert [laid for row in rows for laid in row] == [(piece, 0) for piece in pieces]


def test_sides_that_cannot_be_compared_are_unlike():
    pieces = box(3, 3, labels=1, wrap=Opaque)
    assert outcome(pieces, opaque_match)[0] == "ambiguous"
    check(solve_jigsaw(pieces, opaque_match, unique=False), pieces, opaque_match)


def test_only_a_plain_true_makes_sides_alike():
    class Arraylike:
        def __eq__(self, other):
            return [True]

    pieces = box(4, 1, wrap=lambda label: Arraylike())
    assert outcome(pieces, lambda a, b: True)[0] == "ambiguous"


def test_kind_can_name_the_flats():
    pieces = [JigsawPiece(p.name, [0 if side is FLAT else side for side in p.sides]) for p in box(4, 3)]

    def key(side):
        assert side != 0
        return abs(side)

    rows = solve_jigsaw(pieces, opposite, kind=lambda side: kind_of(side) if side else "flat", key=key)
    check(rows, pieces, opposite, frame=0)


RELATIONS = {
    "opposite": [(1, -1), (2, -2), (3, -3)],
    "equal": [(1, 1), (2, 2), (3, 3)],
    "tangled": [(1, 2), (2, 3), (3, 3), (3, 4), (1, 5)],
}


@pytest.mark.parametrize("relation", RELATIONS)
@settings(max_examples=80)
@given(data=st.data(), patience=st.sampled_from([-(10**9), 10**9]))
def test_agrees_with_brute_force(relation, data, patience):
    joins = RELATIONS[relation]
    _, pieces = data.draw(boxes.small_boxes(joins, most=12))
    options = {}
    if relation == "opposite":
        options = data.draw(
            st.sampled_from([{}, {"kind": kind_of}, {"key": abs}, {"kind": kind_of, "key": abs}])
        )

    def match(one, other):
        return (one, other) in joins or (other, one) in joins

    pictures = set().union(*(boxes.brute_force(pieces, match, size) for size in boxes.sizes_of(pieces)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tuning, "MATCH_PATIENCE", patience)  # all by the kernel, or all by the scan
        status, found = outcome(pieces, Once(match), **options)
    assert status == boxes.status_of(pictures)
    assert boxes.classes(map(boxes.picture, found)) == len(found)
    for rows in found:
        check(rows, pieces, match)


@pytest.mark.parametrize(("kind", "share"), [(lambda side: kind_of(side.label), 0.55), (None, 2.2)])
def test_calls_of_match_for_a_thousand_pieces(kind, share):
    pieces, calls = box(40, 25, seed=1, wrap=Opaque), 0

    def match(one, other):
        nonlocal calls
        calls += 1
        return one.label == -other.label

    check(solve_jigsaw(pieces, match, kind=kind), pieces, opaque_match)
    assert calls <= share * 1000**2


@pytest.mark.parametrize("labels", [None, 4, 9, 20])
@pytest.mark.parametrize("lost", [0, 1])
def test_no_pair_is_asked_twice(labels, lost):
    for seed in range(3):
        outcome(box(6, 5, seed, labels=labels, wrap=Opaque)[lost:], Once(opaque_match, id))
        outcome(box(6, 5, seed, labels=labels)[lost:], Once(opposite), kind=kind_of)


def test_memory_is_linear_when_mates_are_unique():
    peaks = []
    for side in (8, 16):
        pieces = box(side, side)
        tracemalloc.start()
        solve_jigsaw(pieces, opposite)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 5.5 * peaks[0]


@pytest.mark.parametrize("size", [(20_000, 1), (120, 120)])
def test_with_a_key_each_join_is_asked_once(size):
    pieces, match = box(*size), Once(opposite)
    check(solve_jigsaw(pieces, match, key=abs), pieces, opposite)
    assert len(match.pairs) == 2 * size[0] * size[1] - sum(size)


@pytest.mark.parametrize("error", [KeyError("k"), StopIteration(), TypeError(), dt.Stopped("theirs")])
@pytest.mark.parametrize("lost", [0, 1])
def test_an_exception_from_match_arrives_as_it_is(error, lost):
    def match(one, other):
        raise error

    with pytest.raises(type(error)) as caught:
        solve_jigsaw(box(3, 3)[lost:], match)
    assert caught.value is error


def test_a_time_out_carries_the_partial_assembly():
    pieces, calls = box(9, 9), []

    def match(one, other):
        calls.append(time.sleep(0.6 if len(calls) == 500 else 0))
        return one == -other

    with pytest.raises(dt.Stopped) as caught:
        solve_jigsaw(pieces, match, timeout=0.5)
    assert len(calls) <= 501
    assert caught.value.partial.finding == "unfinished"
    check(caught.value.partial.rows, pieces, opposite, leftovers=caught.value.partial.leftovers)


def test_bad_input():
    piece = JigsawPiece("A", [FLAT] * 4)
    for call, words in [
        (lambda: solve_jigsaw([piece, piece], opposite), "'A' is listed twice"),
        (lambda: solve_jigsaw([], opposite), "no pieces"),
        (lambda: solve_jigsaw([[1, 2, 3, 4]], opposite), "must be a JigsawPiece"),
        (lambda: solve_jigsaw([piece], None), "match must be a function"),
        (lambda: solve_jigsaw(box(2, 1), opposite, kind=lambda side: "knob"), "kind gave 'knob'"),
        (lambda: solve_jigsaw(box(2, 1), opposite, key=lambda side: []), "not hashable"),
        (lambda: JigsawPiece("B", [1, 2, 3]), "3 sides"),
    ]:
        with pytest.raises(dt.InputError, match=words):
            call()


def test_values_and_errors_survive_pickling():
    assert copy.deepcopy(FLAT) is FLAT
    with pytest.raises(dt.ImpossibleJigsaw) as caught:
        solve_jigsaw(box(3, 3)[1:], opposite, kind=lambda side: kind_of(side))
    again = pickle.loads(pickle.dumps(caught.value))
    assert (str(again), names(again.partial.rows)) == (str(caught.value), names(caught.value.partial.rows))
