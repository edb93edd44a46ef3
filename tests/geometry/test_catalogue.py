import pytest

from dovetile.geometry import catalogue


@pytest.mark.parametrize(
    ("pattern", "sizes"),
    [
        ("{}-ominoes", [1, 1, 2, 5, 12, 35, 108, 369]),  # OEIS A000105
        ("one-sided-{}-ominoes", [1, 1, 2, 7, 18, 60, 196, 704]),  # A000988
        ("{}-hexes", [1, 1, 3, 7, 22, 82, 333]),  # A000228
        ("{}-iamonds", [1, 1, 1, 3, 4, 12, 24, 66, 160]),  # A000577
        ("{}-cubes", [1, 1, 2, 8, 29, 166]),  # A000162
    ],
)
def test_sets_have_the_published_sizes(pattern, sizes):
    assert [len(catalogue.piece_set(pattern.format(n + 1)).shapes) for n in range(len(sizes))] == sizes


def test_soma_is_the_bent_polycubes_of_up_to_four_cells():
    soma = catalogue.piece_set("soma").shapes.values()
    assert len({frozenset(shape.orientations(reflections=False)) for shape in soma}) == 7
    assert all(len(shape) < shape.columns * shape.rows * shape.layers for shape in soma)


def test_a_misspelt_set_gets_a_suggestion():
    with pytest.raises(ValueError, match="did you mean 'pentominoes'"):
        catalogue.piece_set("pentominos")


def test_the_command_lists_and_shows_sets(dovetile, tmp_path):
    assert {"dominoes", "hexiamonds", "tetrahexes", "tetracubes", "soma"} < {
        *dovetile("catalog", "--json").json["sets"]
    }
    assert "####" in dovetile("catalog", "tetrominoes", "-o", tmp_path / "set.svg").out
    assert (tmp_path / "set.svg").read_text().count("<path") == 5
