"""Keeping one model's rows, where an upload holds those of several."""

import re
from collections import defaultdict
from os.path import commonprefix

from scoring.core.values import listed, printable, quoted
from scoring.core.verdict import ReplyState
from scoring.predictions.names import folded
from scoring.predictions.records import Draft, Upload

NAMES_SHOWN = 10


def one_models_drafts(drafts: list[Draft], upload: Upload) -> list[Draft]:
    """Raises `InputError` if there are several models and the options pick none of them."""
    spellings: dict[str, str] = {}
    for draft in drafts:
        draft.model = spellings.setdefault(folded(draft.model), draft.model)
    named = sorted({draft.model for draft in drafts if draft.model})
    folders = _rival_folders(drafts)
    upload.reading.models = found = [printable(name) for name in dict.fromkeys([*named, *folders])]
    names = listed(repr(name[:200]) for name in found[:NAMES_SHOWN])
    wanted = (upload.options.model or "").strip()
    if not wanted and len(named) <= 1 and not folders:
        return drafts
    if wanted in named:
        return _of_named_model(drafts, wanted)
    folder = re.compile(rf"(^|/| \[|\.){re.escape(wanted)}(_[0-9]{{8}}_[0-9]{{6}})?(/|(\.\w+|\])?$)")
    if wanted and (kept := [draft for draft in drafts if folder.search(draft.row.file)]):
        return kept
    fault = (
        f"No model or folder is called {quoted(wanted)}. Found"
        if wanted
        else "The upload holds several models"
    )
    raise upload.ask("source_model", f"{fault}: {names}.", "", found, "one")


def _of_named_model(drafts: list[Draft], wanted: str) -> list[Draft]:
    """A failed request names no model. It stays, unless its file or its folder is plainly another's."""
    models_in: dict[str, set[str]] = defaultdict(set)
    for draft in drafts:
        if draft.model:
            for place in _places(draft):
                models_in[place].add(draft.model)

    def belongs(draft: Draft) -> bool:
        nearest = next(filter(None, map(models_in.get, _places(draft))), {wanted})
        if not draft.model and len(nearest) > 1 and draft.row.state is not ReplyState.ERROR:
            raise draft.problem("The row names no model, as happens under merged cells. Fill that in.")
        return wanted in ({draft.model} if draft.model else nearest)

    return list(filter(belongs, drafts))


def _places(draft: Draft) -> tuple[str, str]:
    return draft.row.file, draft.row.file.rpartition("/")[0]


def _rival_folders(drafts: list[Draft]) -> list[str]:
    """For tools that name no model: the folders that part two answers to one level."""
    folders_of: dict[object, set[str]] = defaultdict(set)
    for draft in drafts:
        if draft.owner_folder and draft.row.state is not ReplyState.ERROR:
            folders_of[draft.level].add(draft.owner_folder)
    rivals: set[str] = set()
    for folders in folders_of.values():
        paths = [folder.split("/") for folder in folders]
        shared = len(commonprefix(paths))  # noqa: RUF071 - these are lists of names
        if len(names := {path[shared] for path in paths if len(path) > shared}) > 1:
            rivals |= names
    return sorted(rivals)
