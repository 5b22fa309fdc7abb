"""The episode files, logs and trackers of SpatialWorld's harness. Only actions and outcomes are kept."""

import posixpath
import re
from collections.abc import Iterator
from typing import Any

from scoring.core.values import Record, as_number
from scoring.predictions.records import (
    Draft,
    Format,
    Item,
    NotPredictionsError,
    as_flag,
    count,
    flag,
    objects,
    replied,
    text,
    tokens,
    without_answers,
)
from scoring.spatialworld.logs.accounts import CLAIMED_DONE, PARSE_FAILURE, EpisodeFacts, Witness, settle

TWO_AGENTS = "multi-"
NO_VERDICT_TYPES = ("api_error", "env_error", "external_error")
NO_VERDICT_REASONS = ("API error", "Environment exception")
GAVE_UP = ("Model determined", "Model indicated FAIL")
SUMMARY = "This is a run’s summary, with no answers. Upload the whole folder as a zip."
LONE_AGENT = "The second agent never acted, as happens with the harness as published."

_ID = re.compile(r"(?:ai2thor|procthor|virtualhome|carla|embodiedcity_)[0-9]+")
_TIME = re.compile(r"_?([0-9]{8}_[0-9]{6})")
_RETRY = re.compile(r"_(?:retry|attempt)_([0-9]{1,6})(?=/|$)")
_COPY = re.compile(r"(^|/)(failed_logs|outputs_completed)/")
_STEP_LIMIT = re.compile(r"step limit \(([0-9]{1,6}) steps")
_USUAL_RUN_NAMES = ("run", "benchmark", "benchmark_sequential", "dual_benchmark")


def _is_episode(item: Item) -> bool:
    return item.has("trajectory", "success") and (item.has("fail_reason") or item.has("action_sequence"))


def _read_episode(item: Item) -> Iterator[Draft]:
    if re.fullmatch(r"episode_.*_task_[0-9_]+\.json", posixpath.basename(item.path)):
        raise NotPredictionsError("This is the harness’s duplicate of the dual_episode file beside it.")
    steps = [(step.get("agent_id"), step.get("action_string")) for step in objects(item.get("trajectory"))]
    yield _logged(item, Witness.EPISODE, item.fields, steps, flag(item.get("success")))


def _is_log(item: Item) -> bool:
    return item.has("messages") and isinstance(facts := item.get("metadata"), dict) and "task_result" in facts


def _read_log(item: Item) -> Iterator[Draft]:
    replies = [message for message in objects(item.get("messages")) if message.get("role") == "assistant"]
    steps = [(reply.get("agent_id"), reply.get("action_executed")) for reply in replies]
    success = flag(as_flag(item.get("metadata", "task_result")))
    yield _logged(item, Witness.LOG, item.get("metadata"), steps, success)


def _logged(
    item: Item, witness: Witness, facts: Record, steps: list[tuple[Any, Any]], success: bool | None
) -> Draft:
    level_id, reason = _level_id(item), text(facts.get("fail_reason"))
    two_agents = "agent_2_steps" in facts or facts.get("mode") == "dual_agent"
    if facts.get("failure_type") in NO_VERDICT_TYPES or reason.startswith(NO_VERDICT_REASONS):
        success = success or None
    # An empty action is a reply that did not parse, which ends a lone agent's episode.
    actions: list[object] = [
        {"agent": 2 if agent == "agent_2" else 1, "action": text(action)} if agent else action
        for agent, action in steps
        if agent or text(action)
    ]
    if not success and PARSE_FAILURE.match(reason) and not any(agent for agent, _ in steps):
        actions.append("")
    row = item.row(
        level_id,
        task=_task(item, level_id, two_agents=two_agents),
        note=LONE_AGENT if two_agents and facts.get("agent_2_steps") == 0 else "",
        **_outcome(actions, success),
        **tokens(item.get("metadata", "token_usage")),
    )
    return _filed(item, Draft(row), witness, reason, None if two_agents else count(facts.get("max_steps")))


def _read_flight(item: Item) -> Iterator[Draft]:
    steps = objects(item.get("trajectory"))
    actions = [{key: text(step.get(key)) for key in ("action", "granularity")} for step in steps]
    answer: Record = {"actions": actions}
    # Positions are logged before each action, so only an ending's is the final one.
    if actions and actions[-1]["action"] == "done" and isinstance(place := steps[-1].get("position"), list):
        answer["final_state"] = {"position": [as_number(coordinate) for coordinate in place]}
    if (success := flag(item.get("success"))) is not None:
        answer["success"] = success
    row = item.row(_level_id(item), task="embodiedcity", answer=answer, claimed=success)
    yield _filed(item, Draft(row), Witness.EPISODE, "", None)


def _is_tracker(item: Item) -> bool:
    if item.has("task_id", "completed"):
        return not any(map(item.has, ("reply", "response", "prediction", "output", "answer", "actions")))
    return item.has("task_id", "actual_actions")


def _read_tracker(item: Item) -> Iterator[Draft]:
    stated = next((item.get(key) for key in ("completed", "status", "result") if item.has(key)), None)
    success, reason = flag(as_flag(stated)), text(item.get("failure_reason"))
    if success is None and not reason:  # not run yet
        return
    content = _outcome(_tracked_actions(item, success, reason), success)
    if success is not None and not item.has("actual_actions"):
        content["answer"] = None
    counts = {"input_tokens": item.get("token_prompt"), "output_tokens": item.get("token_completion")}
    limit = _STEP_LIMIT.search(reason)
    facts = EpisodeFacts(witness=Witness.TRACKER, reason=reason, max_steps=int(limit[1]) if limit else None)
    yield Draft(item.row(item.get("task_id"), **content, **tokens(counts)), facts=facts, is_summary=True)


def _tracked_actions(item: Item, success: bool | None, reason: str) -> list[object]:
    written = re.split(r"\s\|\s|->", text(item.get("actual_actions")))
    actions: list[object] = [action.strip() for action in written if action.strip()]
    if not success and PARSE_FAILURE.match(reason):
        actions.append("")
    elif text(item.get("task_id")).strip().lower().startswith("carla"):  # its tracker leaves the ending out
        if success or reason.startswith(CLAIMED_DONE):
            actions.append("EndTask(DONE)")
        elif reason.startswith(GAVE_UP):
            actions.append("EndTask(FAIL)")
    return actions


def _outcome(actions: list[object], success: bool | None) -> Record:
    if success is None:
        return replied("", failed=True)
    return {"answer": {"actions": actions, "success": success}, "claimed": success}


def _level_id(item: Item) -> str:
    """Most files do not hold their id: it is in the file's name or in the nearest folder's."""
    *folders, name = item.path.split("/")
    places = [item.get("task_id"), item.get("id"), *name.split("_")]
    places += [_RETRY.sub("", folder) for folder in reversed(folders)]
    names = [place for place in places if isinstance(place, str)]
    if level_id := next(filter(item.index.knows, names), None) or next(filter(_ID.fullmatch, names), None):
        return level_id
    raise NotPredictionsError("Only its folder says which task this log is of. Upload the run as a zip.")


def _task(item: Item, level_id: str, *, two_agents: bool) -> str:
    tasks = item.index.levels(level_id)
    if fitting := [task for task in tasks if task.startswith(TWO_AGENTS) == two_agents]:
        return fitting[0] if len(fitting) == 1 else ""
    # Never score a run against its twin: name the right task, so that matching reports what is missing.
    twin = next(iter(tasks), "")
    return twin and (TWO_AGENTS + twin if two_agents else twin.removeprefix(TWO_AGENTS))


def _filed(item: Item, draft: Draft, witness: Witness, reason: str, max_steps: int | None) -> Draft:
    """Adds what the file's path says of the episode."""
    path, is_copy = item.path, bool(_COPY.search(item.path))
    order = max(_TIME.findall(path), default=""), max(map(int, _RETRY.findall(path)), default=0)
    draft.facts = EpisodeFacts(witness, reason, max_steps, order, is_copy)
    if not is_copy:
        folders = (_TIME.sub("", _RETRY.sub("", folder)) for folder in path.split("/")[:-1])
        anonymous = (draft.row.id, *_USUAL_RUN_NAMES)
        draft.owner_folder = "/".join(folder for folder in folders if folder not in anonymous)
    return draft


FORMATS = (
    Format("SpatialWorld flight", lambda item: item.has("trajectory", "final_dist"), _read_flight, settle),
    Format("SpatialWorld episode", _is_episode, _read_episode, settle),
    Format("SpatialWorld log", _is_log, _read_log, settle),
    Format("SpatialWorld tracker", _is_tracker, _read_tracker, settle),
    without_answers(SUMMARY, lambda item: item.has("task_records") or item.has("group_type", "tsr_percent")),
    without_answers(SUMMARY, lambda item: item.has("task_id", "final_dist") and not item.has("actions")),
)
