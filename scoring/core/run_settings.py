"""How a run was made, gathered from what each of its parts says."""

from collections import defaultdict
from collections.abc import Iterable

from scoring.core.values import Record

MAX_VARIANTS = 20


def gathered_settings(parts: Iterable[Record]) -> Record:
    """A setting on which the parts disagree becomes `{"varies": [...]}`."""
    values: dict[str, list[object]] = defaultdict(list)
    for part in parts:
        for name, value in part.items():
            variants = value["varies"] if isinstance(value, dict) and [*value] == ["varies"] else [value]
            for variant in variants if isinstance(variants, list) else [value]:
                if variant not in values[name] and len(values[name]) < MAX_VARIANTS:
                    values[name].append(variant)
    return {name: found[0] if len(found) == 1 else {"varies": found} for name, found in values.items()}
