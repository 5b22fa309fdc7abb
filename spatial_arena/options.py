"""The flags that several commands share."""

import json
import math
import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from scoring import InputError
from scoring.core.episode import Shown
from scoring.core.text import decode
from scoring.core.values import Record
from scoring.predictions.limits import MAX_REPEATS
from spatial_arena.selection import Selection
from spatial_arena.settings import OWN_PROMPT, Settings

LOCAL_SITE = "http://127.0.0.1:8000"
DATA_HELP = "a dataset's folder, zip or JSONL file, or 'practice'"
KEY_VARIABLE = "ARENA_MODEL_KEY"  # not a provider's own, whose key would then go to any endpoint
MAX_SYSTEM_PROMPT = 8000  # characters; it is kept whole in the settings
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
    add_tasks(parser)
    parser.add_argument(
        "--shard", metavar="I/N", type=_shard, default=(1, 1), help="only the Ith of N equal shares"
    )
    add_site(parser)


def add_tasks(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--task", metavar="T", action="append", default=[], help="only this task; may be repeated")
    add("--repeats", metavar="N", type=whole(1, MAX_REPEATS), default=1, help="ask each level N times")
    add_subset(parser)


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


def add_asking(parser: ArgumentParser, *, max_concurrency: int) -> None:
    """The flags of the commands that put levels to an endpoint."""
    add_model(parser, required=True)
    parser.add_argument("--name", metavar="NAME", help="of the entry on a site (default: --model)")
    add = parser.add_argument_group("the endpoint").add_argument
    add("--endpoint", metavar="URL", required=True, help="its base address, which usually ends in /v1")
    add("--key-env", metavar="NAME", help=f"the variable that holds its key (default: {KEY_VARIABLE})")
    for flag, kind, default, meaning in [
        ("--concurrency", whole(1, max_concurrency), 4, "requests at a time"),
        ("--retries", whole(0, 100), 6, "further tries after a rate limit or a fault"),
        ("--timeout", whole(1, 86_400), 600, "seconds to wait for a reply"),
    ]:
        add(flag, metavar="N", type=kind, default=default, help=f"{meaning} (default: {default})")
    add("--no-context-check", action="store_true", help="go on if it reports too few prompt tokens")
    group = parser.add_argument_group("what the model is shown")
    group.add_argument(
        "--window", metavar="N", type=whole(0, 1000), help="earlier turns (default: the task's)"
    )
    group.add_argument(
        "--system-prompt",
        metavar="FILE",
        type=_system_prompt,
        help=f"in place of the task's own, for which {OWN_PROMPT} stands",
    )
    pictures = group.add_mutually_exclusive_group()
    for flag, shown, meaning in [
        ("--text-only", Shown.TEXT, "no pictures"),
        ("--no-labels", Shown.UNLABELLED, "scenes' frames without the names of objects"),
        ("--video", Shown.VIDEO, "a level's video itself, in place of its frames"),
    ]:
        pictures.add_argument(flag, dest="shown", action="store_const", const=shown, help=meaning)


def asking_settings(options: Namespace) -> Settings:
    return replace(
        model_settings(options),
        history=options.window,
        shown=options.shown or Shown.USUAL,
        system_prompt=options.system_prompt,
        reach=getattr(options, "reach", 1.0),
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


def _system_prompt(file: str) -> str:
    try:
        prompt = decode(Path(file).expanduser().read_bytes(), file).replace("\r\n", "\n").strip()
    except OSError as error:
        raise ArgumentTypeError(f"cannot read the file {file[:80]!r}: {error.strerror}") from error
    except InputError as error:
        raise ArgumentTypeError(str(error)) from error
    if not 0 < len(prompt) <= MAX_SYSTEM_PROMPT:
        raise ArgumentTypeError(f"{file} must hold from 1 to {MAX_SYSTEM_PROMPT:,} characters")
    return prompt


def _json_object(text: str) -> Record:
    try:
        value = json.loads(text)
    except ValueError:
        value = None
    if not isinstance(value, dict):
        raise ArgumentTypeError(f"{text!r} is not a JSON object")
    return value
