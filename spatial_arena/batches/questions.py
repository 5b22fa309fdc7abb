"""All that a model is given of a level that is answered at once."""

from dataclasses import dataclass
from typing import Self

from scoring.core.episode import Image, Prompt, Shown
from scoring.core.level import Level
from scoring.core.values import Record


@dataclass(frozen=True, slots=True)
class Question:
    task: str
    id: str
    prompt: Prompt
    images: list[Image]
    pictures: str = ""
    """As `Observation.pictures`."""

    @classmethod
    def from_json(cls, record: Record) -> Self:
        images = [Image.from_url(image["caption"], image["url"]) for image in record["images"]]
        return cls(
            record["task"], record["id"], Prompt(record["system"], record["user"]), images, record["pictures"]
        )

    def as_json(self) -> Record:
        return {
            "task": self.task,
            "id": self.id,
            "system": self.prompt.system,
            "user": self.prompt.user,
            "images": [{"caption": image.caption, "url": image.url} for image in self.images],
            "pictures": self.pictures,
        }


def pose(level: Level, shown: Shown = Shown.USUAL) -> Question:
    """The first observation of a level's episode. May raise `CannotPlayError`."""
    episode = level.start()
    episode.shown = shown
    seen = episode.observe(images=shown is not Shown.TEXT)
    return Question(level.task, level.id, seen.prompt, seen.images, seen.pictures)
