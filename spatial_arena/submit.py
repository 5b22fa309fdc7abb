"""`arena submit`: upload files, wait for their scores, and print them."""

import argparse
import json
import tempfile
import time
import uuid
import zipfile
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from scoring import Problem
from scoring.core.values import Record, counted
from scoring.predictions import files_on_disk
from scoring.predictions.files.unpack import MEDIA
from scoring.predictions.reading import condensed
from spatial_arena import options as shared
from spatial_arena.console import (
    BAD_INPUT,
    CommandError,
    command,
    say,
    say_some,
    tell_caveats,
    tell_choices,
    tell_reading,
    tell_suspect,
)
from spatial_arena.site import Site
from spatial_arena.tables import scores_table, table

ENTRY_OPTIONS = (
    *("model", "organisation", "link", "notes", "tools", "token_limit", "visual_input", "reach"),
    *("input_price", "output_price"),
    *("declared_complete", "visibility", "accept_suspects"),
)
FIRST_PAUSE, LONGEST_PAUSE = 0.2, 3.0
COUNTS = {
    "Rows": "rows",
    "Repeated": "repeated",
    "Unreadable": "unreadable",
    "Cut off": "truncated",
    "Refused": "refused",
    "Errors": "errored",
}


@command
def main(argv: list[str]) -> int:
    options = _parse(argv)
    with Site(options.site, options.token) as site, ExitStack() as stack:
        site.require_token("Submitting")
        files = [("file", _opened(Path(name).expanduser(), stack)) for name in options.files]
        reading, entry = _given(options, shared.READING_OPTIONS), _given(options, ENTRY_OPTIONS)
        # Asked first, so that a wrong token or name does not cost a whole upload.
        if options.add_to:
            edition = site.api("GET", f"submissions/{options.add_to}/")["edition"]
        else:
            edition = site.edition(options.edition)["slug"]
        if options.check:
            fields = (
                reading
                | {"edition": edition}
                | ({"submission": str(options.add_to)} if options.add_to else {})
            )
            report = site.api("POST", "submissions/check/", data=fields, files=files)
            return _tell_dry_run(report, as_json=options.json)
        if options.add_to:
            submission = site.api("POST", f"submissions/{options.add_to}/files/", data=reading, files=files)
            if entry:
                submission = site.api("PATCH", f"submissions/{options.add_to}/", json=entry)
        else:
            fields = reading | entry | {"edition": edition}
            submission = site.api("POST", "submissions/", data=fields, files=files)
        return _tell_result(submission if options.no_wait else _scored(site, submission), options)


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="arena submit", description="Upload prediction files to a site.")
    add = parser.add_argument
    add("files", metavar="FILE", nargs="+", help="files, or folders, which go without pictures and videos")
    target = parser.add_mutually_exclusive_group(required=True).add_argument
    target("--edition", metavar="E", help="the edition that the files answer")
    target("--add-to", metavar="ID", type=_submission_id, help="add to this entry: its id or its address")
    add("--check", action="store_true", help="a dry run: say what the files hold, and store nothing")
    add("--no-wait", action="store_true", help="do not wait for the scores")
    add("--json", action="store_true", help="print the site's answer as JSON")
    add = parser.add_argument_group("the entry").add_argument
    add("--model", metavar="NAME", help="its name on the boards")
    add("--visibility", choices=["private", "public"], help="(default: private)")
    add("--organisation", metavar="NAME")
    add("--link", metavar="URL", help="a paper or code")
    add("--notes", metavar="TEXT")
    add("--tools", choices=["none", "code", "other"], help="what the model could use")
    add("--token-limit", metavar="N", type=shared.whole(1), help="the most tokens in one reply")
    add("--input-price", metavar="USD", type=shared.number, help="of a million input tokens")
    add("--output-price", metavar="USD", type=shared.number, help="of a million output tokens")
    add("--visual-input", choices=["stills", "video", "text"], help="what the model was shown")
    add("--reach", metavar="M", type=shared.number, help="the agent's reach in metres (default: 1)")
    for flag, meaning in {
        "--declared-complete": "rank it even if it answers under 90%% of a task",
        "--accept-suspects": "publish even logs that show signs of a fault in the harness",
    }.items():
        add(flag, action="store_const", const=True, help=meaning)
    shared.add_reading(parser)
    shared.add_site(parser)
    options = parser.parse_intermixed_args(argv)
    if not (options.model or options.check or options.add_to):
        parser.error("a new entry needs --model, its name on the boards")
    return options


def _submission_id(text: str) -> uuid.UUID:
    try:
        return uuid.UUID(text.rstrip("/").rpartition("/")[2])
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a submission's id or address") from None


def _given(options: argparse.Namespace, names: tuple[str, ...]) -> Record:
    return {name: value for name in names if (value := getattr(options, name)) is not None}


def _opened(path: Path, stack: ExitStack) -> tuple[str, IO[bytes]]:
    if not path.is_dir():
        return path.name, stack.enter_context(path.open("rb"))
    folder = path.resolve()
    members = [Path(file.name) for file in files_on_disk([folder]) if not file.name.lower().endswith(MEDIA)]
    if not members:
        raise CommandError(f"{path}: The folder holds no file that could have answers.")
    packed = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115 - the stack closes it
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for member in members:
            archive.write(member, member.relative_to(folder.parent))  # a folder's name can be a level's id
    packed.seek(0)
    return f"{folder.name}.zip", packed


def _scored(site: Site, submission: Record) -> Record:
    say(f"Uploaded as {submission['id']}. Waiting for the scores; Ctrl-C stops only the waiting.")
    pause = FIRST_PAUSE
    while submission["state"] in ("queued", "running"):
        time.sleep(pause)
        pause = min(pause * 1.5, LONGEST_PAUSE)
        submission = site.api("GET", f"submissions/{submission['id']}/")
    return submission


def _tell_result(submission: Record, options: argparse.Namespace) -> int:
    _tell_suspects(submission["suspects"])
    if submission["suspects"] and not submission["accept_suspects"]:
        say("So the entry is private. Its page shows the replayed figure, and lets you publish it.")
    if failed := submission["state"] == "failed":
        say(f"Scoring failed. {submission['failure']}")
    tell_caveats(submission["caveats"])
    if options.json:
        print(json.dumps(submission))
    else:
        if submission["tasks"]:
            print(scores_table(submission["tasks"]), end="\n\n")
        print(f"{submission['visibility'].capitalize()} entry: {submission['url']}")
    return int(failed)


def _tell_dry_run(report: Record, *, as_json: bool) -> int:
    skipped = [(file["file"], file["reason"]) for file in report["skipped"]]
    tell_choices(report["files"], report["example"])
    tell_reading(skipped, report["dropped"], report["warnings"])
    _tell_suspects(report["suspects"])
    if report["goes_private"]:
        say("So adding these files would make the entry private.")
    say_some(condensed(Problem(**problem) for problem in report["problems"]))
    print(json.dumps(report) if as_json else _findings(report))
    return 0 if report["acceptable"] else BAD_INPUT


def _findings(report: Record) -> str:
    lines = [f"{name}: {counted(files, 'file')}" for name, files in report["formats"].items()]
    rows = [
        [task, f"{found['answered']}/{found['total']}", "full" if found["ranked"] else "partial"]
        + [str(found[key]) for key in COUNTS.values()]
        for task, found in report["tasks"].items()
    ]
    if rows:
        lines += ["", table([["Task", "Answered", "Coverage", *COUNTS], *rows]), ""]
    lines += [
        f"{task} covers lite, so it can be ranked on that board. Its {lite['levels']} levels can tell apart "
        f"models that differ by about {100 * lite['detectable_gap']:.0f} points or more."
        for task, found in report["tasks"].items()
        if (lite := found["lite"]) and not found["ranked"]
    ]
    outcome = "accepted" if report["acceptable"] else "refused"
    return "\n".join([*lines, f"The files would be {outcome}. Nothing was stored."])


def _tell_suspects(suspects: dict[str, int]) -> None:
    for cause, episodes in suspects.items():
        tell_suspect(cause, episodes)
