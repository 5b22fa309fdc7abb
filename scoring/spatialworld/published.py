"""The results that SpatialWorld's authors report. They give no outcome per task, so none can be checked."""

from scoring.core.benchmarks import Group, Published, PublishedRow

SOURCE = (
    "Reported by the authors: Gao et al., SpatialWorld, arXiv:2606.09669, "
    "as shown at spatial-world.github.io on 13 June 2026."
)

CATEGORIES = ("Daily", "Work", "Entertain", "Travel", "Social")
PHYSICAL = Group("Physical", CATEGORIES, 655)
DIGITAL = Group("Digital", ["Digital"], 105)
GROUPS = [
    *(Group(name, [name], size) for name, size in zip(CATEGORIES, (350, 59, 68, 132, 46), strict=True)),
    PHYSICAL,
    DIGITAL,
    Group("Average", [*CATEGORIES, *DIGITAL.values], PHYSICAL.size + DIGITAL.size),
]

# Columns in the order of GROUPS, less the average. Rates are in per cent.
_SUCCESS_RATES = {
    "Qwen2.5-VL-72B": (3.7, 8.5, 2.9, 0.8, 2.2, 3.4, 7.6),
    "Qwen3-VL-30B-A3B": (6.3, 5.1, 4.4, 1.5, 4.3, 4.9, 7.9),
    "Qwen3-VL-235B-Instruct": (6.9, 8.5, 7.4, 4.5, 10.9, 6.9, 5.0),
    "Qwen3-VL-235B-Thinking": (5.7, 8.5, 7.4, 3.8, 10.9, 6.1, 28.3),
    "Qwen-3.5-397B-A17B": (13.1, 16.9, 13.2, 4.5, 19.6, 12.2, 26.0),
    "GLM-4.5V": (3.7, 3.4, 4.4, 1.5, 13.0, 4.0, 14.5),
    "GLM-4.6V": (2.9, 5.1, 4.4, 1.5, 0.0, 2.7, 8.1),
    "Kimi-VL-A3B": (1.1, 3.4, 0.0, 0.0, 0.0, 0.9, 3.3),
    "Kimi-K2.5": (11.1, 8.5, 4.4, 3.8, 17.4, 9.2, 31.0),
    "Gemini-2.5-Pro": (7.4, 11.9, 1.5, 3.8, 10.9, 6.7, 32.6),
    "Gemini-3-Flash": (8.0, 10.2, 4.4, 6.1, 4.3, 7.2, 38.1),
    "Gemini-3.1-Pro": (11.4, 10.2, 5.9, 4.5, 8.7, 9.2, 39.0),
    "GPT-5": (14.9, 16.9, 10.3, 6.8, 34.8, 14.4, 36.4),
    "GPT-5.4": (8.0, 5.1, 5.9, 3.8, 6.5, 6.6, 11.9),
    "Doubao-2.0-Lite": (5.7, 6.8, 5.9, 3.0, 13.0, 5.8, 24.8),
}
_STEP_EFFICIENCIES: dict[str, tuple[float | None, ...]] = {
    "Qwen2.5-VL-72B": (0.692, 0.675, 0.576, 0.889, 0.089, 0.659, 0.757),
    "Qwen3-VL-30B-A3B": (0.912, 1.000, 0.889, 0.875, 0.107, 0.866, 0.665),
    "Qwen3-VL-235B-Instruct": (0.871, 0.864, 0.863, 0.482, 0.145, 0.737, 0.889),
    "Qwen3-VL-235B-Thinking": (0.732, 0.683, 0.681, 0.574, 0.137, 0.625, 0.666),
    "Qwen-3.5-397B-A17B": (0.689, 0.605, 0.594, 0.690, 0.172, 0.609, 0.694),
    "GLM-4.5V": (0.841, 1.000, 0.707, 0.550, 0.164, 0.659, 0.634),
    "GLM-4.6V": (1.000, 0.484, 0.833, 0.583, None, 0.840, 0.711),
    "Kimi-VL-A3B": (0.886, 0.500, None, None, None, 0.758, 0.633),
    "Kimi-K2.5": (0.624, 0.846, 0.686, 0.653, 0.141, 0.584, 0.531),
    "Gemini-2.5-Pro": (0.761, 0.796, 1.000, 0.550, 0.236, 0.688, 0.647),
    "Gemini-3-Flash": (0.719, 0.573, 0.526, 0.674, 0.108, 0.654, 0.640),
    "Gemini-3.1-Pro": (0.814, 0.665, 0.541, 0.788, 0.175, 0.736, 0.717),
    "GPT-5": (0.707, 0.664, 0.547, 0.615, 0.146, 0.587, 0.536),
    "GPT-5.4": (0.796, 1.000, 0.726, 0.647, 0.200, 0.745, 0.702),
    "Doubao-2.0-Lite": (0.954, 1.000, 0.875, 0.854, 0.326, 0.841, 0.598),
}


def _row(model: str) -> PublishedRow:
    """The average is from the counts behind the rounded rates: whole tasks, and quarters for the games."""
    *_, physical, digital = rates = [rate / 100 for rate in _SUCCESS_RATES[model]]
    earned = round(physical * PHYSICAL.size) + round(digital * DIGITAL.size * 4) / 4
    names = [group.name for group in GROUPS]
    return PublishedRow(
        model,
        dict(zip(names, [*rates, earned / GROUPS[-1].size], strict=True)),
        dict(zip(names, [*_STEP_EFFICIENCIES[model], None], strict=True)),
    )


PUBLISHED = Published(
    SOURCE, "category", GROUPS, sorted(map(_row, _SUCCESS_RATES), key=lambda row: -row.rates["Average"])
)
