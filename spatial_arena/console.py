"""How the commands speak: results go to stdout, and everything else to stderr."""

import json
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps

from scoring import InputError, Problem
from scoring.core.values import Record, counted
from scoring.predictions.reading import condensed

BAD_INPUT = 2
LONGEST_EXAMPLE = 200
MOST_LINES = 20

_OPTION = re.compile(r"'(id_column|reply_column|source_model|task(?='\.)|accept_suspects)'")

Command = Callable[[list[str]], int]


class CommandError(InputError):
    """The command cannot go on, for a reason that one sentence tells."""

    def __init__(self, message: str) -> None:
        super().__init__(Problem(message))


def command(main: Command) -> Command:
    """Bad input ends a command with its cause and status 2."""

    @wraps(main)
    def guarded(argv: list[str]) -> int:
        try:
            return main(argv)
        except InputError as error:
            say_some(condensed(error.problems))
        except OSError as error:
            if isinstance(error, BrokenPipeError):
                raise
            say(Problem(f"{error.strerror or error}.", error.filename))
        return BAD_INPUT

    return guarded


def say(message: object) -> None:
    """The readers name their options as the API does; here they are flags."""
    print(_OPTION.sub(lambda option: "--" + option[1].replace("_", "-"), str(message)), file=sys.stderr)


def say_some(messages: Sequence[object]) -> None:
    for message in messages[:MOST_LINES]:
        say(message)
    if len(messages) > MOST_LINES:
        say(f"... and {len(messages) - MOST_LINES:,} more.")


def tell_reading(skipped: Iterable[Sequence[str]], dropped: Mapping[str, int], warnings: list[str]) -> None:
    """`skipped` has each file with its reason, and `dropped` the number of rows for each reason."""
    files = defaultdict(list)
    for file, reason in skipped:
        files[reason].append(file)
    others = {reason: f" and {len(names) - 1:,} more" for reason, names in files.items() if names[1:]}
    say_some([f"Skipped {names[0]}{others.get(reason, '')}: {reason}" for reason, names in files.items()])
    say_some([f"Dropped {counted(rows, 'row')}: {reason}" for reason, rows in dropped.items()])
    say_some([f"Warning: {warning}" for warning in warnings])


def tell_choices(files: Iterable[Record], example: Record | None) -> None:
    """Where the ids and the replies were found, and one row as it was read."""
    paths = dict.fromkeys((file["id_path"], file["reply_path"]) for file in files if file["reply_path"])
    say_some([f"Ids from {ids}; replies from {replies}." for ids, replies in paths])
    if example:
        answer = "no answer" if example["answer"] is None else json.dumps(example["answer"])[:LONGEST_EXAMPLE]
        say(f"For example, {example['task']} {example['id']} has {answer}")


def tell_caveats(caveats: Mapping[str, list[str]]) -> None:
    say_some([f"{task}: {' '.join(sentences)}" for task, sentences in caveats.items() if sentences])


def tell_suspect(cause: str, episodes: int) -> None:
    say(f"Possible false failure in {counted(episodes, 'episode')}: {cause}")
