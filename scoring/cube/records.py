"""Reading the fields that both tasks' records have."""

import re

from scoring.core.level import MediaFile
from scoring.core.values import Record, as_integer, quoted, required_integer
from scoring.cube.die import Face

PATTERN_ID = re.compile(r"[!-~]{1,32}")  # printable ASCII, since ids are drawn and stored


def read_face(face: object, name: str) -> Face:
    if not isinstance(face, dict):
        raise ValueError(f"{name} should be an object, not {quoted(face)}")
    pattern = face["patternId"]
    if not isinstance(pattern, str) or not PATTERN_ID.fullmatch(pattern):
        raise ValueError(f"the patternId of {name} should be a short name, not {quoted(pattern)}")
    rotation = required_integer(face.get("rotation", 0), f"the rotation of {name}")
    if rotation % 90:
        raise ValueError(f"the rotation of {name} should be a multiple of 90, not {quoted(rotation)}")
    return Face(pattern, rotation % 360)


def read_tier(record: Record) -> str:
    metadata = record.get("metadata", {})
    tier = as_integer(metadata.get("tier", metadata.get("difficulty")))
    return "other" if tier is None else str(tier)


def named_media(*files: tuple[str, str, str | None]) -> list[MediaFile]:
    """Those of the pictures, each a name, a caption and a path, for which the record has the path."""
    return [MediaFile(name, caption, path.removeprefix("../")) for name, caption, path in files if path]
