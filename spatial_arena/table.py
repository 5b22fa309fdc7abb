"""`arena table`: the site's table for a paper, from prediction files or from a site's entries."""

import argparse
import json

from scoring.core.values import listed
from scoring.reports.formats import FORMATS
from scoring.reports.table import DEFAULT_EXTRAS, EXTRAS, HEADLINE_ONLY, PaperTable
from scoring.reports.tabulate import Entrant, tabulate
from spatial_arena import entrants
from spatial_arena.console import CommandError, command
from spatial_arena.offline import Scorer

KINDS = [*FORMATS, "json"]


@command
def main(argv: list[str]) -> int:
    options = _parse(argv)
    if options.edition:
        table = entrants.ask_site(options, "table", show=",".join(options.show), also=options.also)
    else:
        table = _from_files(options)
    kind = entrants.format_of(options, KINDS)
    entrants.write(json.dumps(table) + "\n" if kind == "json" else FORMATS[kind].write(table, ""), options)
    return 0


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="arena table", description="Write a table for a paper, its BibTeX (bib) or its methods (txt)."
    )
    entrants.add_arguments(parser, KINDS)
    add = parser.add_argument
    add("--also", metavar="DATA|E", help="the other benchmark, for a table of both")
    add(
        "--show",
        metavar="A,B",
        type=_extras,
        action="extend",
        help=f"beside the headline, any of {', '.join(EXTRAS)} (default: {', '.join(DEFAULT_EXTRAS)})",
    )
    options = parser.parse_intermixed_args(argv)
    options.show = options.show or DEFAULT_EXTRAS
    return options


def _extras(text: str) -> list[str]:
    names = text.lower().replace(",", " ").split()
    if unknown := [name for name in names if name not in (*EXTRAS, HEADLINE_ONLY)]:
        raise argparse.ArgumentTypeError(f"{unknown[0]!r} is not one of {listed(EXTRAS, 'or')}")
    return names


def _from_files(options: argparse.Namespace) -> PaperTable:
    if "people" in options.show:
        raise CommandError("Only a site knows how people did. Use --edition, or leave out 'people'.")
    models = entrants.files_by_model(options)
    scorer = Scorer(options, [options.arguments[0], *filter(None, [options.also])])
    scored = entrants.score_models(scorer, models, options)
    benchmarks = scorer.benchmarks_of([task for runs in scored for task in runs])
    parts = [scorer.part(each, with_chance="chance" in options.show) for each in benchmarks]
    rows = [
        Entrant(dict(runs), {key: headline for key, (_, headline) in scorer.headlines(runs).items()})
        for runs in scored
    ]
    return tabulate(parts, rows, options.show)
