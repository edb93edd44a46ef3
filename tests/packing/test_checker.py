"""The checker works out orientations for itself, and so catches a search that gets them wrong."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dovetile as dt
from dovetile.geometry.grid import Grid
from dovetile.geometry.grids import GRIDS
from dovetile.geometry.motions import MOVES
from dovetile.geometry.shapes import shape_on
from dovetile.packing import forms
from dovetile.packing.claims import reason_fault
from dovetile.packing.verify.orientations import at_origin, orientations
from dovetile.packing.verify.solutions import solution_fault
from dovetile.search.budget import Budget

ESS = dt.Polyomino(".##/##.")


@pytest.fixture
def plant(monkeypatch):
    """Makes every grid allow the motions of other moves than those asked for."""
    allowed = Grid.allowed

    def plant(moves):
        monkeypatch.setattr(Grid, "allowed", lambda grid, _: allowed(grid, moves))
        forms._forms.cache_clear()

    yield plant
    forms._forms.cache_clear()


def test_a_search_that_flips_what_may_only_turn_is_caught(plant):
    plant("flip")
    puzzle = dt.Puzzle(ESS.mirrored(), [ESS], moves="turn")
    answer = puzzle.solve()
    assert answer and "cannot lie as given" in solution_fault(puzzle, answer.placements)


def test_a_search_that_misses_an_orientation_is_caught(plant):
    plant("turn")
    puzzle = dt.Puzzle(ESS.mirrored(), [ESS])
    assert "can cover" in reason_fault(puzzle, puzzle.solve().reason, Budget())


@given(st.sampled_from(list(GRIDS.values())), st.sampled_from(MOVES), st.data())
def test_the_two_ways_of_finding_orientations_agree(grid, moves, data):
    cells = data.draw(st.sets(st.sampled_from(grid.box((3,) * grid.dimension)), min_size=1, max_size=6))
    piece = dt.Piece(shape_on(grid, cells), moves=moves)
    searched = {at_origin(grid, ((cell, "") for cell in form.cells)) for form in forms.forms_of(piece)}
    assert searched == orientations(piece)
