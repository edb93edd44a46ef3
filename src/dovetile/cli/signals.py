"""SIGTERM and SIGHUP unwind a command as Ctrl-C does, so that it saves its work and leaves no stray file."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress


class Terminated(KeyboardInterrupt):
    number: int = signal.SIGTERM


def exit_code(interrupt: KeyboardInterrupt) -> int:
    """As a shell reports a signal: 130 for Ctrl-C, and 143 for SIGTERM."""
    return 128 + (interrupt.number if isinstance(interrupt, Terminated) else signal.SIGINT)


@contextmanager
def terminable() -> Iterator[None]:
    with ExitStack() as stack:
        for name in ("SIGTERM", "SIGHUP"):
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) == signal.SIG_DFL:  # under nohup, SIGHUP stays ignored
                with suppress(ValueError):  # only the main thread has signals
                    stack.callback(signal.signal, number, signal.signal(number, _terminate))
        yield


def _terminate(number: int, _frame: object) -> None:
    terminated = Terminated("terminated")
    terminated.number = number
    raise terminated
