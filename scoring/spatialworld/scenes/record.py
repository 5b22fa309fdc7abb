"""The stored form of a scene. Databases keep it for ever, so a change of meaning needs a new format."""

import hashlib
from typing import TypeAlias

import msgspec

from scoring.core.values import Record, quoted
from scoring.spatialworld.world.house import House
from scoring.spatialworld.world.town import Town

Scene: TypeAlias = House | Town

FORMAT = 1
MOST_BUILT = 512

_rounding = msgspec.json.Decoder(float_hook=lambda text: round(float(text), 4) + 0.0)
_built: dict[str, Scene] = {}


def scene_record(scene: Scene, source: str) -> Record:
    """`source` credits the data. The digest covers the geometry alone."""
    fields = _rounding.decode(msgspec.json.encode(scene, order="deterministic"))
    digest = hashlib.sha256(msgspec.json.encode(fields)).hexdigest()[:16]
    return {"format": FORMAT, "source": source, "digest": digest, "scene": fields}


def build_scene(record: Record) -> Scene:
    """Each is built once in a process. Raises `ValueError` for a record that this version cannot read."""
    if record.get("format") != FORMAT:
        raise ValueError(f"its format is {quoted(record.get('format'))}, and this version reads {FORMAT}")
    if not isinstance(digest := record.get("digest"), str):
        raise ValueError("it has no digest")
    if (scene := _built.get(digest)) is None:
        if len(_built) >= MOST_BUILT:
            _built.clear()
        scene = _built[digest] = msgspec.convert(record.get("scene"), Scene)
    return scene


def forget_built_scenes() -> None:
    _built.clear()
