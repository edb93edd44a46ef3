"""HiGHS, the linear and integer programming library, run within a budget."""

from __future__ import annotations

from typing import Any

import highspy

from dovetile.search.budget import Budget


class Model:
    """An empty programme in ``highs``, to be filled in and ``run``."""

    def __init__(self, budget: Budget, **options: object) -> None:
        self.highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        self._budget = budget
        self._options = options
        self.highs.setOptionValue("output_flag", False)

    def run(self, **options: object) -> str:
        """Returns "optimal", "infeasible" or, at a limit, "unfinished". The budget is checked as it goes."""
        highs, raised = self.highs, []

        def check(event: Any) -> None:
            try:
                self._budget.check()
            except BaseException as error:  # it is raised again once HiGHS has stopped
                raised.append(error)
            event.interrupt(bool(raised))

        deadline = highs.getRunTime() + self._budget.seconds_left()
        for option, value in (self._options | options | {"time_limit": deadline}).items():
            highs.setOptionValue(option, value)
        for callback in (highs.cbSimplexInterrupt, highs.cbMipInterrupt):
            callback.subscribe(check)
        highs.run()
        for callback in (highs.cbSimplexInterrupt, highs.cbMipInterrupt):
            callback.unsubscribe(check)
        if raised:
            raise raised[0]
        status = highspy.HighsModelStatus
        return {status.kOptimal: "optimal", status.kInfeasible: "infeasible"}.get(
            highs.getModelStatus(), "unfinished"
        )
