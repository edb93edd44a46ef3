"""Whatever is done to an answer, ``verify`` passes it only if brute force finds it still true."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import dovetile as dt
from dovetile.formats.answers.claims import parse_claim
from dovetile.formats.answers.packing import answer_to_json
from dovetile.packing.claims import claim_fault
from dovetile.search.budget import Budget
from tests.packing import oracle
from tests.packing.oracle import like


def passes(puzzle, answer):
    try:
        return claim_fault(puzzle, parse_claim(json.dumps(answer).encode(), "", puzzle), Budget()) is None
    except dt.InputError:
        return False


def plain(solution):
    return {(piece, frozenset(cell for cell, _ in marked)) for piece, marked in solution}


def is_true(puzzle, answer):
    """By the definitions. An answer that is nonsense makes no true claim."""
    if "reason" in answer:
        return answer.get("status", "impossible") == "impossible" and not oracle.solutions(puzzle)
    numbers = {piece.name: n for n, piece in enumerate(puzzle.pieces)}
    laid = [(numbers[p["piece"]], frozenset(map(tuple, p["cells"]))) for p in answer["placements"]]
    if len(set(laid)) < len(laid) or answer.get("status", "solved") == "impossible":
        return False
    if "covered" not in answer:
        solutions = map(plain, oracle.solutions(puzzle))
        return any(s >= set(laid) and len(s) == len(laid) + answer.get("hidden", 0) for s in solutions)
    spare = [dt.Piece(**vars(p) | {"count": loosened(p.count)}) for p in puzzle.pieces]
    covers = oracle.solutions(like(puzzle, pieces=spare, optional="all", max_holes=None))
    areas = [sum(len(cells) for _, cells in cover) for cover in (laid, *covers)]
    best = not answer.get("proved_best") or areas[0] == max(areas)
    return set(laid) in list(map(plain, covers)) and areas[0] == answer["covered"] and best


def loosened(count):
    return count if count == "any" else (0, count if isinstance(count, int) else count[1])


@st.composite
def answered(draw):
    puzzle = draw(oracle.puzzles())
    answer = draw(st.sampled_from([puzzle.solve, puzzle.hint, puzzle.most]))()
    return puzzle, json.loads(json.dumps({"status": answer.status, **answer_to_json(answer)}))


def places(value):
    """Every (container, key) in a JSON value."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], list | dict):
            yield from places(value[key])


@settings(max_examples=600)
@given(answered(), st.data())
def test_a_tampered_answer_passes_only_if_it_is_still_true(case, data):
    puzzle, answer = case
    assert passes(puzzle, answer) and is_true(puzzle, answer)
    container, key = data.draw(st.sampled_from(list(places(answer))))
    old = container[key]
    if data.draw(st.booleans()) and isinstance(old, int):
        container[key] = not old if isinstance(old, bool) else old + data.draw(st.sampled_from([-1, 1]))
    elif isinstance(old, str):
        words = ["solved", "impossible", "stopped", "area", "exhausted", "island", "holes", "p0", "p1"]
        container[key] = data.draw(st.sampled_from(words))
    elif isinstance(old, list) and old and data.draw(st.booleans()):
        old.append(old[0])
    else:
        del container[key]
    assert not passes(puzzle, answer) or is_true(puzzle, answer)


@settings(max_examples=200)
@given(answered(), oracle.puzzles())
def test_another_puzzles_answer_passes_only_if_it_is_true_here_too(case, other):
    assert not passes(other, case[1]) or is_true(other, case[1])


@settings(max_examples=200)
@given(answered())
def test_an_emptied_answer_never_passes(case):
    puzzle, answer = case
    evidence = answer.get("reason", answer)
    emptied = [key for key in ("placements", "cells", "pieces") if evidence.get(key)]
    for key in emptied:
        evidence[key].clear()
    if "covered" in answer:
        answer.update(covered=0, proved_best=False)
    if emptied and passes(puzzle, answer):  # only where to lay nothing is itself a solution
        assert frozenset() in oracle.solutions(puzzle)


@pytest.mark.parametrize(
    "answer",
    [
        {"status": "impossible", "placements": [], "covered": 0},
        {"status": "solved", "placements": [], "covered": 0},
        {"status": "solved", "placements": [], "hidden": 7},
        {"status": "impossible"},
        {"status": "impossible", "reason": {"kind": "uncoverable"}},
        {"status": "solved", "total": "11520"},
    ],
)
def test_a_bare_claim_has_nothing_to_check(dovetile, tmp_path, answer):
    (tmp_path / "a.json").write_text(json.dumps(answer))
    outcome = dovetile("verify", "examples/soma.toml", tmp_path / "a.json")
    assert outcome.code == 2 and "nothing to check" in outcome.err


def test_advice_and_the_number_of_hidden_pieces_are_checked():
    bars = dt.Puzzle("7x1", [dt.Piece(dt.Polyomino(rows), count="any") for rows in ("#", "###")])
    hint = {"placements": [{"piece": "A", "cells": [[0, 0]]}]}
    assert [n for n in range(-1, 8) if passes(bars, hint | {"hidden": n})] == [2, 4, 6]
    odd = dt.Puzzle("3x1", [dt.Piece(dt.Polyomino("##"), count="any")], moves="slide")
    assert passes(odd, {"reason": {"kind": "area"}})
    assert not passes(odd, {"reason": {"kind": "area", "solvable_with": "turn"}})
