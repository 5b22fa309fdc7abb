"""Writes the gallery of tasks, tasks.md, and its pictures: `.venv/bin/python docs/gallery.py`.

Only practice levels are drawn, so that nothing of a benchmark's data or artwork enters the repository.
"""

import io
from collections.abc import Iterator
from pathlib import Path

from PIL import Image, ImageOps

import scoring
from scoring.core.level import Level
from scoring.core.task import Task
from scoring.drawing.png import to_png

DOCS = Path(__file__).parent
PAGE = DOCS / "tasks.md"
PICTURE_SIZE = (400, 300)  # twice the size at which it is shown
OPENING = """\
# The tasks

<!-- Written by docs/gallery.py. -->

Each name leads to the task's answer format and rules. The pictures are of
[our own levels](scoring/practice.md); a task without one needs the benchmark: `make run FETCH=1`."""


def picture_path(task: Task) -> str:
    return f"tasks/{task.name}.webp"


def rules_page(task: Task) -> str:
    """The page of the task's family, which is named after the family's folder in `scoring/`."""
    level_type = getattr(task.read, "func", task.read)
    return f"scoring/{level_type.__module__.split('.')[1]}.md"


def page_lines() -> Iterator[str]:
    yield OPENING
    for benchmark in dict.fromkeys(task.benchmark for task in scoring.TASKS.values()):
        yield f"\n## {benchmark.title}\n\n| Task | Goal | A level |\n|---|---|---|"
        for task in scoring.TASKS.values():
            if task.benchmark is benchmark:
                picture = f'<img src="{picture_path(task)}" alt="{task.title}" width="200">'
                name = f"[{task.title}]({rules_page(task)})<br>`{task.name}`"
                yield f"| {name} | {task.summary} | {picture if task.practice else ''} |"


def page_text() -> str:
    return "\n".join(page_lines()) + "\n"


def frames_of(level: Level) -> Iterator[bytes]:
    """What a player sees at each step of an episode's solution."""
    episode = level.start()
    for action in level.solution()["actions"]:
        yield episode.observe().images[0].content
        episode.step(action)


def picture_of(task: Task) -> Image.Image:
    """A practice level of middling difficulty: a puzzle's cover, or the frame with the most in it."""
    levels = list(scoring.load("practice", tasks=[task.name])[task.name].values())
    level = levels[len(levels) // 2]
    content = max(frames_of(level), key=len) if level.stepwise else to_png(level.page.cover())
    picture = Image.open(io.BytesIO(content)).convert("RGB")
    return ImageOps.pad(picture, PICTURE_SIZE, color=picture.getpixel((0, 0)))


if __name__ == "__main__":
    PAGE.write_text(page_text(), encoding="utf-8")
    for task in scoring.TASKS.values():
        if task.practice:
            picture_of(task).save(DOCS / picture_path(task), quality=85)
