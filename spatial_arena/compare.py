"""`arena compare`: the site's comparison of a few models, from prediction files or from a site's entries."""

import argparse
import json
from collections.abc import Iterator
from string import ascii_uppercase

from scoring.core.values import Record, counted
from scoring.reports.comparison import MAX_COMPARED, Comparison, Contender, level_rows
from scoring.reports.escaping import as_csv, one_line
from scoring.stats.effort import dollars
from spatial_arena import entrants
from spatial_arena.console import CommandError, command
from spatial_arena.offline import Scorer
from spatial_arena.tables import table

KINDS = ["txt", "json", "csv"]
EFFORTS = {
    "steps": ("Steps", "{:.1f}".format),
    "invalid_actions": ("Invalid", "{:.1f}".format),
    "input_tokens": ("Tokens in", "{:,.0f}".format),
    "output_tokens": ("Tokens out", "{:,.0f}".format),
    "cost": ("Cost a level", dollars),
}


@command
def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="arena compare", description="Test the gaps between a few models.")
    entrants.add_arguments(parser, KINDS)
    parser.add_argument("--json", dest="format", action="store_const", const="json", help="--format json")
    options = parser.parse_intermixed_args(argv)
    found = (
        entrants.ask_site(options, "comparison")["tasks"] if options.edition else list(_from_files(options))
    )
    if not (found := [each for each in found if options.task in (None, each["task"])]):
        raise CommandError(f"No two of these models have results on {options.task or 'the same task'}.")
    match entrants.format_of(options, KINDS):
        case "json":
            text = json.dumps({"tasks": found}) + "\n"
        case "csv" if found[0]["levels"] is None:
            raise CommandError("Single levels’ results stay hidden while the edition is sealed.")
        case "csv":
            text = as_csv(level_rows(found))
        case _:
            text = "\n".join("".join(f"{line}\n" for line in _lines(each)) for each in found)
    entrants.write(text, options)
    return 0


def _from_files(options: argparse.Namespace) -> Iterator[Record]:
    models = entrants.files_by_model(options)
    if not 2 <= len(models) <= MAX_COMPARED:
        raise CommandError(f"Give 2 to {MAX_COMPARED} different models, not {len(models)}.")
    scorer = Scorer(options, options.arguments[:1])
    scored = dict(zip(ascii_uppercase, entrants.score_models(scorer, models, options), strict=False))
    for benchmark in scorer.benchmarks_of([task for runs in scored.values() for task in runs]):
        source = scorer.source(benchmark)
        for task in scorer.tasks_of(benchmark):
            contenders = [Contender(letter, runs[task]) for letter, runs in scored.items() if task in runs]
            if len(contenders) > 1:
                yield Comparison(contenders).as_data(source, task, scorer.facets[task])


def _lines(comparison: Record) -> Iterator[str]:
    entries = comparison["entries"]
    yield f"{comparison['task']}, on {counted(comparison['levels_compared'], 'level')}"
    shown = {key: each for key, each in EFFORTS.items() if any(entry[key] is not None for entry in entries)}
    rows = [
        [
            f"{entry['letter']}  {one_line(entry['model'])}",
            f"{entry['rate']:.1%}",
            "{:.1%} to {:.1%}".format(*entry["interval"]),
            *("-" if entry[key] is None else spell(entry[key]) for key, (_, spell) in shown.items()),
        ]
        for entry in entries
    ]
    if comparison["levels_compared"]:
        yield table([["Model", "Rate", "95% interval", *(heading for heading, _ in shown.values())], *rows])
    yield from (f"{entry['letter']}: {' '.join(entry['caveats'])}" for entry in entries if entry["caveats"])
    yield from map(_verdict, comparison["pairs"])


def _verdict(pair: Record) -> str:
    opening, gap = f"{pair['first']} - {pair['second']}:", pair["gap"]
    if gap is None:
        return f"{opening} no verdict. {pair['obstacle']}"
    difference, low, high = (f"{100 * each:+z.1f}" for each in (gap["difference"], *gap["interval"]))
    test = "" if gap["p_value"] is None else f", p = {gap['p_value']:.3g}"
    verdict = f"{pair['first']} is ahead" if gap["significant"] else "Too close to call"
    return f"{opening} {difference} points ({low} to {high}){test}. {verdict}."
