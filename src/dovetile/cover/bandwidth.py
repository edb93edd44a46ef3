"""An order in which to sweep a matrix that comes with no geometry.

It is Cuthill and McKee's: breadth first from an item with few options, so that items which share an option
lie close together. It follows from which options use which items, and from the listing only where that ties.
"""

from heapq import heapify, heappop, heappush

from dovetile import tuning
from dovetile.cover.matrix import Matrix, Option
from dovetile.search.budget import Budget


def narrow_order(matrix: Matrix, budget: Budget) -> list[int]:
    """The items that are used exactly once, without hubs if the rest reach every option."""
    users: dict[int, list[int]] = {item: [] for item in matrix.singles()}
    for number, option in enumerate(matrix.options):
        if not number % 10_000:
            budget.check()
        for item in option:
            if item in users:
                users[item].append(number)
    spokes = _without_hubs(users, matrix.options, budget)
    if len(set().union(*spokes.values())) == len(set().union(*users.values())):
        users = spokes
    return _breadth_first(users, matrix.options, budget)


def _without_hubs(users: dict[int, list[int]], options: list[Option], budget: Budget) -> dict[int, list[int]]:
    """A hub, such as a piece that can lie anywhere, would bring every item to the front at once."""
    kept = {}
    for item, numbers in users.items():
        budget.check()
        if len(set().union(*map(options.__getitem__, numbers))) <= tuning.HUB_SHARE * len(users):
            kept[item] = numbers
    return kept


def _breadth_first(users: dict[int, list[int]], options: list[Option], budget: Budget) -> list[int]:
    """Next comes the item that was reached first, and among those the one that brings the fewest options."""
    ranks = {item: (len(users), len(numbers), item) for item, numbers in users.items()}
    waiting = list(ranks.values())
    heapify(waiting)
    order: list[int] = []
    met: set[int] = set()
    while ranks:
        item = heappop(waiting)[-1]
        if ranks.pop(item, None) is None:
            continue
        budget.check()
        touched = set()
        for number in set(users[item]) - met:
            met.add(number)
            for other in options[number]:
                if other in ranks:
                    reached, unmet, _ = ranks[other]
                    ranks[other] = min(reached, len(order)), unmet - 1, other
                    touched.add(other)
        for other in touched:
            heappush(waiting, ranks[other])
        order.append(item)
    return order
