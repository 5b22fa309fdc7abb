"""Faults in the files that people give us, each with its place."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Problem:
    message: str
    file: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else None]))
        return f"{place}: {self.message}" if place else self.message


class InputError(ValueError):
    """A dataset or a prediction file cannot be used, for the reasons in `problems`."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(map(str, problems)))
        self.problems = list(problems)


@contextmanager
def collecting(problems: list[Problem]) -> Iterator[None]:
    """Note an `InputError` and carry on, so that one reading names every problem."""
    try:
        yield
    except InputError as error:
        problems.extend(error.problems)
