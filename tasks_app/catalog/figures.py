"""The pictures and videos of a level, as pages and the API list them."""

from dataclasses import dataclass

from scoring.drawing import Drawing
from tasks_app.catalog.media import content_type
from tasks_app.catalog.models import Level


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    caption: str
    url: str
    content_type: str
    drawing: Drawing | None = None
    """Ours. The dataset's own files have none."""

    @property
    def is_video(self) -> bool:
        return self.content_type.startswith("video/")


def published_figures(level: Level) -> list[Figure]:
    return [
        Figure(
            media["name"],
            media["caption"],
            level.level_set.url("catalog:media", level.slug, media["name"]),
            content_type(media["file"]) or "",
        )
        for media in level.media
    ]


def drawn_figures(level: Level) -> list[Figure]:
    return [
        Figure(
            picture.name,
            picture.caption,
            level.level_set.url("catalog:picture", level.slug, picture.name),
            "image/png",
            picture.drawing,
        )
        for picture in level.pictures()
    ]


def figures(level: Level) -> list[Figure]:
    """What a model is to be shown: the dataset's own files if we have them all, else our drawings."""
    published = published_figures(level)
    if published and len(published) == len(level.problem.media()):
        return published
    return drawn_figures(level) or published
