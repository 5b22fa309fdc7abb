"""Keeping one model's rows, where an upload holds those of several."""

import re
from collections import defaultdict
from os.path import commonprefix

from scoring.core.problems import InputError, Problem
from scoring.core.values import listed, printable, quoted
from scoring.core.verdict import ReplyState
from scoring.predictions.drafts import Draft
from scoring.predictions.files.document import Upload

NAMES_SHOWN = 10


def one_models_drafts(drafts: list[Draft], upload: Upload) -> list[Draft]:
    """Raises `InputError` if there are several models and the options pick none of them."""
    named = sorted({draft.model for draft in drafts if draft.model})
    folders = _rival_folders(drafts)
    upload.reading.models = found = [printable(name) for name in dict.fromkeys([*named, *folders])]
    names = listed(repr(name[:200]) for name in found[:NAMES_SHOWN])
    wanted = (upload.options.model or "").strip()
    if not wanted:
        if len(named) > 1 or folders:
            message = (
                f"The upload holds the answers of several models: {names}. Choose one with 'source_model'."
            )
            raise InputError(Problem(message))
        return drafts
    if wanted in named:
        return _of_named_model(drafts, wanted)
    folder = re.compile(rf"(^|/| \[){re.escape(wanted)}(_[0-9]{{8}}_[0-9]{{6}})?(/|\]?$)")
    if kept := [draft for draft in drafts if folder.search(draft.row.file)]:
        return kept
    message = f"'source_model' is {quoted(wanted)}, but no model or folder has that name. Found: {names}."
    raise InputError(Problem(message))


def _of_named_model(drafts: list[Draft], wanted: str) -> list[Draft]:
    """A failed request names no model. It stays, unless its file or its folder is plainly another's."""
    models_in: dict[str, set[str]] = defaultdict(set)
    for draft in drafts:
        if draft.model:
            for place in _places(draft):
                models_in[place].add(draft.model)

    def belongs(draft: Draft) -> bool:
        nearest = next(filter(None, map(models_in.get, _places(draft))), {wanted})
        return wanted in ({draft.model} if draft.model else nearest)

    return list(filter(belongs, drafts))


def _places(draft: Draft) -> tuple[str, str]:
    return draft.row.file, draft.row.file.rpartition("/")[0]


def _rival_folders(drafts: list[Draft]) -> list[str]:
    """For tools that name no model: the folders that part two answers to one level."""
    folders_of: dict[object, set[str]] = defaultdict(set)
    for draft in drafts:
        if draft.owner_folder and draft.row.state is not ReplyState.ERROR:
            level = (
                (draft.task_hint.partition("samples")[2], draft.position.index) if draft.position else None
            )
            folders_of[level or draft.level].add(draft.owner_folder)
    rivals: set[str] = set()
    for folders in folders_of.values():
        paths = [folder.split("/") for folder in folders]
        shared = len(commonprefix(paths))  # noqa: RUF071 - these are lists of names
        if len(names := {path[shared] for path in paths if len(path) > shared}) > 1:
            rivals |= names
    return sorted(rivals)
