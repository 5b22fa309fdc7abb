import json
import pickle
from functools import partial

import pyarrow as pa
import pytest

import scoring
from spatial_arena import reward, training_rows


def level_of(row):
    return scoring.generate(row["task"], row["seed"], row["difficulty"])


def said(answer):
    return f"Thinking.\nFINAL_JSON: {json.dumps(answer)}"


def columns(rows):
    """As a trainer gives them: through Arrow, and beside arguments of its own."""
    table = pa.Table.from_pylist([row | {"images": None} for row in rows])
    return table.to_pydict() | {"trainer_state": object()}


def test_rows_hold_what_an_episode_shows_and_a_larger_count_only_adds():
    rows = training_rows("voi", 3, seed=1)
    seen = level_of(rows[0]).start().observe()

    assert [(each["role"], each["content"]) for each in rows[0]["prompt"]] == [
        ("system", seen.prompt.system),
        ("user", seen.prompt.user),
    ]
    assert [image.mode for image in rows[0]["images"]] == ["RGB"] * len(seen.images)
    assert training_rows("voi", 2, 1) == rows[:2]
    assert len({row["id"] for row in rows + training_rows("voi", 3, 2)}) == 6
    assert len({row["difficulty"] for row in rows}) == 3


def test_reward_reads_text_and_each_shape_of_chat():
    [row] = training_rows("lamp", 1, 0)
    right = said(level_of(row).solution())
    cases = [
        (right, 1.0),
        ([{"role": "assistant", "content": right}], 1.0),
        ({"role": "assistant", "content": right}, 1.0),
        ([{"role": "assistant", "content": [{"type": "image"}, {"type": "text", "text": right}]}], 1.0),
        ([{"role": "assistant", "content": right}, {"role": "tool", "content": "FINAL_JSON: {}"}], 1.0),
        ([{"role": "assistant", "content": right}, {"role": "assistant", "content": "No."}], 0.0),
        ([{"role": "user", "content": right}], 0.0),
        ([{"role": "assistant", "content": None, "reasoning_content": right}], 0.0),
        ("", 0.0),
    ]
    completions, wanted = zip(*cases, strict=True)

    assert reward(completions=completions, **columns([row] * len(cases))) == list(wanted)


def test_partial_credit_is_paid_only_on_request_and_both_rewards_pickle():
    rows = training_rows("cube1", 1, 0) + training_rows("voi", 1, 0, difficulty=0)
    nearly, solved = (level_of(row).solution() for row in rows)
    nearly["faces"]["TOP"] = {"patternId": "no such pattern", "rotation": 0}
    strict, lenient = pickle.loads(pickle.dumps([reward, partial(reward, partial_credit=True)]))

    assert strict([said(nearly), said(solved)], **columns(rows)) == [0.0, 1.0]
    assert lenient([said(nearly), said(solved)], **columns(rows)) == pytest.approx([5 / 6, 1.0])


def test_mistakes_are_errors_and_not_rewards_of_zero():
    rows = training_rows("cube2", 1, 0)
    with pytest.raises(scoring.InputError, match="2 completions"):
        reward(["a", "b"], **columns(rows))
    with pytest.raises(scoring.InputError, match="text or chat messages"):
        reward([[101, 2023]], **columns(rows))
    with pytest.raises(scoring.InputError, match=r"spatial_arena\.gym"):
        training_rows("procthor", 1, 0)
