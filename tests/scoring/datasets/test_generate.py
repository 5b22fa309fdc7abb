import json
import pickle
import re
import zipfile
from functools import cache
from hashlib import sha256
from xml.etree import ElementTree

import numpy as np
import pytest

import scoring
from scoring.datasets.generated import fresh_records, write_task
from scoring.datasets.practice import practice_tasks

every_generator = pytest.mark.parametrize("task", [task.name for task in practice_tasks()])
easy_level = cache(lambda task: scoring.generate(task, 7, 0))
HEADINGS = [
    *("TASK", "WORLD MODEL", "VISUAL LEGEND", "INPUT FIELDS", "ACTION VOCABULARY", "CONSTRAINTS"),
    *("SOLVING ADVICE", "OUTPUT SCHEMA", "FINAL INSTRUCTION"),
]
RELEASED_DIGESTS = {
    "voi": "1baefd92f526",
    "cube1": "9ca1b50a41ef",
    "cube2": "5e0ba212fccf",
    "lamp": "2d67d052be2a",
    "cutrope": "7e8e7e673d6f",
    "procthor": "a02d7cf143fd",
}


@every_generator
def test_a_level_depends_on_its_arguments_alone_and_can_be_solved(task):
    level, again = easy_level(task), scoring.generate(task, seed=np.int64(7), difficulty=0.0)
    other = scoring.generate(task, 9, 0)

    assert (again.id, again.record) == (level.id, level.record)
    assert re.fullmatch(f"{task}-[0-9a-f]{{16}}", level.id)
    assert other.id != level.id
    assert repr(other.record).replace(other.id, level.id) != repr(level.record)
    assert level.judge(level.solution()).passed
    if not level.stepwise:
        sections = re.findall(r"^## (\d)\. (.*)\n\S", level.prompt.user, re.MULTILINE)
        assert sections == [(str(number), title) for number, title in enumerate(HEADINGS, 1)]


@every_generator
def test_a_level_that_has_been_used_can_be_pickled_and_shown_in_a_notebook(task):
    level = easy_level(task)
    seen, verdict = level.start().observe(images=level.stepwise), level.judge(level.solution())

    copy = pickle.loads(pickle.dumps(level))

    assert copy.start().observe(images=level.stepwise).images == seen.images
    assert copy.judge(level.solution()) == verdict
    assert level.id in copy._repr_html_()
    assert '<img src="data:image/svg+xml;base64,' in copy._repr_html_()


@pytest.mark.parametrize(
    ("task", "facet", "easiest", "middle", "hardest"),
    [
        ("lamp", "rods", "2", "3", "5"),
        ("voi", "tier", "1", "4", "7"),
        ("cube1", "tier", "1", "3", "5"),
        ("cube2", "shortest", "1", "2", "4"),
    ],
)
def test_difficulty_spans_the_grades(task, facet, easiest, middle, hardest):
    grades = [scoring.generate(task, 1, difficulty).facets()[facet] for difficulty in (0, 0.5, 1)]
    assert grades == [easiest, middle, hardest]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chess"], "no generator for 'chess', only for voi"),
        (["carla"], "no generator for 'carla'"),
        (["lamp", None], "The seed must be"),
        *((["lamp", 1, bad], "from 0 to 1") for bad in (-0.1, 5, float("nan"), "hard")),
    ],
)
def test_bad_arguments_are_named(arguments, cause):
    with pytest.raises(scoring.InputError, match=cause):
        scoring.generate(*arguments)


def test_a_fresh_edition_has_the_nine_sections():
    [record] = fresh_records(scoring.TASKS["lamp"], "spring", "secret", 1)
    assert "\n## 9. FINAL INSTRUCTION\n" in record["prompt"]["user"]


@pytest.mark.slow
def test_the_practice_edition_is_as_released_so_that_sites_keep_their_boards():
    data = scoring.load("practice", tasks=RELEASED_DIGESTS)
    texts = {
        task: json.dumps([level.record for level in data[task].values()], sort_keys=True) for task in data
    }
    assert {task: sha256(text.encode()).hexdigest()[:12] for task, text in texts.items()} == RELEASED_DIGESTS


def test_a_zipped_dataset_keeps_its_pictures_when_pickled(tmp_path):
    level = scoring.generate("lamp")
    write_task([level], tmp_path / "lamp")
    write_task([scoring.generate("cube2")], tmp_path / "cube2")
    with zipfile.ZipFile(tmp_path / "data.zip", "w") as archive:
        for file in tmp_path.glob("*/**/*.*"):
            archive.write(file, file.relative_to(tmp_path))

    copy = pickle.loads(pickle.dumps(scoring.load(tmp_path / "data.zip", tasks=["lamp"])))

    assert list(copy) == ["lamp"]
    assert (
        copy["lamp"][level.id].files["arm"]() == (tmp_path / f"lamp/images/{level.id}/arm.png").read_bytes()
    )
    with pytest.raises(scoring.InputError, match=r"no task 'voi'\. It has cube2 and lamp"):
        scoring.load(tmp_path / "data.zip", tasks=["voi"])


def test_a_verdict_in_a_notebook_keeps_a_replys_markup_as_text():
    verdict = scoring.generate("lamp").judge({"<b>x</b>": 1})

    shown = ElementTree.fromstring(f"<div>{verdict._repr_html_()}</div>")

    assert "<b>x</b>" in verdict.reason
    assert "".join(shown.find("p").itertext()) == f"Invalid output: {verdict.reason}"
