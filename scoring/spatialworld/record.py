"""The stored form of a level. Databases keep it for ever, so its keys never change their meaning."""

from typing import Literal, TypeAlias

from scoring.core.values import Record, quoted, required_integer

Layout: TypeAlias = Literal["files", "card"]

# A golden list ends with the first in task files, and with one of the others in the card's table.
_ENDINGS = {"done", "endtask(done)", "endtask(success)", "endtask(stopped)"}


def make_record(env: str, level_id: str, layout: Layout, task: object, init: object = None) -> Record:
    """`task` and `init` are the source's own fields. Nothing here says where the source lay on disk.

    `in_paper` is None without the paper's classification, which also gives `category` and `task_type`.
    """
    return {
        "env": env,
        "id": level_id,
        "layout": layout,
        "task": task,
        "init": init,
        "in_paper": None,
        "category": None,
        "task_type": None,
    }


def read_instruction(task: Record) -> str:
    """The presets derived from ALFRED may have only a description."""
    instruction = task.get("instruction") or task.get("description")
    if not isinstance(instruction, str):
        raise ValueError(f"instruction should be text, not {quoted(instruction)}")
    return instruction


def read_conditions(task: Record) -> list[Record]:
    given = task.get("success_conditions")
    if given is None:
        given = task.get("success_condition")
    conditions = [given] if isinstance(given, dict) else given
    if not isinstance(conditions, list) or not all(isinstance(entry, dict) for entry in conditions):
        raise ValueError(f"success_conditions should be an object or a list of them, not {quoted(given)}")
    return conditions


def read_golden(task: Record) -> tuple[list[str], int | None]:
    """The golden actions, and the step count that the task states. Either may be missing."""
    golden = task.get("golden_actions") or {}
    if not isinstance(golden, dict):
        golden = {"actions": golden}
    actions, steps = golden.get("actions") or [], golden.get("steps")
    if not isinstance(actions, list) or not all(isinstance(action, str) for action in actions):
        raise ValueError(f"the golden actions should be a list of strings, not {quoted(actions)}")
    if steps is not None and not 0 <= (steps := required_integer(steps, "golden_actions.steps")) < 10**6:
        raise ValueError(f"{quoted(steps)} golden steps make no sense")
    return actions, steps or None


def count_with_ending(golden_actions: list[str]) -> int:
    return 1 + sum(action.strip().lower() not in _ENDINGS for action in golden_actions)
