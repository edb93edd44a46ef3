"""A plain exact-cover solver, and small random problems to try it on."""

from hypothesis import strategies as st

from dovetile.cover.matrix import Matrix


def solutions(matrix):
    """Every set of options, tried by taking or leaving each in turn."""
    found = []

    def search(option, chosen, uses, colours):
        if option == len(matrix.options):
            if all(used >= least for used, (least, _) in zip(uses, matrix.ranges, strict=True)):
                found.append(chosen)
            return
        search(option + 1, chosen, uses, colours)
        uses, colours = list(uses), dict(colours)
        for place, item in enumerate(matrix.options[option]):
            colour = matrix.colours[option][place] if matrix.colours else 0
            if not colour or colours.get(item) != colour:
                uses[item] += 1
                colours[item] = colour
            if uses[item] > matrix.ranges[item][1]:
                return
        search(option + 1, [*chosen, option], uses, colours)

    search(0, [], [0] * len(matrix.ranges), {})
    return sorted(found)


@st.composite
def matrices(draw):
    """Ranges, weights and colours come and go, so that every engine gets problems that suit it."""
    singles = draw(st.integers(1, 6))
    ranges = draw(
        st.lists(
            st.sampled_from([(0, 1), (0, 1), (1, 1), (0, 2), (1, 3), (2, 2), (3, 9), (0, 0)]), max_size=3
        )
    )
    anchored, weighted, coloured = draw(
        st.tuples(st.sampled_from([1, 1, 0]), *[st.sampled_from([0, 0, 1])] * 2)
    )
    options, colours = [], []
    for _ in range(draw(st.integers(0, 16))):
        cells = draw(st.lists(st.integers(0, singles - 1), min_size=anchored, max_size=2, unique=True))
        entries = [(item, 0) for item in cells]
        for item, uses in enumerate(ranges, singles):
            if coloured and uses == (0, 1):
                entries += [(item, draw(st.integers(0, 2)))] * draw(st.integers(0, 1))
            else:
                entries += [(item, 0)] * draw(st.integers(0, 1 + weighted))
        if entries:
            options.append(tuple(item for item, _ in entries))
            colours.append(tuple(colour for _, colour in entries))
    ranges = [(1, 1)] * singles + ranges
    return Matrix(ranges, options, colours, [draw(st.permutations(range(singles)))])
