"""Cutting requests into files that a provider accepts. Only one question is in memory at a time."""

import json
import sys
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from scoring.core.problems import InputError, Problem
from spatial_arena.batches.providers import Provider
from spatial_arena.batches.questions import Question
from spatial_arena.estimate import input_tokens
from spatial_arena.settings import Settings


def batch_files(
    questions: Iterable[Question],
    provider: Provider,
    settings: Settings,
    repeats: int = 1,
    max_file_tokens: int | None = None,
) -> Iterator[tuple[str, Iterator[bytes]]]:
    """Each file's name and its content in pieces, which must be read before the next file is asked for."""
    requests = (
        (json.dumps(provider.request(question, repeat, settings)).encode(), tokens)
        for question in questions
        for tokens in [input_tokens(question.prompt.system + question.prompt.user, question.images)]
        for repeat in range(1, repeats + 1)
    )
    for number, members in groupby(
        _numbered(requests, provider, max_file_tokens or sys.maxsize), itemgetter(0)
    ):
        yield f"{provider.name}-{number:03}{provider.suffix}", _framed(map(itemgetter(1), members), provider)


def _numbered(
    requests: Iterable[tuple[bytes, int]], provider: Provider, max_tokens: int
) -> Iterator[tuple[int, bytes]]:
    """Takes each request with its estimated tokens, and gives it with the number of its file."""
    room = provider.max_bytes - len(provider.opening) - len(provider.closing) + len(provider.separator)
    number, count, used, queued = 1, 0, 0, 0
    for request, tokens in requests:
        size = len(request) + len(provider.separator)
        if size > room:
            raise InputError(Problem(f"One request of {size:,} bytes is too large for {provider.title}."))
        if tokens > max_tokens:
            raise InputError(Problem(f"One request has about {tokens:,} tokens, more than a file may hold."))
        if count == provider.max_requests or used + size > room or queued + tokens > max_tokens:
            number, count, used, queued = number + 1, 0, 0, 0
        count, used, queued = count + 1, used + size, queued + tokens
        yield number, request


def _framed(requests: Iterable[bytes], provider: Provider) -> Iterator[bytes]:
    for place, request in enumerate(requests):
        yield (provider.separator if place else provider.opening) + request
    yield provider.closing
