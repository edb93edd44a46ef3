"""Long loops that keep to a budget."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from dovetile.search.budget import Budget

T = TypeVar("T")


def paced(items: Iterable[T], budget: Budget) -> Iterator[T]:
    """The items, with a look at the budget after every thousand or so."""
    for count, item in enumerate(items, 1):
        if not count % 1024:
            budget.check()
        yield item
