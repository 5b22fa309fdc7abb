import pytest

from tests.scoring.predictions.uploads import REPLY, lines, refusal, rows_of

RUN = {"task": "ai2thor", "id": "ai2thor001", "repeat": 1, "model": "m", "edition": "e", "state": "complete"}
ACTIONS = {"actions": ["EndTask(DONE)"]}
TURN = {"reply": "I am done.", "action": "EndTask(DONE)", "reasoning": "Hm.", "input_tokens": 9}
PLAYED = RUN | {"protocol": "schematic", "reach": 1.5, "answer": ACTIONS, "transcript": [TURN]}


def test_a_played_line_keeps_how_it_was_made_and_none_of_its_claims():
    claims = ACTIONS | {"success": True, "final_state": {}}
    [row] = rows_of(lines(PLAYED | {"answer": claims, "settings": {"temperature": 0}}))
    assert (row.played, row.reach, row.settings) == (True, 1.5, {"temperature": 0})
    assert (row.answer, row.claimed, row.transcript) == (ACTIONS, None, [TURN])


def test_a_puzzle_keeps_its_reasoning_apart():
    [row] = rows_of(lines(RUN | {"task": "lamp", "id": "lamp-000", "reply": REPLY, "reasoning": "Hm."}))
    assert (row.played, row.reply, row.reasoning) == (False, REPLY, "Hm.")


@pytest.mark.parametrize(
    ("line", "played"),
    [
        (RUN | {"answer": ACTIONS}, True),
        (RUN | {"answer": ACTIONS, "usage": {"input_tokens": 3, "output_tokens": 4}}, True),
        (RUN | {"state": "error", "reply": ""}, True),
        (RUN | {"answer": ACTIONS | {"success": True}}, False),
        (RUN | {"task": "lamp", "id": "lamp-000", "answer": ACTIONS}, False),
        ({"task": "ai2thor", "id": "ai2thor001", "model": "m", "answer": ACTIONS}, False),
    ],
)
def test_the_first_releases_episodes_are_told_by_their_shape(line, played):
    assert [row.played for row in rows_of(lines(line))] == [played]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"transcript": "words"}, "'transcript' must be a list of turns"),
        ({"transcript": [TURN, {"reply": 3}]}, "Turn 2 of 'transcript' must have a 'reply'"),
        ({"transcript": [TURN | {"input_tokens": -1}]}, "cannot have -1 as its 'input_tokens'"),
        ({"transcript": [TURN | {"state": "fine"}]}, "cannot have 'fine' as its 'state'"),
        ({"reach": "far"}, "'reach' must be a distance"),
        ({"answer": 'FINAL_JSON: {"actions": [], "success": true}'}, "needs an 'answer' with its list"),
    ],
)
def test_junk_in_a_played_line_is_named(change, message):
    assert message in refusal(lines(PLAYED | change))
