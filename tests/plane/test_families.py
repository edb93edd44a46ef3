import json
from collections import Counter

import pytest

import dovetile as dt
from dovetile.geometry.catalogue import piece_set
from dovetile.plane.counting import CensusJob
from dovetile.search.budget import Budget
from dovetile.search.runner import run
from tests.plane.oracles import family
from tests.plane.tables import HEESCH, classes

SMALL = {"square": 9, "hex": 7, "triangle": 11}


def total(parts):
    return sum(run(parts, Budget(threads=1)), Counter())


@pytest.mark.parametrize(("grid", "cells"), [(g, n + 1) for g, most in SMALL.items() for n in range(most)])
def test_published_classes(grid, cells):
    found = dt.plane.census(cells, grid=grid)
    assert (found.status, found.classes, found.heesch) == ("solved", classes(grid, cells), None)


@pytest.mark.parametrize("cells", HEESCH)
def test_published_heesch_numbers(cells):
    found = dt.plane.census(cells, heesch=True)
    assert found.classes == classes("square", cells)
    assert found.heesch == {
        name: {n: k for n, k in enumerate(row) if k} for name, row in HEESCH[cells].items()
    }


@pytest.mark.parametrize(
    ("grid", "name"), [("square", "7-ominoes"), ("hex", "6-hexes"), ("triangle", "9-iamonds")]
)
def test_each_free_shape_is_listed_once(grid, name):
    listed = [frozenset(entry.shape.orientations()) for entry in family(grid, int(name[0]))]
    assert Counter(listed) == Counter(frozenset(s.orientations()) for s in piece_set(name).shapes.values())


def test_threads_keep_the_order_of_a_listing():
    entries = []
    CensusJob(9).listed(Budget(threads=3), entries.append)
    assert entries == family("square", 9)


def test_parts_can_be_written_down_and_split_to_the_end():
    job = CensusJob(7, "triangle", heesch=True)
    again = CensusJob.restore(json.loads(json.dumps(job.describe())))
    waiting, leaves = list(job.parts()), []
    assert sum(part.left for part in waiting) == pytest.approx(1, abs=0.2)
    while waiting:
        part = waiting.pop()
        waiting += (more := part.split())
        assert part.finished == bool(more)
        leaves += [] if more else [again.part(json.loads(json.dumps(part.describe())))]
    assert again.result(total(leaves)) == dt.plane.census(7, grid="triangle", heesch=True)


def test_stored_parts_keep_their_meaning():
    job = CensusJob.restore({"format": 1, "cells": 8, "grid": "square", "heesch": False})
    assert total([job.part([0, 1, 2])]) == {"translation": 5, "half_turn": 11, "isohedral": 2}


def test_a_part_can_give_work_away_at_any_moment():
    job = CensusJob(8)
    waiting, tally = [job.part([])], Counter()
    while waiting:
        part = waiting.pop()
        while not part.finished:
            tally += sum(part.advance(7), Counter())
            waiting += part.split()
    assert job.result(tally).classes == classes("square", 8)


def test_probes_guess_the_tally():
    part = CensusJob(6).part([])
    guesses = [part.probe(seed)[1].get("translation", 0) for seed in range(100)]
    assert sum(guesses) / len(guesses) == pytest.approx(24, rel=0.2)


@pytest.mark.parametrize("description", [[9], [-1], [0] * 8, "x", None, [2**70]])
def test_a_stored_part_of_another_census_is_refused(description):
    with pytest.raises(dt.InputError, match="no part"):
        CensusJob(8).part(description)


def test_a_time_out_keeps_what_was_found():
    found = dt.plane.census(40, timeout=0.2)
    assert found.status == "stopped"
    assert sum(found.classes.values()) > 0


@pytest.mark.parametrize(
    ("cells", "grid", "cause"),
    [(0, "square", "from 1"), (10**6, "square", "limit"), (4, "cube", "flat"), (4, "hx", "hex")],
)
def test_bad_input(cells, grid, cause):
    with pytest.raises(dt.InputError, match=cause):
        dt.plane.census(cells, grid=grid)
