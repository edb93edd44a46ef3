"""A ``weights`` reason in words. Where there are few weights, the cells are called by shades."""

from collections import Counter
from collections.abc import Iterable
from math import gcd

from dovetile.geometry.shapes import Polyomino
from dovetile.packing.answers import Reason
from dovetile.packing.verify.reasons import Rules
from dovetile.words import counted, joined

Sums = dict[str, set[int]]  # for each piece, what the cells under its placements weigh
Covers = dict[str, list[int]]  # for each piece, how many dark cells it can cover

_MOST_NAMED = 4


def shades(weights: Iterable[int], modulus: int | None) -> dict[int, str]:
    """What the words and the picture call each weight; empty where numbers serve better."""
    levels = sorted(set(weights), reverse=bool(modulus))
    if len(levels) == 2:
        return dict(zip(levels, ("dark", "light"), strict=True))
    if len(levels) == 3 and not modulus and levels[1] == 0:
        return dict(zip(levels, ("dark", "plain", "light"), strict=True))
    return {}


def in_words(reason: Reason, rules: Rules, sums: Sums) -> str:
    census = Counter(reason.cells.values())
    if unweighted := len(rules.cells) - len(reason.cells):
        census[0] = unweighted
    laid = {name: found for name, found in sums.items() if found}
    named = shades(census, reason.modulus) if laid else {}
    if len(named) == 2:
        return _two_shades(reason, rules, laid, {weight: census[weight] for weight in named})
    if named and not reason.pieces and all(reason.cells.get(cell, 0) >= 0 for cell in rules.optional):
        dark, _, light = named
        board = f"the board has {census[dark]:,} dark and {census[light]:,} light"
        if dark == -light:
            return f"{_each(rules, laid)} covers at least as many light cells as dark ones; {board}"
        ratio = f"{counted(-dark, 'light cell')} for every {counted(light, 'dark one').removeprefix('1 ')}"
        return f"{_each(rules, laid)} covers at least {ratio}; {board}"
    if not reason.cells:
        return f"weigh the pieces alone: {_argument(reason, rules)}"
    if len(census) == 1:
        return f"weigh each cell {min(census)}: {_argument(reason, rules)}"
    return f"give the cells weights from {min(census)} to {max(census)}: {_argument(reason, rules)}"


def _two_shades(reason: Reason, rules: Rules, sums: Sums, census: dict[int, int]) -> str:
    (dark, darks), (light, lights) = census.items()
    sizes = {name: rules.supplies[name][0] for name in sums}
    covers = {
        name: sorted((weight - light * sizes[name]) // (dark - light) for weight in found)
        for name, found in sums.items()
    }
    board = f"the board has {darks:,} dark and {lights:,} light"
    ways = {(number, sizes[name] - number) for name, numbers in covers.items() for number in numbers}
    if rules.optional:
        spare = Counter(reason.cells.get(cell, 0) for cell in rules.optional)
        board += f", of which {spare[dark]:,} dark and {spare[light]:,} light are optional"
        board += f", and at most {rules.holes:,} may stay empty" * (rules.holes < len(rules.optional))
    if len(ways) == 1:
        ((one, other),) = ways
        cover = f"{_each(rules, sums)} covers {_number(one)} dark and {_number(other)} light"
        cover += " cell" + "s" * (other != 1)
        balanced = not reason.modulus and not reason.pieces and one * dark + other * light == 0
        if balanced or (not rules.optional and one * lights != other * darks):
            return f"{cover}; {board}"
    else:
        cover = _what_each_covers(rules, covers, by_parity=bool(reason.modulus) and len(covers) > 3)
    if not rules.optional and (together := _together(rules, covers, darks)):
        return f"{cover}, so {together}; {board}"
    return f"{cover}; {board}; weigh a dark cell {dark} and a light one {light}: {_argument(reason, rules)}"


def _what_each_covers(rules: Rules, covers: Covers, by_parity: bool) -> str:
    groups: dict[str, list[str]] = {}
    for name, numbers in covers.items():
        groups.setdefault(_amounts(numbers, by_parity), []).append(name)
    if len(groups) == 1:
        return f"{_each(rules, covers)} covers {min(groups)}"
    if len(groups) > _MOST_NAMED:
        return "each piece can cover only certain numbers of dark cells"
    return joined([f"{_some(names)} covers {amounts}" for amounts, names in groups.items()], "and")


def _together(rules: Rules, covers: Covers, darks: int) -> str | None:
    """What all the pieces must cover between them, if that is plainly not the number of dark cells."""
    every = sorted({number for numbers in covers.values() for number in numbers})
    if (step := gcd(*every)) and darks % step:
        return f"together they cover {_remainder(0, step)}"
    sizes = {rules.supplies[name][0] for name in covers}
    stocks = []  # each a list of (how many pieces, what one of them can cover)
    if len(sizes) == 1:
        stocks.append([(len(rules.cells) // min(sizes), every)])
    if all(least == most for least, most in map(rules.counts.__getitem__, covers)):
        stocks.append([(rules.counts[name][0], numbers) for name, numbers in covers.items()])
    for stock in stocks:
        least, most = (sum(copies * numbers[end] for copies, numbers in stock) for end in (0, -1))
        step = gcd(*(number - numbers[0] for copies, numbers in stock if copies for number in numbers))
        pieces = sum(copies for copies, _ in stock)
        whole = "the one piece covers" if pieces == 1 else f"the {pieces:,} pieces cover"
        if not least <= darks <= most:
            return f"{whole} {f'at least {least:,}' if darks < least else f'at most {most:,}'}"
        if step and (darks - least) % step:
            return f"{whole} {_remainder(least % step, step)}"
    return None


def _remainder(remainder: int, modulus: int) -> str:
    if modulus == 2:
        return "an odd number" if remainder else "an even number"
    return f"{f'{remainder} more than ' * bool(remainder)}a multiple of {modulus}"


def _amounts(numbers: list[int], by_parity: bool) -> str:
    many = len(numbers) > _MOST_NAMED
    if (by_parity or many) and len({number % 2 for number in numbers}) == 1:
        return f"{_remainder(numbers[0] % 2, 2)} of dark cells"
    if many and numbers[-1] - numbers[0] < len(numbers):
        return f"{numbers[0]} to {numbers[-1]} dark cells"
    return f"{joined(list(map(str, numbers)), 'or')} dark cell{'s' * (numbers != [1])}"


def _argument(reason: Reason, rules: Rules) -> str:
    total, own = rules.total(reason), ""
    if reason.pieces:
        weights = sorted({reason.pieces.get(name, 0) for name in rules.supplies})
        listed = joined([f"{weight} for {name}" for name, weight in reason.pieces.items()], "and")
        if len(reason.pieces) > _MOST_NAMED:
            listed = f"from {weights[0]} to {weights[-1]}" if len(weights) > 1 else str(weights[0])
        own = f", with its piece's own weight ({listed}),"
    whole = "the board and the pieces weigh" if own else "the board weighs"
    if reason.modulus:
        return f"every placement{own} weighs {_remainder(0, reason.modulus)}, but {whole} {total:,}"
    counts = [rules.counts.get(name, (0, 0)) for name in reason.pieces]
    loose = rules.optional or any(least != most for least, most in counts)
    return f"no placement{own} weighs less than 0, but {whole} {'at most ' * bool(loose)}{total:,}"


def _each(rules: Rules, names: Iterable[str]) -> str:
    shapes = [rules.pieces[name].shape for name in names]
    if all(isinstance(s, Polyomino) and len(s) == 2 == s.columns * s.rows for s in shapes):
        return "each domino"
    return "each piece"


def _some(names: list[str]) -> str:
    if len(names) == 1:
        return f"piece {names[0]}"
    return f"each of {joined(names, 'and') if len(names) <= _MOST_NAMED else f'{len(names)} pieces'}"


def _number(number: int) -> str:
    return ("no", "one", "two", "three", "four", "five")[number] if number < 6 else str(number)
