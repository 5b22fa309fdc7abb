"""The results that SpatialWorld's authors report. They give no outcome per task, so none can be checked."""

from collections.abc import Mapping
from dataclasses import dataclass

SOURCE = (
    "Reported by the authors: Gao et al., SpatialWorld, arXiv:2606.09669, "
    "as shown at spatial-world.github.io on 13 June 2026."
)

CATEGORIES = ("Daily", "Work", "Entertain", "Travel", "Social")
PHYSICAL = "Physical"
"""All five categories together: every task but the 3D games."""
GROUP_SIZES = {"Daily": 350, "Work": 59, "Entertain": 68, "Travel": 132, "Social": 46, PHYSICAL: 655}


@dataclass(frozen=True, slots=True)
class PublishedRow:
    """Both mappings have the keys of `GROUP_SIZES`."""

    model: str
    tsr: Mapping[str, float]
    """The task success rate, in per cent."""
    se: Mapping[str, float | None]
    """The step efficiency, from 0 to 1. None where there was no success."""


# Columns in the order of GROUP_SIZES.
_SUCCESS_RATES = {
    "Qwen2.5-VL-72B": (3.7, 8.5, 2.9, 0.8, 2.2, 3.4),
    "Qwen3-VL-30B-A3B": (6.3, 5.1, 4.4, 1.5, 4.3, 4.9),
    "Qwen3-VL-235B-Instruct": (6.9, 8.5, 7.4, 4.5, 10.9, 6.9),
    "Qwen3-VL-235B-Thinking": (5.7, 8.5, 7.4, 3.8, 10.9, 6.1),
    "Qwen-3.5-397B-A17B": (13.1, 16.9, 13.2, 4.5, 19.6, 12.2),
    "GLM-4.5V": (3.7, 3.4, 4.4, 1.5, 13.0, 4.0),
    "GLM-4.6V": (2.9, 5.1, 4.4, 1.5, 0.0, 2.7),
    "Kimi-VL-A3B": (1.1, 3.4, 0.0, 0.0, 0.0, 0.9),
    "Kimi-K2.5": (11.1, 8.5, 4.4, 3.8, 17.4, 9.2),
    "Gemini-2.5-Pro": (7.4, 11.9, 1.5, 3.8, 10.9, 6.7),
    "Gemini-3-Flash": (8.0, 10.2, 4.4, 6.1, 4.3, 7.2),
    "Gemini-3.1-Pro": (11.4, 10.2, 5.9, 4.5, 8.7, 9.2),
    "GPT-5": (14.9, 16.9, 10.3, 6.8, 34.8, 14.4),
    "GPT-5.4": (8.0, 5.1, 5.9, 3.8, 6.5, 6.6),
    "Doubao-2.0-Lite": (5.7, 6.8, 5.9, 3.0, 13.0, 5.8),
}
_STEP_EFFICIENCIES: dict[str, tuple[float | None, ...]] = {
    "Qwen2.5-VL-72B": (0.692, 0.675, 0.576, 0.889, 0.089, 0.659),
    "Qwen3-VL-30B-A3B": (0.912, 1.000, 0.889, 0.875, 0.107, 0.866),
    "Qwen3-VL-235B-Instruct": (0.871, 0.864, 0.863, 0.482, 0.145, 0.737),
    "Qwen3-VL-235B-Thinking": (0.732, 0.683, 0.681, 0.574, 0.137, 0.625),
    "Qwen-3.5-397B-A17B": (0.689, 0.605, 0.594, 0.690, 0.172, 0.609),
    "GLM-4.5V": (0.841, 1.000, 0.707, 0.550, 0.164, 0.659),
    "GLM-4.6V": (1.000, 0.484, 0.833, 0.583, None, 0.840),
    "Kimi-VL-A3B": (0.886, 0.500, None, None, None, 0.758),
    "Kimi-K2.5": (0.624, 0.846, 0.686, 0.653, 0.141, 0.584),
    "Gemini-2.5-Pro": (0.761, 0.796, 1.000, 0.550, 0.236, 0.688),
    "Gemini-3-Flash": (0.719, 0.573, 0.526, 0.674, 0.108, 0.654),
    "Gemini-3.1-Pro": (0.814, 0.665, 0.541, 0.788, 0.175, 0.736),
    "GPT-5": (0.707, 0.664, 0.547, 0.615, 0.146, 0.587),
    "GPT-5.4": (0.796, 1.000, 0.726, 0.647, 0.200, 0.745),
    "Doubao-2.0-Lite": (0.954, 1.000, 0.875, 0.854, 0.326, 0.841),
}

PUBLISHED = tuple(
    PublishedRow(
        model,
        tsr=dict(zip(GROUP_SIZES, rates, strict=True)),
        se=dict(zip(GROUP_SIZES, _STEP_EFFICIENCIES[model], strict=True)),
    )
    for model, rates in _SUCCESS_RATES.items()
)
