"""All that a model is given of a level that is answered at once."""

import mimetypes
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from scoring.core.level import Level, MediaFile, Prompt
from scoring.core.problems import InputError, Problem
from scoring.core.values import Record
from scoring.drawing.png import to_png

PICTURE_TYPES = ("image/png", "image/jpeg", "image/webp")  # those that every provider takes


@dataclass(frozen=True, slots=True)
class Image:
    caption: str
    content_type: str
    base64: str

    @classmethod
    def of(cls, caption: str, content_type: str, content: bytes) -> Self:
        return cls(caption, content_type, b64encode(content).decode())

    @classmethod
    def from_url(cls, caption: str, url: str) -> Self:
        content_type, _, encoded = url.removeprefix("data:").partition(";base64,")
        return cls(caption, content_type, encoded)

    @property
    def url(self) -> str:
        return f"data:{self.content_type};base64,{self.base64}"


@dataclass(frozen=True, slots=True)
class Question:
    task: str
    id: str
    prompt: Prompt
    images: list[Image]

    @classmethod
    def from_json(cls, record: Record) -> Self:
        images = [Image.from_url(image["caption"], image["url"]) for image in record["images"]]
        return cls(record["task"], record["id"], Prompt(record["system"], record["user"]), images)

    def as_json(self) -> Record:
        return {
            "task": self.task,
            "id": self.id,
            "system": self.prompt.system,
            "user": self.prompt.user,
            "images": [{"caption": image.caption, "url": image.url} for image in self.images],
        }


def pose(level: Level, read_media: Callable[[MediaFile], bytes | None]) -> Question:
    """With the dataset's own pictures if `read_media` finds them all. Else, and for a video, with ours."""
    if level.prompt is None:
        raise InputError(Problem(f"The {level.task} level {level.id} has no prompt."))
    images = _published(level, read_media) or [
        Image.of(picture.caption, "image/png", to_png(picture.drawing)) for picture in level.pictures()
    ]
    return Question(level.task, level.id, level.prompt, images)


def _published(level: Level, read_media: Callable[[MediaFile], bytes | None]) -> list[Image]:
    images = []
    for media in level.media():
        content_type, _ = mimetypes.guess_type(media.path)
        if content_type not in PICTURE_TYPES or not (content := read_media(media)):
            return []
        images.append(Image.of(media.caption, content_type, content))
    return images
