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
from spatial_arena.asking import (
    FAILURES_IN_A_ROW,
    OBSERVED,
    Playable,
    SiteEpisode,
    estimate_of,
    play,
    usage_of,
)
from spatial_arena.console import MOST_LINES, CommandError, command, say
from spatial_arena.endpoint import Endpoint, RequestFailedError
from spatial_arena.journal import Journal, open_journal
from spatial_arena.progress import progress_bar
from spatial_arena.settings import Settings
from spatial_arena.sources import Listed, SiteSource, Source, choose_levels, open_source, tasks_to_ask

CARRY_ON = "Run the same command again to carry on."
LEFT_OUT = "left out"


class Job(NamedTuple):
    level: Listed
    repeat: int

    @property
    def key(self) -> tuple[str, str, int]:
        return *self.level, self.repeat


@dataclass(slots=True)
class Result:
    job: Job
    line: Record | None = None
    """What the run's file gets, if anything."""
    observed: Record = field(default_factory=dict)
    """The settings that only its turns could tell."""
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
    settings, totals = shared.asking_settings(options), Totals()
    with ExitStack() as stack:
        endpoint = stack.enter_context(
            Endpoint(
                options.endpoint, _key(options), settings, retries=options.retries, timeout=options.timeout
            )
        )
        endpoint.checks_context = not options.no_context_check
        source = open_source(options, stack)
        jobs = _jobs(source, options, settings)
        journal = stack.enter_context(open_journal(options.out, source.name, settings, source.digests))
        waiting = [job for job in jobs if job.key not in journal.done]
        if journal.has_unrecorded:
            say(f"{options.out} has answers that record no settings, so those cannot be checked.")
        if len(waiting) < len(jobs):
            say(f"{options.out} has {len(jobs) - len(waiting):,} of the {len(jobs):,} answers already.")
        start = partial(_start, source=source, entry=options.name, journal=journal)
        if waiting:  # a site that will refuse these settings does so now, before anything is spent
            starts = [(job.level.task, partial(start, job.level)) for job in waiting]
            say(estimate_of(starts, settings).sentence(settings.max_tokens))
        work = partial(_ask, start=start, endpoint=endpoint, journal=journal)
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
    shared.add_asking(parser, max_concurrency=512)
    shared.add_scenes(parser)
    options = parser.parse_args(argv)
    if not options.model.strip():
        parser.error("--model is empty")
    options.name = options.name or options.model.strip()
    share = "-{}of{}".format(*options.shard) if options.shard[1] > 1 else ""
    options.out = options.out or Path(re.sub(r"[^\w.-]+", "-", options.name).strip(".-") + f"{share}.jsonl")
    return options


def _key(options: argparse.Namespace) -> str:
    key = os.environ.get(options.key_env or shared.KEY_VARIABLE, "").strip()
    if options.key_env and not key:  # the name is not repeated, in case it is the key itself
        raise CommandError("The environment variable that --key-env names is not set.")
    return key


def _jobs(source: Source, options: argparse.Namespace, settings: Settings) -> list[Job]:
    """A whole pass over the levels comes before any repeat, so a run that is cut short covers the most."""
    tasks = tasks_to_ask(source.tasks, options.task, settings.shown)
    levels = repeatable = choose_levels(source, tasks, shared.selection(options), episodes=True)
    if isinstance(source, SiteSource) and (played := [level for level in levels if level.stepwise]):
        source.site.require_token(f"Playing {played[0].task} on a site")
        repeatable = [level for level in levels if not level.stepwise]
        if options.repeats > 1:
            say("A site gives a model one episode on each level, so episodes are not repeated.")
    later = (Job(level, repeat) for repeat in range(2, options.repeats + 1) for level in repeatable)
    return [*(Job(level, 1) for level in levels), *later]


def _start(level: Listed, source: Source, entry: str, journal: Journal) -> Playable:
    return source.episode(level, entry, journal.settings_for(level.task))


def _ask(job: Job, start: Callable[[Listed], Playable], endpoint: Endpoint, journal: Journal) -> Result:
    try:
        episode = start(job.level)
    except CannotPlayError as obstacle:
        return Result(job, trouble=str(obstacle))
    past = [] if isinstance(episode, SiteEpisode) else journal.unfinished.get(job.key, [])
    result, transcript = Result(job), list(past)
    try:
        for turn in play(episode, endpoint.complete, endpoint.settings, past):
            result.observed |= {name: turn.pop(name) for name in OBSERVED if name in turn}
            result.state = turn["state"]
            transcript.append(turn)
    except RequestFailedError as failure:
        result.state, result.trouble = ReplyState.ERROR, str(failure)
    result.usage = usage_of(transcript[len(past) :])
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
    usage = usage_of(transcript)
    result.line = {"state": result.state, **outcome} | ({"usage": usage} if usage else {})
    return result


def _work_through(
    jobs: list[Job], work: Callable[[Job], Result], concurrency: int, journal: Journal, totals: Totals
) -> None:
    # Unlike an executor, this pool can be left without waiting for the requests that are under way.
    with ThreadPool(concurrency) as pool, progress_bar(total=len(jobs), unit="level") as bar:
        for result in pool.imap_unordered(work, jobs):
            level = result.job.level
            if result.line:
                journal.write(*result.job.key, result.line, result.observed)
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
        words = ["submit", options.out, "--edition", source.name, "--model", options.name]
        words += [] if options.site == shared.LOCAL_SITE else ["--site", options.site]
    else:
        words = ["score", options.data, options.out]
        words += ["--subset", options.subset] if options.subset else []
        words += ["--limit", options.limit] if options.limit else []
        words += ["--scenes", options.scenes] if options.scenes else []
        words += ["--reach", options.reach] if options.reach != 1 else []
    say(f"Next: arena {shlex.join(map(str, words))}")
