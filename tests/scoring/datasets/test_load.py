import json
import shutil

import pytest

import scoring
from tests.reference import reference_path
from tests.support.factories import json_lines, records, write_lines

LFS_POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 12345\n"


@pytest.fixture
def folder(tmp_path):
    for task in ("voi", "lamp"):
        write_lines(tmp_path / "copy" / task / "test.jsonl", records(task, 5))
    return tmp_path / "copy"


def counts(data):
    return {task: len(levels) for task, levels in data.items()}


def problems(path):
    with pytest.raises(scoring.InputError) as caught:
        scoring.load(path)
    return [str(problem) for problem in caught.value.problems]


def test_a_folder_a_zip_and_a_file_are_told_by_content(folder, tmp_path):
    renamed = shutil.copy(folder / "lamp/test.jsonl", tmp_path / "anything.jsonl")

    assert counts(scoring.load(folder)) == {"voi": 5, "lamp": 5}
    assert counts(scoring.load(shutil.make_archive(tmp_path / "packed", "zip", folder))) == {
        "voi": 5,
        "lamp": 5,
    }
    assert counts(scoring.load(renamed)) == {"lamp": 5}


def test_one_level_files_are_read_only_without_the_jsonl(folder):
    (folder / "lamp/data").mkdir()
    (folder / "lamp/data/manifest.json").write_text('{"levels": []}')
    for record in records("lamp", 5)[:2]:
        (folder / f"lamp/data/{record['id']}.json").write_text(json.dumps(record, indent=2))

    assert len(scoring.load(folder)["lamp"]) == 5
    (folder / "lamp/test.jsonl").unlink()
    assert len(scoring.load(folder)["lamp"]) == 2


def test_a_copy_padded_by_arrow_with_its_answer_as_text(tmp_path):
    record = records("voi", 5)[0]
    answer = record["answer"]
    record["inventory"]["S1"]["V9"] = record["inventory"]["S9"] = None
    record |= {"gridSize": float(record["gridSize"]), "answer": json.dumps(answer), "unheard_of": 1}

    (level,) = scoring.load(write_lines(tmp_path / "voi.jsonl", [record]))["voi"].values()

    assert level.reference_answer == answer
    assert level.judge(answer).passed


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(tmp_path, encoding):
    text = json_lines(records("lamp", 5)).decode().replace("\n", "\r\n\r\n")
    (tmp_path / "lamp.jsonl").write_bytes(text.encode(encoding))

    assert counts(scoring.load(tmp_path)) == {"lamp": 5}


def test_every_bad_record_is_named_with_its_line_and_the_rest_load(folder, caplog):
    good, lacking, odd, *_ = records("lamp", 5)
    del lacking["target"]
    odd["arm"]["segments"][0]["length"] = "long"
    (folder / "lamp/test.jsonl").write_bytes(json_lines([good, lacking, odd, good]) + b'{"id": "lamp-')

    data = scoring.load(folder)

    assert counts(data) == {"voi": 5, "lamp": 1}
    assert all(str(problem) in caplog.text for problem in data.problems)
    assert list(map(str, data.problems)) == [
        "copy/lamp/test.jsonl, line 2: This lamp record lacks 'target'.",
        "copy/lamp/test.jsonl, line 3: This lamp record is bad: length should be a number, not 'long'.",
        "copy/lamp/test.jsonl, line 4: The lamp level lamp-p001 was already read from copy/lamp/test.jsonl.",
        "copy/lamp/test.jsonl, line 5: The JSON is cut off before its end.",
    ]


def test_a_source_that_holds_two_copies_is_refused(folder):
    shutil.copytree(folder, folder / "older")

    assert len(problems(folder)) == 10


def test_an_lfs_pointer_is_a_missing_file(folder, caplog):
    pictured = [
        record | {"images_relative_to_config": {"image": f"{number}.png"}}
        for number, record in enumerate(records("lamp", 5)[:2])
    ]
    write_lines(folder / "lamp/test.jsonl", pictured)
    (folder / "lamp/0.png").write_bytes(b"a picture")
    for name in ("lamp/1.png", "more.zip", "voi/test.jsonl"):
        (folder / name).write_text(LFS_POINTER)

    data = scoring.load(folder)
    whole, lacking = (data.find_media(level, level.media()[0]) for level in data["lamp"].values())

    assert (whole.read(), lacking) == (b"a picture", None)
    assert "3 files, such as copy/lamp/1.png" in caplog.text
    assert "git lfs pull" in caplog.text
    assert "git lfs pull" in problems(folder / "voi")[0]


def test_what_is_no_dataset_says_so(tmp_path):
    write_lines(tmp_path / "replies.jsonl", [{"id": "lamp-000", "reply": ""}])

    assert "No SimVerse or SpatialWorld levels" in problems(tmp_path)[0]
    assert "no such file or folder" in problems(tmp_path / "absent")[0]


def test_a_media_path_cannot_leave_the_source(tmp_path):
    (tmp_path / "private.png").write_bytes(b"x")
    record = records("lamp", 5)[0] | {"images_relative_to_config": {"image": "../private.png"}}
    data = scoring.load(write_lines(tmp_path / "lamp/test.jsonl", [record]).parent)
    (level,) = data["lamp"].values()

    assert data.find_media(level, level.media()[0]) is None


def test_the_real_benchmarks():
    assert sum(counts(scoring.load(reference_path("data/simverse"))).values()) == 2486
    assert sum(counts(scoring.load(reference_path("data/spatialworld"))).values()) == 760
