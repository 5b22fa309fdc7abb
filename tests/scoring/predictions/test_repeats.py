from scoring.predictions import Prediction, ReplyState, combine
from tests.scoring.predictions import samples
from tests.scoring.predictions.uploads import lines, read, replies, table, zipped

ID = "lamp-000"


def row(reply, repeat=1, level_id=ID):
    state = ReplyState.COMPLETE if reply else ReplyState.ERROR
    return Prediction(task="lamp", id=level_id, reply=reply, state=state, repeat=repeat)


def test_a_failure_beside_a_reply_is_a_retry():
    reading = read(lines(samples.rejected(ID), samples.rejected("lamp-001")), lines(samples.chat(ID, "a")))
    assert [(row.id, row.state) for row in reading.rows] == [("lamp-001", "error"), (ID, "complete")]
    assert "tried again" in reading.dropped[0].reason


def test_a_numbered_repeat_may_fail_by_itself():
    text = lines(samples.rejected(f"{ID}__r2"), samples.chat(ID, "a"))
    assert replies(text) == [(ID, 2, "error", ""), (ID, 1, "complete", "a")]


def test_equal_replies_are_repeats_unless_they_are_one_response():
    assert read(lines({"id": ID, "reply": "a"}) * 2).repeated == {("lamp", ID): 2}
    assert len(replies(lines(samples.chat(ID, "a", "a")))) == 2
    assert len(replies(lines(samples.chat(ID, "a")) * 2)) == 1
    runs = {f"{day}/x.json": samples.runner(ID, "a", saved_at_utc=day) for day in ("mon", "tue")}
    assert len(replies(zipped(runs))) == 2


def test_a_run_saved_twice_counts_once():
    run = {ID: "a", "lamp-001": "b"}
    reading = read(run, table(["id", "reply"], *run.items()))
    assert (len(reading.rows), reading.dropped[0].reason) == (2, "The file is a copy of upload1.")
    assert len(replies({ID: "a"}, {ID: "a"})) == 2


def test_later_rows_fill_gaps_replace_failures_and_repeat():
    earlier = [row("a"), row("", 2), row("x", level_id="lamp-001")]
    later = [row("a"), row("b"), row("c"), row("", level_id="lamp-001"), row("z", level_id="lamp-002")]
    combined = combine(earlier, later)
    assert combined.added == [row("b", 2), row("c", 3), later[-1]]
    assert combined.rows == [row("a"), row("b", 2), row("c", 3), earlier[-1], later[-1]]
    assert [dropped.row for dropped in combined.dropped] == [later[0], later[3]]
    assert combine(combined.rows, later).added == []
