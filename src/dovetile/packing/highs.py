"""HiGHS, the linear and integer programming library, run within a budget."""

from threading import Event, Thread
from typing import Any

import highspy

from dovetile.search.budget import Budget

_POLL_SECONDS = 0.02
_ENDINGS = {
    highspy.HighsModelStatus.kOptimal: "optimal",
    highspy.HighsModelStatus.kIterationLimit: "unfinished",
    highspy.HighsModelStatus.kSolutionLimit: "unfinished",
}


class Programme:
    """An empty programme in ``highs``, to be filled in and ``run``."""

    def __init__(self, budget: Budget, **options: object) -> None:
        self.highs: Any = highspy.Highs()  # type: ignore[no-untyped-call]
        self._budget = budget
        self._set({"output_flag": False, "threads": 1, **options})
        self._abandoned = abandoned = Event()
        for callback in (self.highs.cbSimplexInterrupt, self.highs.cbMipInterrupt):
            callback.subscribe(lambda event: event.interrupt(abandoned.is_set()))

    def _set(self, options: dict[str, object]) -> None:
        for option, value in options.items():
            self.highs.setOptionValue(option, value)

    def run(self, **options: object) -> str:
        """Returns "optimal", "failed" or, at a limit, "unfinished".

        HiGHS gets a thread of its own, since it swallows a Ctrl-C that lands in one of its callbacks.
        """
        self._set({**options, "time_limit": self.highs.getRunTime() + self._budget.seconds_left()})
        solver = Thread(target=self.highs.run)
        try:
            solver.start()
            while solver.is_alive():
                solver.join(_POLL_SECONDS)
                self._budget.check()
        except BaseException:
            self._abandoned.set()  # the thread ends at its next callback
            raise
        return _ENDINGS.get(self.highs.getModelStatus(), "failed")
