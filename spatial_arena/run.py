"""`arena run`: put an edition's levels to a model, and keep its replies as a prediction file."""

import argparse
import os
import re
import shlex
import signal
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from multiprocessing.pool import ThreadPool
from pathlib import Path
from typing import NamedTuple

from scoring import CannotPlayError
from scoring.core.values import Record, counted
from scoring.predictions import ReplyState
from spatial_arena import options as shared
from spatial_arena.asking import SiteEpisode, play
from spatial_arena.console import MOST_LINES, CommandError, command, say
from spatial_arena.endpoint import Endpoint, RequestFailedError
from spatial_arena.journal import Journal, open_journal
from spatial_arena.progress import progress_bar
from spatial_arena.sources import Listed, SiteSource, Source, choose_levels, open_source

KEY_VARIABLE = "ARENA_MODEL_KEY"  # not a provider's own, whose key would then go to any endpoint
FAILURES_IN_A_ROW = 10
CARRY_ON = "Run the same command again to carry on."
TOKENS = ("input_tokens", "output_tokens")
LEFT_OUT = "left out"


class Job(NamedTuple):
    level: Listed
    repeat: int


@dataclass(slots=True)
class Result:
    job: Job
    line: Record | None = None
    """What the run's file gets, if anything."""
    state: ReplyState = ReplyState.COMPLETE
    usage: Counter[str] = field(default_factory=Counter)
    trouble: str = ""
    """For the terminal alone: it may name the endpoint."""
    entry: str | None = None
    """The entry of a site that the episode counts for."""


class Totals:
    """What this run has done, apart from earlier ones."""

    def __init__(self) -> None:
        self.endings: Counter[str] = Counter()
        self.usage: Counter[str] = Counter()
        self.troubles = self.failures_in_a_row = 0
        self.entry: str | None = None

    def add(self, result: Result) -> None:
        failed = result.state is ReplyState.ERROR
        self.endings[LEFT_OUT if result.trouble and not failed else result.state] += 1
        self.usage += result.usage
        self.troubles += bool(result.trouble)
        self.failures_in_a_row = self.failures_in_a_row + 1 if failed else 0
        self.entry = result.entry or self.entry

    def __str__(self) -> str:
        endings = ", ".join(f"{count:,} {ending}" for ending, count in self.endings.items()) or "nothing new"
        return f"{endings}; {self.usage['input_tokens']:,} tokens in, {self.usage['output_tokens']:,} out"


@command
def main(argv: list[str]) -> int:
    options = _parse(argv)
    settings, totals = shared.model_settings(options), Totals()
    with ExitStack() as stack:
        endpoint = stack.enter_context(
            Endpoint(
                options.endpoint, _key(options), settings, retries=options.retries, timeout=options.timeout
            )
        )
        source = open_source(options, stack)
        jobs = _jobs(source, options)
        journal = stack.enter_context(open_journal(options.out, model=settings.model, edition=source.name))
        waiting = [job for job in jobs if (job.level.task, job.level.id, job.repeat) not in journal.done]
        if len(waiting) < len(jobs):
            say(f"{options.out} has {len(jobs) - len(waiting):,} of the {len(jobs):,} answers already.")
        work = partial(_ask, source=source, endpoint=endpoint, window=options.window)
        try:
            _work_through(waiting, work, options.concurrency, journal, totals)
        except KeyboardInterrupt:
            say(f"Stopped. {CARRY_ON}")
            return 128 + signal.SIGINT
        finally:
            print(f"{options.out}: {totals}.")
        _tell_next_steps(options, source, totals)
    return int(totals.endings[ReplyState.ERROR] > 0)


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="arena run", description="Put levels to a model at an OpenAI-compatible endpoint."
    )
    parser.add_argument(
        "--out", metavar="FILE", type=Path, help="the replies; a run resumes from it (default: MODEL.jsonl)"
    )
    shared.add_levels(parser)
    shared.add_model(parser, required=True)
    add = parser.add_argument_group("the endpoint").add_argument
    add("--endpoint", metavar="URL", required=True, help="its base address, which usually ends in /v1")
    add("--key-env", metavar="NAME", help=f"the variable that holds its key (default: {KEY_VARIABLE})")
    for flag, kind, default, meaning in [
        ("--concurrency", shared.whole(1, 512), 4, "requests at a time"),
        ("--retries", shared.whole(0, 100), 6, "further tries after a rate limit or a fault"),
        ("--timeout", shared.whole(1, 86_400), 600, "seconds to wait for a reply"),
    ]:
        add(flag, metavar="N", type=kind, default=default, help=f"{meaning} (default: {default})")
    add(
        "--window",
        metavar="N",
        type=shared.whole(0, 1000),
        help="earlier turns shown (default: the task's own)",
    )
    shared.add_scenes(parser)
    options = parser.parse_args(argv)
    if not options.model.strip():
        parser.error("--model is empty")
    share = "-{}of{}".format(*options.shard) if options.shard[1] > 1 else ""
    options.out = options.out or Path(re.sub(r"[^\w.-]+", "-", options.model).strip(".-") + f"{share}.jsonl")
    return options


def _key(options: argparse.Namespace) -> str:
    key = os.environ.get(options.key_env or KEY_VARIABLE, "").strip()
    if options.key_env and not key:  # the name is not repeated, in case it is the key itself
        raise CommandError("The environment variable that --key-env names is not set.")
    return key


def _jobs(source: Source, options: argparse.Namespace) -> list[Job]:
    """A whole pass over the levels comes before any repeat, so a run that is cut short covers the most."""
    levels = repeatable = choose_levels(source, options.task, shared.selection(options), episodes=True)
    if isinstance(source, SiteSource) and (played := [level for level in levels if level.stepwise]):
        source.site.require_token(f"Playing {played[0].task} on a site")
        repeatable = [level for level in levels if not level.stepwise]
        if options.repeats > 1:
            say("A site gives a model one episode on each level, so episodes are not repeated.")
    later = (Job(level, repeat) for repeat in range(2, options.repeats + 1) for level in repeatable)
    return [*(Job(level, 1) for level in levels), *later]


def _ask(job: Job, source: Source, endpoint: Endpoint, window: int | None) -> Result:
    try:
        episode = source.episode(job.level, endpoint.settings.model)
    except CannotPlayError as obstacle:
        return Result(job, trouble=str(obstacle))
    result, transcript = Result(job), []
    try:
        for turn in play(episode, endpoint.complete, window):
            transcript.append(turn)
            result.state = turn["state"]
            result.usage.update({name: turn[name] for name in TOKENS if name in turn})
    except RequestFailedError as failure:
        result.state, result.trouble = ReplyState.ERROR, str(failure)
    outcome: Record = {"reply": ""}
    if job.level.stepwise:
        outcome = outcome if result.trouble else {"answer": episode.answer}
        outcome |= episode.played_as | {"transcript": transcript}
    elif transcript:
        outcome = {key: transcript[0][key] for key in ("reply", "reasoning") if key in transcript[0]}
    if isinstance(episode, SiteEpisode):
        result.entry = episode.entry
        if episode.answer is None:  # it is only paused, or its edition is sealed
            return result
    result.line = {"state": result.state, **outcome} | ({"usage": result.usage} if result.usage else {})
    return result


def _work_through(
    jobs: list[Job], work: Callable[[Job], Result], concurrency: int, journal: Journal, totals: Totals
) -> None:
    # Unlike an executor, this pool can be left without waiting for the requests that are under way.
    with ThreadPool(concurrency) as pool, progress_bar(total=len(jobs), unit="level") as bar:
        for result in pool.imap_unordered(work, jobs):
            level, repeat = result.job
            if result.line:
                journal.write(level.task, level.id, repeat, result.line)
            totals.add(result)
            if result.trouble and totals.troubles <= MOST_LINES:
                bar.write(f"{level.task} {level.id}: {result.trouble}", file=sys.stderr)
            if totals.failures_in_a_row >= FAILURES_IN_A_ROW:
                raise CommandError(
                    f"{FAILURES_IN_A_ROW} requests in a row failed. {result.trouble} {CARRY_ON}"
                )
            bar.set_postfix_str(str(totals), refresh=False)
            bar.update()


def _tell_next_steps(options: argparse.Namespace, source: Source, totals: Totals) -> None:
    if failed := totals.endings[ReplyState.ERROR]:
        say(f"{counted(failed, 'request')} failed. The same command tries only those again.")
    if isinstance(source, SiteSource) and totals.entry:
        entry = source.site.api("GET", f"submissions/{totals.entry}/")
        print(f"{entry['visibility'].capitalize()} entry: {entry['url']}")
    if not options.out.stat().st_size:
        return
    if isinstance(source, SiteSource):
        words = ["submit", options.out, "--edition", source.name, "--model", options.model]
        words += [] if options.site == shared.LOCAL_SITE else ["--site", options.site]
    else:
        words = ["score", options.data, options.out]
        words += ["--subset", options.subset] if options.subset else []
        words += ["--limit", options.limit] if options.limit else []
        words += ["--scenes", options.scenes] if options.scenes else []
        words += ["--reach", options.reach] if options.reach != 1 else []
    say(f"Next: arena {shlex.join(map(str, words))}")
