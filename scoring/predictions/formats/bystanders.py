"""Files that tools leave beside their results, or that people upload by mistake."""

import posixpath

from scoring.predictions.columns import REPLY_KEYS
from scoring.predictions.formats.record import Item

BATCH_INPUT = "This is a batch’s input. Upload the output file that the provider returned."
HARNESS_SUMMARY = "This is a summary with no replies. Upload the samples file that --log_samples writes."
RUN_SUMMARY = "This is a run’s summary, with no answers. Upload the whole folder as a zip."
GAME = "This is from one of SpatialWorld’s games, which are not scored here."

SUMMARY_NAMES = ("summary.json", "model_summary.json", "sample_manifest.json", "benchmark_summary.json")
SIGNS: dict[str, list[tuple[str, ...]]] = {
    BATCH_INPUT: [("custom_id", "body"), ("custom_id", "params"), ("request",), ("requests",)],
    HARNESS_SUMMARY: [("results", "configs")],
    GAME: [("evaluation_info",), ("total_frames", "max_steps"), ("game", "task_id")],
    RUN_SUMMARY: [
        ("task_records",),
        ("task_id", "final_dist"),
        ("group_type", "tsr_percent"),
        ("eval", "plan"),
        ("epoch", "model_usage"),
    ],
}


def is_named_summary(item: Item) -> bool:
    """SimVerse's summaries can quote parts of results, which must not count as further answers."""
    return posixpath.basename(item.path) in SUMMARY_NAMES


def why_no_answers(item: Item) -> str | None:
    """For a record that no tool's format has claimed."""
    if item.has("epoch", "model_usage", "scores"):  # Inspect's summaries quote the starts of replies
        return RUN_SUMMARY
    if any(map(item.has, (*REPLY_KEYS, "answer"))) or isinstance(item.get("actions"), list):
        return None
    for reason, signs in SIGNS.items():
        if any(item.has(*keys) for keys in signs):
            return reason
    return None
