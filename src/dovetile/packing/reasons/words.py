"""A ``weights`` reason in words. Where there are few weights, the heaviest cells are called dark."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from dovetile.geometry.grids import SQUARE
from dovetile.packing.answers import Reason
from dovetile.packing.reasons.board import counted
from dovetile.packing.reasons.checking import Rules

Sums = dict[str, set[int]]

_SHADES = {2: ("dark", "light"), 3: ("dark", "grey", "light")}


def in_words(reason: Reason, rules: Rules, sums: Sums) -> str:
    census = Counter(reason.cells.values())
    if unweighted := len(rules.cells) - len(reason.cells):
        census[0] = unweighted
    levels = sorted(census, reverse=True)
    laid = {name: found for name, found in sums.items() if found}
    if stuck := [name for name, (_, least, _) in rules.supplies.items() if least and name not in laid]:
        return f"piece {stuck[0]} must be used, and fits nowhere"
    if len(levels) == 2 and laid:
        return _two_shades(reason, rules, laid, levels, [census[level] for level in levels])
    if len(levels) == 3:
        shades = zip(_SHADES[3], levels, strict=True)
        cells = _listed([f"{counted(census[w], f'{shade} cell')} {w}" for shade, w in shades], "and")
        return f"weigh the board's {cells}: {_argument(reason, rules)}"
    if len(levels) == 1:
        return f"weigh each cell {levels[0]}: {_argument(reason, rules)}"
    return f"give the cells weights from {levels[-1]} to {levels[0]}: {_argument(reason, rules)}"


def _two_shades(reason: Reason, rules: Rules, sums: Sums, levels: list[int], census: list[int]) -> str:
    (dark, light), sizes = levels, {name: rules.supplies[name][0] for name in sums}
    covers = {
        name: sorted((weight - light * sizes[name]) // (dark - light) for weight in found)
        for name, found in sums.items()
    }
    board = f"the board has {census[0]:,} dark and {census[1]:,} light"
    if rules.optional:
        board += f", of which {rules.holes:,} may stay empty"
    each = _each(rules, list(sums))
    ways = {(number, sizes[name] - number) for name, numbers in covers.items() for number in numbers}
    if len(ways) == 1:
        ((darks, lights),) = ways
        cover = f"{each} covers {_number(darks)} dark and {_number(lights)} light cell{'s' * (lights != 1)}"
        if not rules.optional and darks * census[1] != lights * census[0]:
            return f"{cover}; {board}"
    else:
        groups: dict[str, list[str]] = {}
        for name, numbers in covers.items():
            groups.setdefault(_amounts(numbers, reason.modulus and len(covers) > 3), []).append(name)
        clauses = [
            f"{each if len(groups) == 1 else _some(names)} covers {amounts}"
            for amounts, names in groups.items()
        ]
        cover = _listed(clauses, "and") if len(clauses) <= 4 else "colour the cells dark and light"
    return f"{cover}; {board}. Weigh a dark cell {dark} and a light one {light}: {_argument(reason, rules)}"


def _amounts(numbers: list[int], by_parity: object) -> str:
    if (by_parity or len(numbers) > 4) and len({number % 2 for number in numbers}) == 1:
        return f"an {'odd' if numbers[0] % 2 else 'even'} number of dark cells"
    if len(numbers) > 4:
        return f"{numbers[0]} to {numbers[-1]} dark cells"
    return f"{_listed(list(map(str, numbers)), 'or')} dark cell{'s' * (numbers != [1])}"


def _argument(reason: Reason, rules: Rules) -> str:
    total, own = rules.total(reason), ""
    if weights := {reason.pieces.get(name, 0) for name in rules.supplies} - {0}:
        listed = _listed([f"{name} {weight}" for name, weight in reason.pieces.items()], "and")
        own = f", with its piece's own weight ({listed})," if len(reason.pieces) <= 4 else ""
        own = own or f", with its piece's own weight (from {min(weights)} to {max(weights)}),"
    whole = "the board and the pieces weigh" if weights else "the board weighs"
    if reason.modulus:
        rule = "an even number" if reason.modulus == 2 else f"a multiple of {reason.modulus}"
        return f"every placement{own} weighs {rule}, but {whole} {total:,}"
    loose = rules.optional or any(
        rules.counts.get(name, (0, 0))[0] != rules.counts.get(name, (0, 0))[1] for name in reason.pieces
    )
    return f"no placement{own} weighs less than 0, but {whole} {'at most ' * bool(loose)}{total:,}"


def _each(rules: Rules, names: list[str]) -> str:
    shapes = [rules.pieces[name].shape for name in names]
    if rules.puzzle._grid is SQUARE and all(len(s) == 2 == s.columns * s.rows for s in shapes):
        return "each domino"
    return "each piece"


def _some(names: list[str]) -> str:
    if len(names) == 1:
        return f"piece {names[0]}"
    return f"each of {_listed(names, 'and')}" if len(names) <= 4 else f"each of {len(names)} pieces"


def _number(number: int) -> str:
    return ("no", "one", "two", "three", "four", "five")[number] if number < 6 else str(number)


def _listed(words: Sequence[str], last: str) -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else words[0]
