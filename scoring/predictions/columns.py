"""The names that people and tools give to columns, each list in order of preference."""

import re
from functools import lru_cache

from scoring.predictions.index import LONGEST_NAME, folded

TASK_KEYS = ("task", "env")
GROUP_KEYS = ("config", "subset", "task_name", "dataset", "category")  # these may hold a task's name
ID_KEYS = (
    *("id", "task_id", "sample_id", "level_id", "__sample_id__", "index"),
    *("custom_id", "question_id", "item_id"),
)
REPLY_KEYS = (
    *("reply", "response", "prediction", "output"),
    *("raw_output", "raw_response", "model_output", "model_response", "completion", "generated_text"),
)
CONTENT_KEYS = (*REPLY_KEYS, "answer", "error")
GOLD_KEYS = (
    *("target", "gold", "gold_answer", "label", "ground_truth", "reference", "reference_solution"),
    *("solution", "expected", "correct_answer", "legacy_answer", "golden_action"),
    *("golden_actions", "golden_actions_json"),
)


def column_key(name: str) -> str:
    """'Task ID', 'task-id' and 'taskId' are one column."""
    return _column_key(name[:LONGEST_NAME])


@lru_cache(maxsize=4096)
def _column_key(name: str) -> str:
    return re.sub(r"[\s-]+", "_", folded(re.sub(r"(?<=[a-z]{2})(?=[A-Z])", "_", name)))
