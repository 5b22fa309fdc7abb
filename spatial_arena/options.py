"""The flags that several commands share."""

import json
import math
import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

from scoring.core.values import Record
from scoring.predictions.limits import MAX_REPEATS
from spatial_arena.batches import Settings
from spatial_arena.selection import Selection

LOCAL_SITE = "http://127.0.0.1:8000"
DATA_HELP = "a dataset's folder, zip or JSONL file, or 'practice'"
READING_OPTIONS = ("task", "id_column", "reply_column", "source_model")


def add_reading(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("when the files are ambiguous").add_argument
    add("--task", metavar="T", help="the task of the rows that do not name their own")
    add("--id-column", metavar="PATH", help="the column or path that holds the levels' ids")
    add("--reply-column", metavar="PATH", help="the column or path that holds the replies")
    add("--source-model", metavar="NAME", help="which of several models in the files to take")


def add_scenes(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("episodes").add_argument
    add("--scenes", metavar="DIR", help="the scene files in which SpatialWorld's episodes take place")
    add("--reach", metavar="M", type=number, default=1.0, help="the agent's reach in metres (default: 1)")


def add_site(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("the site").add_argument
    site = os.environ.get("ARENA_URL") or LOCAL_SITE
    add("--site", metavar="URL", default=site, help=f"its address (default: ARENA_URL, else {LOCAL_SITE})")
    add("--token", default=os.environ.get("ARENA_TOKEN", ""), help="your API token (default: ARENA_TOKEN)")


def add_levels(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True).add_argument
    source("data", metavar="DATA", nargs="?", help=DATA_HELP)
    source("--edition", metavar="E", help="in place of DATA: an edition of a running site")
    add = parser.add_argument
    add("--task", metavar="T", action="append", default=[], help="only this task; may be repeated")
    add("--repeats", metavar="N", type=whole(1, MAX_REPEATS), default=1, help="ask each level N times")
    add_subset(parser)
    add("--shard", metavar="I/N", type=_shard, default=(1, 1), help="only the Ith of N equal shares")
    add_site(parser)


def add_subset(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--subset", metavar="lite|FILE", help="only a fifth of each task, or the levels that a file names")
    add("--limit", metavar="N", type=whole(1), help="only the first N of each task's fixed order")


def selection(options: Namespace) -> Selection:
    return Selection(options.subset, options.limit, getattr(options, "shard", (1, 1)))


def add_model(parser: ArgumentParser, *, required: bool) -> None:
    add = parser.add_argument_group("the model").add_argument
    add("--model", metavar="NAME", required=required, default="", help="as its provider names it")
    add("--max-tokens", metavar="N", type=whole(1), help="the most tokens in one reply")
    add("--temperature", metavar="X", type=number, help="(default: the provider's own)")
    add(
        "--extra",
        metavar="JSON",
        type=_json_object,
        default={},
        help="""more members for each request, such as '{"reasoning_effort": "high"}'""",
    )


def model_settings(options: Namespace) -> Settings:
    return Settings(
        model=options.model.strip(),
        max_tokens=options.max_tokens,
        temperature=options.temperature,
        extra=options.extra,
    )


def whole(least: int, most: int = 2**31 - 1) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.isdecimal() or not least <= int(text) <= most:
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most:,}")
        return int(text)

    return parse


def number(text: str) -> float:
    if not 0 <= (value := float(text)) < math.inf:
        raise ArgumentTypeError(f"{text!r} is not a number of 0 or more")
    return value


def _shard(text: str) -> tuple[int, int]:
    share, _, shares = text.partition("/")
    if not (share.isdecimal() and shares.isdecimal() and 1 <= int(share) <= int(shares)):
        raise ArgumentTypeError(f"{text!r} is not a share such as 1/4, which is the first of four")
    return int(share), int(shares)


def _json_object(text: str) -> Record:
    try:
        value = json.loads(text)
    except ValueError:
        value = None
    if not isinstance(value, dict):
        raise ArgumentTypeError(f"{text!r} is not a JSON object")
    return value
