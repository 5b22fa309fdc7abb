"""The signals that ask a program to stop."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager


@contextmanager
def on_stop_signal(handler: Callable[[int], object]) -> Iterator[None]:
    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # Respect nohup.
        numbers.append(signal.SIGHUP)
    previous = {number: signal.signal(number, lambda caught, _frame: handler(caught)) for number in numbers}
    try:
        yield
    finally:
        for number, earlier in previous.items():
            signal.signal(number, earlier)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold stop signals back until the block has ended."""
    caught: list[int] = []
    try:
        with on_stop_signal(caught.append):
            yield
    finally:
        if caught:
            signal.raise_signal(caught[0])
