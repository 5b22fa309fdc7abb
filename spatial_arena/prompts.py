"""`arena prompts`: the input files of a provider's batch API."""

import argparse
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path

from scoring.core.values import counted, listed
from spatial_arena import options as shared
from spatial_arena.batches import PROVIDERS, batch_files
from spatial_arena.console import CommandError, command, say
from spatial_arena.progress import progress_bar
from spatial_arena.sources import choose_levels, open_source


@command
def main(argv: list[str]) -> int:
    options = _parse(argv)
    provider, settings = PROVIDERS[options.provider], shared.model_settings(options)
    if provider.needs_model and not settings.model:
        raise CommandError(f"Each request to {provider.title} names its model. Give --model.")
    if earlier := next(options.out.glob(f"{provider.name}-[0-9][0-9][0-9].json*"), None):
        raise CommandError(f"{earlier} is from an earlier batch. Remove it, or choose another --out.")
    if settings.temperature is not None and provider.temperature_warning:
        say(f"Warning: {provider.temperature_warning} Try one request before you send the batch.")
    with ExitStack() as stack:
        source = open_source(options, stack)
        levels = choose_levels(source, options.task, shared.selection(options), episodes=False)
        questions = map(source.question, stack.enter_context(progress_bar(levels, unit="level")))
        files = batch_files(questions, provider, settings, options.repeats, options.max_file_tokens)
        written = _write(options.out, files)
    for path in written:
        print(path)
    size = sum(path.stat().st_size for path in written)
    say(
        f"Wrote {counted(len(levels) * options.repeats, 'request')} for "
        f"{listed(dict.fromkeys(level.task for level in levels))} in {counted(len(written), 'file')} "
        f"({size / 1e6:,.1f} MB). Give the output, as it comes, to `arena score` or `arena submit`."
    )
    return 0


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="arena prompts", description="Write prompts and pictures as batch input, split at its limits."
    )
    parser.add_argument("--provider", required=True, choices=PROVIDERS, help="the form of the requests")
    parser.add_argument(
        "--out", metavar="DIR", type=Path, default="prompts", help="where to write (default: %(default)s)"
    )
    parser.add_argument(
        "--max-file-tokens",
        metavar="N",
        type=shared.whole(1),
        help="also split at about N input tokens, for an account with a cap on queued tokens",
    )
    shared.add_levels(parser)
    shared.add_model(parser, required=False)
    parser.set_defaults(scenes=None, reach=1.0)
    return parser.parse_args(argv)


def _write(folder: Path, files: Iterable[tuple[str, Iterable[bytes]]]) -> list[Path]:
    """All the files or none: half a batch looks whole, and would be paid for."""
    folder.mkdir(parents=True, exist_ok=True)
    written: list[Path] = []
    with ExitStack() as undo:
        for name, pieces in files:
            with (path := folder / name).open("xb") as file:
                undo.callback(path.unlink)
                file.writelines(pieces)
            written.append(path)
        undo.pop_all()
    return written
