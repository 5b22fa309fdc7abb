"""Cutting requests into files that a provider accepts. Only one question is in memory at a time."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import itemgetter

from scoring.core.problems import InputError, Problem
from spatial_arena.batches.providers import Provider, Settings
from spatial_arena.batches.questions import Question


def batch_files(
    questions: Iterable[Question], provider: Provider, settings: Settings, repeats: int = 1
) -> Iterator[tuple[str, Iterator[bytes]]]:
    """Each file's name and its content in pieces, which must be read before the next file is asked for."""
    requests = (
        json.dumps(provider.request(question, repeat, settings)).encode()
        for question in questions
        for repeat in range(1, repeats + 1)
    )
    for number, members in groupby(_numbered(requests, provider), itemgetter(0)):
        yield f"{provider.name}-{number:03}{provider.suffix}", _framed(map(itemgetter(1), members), provider)


def _numbered(requests: Iterable[bytes], provider: Provider) -> Iterator[tuple[int, bytes]]:
    """Each request with the number of its file."""
    room = provider.most_bytes - len(provider.opening) - len(provider.closing) + len(provider.separator)
    number, count, used = 1, 0, 0
    for request in requests:
        size = len(request) + len(provider.separator)
        if size > room:
            raise InputError(Problem(f"One request of {size:,} bytes is too large for {provider.title}."))
        if count == provider.most_requests or used + size > room:
            number, count, used = number + 1, 0, 0
        count, used = count + 1, used + size
        yield number, request


def _framed(requests: Iterable[bytes], provider: Provider) -> Iterator[bytes]:
    for place, request in enumerate(requests):
        yield (provider.separator if place else provider.opening) + request
    yield provider.closing
