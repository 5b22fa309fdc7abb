import gzip
import json
import pickle

import pytest

import scoring
from scoring.predictions import examine
from scoring.predictions.reading import Example, without_options
from tests.scoring.predictions.uploads import (
    PRIVATE,
    REPLY,
    edition,
    lines,
    parquet,
    read,
    refusal,
    replies,
    rows_of,
    sources,
    table,
    tarred,
    workbook,
    zipped,
)

OTHER = "Two\u2028lines\x85here"
RECORDS = [{"id": "lamp-000", "reply": REPLY}, {"id": "lamp-001", "reply": OTHER}]
CELLS = [["id", "reply"], ["lamp-000", REPLY], ["lamp-001", OTHER]]
BY_ID = dict(CELLS[1:])
JSONL = lines(*RECORDS)
GOLD = json.dumps(edition()["lamp"]["lamp-000"].solution())

SAVED = {
    "json lines": JSONL,
    "no last line end": JSONL.strip(),
    "crlf and blank lines": "\r\n" + JSONL.replace("\n", "\r\n\r\n"),
    "comments and a fence": f"# run 7\n```json\n{JSONL}```\n",
    "trailing commas": JSONL.replace("}\n", "},\n"),
    "list in a fence": f"// run 7\n```json\n{json.dumps(RECORDS, indent=1)}\n```",
    "cr": JSONL.replace("\n", "\r"),
    "joined files with marks": "".join("\ufeff" + lines(record) for record in RECORDS),
    "utf-16": JSONL.encode("utf-16"),
    "utf-16 with no mark": JSONL.encode("utf-16-be"),
    "other names": lines(*({"Sample ID": key.upper(), "RESPONSE": text} for key, text in BY_ID.items())),
    "list": RECORDS,
    "list on one line": json.dumps(RECORDS),
    "list with a record a line": "[" + ",\n".join(map(json.dumps, RECORDS)) + "]",
    "indented records": "\n".join(json.dumps(record, indent=1) for record in RECORDS),
    "wrapped list": {"model": "m", "score": float("nan"), "predictions": RECORDS},
    "map": BY_ID,
    "map of records": {key: {"response": text} for key, text in BY_ID.items()},
    "map under a task": {"model": "m", "lamp": BY_ID},
    "columns": {"id": list(BY_ID), "reply": list(BY_ID.values())},
    "columns by number": {key: {n: row[key] for n, row in enumerate(RECORDS)} for key in CELLS[0]},
    "columns by id": {"reply": BY_ID},
    "rows by number": dict(enumerate(RECORDS)),
    "split": {"columns": ["reply"], "index": list(BY_ID), "data": [[REPLY], [OTHER]]},
    "missing values": lines(*(record | {"task": float("nan"), "error": "NA"} for record in RECORDS)),
    "id as task": lines(*({"task": key, "reply": text} for key, text in BY_ID.items())),
    "messages": {key: {"message": {"role": "assistant", "content": text}} for key, text in BY_ID.items()},
    "conversations": {
        key: [{"role": "user", "content": GOLD}, {"role": "assistant", "content": text}]
        for key, text in BY_ID.items()
    },
    "pipeline": {key: [{"generated_text": text}] for key, text in BY_ID.items()},
    "a file a level": zipped({f"{key}.json": {"response": text} for key, text in BY_ID.items()}),
    "unnamed index": table(["", "reply"], *CELLS[1:]),
    "csv": table(*CELLS),
    "tsv in utf-16": table(*CELLS, delimiter="\t").encode("utf-16"),
    "semicolons": "sep=;\n" + table(*CELLS, delimiter=";"),
    "title and blank rows": table(["Results, final"], ["id", "run 7"], [], *CELLS, ["", ""], ["By Ada"]),
    "joined tables": table(*CELLS[:2]) + table(CELLS[0], CELLS[2]),
    "row numbers": table(
        ["index", "name", "prediction", "answer"], [0, *CELLS[1], GOLD], [1, *CELLS[2], GOLD]
    ),
    "xlsx": workbook(one=CELLS),
    "xlsx with notes first": workbook(notes=[["Read me"]], data=[[], *([None, *row] for row in CELLS)]),
    "gzip": gzip.compress(JSONL.encode()),
    "tar.gz": gzip.compress(tarred({"a/b.jsonl": JSONL, "a/frame.png": b"x"})),
    "nested": zipped({"a.zip": zipped({"b.gz": gzip.compress(workbook(one=CELLS))})}),
    "litter": zipped(
        {"p.jsonl": JSONL, "__MACOSX/._p.jsonl": b"\0\5", ".DS_Store": b"\0", "README": "Hello"}
    ),
    "encoded twice": json.dumps(json.dumps(RECORDS)),
    "parquet": parquet(RECORDS),
    "a text file a level": zipped({f"replies/{key}.txt": text for key, text in BY_ID.items()}),
    "a folder a level": zipped(
        {f"{key}/response.md": text for key, text in BY_ID.items()} | {"lamp-000/prompt.txt": GOLD}
    ),
    "replies beside gold and prompts": zipped(
        {f"{key}_reply.txt": text for key, text in BY_ID.items()}
        | {f"{folder}/{key}.txt": GOLD for key in BY_ID for folder in ("gold", "prompts")}
        | {"gold.jsonl": lines({"id": "lamp-000", "answer": GOLD})}
    ),
    "half a last line": JSONL + '{"id": "lamp-002", "re',
    "escaping name": zipped({"../../p.jsonl": JSONL}),
}


@pytest.mark.parametrize("form", SAVED)
def test_every_way_of_saving_gives_the_same_rows(form):
    assert replies(SAVED[form]) == [("lamp-000", 1, "complete", REPLY), ("lamp-001", 1, "complete", OTHER)]


def test_windows_text_is_read():
    assert rows_of(table(*CELLS[:2]).encode("cp1252"))[0].reply == REPLY


@pytest.mark.parametrize(
    "save", [lambda text: lines({"id": "lamp-000", "reply": text}), 'id,reply\nlamp-000,"{}"'.format]
)
@pytest.mark.parametrize("text", ["a\0b", "x" * 600_000], ids=["nul", "long"])
def test_odd_replies_arrive_whole(save, text):
    assert rows_of(save(text))[0].reply == text


def test_answers_episodes_states_and_tokens():
    answer, episode, failed, cut = rows_of(
        lines(
            {
                "id": "lamp-000",
                "answer": {"actions": []},
                "usage": {"prompt_tokens": 7, "completion_tokens": 2},
            },
            {"env": "ai2thor", "task_id": "ai2thor001", "actions": ["Done"], "success": True, "log": PRIVATE},
            {"id": "lamp-001", "error": PRIVATE},
            {"id": "lamp-002", "reply": "<think>so"},
        )
    )
    assert (answer.answer, answer.reply, answer.input_tokens, answer.output_tokens) == (
        {"actions": []},
        None,
        7,
        2,
    )
    assert (episode.answer, episode.claimed) == ({"actions": ["Done"], "success": True}, True)
    assert episode.without_claim().answer == {"actions": ["Done"]}
    assert (failed.state, failed.reply, cut.state) == ("error", "", "truncated")


def test_a_full_spreadsheet_cell_is_cut_off():
    rows = rows_of(workbook(one=[CELLS[0], ["lamp-000", "x" * 32_767], ["lamp-001", "a_x000D_b"]]))
    assert (rows[0].state, rows[1].reply) == ("truncated", "a\rb")


def test_every_problem_is_named_with_its_line():
    text = 'oops\n\n{"reply": "x"}\n{"id": "lamp-0001", "reply": ""}\n' + JSONL + '{"id": "lamp-002", "re'
    reading = read(text)
    assert [(problem.file, problem.line) for problem in reading.problems] == [
        ("upload1", n) for n in (1, 3, 4)
    ]
    assert [(unknown.id, unknown.suggestion) for unknown in reading.unknown_ids] == [
        ("lamp-0001", "lamp-001")
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("Hello", "neither JSON nor a table"),
        ("id,reply\n", "no rows"),
        (pickle.dumps(RECORDS), "pickle"),
        (zipped({"p.pkl": pickle.dumps(RECORDS)}), "pickle"),
        (zipped({"p.jsonl": JSONL})[:-30], "cannot be read"),
        (gzip.compress(JSONL.encode())[:-12], "cannot be read"),
        (zipped({"frame.png": b""}), "no file of answers"),
        ('id,reply\nlamp-000,"cut', "never closed"),
        ("id,reply\nlamp-000,one, two", "more cells than the header"),
        (json.dumps(RECORDS, indent=1)[:-20], "cut off"),
        (lines({"task": "lamps", "id": "lamp-000", "reply": ""}), "no task 'lamps'"),
        (lines({"task": "voi", "id": "lamp-000", "reply": ""}), "a level of lamp, not of voi"),
        (lines({"id": "lamp-000", "reply": 5}), "must be text"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_refusal_names_the_cause(content, cause):
    assert cause in refusal(content)


def test_the_answer_key_is_refused():
    key = lines(edition()["lamp"]["lamp-000"].record | {"id": "lamp-000"})
    assert "answer key" in refusal(key)
    assert "answer key" in refusal(key, reply_column="answer")


def test_gold_never_stands_in_for_a_missing_reply():
    text = lines({"id": "lamp-001", "answer": GOLD}, {"id": "lamp-000", "output": REPLY, "answer": GOLD})
    assert replies(text) == [("lamp-001", 1, "error", ""), ("lamp-000", 1, "complete", REPLY)]
    unanswered = table(["id", "answer", "prediction"], ["lamp-000", GOLD, ""])
    assert "may be the gold" in refusal(unanswered)
    assert rows_of(unanswered, reply_column="prediction")[0].reply == ""


@pytest.mark.parametrize("column", ["answer", "target"])
def test_a_gold_column_cannot_be_picked(column):
    text = table(["id", "answer", "target", "prediction"], ["lamp-000", GOLD, GOLD, REPLY])
    assert "holds the gold" in refusal(text, reply_column=column)


def test_each_open_choice_comes_with_its_candidates():
    text = table(["puzzle", "parent", "GPT said", "first try"], ["lamp-000", "lamp-001", REPLY, GOLD])
    [ids] = read(text).questions
    assert (ids.option, ids.candidates) == ("id_column", {"puzzle": ["lamp-000"], "parent": ["lamp-001"]})
    reading = read(text, id_column="Puzzle")
    assert reading.questions[0].candidates["GPT said"] == [" ".join(REPLY.split())]
    assert "reply_column" not in without_options(reading.problems[0].message)
    assert replies(text, id_column="Puzzle", reply_column="gpt said") == [("lamp-000", 1, "complete", REPLY)]
    assert "No file has a column or path 'typo'" in refusal(JSONL, reply_column="typo")


def test_what_was_chosen_is_told():
    reading = read(lines({"meta": {"id": "lamp-000"}, "response": {"outputs": [{"text": REPLY}]}}))
    assert (reading.files[0].id_path, reading.files[0].reply_path) == ("meta.id", "response.outputs[].text")
    assert reading.example == Example("lamp", "lamp-000", REPLY, {"actions": []})


def test_the_edition_is_told_from_the_ids():
    editions = {"practice": {"lamp-p001", "lamp-p002"}, "other": {"lamp-p001"}, "this": {*BY_ID}}
    records = [{"vars": {"puzzle": name}, "reply": REPLY} for name in editions["practice"]]
    assert read(lines(*records)).better_editions(editions) == ["practice"]
    assert read(dict.fromkeys(editions["practice"], REPLY)).better_editions(editions) == ["practice"]
    assert read(JSONL).better_editions(editions) == []


def test_a_table_of_bare_answers_is_read():
    assert rows_of(table(["id", "answer"], ["lamp-000", GOLD]))[0].answer == json.loads(GOLD)


def test_a_table_with_no_header_keeps_its_first_row():
    assert len(rows_of(table(*CELLS[1:]), reply_column="column 2")) == 2


def test_a_shared_id_takes_its_task_from_shape_neighbours_or_option():
    unclear = lines({"id": "C001", "reply": "No idea."})
    cube1, cube2 = (lines({"id": "C002", "answer": {key: []}}) for key in ("faces", "directions"))
    assert "both cube1 and cube2" in refusal(unclear)
    assert "both cube1 and cube2" in refusal(unclear + cube1 + cube2)
    assert [row.task for row in rows_of(unclear + cube2, cube1)] == ["cube2", "cube2", "cube1"]
    assert [row.task for row in rows_of(unclear, cube1)] == ["cube1", "cube1"]
    assert rows_of(unclear, task="CUBE2")[0].task == "cube2"


def test_plain_rows_fetch_no_level():
    class IdsOnly(dict):
        def __getitem__(self, level_id):
            raise AssertionError(level_id)

    assert len(examine(sources({"p": JSONL}), {"lamp": IdsOnly(BY_ID)}).rows) == 2


def test_a_dry_run_tells_what_was_read_and_skipped():
    reading = read(zipped({"p.csv": table(*CELLS), "config.json": {"seed": 1}, "0.png": b"", "run.log": ""}))
    assert [(file.file, file.format, file.rows) for file in reading.files] == [
        ("upload1/p.csv", "Plain CSV", 2)
    ]
    assert [skipped.file for skipped in reading.skipped] == ["upload1/run.log", "upload1/config.json"]
    assert (reading.media_skipped, reading.problems) == (1, [])
    assert "config.json" in reading.warnings[0]


def test_folders_are_read_and_problems_raised(tmp_path):
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep" / "p.jsonl").write_text(JSONL)
    (tmp_path / "notes.txt").write_text("Hello")
    assert len(scoring.read_predictions([tmp_path], edition())) == 2
    with pytest.raises(scoring.InputError, match="No such file"):
        scoring.read_predictions([tmp_path / "absent"], edition())
    with pytest.raises(scoring.InputError, match="source_model"):
        scoring.read_predictions([tmp_path], edition(), model="nobody")


def test_a_levels_file_belongs_to_the_task_of_its_folder():
    odd, usual = (f"FINAL_JSON: {json.dumps({key: []})}" for key in ("directions", "faces"))
    rows = rows_of(zipped({"cube1/C001.txt": odd, "cube1/C002.txt": usual}))
    assert [row.task for row in rows] == ["cube1", "cube1"]
