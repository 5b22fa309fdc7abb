"""What `arena table` and `arena compare` share: naming the models, and writing the result."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from scoring.core.values import listed, quoted
from scoring.stats.effort import Price
from spatial_arena import options as shared
from spatial_arena.console import CommandError, say, tell_caveats
from spatial_arena.offline import LocalRun, Scorer, fault_in
from spatial_arena.site import Site

ENTRY_ID = re.compile(r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)


def add_arguments(parser: ArgumentParser, formats: Iterable[str]) -> None:
    add = parser.add_argument
    add(
        "arguments",
        metavar="DATA [NAME=]FILE... | ID...",
        nargs="*",
        help="a dataset, then a file or folder for each model; files with one NAME make one model. "
        "With --edition: the ids or addresses of entries, where ID,ID makes one of two",
    )
    add("--edition", metavar="E", help="take the entries from this edition of a running site")
    add("--version", metavar="N", type=shared.whole(1), help="an older version of that edition")
    add("--format", choices=list(formats), help="(default: by the suffix of --output, else the first)")
    add("--output", "-o", metavar="FILE", help="write there, and not to standard output")
    add(
        "--price",
        metavar="NAME=IN,OUT",
        type=_price,
        action="append",
        default=[],
        help="a model's US dollars for a million input and output tokens; may be repeated",
    )
    shared.add_subset(parser)
    shared.add_scenes(parser)
    shared.add_reading(parser)
    shared.add_site(parser)


def _price(text: str) -> tuple[str, Price]:
    name, _, amounts = text.rpartition("=")
    try:
        return name, Price(*map(shared.number, amounts.split(",")))
    except (ArgumentTypeError, TypeError, ValueError):
        raise ArgumentTypeError(f"{text!r} is not a name and two prices, such as my-model=1.25,10") from None


def files_by_model(options: Namespace) -> dict[str, list[str]]:
    """A file with no NAME is named after itself or, if others are called the same, after its whole path."""
    given = options.arguments[1:]
    if not given:
        raise CommandError("Give a dataset and each model’s prediction file, or --edition and entries’ ids.")
    if options.version:
        raise CommandError("--version goes with --edition.")
    stems = [
        Path(each).name.removesuffix(".gz").removesuffix(Path(each.removesuffix(".gz")).suffix)
        for each in given
    ]
    models: dict[str, list[str]] = {}
    for argument, stem in zip(given, stems, strict=True):
        name, _, path = argument.partition("=")
        if not path or Path(argument).exists():
            name, path = Path(argument).name if Path(argument).is_dir() else stem, argument
            name = argument if stems.count(stem) > 1 else name
        models.setdefault(name.strip() or path, []).append(str(Path(path).expanduser()))
    if unknown := [name for name, _ in options.price if name not in models]:
        raise CommandError(f"--price names {quoted(unknown[0])}, but the models are {listed(models)}.")
    return models


def score_models(
    scorer: Scorer, models: dict[str, list[str]], options: Namespace
) -> list[dict[str, LocalRun]]:
    """Each model's runs, by task."""
    found = []
    for name, files in models.items():
        say(f"{name}:")
        judged = scorer.judge(files)
        if fault := fault_in(judged):
            raise CommandError(fault)
        found.append(scorer.runs(judged, name, dict(options.price).get(name)))
        tell_caveats({task: list(map(str, run.caveats)) for task, run in found[-1].items()})
    return found


def ask_site(options: Namespace, route: str, **query: object) -> Any:
    """What a route of the edition gives for the entries that the arguments name."""
    local = {"--limit": options.limit, "--price": options.price, "--scenes": options.scenes}
    if given := [flag for flag, value in local.items() if value]:
        raise CommandError(
            f"A site has scored its entries already, so {given[0]} does not go with --edition."
        )
    entries = [",".join(ENTRY_ID.findall(argument)) or argument for argument in options.arguments]
    query |= {"entry": entries, "subset": options.subset, "version": options.version}
    with Site(options.site, options.token) as site:
        site.edition(options.edition)
        return site.api(
            "GET", f"editions/{options.edition}/{route}/", params={k: v for k, v in query.items() if v}
        )


def format_of(options: Namespace, formats: Iterable[str]) -> str:
    known = list(formats)
    suffix = Path(options.output or "").suffix.removeprefix(".").lower()
    return str(options.format or (suffix if suffix in known else known[0]))


def write(text: str, options: Namespace) -> None:
    """Called once all is worked out, so that a failure leaves no file for `make` to trust."""
    if options.output:
        Path(options.output).expanduser().write_text(text, encoding="utf-8", newline="")
    else:
        print(text, end="")
