import io
import json
import re
from base64 import b64decode, b64encode
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image as Pillow

import scoring
from scoring.core.clips import video_of
from scoring.core.episode import Prompt, Shown
from scoring.datasets.dataset import LEVEL_ID
from scoring.drawing import Drawing, Rect
from scoring.drawing.png import to_png
from scoring.predictions.names import request_id
from spatial_arena.batches import PROVIDERS, Image, Question, Settings, batch_files, pose
from spatial_arena.batches.providers import chat_content
from tests.support.factories import dataset, records, write_lines

SETTINGS = Settings(model="m", max_tokens=99)
AWKWARD_IDS = ["C001", "v1.2", "v1_2", "x" * 100, "C001__r2", "r2", "a_"]
OUTPUTS = {
    "openai": lambda request: {
        "custom_id": request["custom_id"],
        "response": {"status_code": 200, "body": {"choices": [{"message": {"content": "?"}}]}},
    },
    "anthropic": lambda request: {
        "custom_id": request["custom_id"],
        "result": {"type": "succeeded", "message": {"content": [{"type": "text", "text": "?"}]}},
    },
    "gemini": lambda request: {
        "key": request["key"],
        "response": {"candidates": [{"content": {"parts": [{"text": "?"}]}}]},
    },
    "plain": lambda request: request | {"reply": "?"},
}


def question(task="lamp", level_id="a"):
    return Question(
        task, level_id, Prompt("SYSTEM", "USER"), [Image("CAPTION", "image/png", b64decode("PICTURES"))]
    )


def written(questions, provider, repeats=1):
    return {name: b"".join(pieces) for name, pieces in batch_files(questions, provider, SETTINGS, repeats)}


def requests_in(files):
    return [
        request
        for name, content in files.items()
        for request in (
            json.loads(content)["requests"]
            if name.endswith(".json")
            else map(json.loads, content.splitlines())
        )
    ]


@pytest.mark.parametrize("name", PROVIDERS)
def test_output_finds_its_task_level_and_repeat_with_no_option(name, tmp_path):
    ids = [each for each in AWKWARD_IDS if name != "plain" or "__r" not in each]
    cubes = dataset(cube1=records("cube1", 1), cube2=records("cube2", 1))
    data = {task: dict.fromkeys(ids, *levels.values()) for task, levels in cubes.items()}
    questions = [question(task, level_id) for task in data for level_id in ids]
    output = map(OUTPUTS[name], reversed(requests_in(written(questions, PROVIDERS[name], repeats=2))))

    rows = scoring.read_predictions([write_lines(tmp_path / "output.jsonl", output)], data)

    asked = [(each.task, each.id, repeat) for each in questions for repeat in (1, 2)]
    assert [(row.task, row.id, row.repeat) for row in reversed(rows)] == asked


@given(st.sampled_from(list(scoring.TASKS)), st.from_regex(LEVEL_ID, fullmatch=True), st.integers(1, 100))
def test_every_id_suits_every_provider(task, level_id, repeat):
    assert re.fullmatch("[A-Za-z0-9_-]{1,64}", request_id(task, level_id, repeat))


@pytest.mark.parametrize("name", PROVIDERS)
def test_the_text_comes_first_and_a_caption_before_its_picture(name):
    [content] = written([question()], PROVIDERS[name]).values()

    assert re.findall(rb"SYSTEM|USER|CAPTION|PICTURES", content) == [
        b"SYSTEM",
        b"USER",
        b"CAPTION",
        b"PICTURES",
    ]


@pytest.mark.parametrize("name", ["openai", "anthropic", "gemini"])
def test_input_uploaded_by_mistake_is_known_for_what_it_is(name, tmp_path):
    [(file, content)] = written([question()], PROVIDERS[name]).items()
    (tmp_path / file).write_bytes(content)

    with pytest.raises(scoring.InputError, match="input"):
        scoring.read_predictions([tmp_path / file], dataset(lamp=records("lamp", 1)))


@pytest.mark.parametrize("name", PROVIDERS)
def test_files_are_split_exactly_at_the_limits(name):
    provider, questions = PROVIDERS[name], [question(level_id=letter) for letter in "abcde"]
    [pair] = written(questions[:2], provider).values()

    for limit, files in [
        ({"max_bytes": len(pair)}, 3),
        ({"max_bytes": len(pair) - 1}, 5),
        ({"max_requests": 4}, 2),
    ]:
        parts = written(questions, replace(provider, **limit))
        assert len(parts) == files
        assert requests_in(parts) == requests_in(written(questions, provider))
    with pytest.raises(scoring.InputError, match="too large"):
        written(questions, replace(provider, max_bytes=50))


def with_files(task, suffix):
    [record] = records(task, 1)
    level = scoring.TASKS[task].read(record)
    paths = {picture.name: picture.name + suffix for picture in level.pictures()}
    return scoring.TASKS[task].read(record | level.page.picture_fields(paths))


def test_published_pictures_are_used_only_if_all_are_there():
    level = with_files("cube2", ".jpg")

    level.files = {media.name: lambda: b"theirs" for media in level.media()}
    whole = pose(level).images
    level.files.popitem()
    lacking = pose(level).images

    assert [(image.content_type, b64decode(image.base64)) for image in whole] == [
        ("image/jpeg", b"theirs")
    ] * 2
    assert [b64decode(image.base64)[:4] for image in lacking] == [b"\x89PNG"] * 2


def test_a_clip_is_eight_even_frames_of_the_published_video():
    level = scoring.TASKS["cutrope"].read(records("cutrope", 1)[0] | {"video": {}})
    greys = [
        to_png(Drawing(32, 18, [Rect(0, 0, 32, 18, fill="#" + f"{8 * n:02x}" * 3)], "")) for n in range(30)
    ]
    level.files = {"clip": lambda: video}
    video = video_of(greys, seconds=3)

    question = pose(level)

    frames = [Pillow.open(io.BytesIO(image.content)) for image in question.images]
    assert [round(frame.getpixel((9, 9))[0] / 8) for frame in frames] == [0, 4, 8, 12, 17, 21, 25, 29]
    assert ({frame.size for frame in frames}, question.pictures) == (
        {(640, 360)},
        "8 frames of the published video",
    )
    assert chat_content("", pose(level, Shown.VIDEO).images)[-1] == {
        "type": "video_url",
        "video_url": {"url": f"data:video/mp4;base64,{b64encode(video).decode()}"},
    }

    video = video[:500]
    ours = pose(level)
    assert ours.pictures == "8 frames of our video"
    assert [Pillow.open(io.BytesIO(image.content)).size for image in ours.images] == [(640, 360)] * 8


def test_our_pictures_agree_with_the_legend_of_the_level_s_own_prompt():
    def posed(task, legend):
        return pose(
            scoring.TASKS[task].read(records(task, 1)[0] | {"prompt": {"system": "", "user": legend}})
        )

    def colours(question):
        return {colour for _, colour in Pillow.open(io.BytesIO(question.images[0].content)).getcolors(2**20)}

    orange = (249, 115, 22)
    assert orange in colours(posed("lamp", "- Orange diamond: arm base"))
    assert orange not in colours(posed("lamp", "Walls are grey"))
    assert len(posed("cutrope", "At its start, then after one, two and three seconds").images) == 4


def test_a_batch_splits_by_tokens():
    questions = [Question("lamp", f"l{n}", Prompt("", "word" * 100), []) for n in range(5)]

    files = batch_files(questions, PROVIDERS["plain"], Settings(), max_file_tokens=250)

    assert [b"".join(pieces).count(b"\n") for _, pieces in files] == [2, 2, 1]
