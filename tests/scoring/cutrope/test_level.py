import json

import pytest

from scoring.cutrope import TASK
from scoring.cutrope.engine.entries import Kind
from tests.scoring.cutrope.records import CANDY, DROP, GRAB, STARS, TARGET, layout, level, thing

CUT = {"commands": "cut_rope 0"}


def kinds(findings):
    return [finding.kind for finding in findings]


@pytest.mark.parametrize(
    ("source", "why"),
    [
        ({}, "it has no map entry"),
        (layout(CANDY, GRAB), "it has no target entry"),
        (layout(CANDY, TARGET, ropePhysicsSpeed=None), "its rules entry has no ropePhysicsSpeed"),
        (layout(thing(Kind.LEFT_HALF, 9, 9), TARGET, twoParts=True), "it has no right half entry"),
        (
            layout(TARGET, thing(Kind.STAR, 9, 9, path="1,2,3")),
            "its star entry has the unreadable path '1,2,3'",
        ),
        (layout(TARGET, thing(Kind.PUMP, "far", 9, angle=0)), "its pump entry has 'far' as its x"),
        (layout(TARGET, thing(Kind.GRAB, 9, 9, length=10**6)), "its grab entry has a length beyond 10,000"),
        (layout(TARGET, thing(Kind.BOUNCER, 9, 9, size=3)), "its bouncer entry has the size 3, not 1 or 2"),
    ],
)
def test_a_level_that_cannot_be_simulated_loads_unranked(source, why):
    broken = level(source, answer=CUT)
    assert broken.unranked_reason == f"The level cannot be simulated: {why}."
    assert (broken.judge(CUT).status, broken.judge(CUT).is_fault) == ("unscorable", False)
    assert kinds(broken.audit()) == ["cannot be simulated"]
    assert broken.facets().keys() == TASK.facets.keys()
    assert not any([broken.pictures(), broken.page.cover(), broken.page.draw_answer(CUT), broken.replay(CUT)])


def test_a_fourth_star_has_no_score():
    crowded = level(layout(CANDY, GRAB, TARGET, *STARS, thing(Kind.STAR, 160, 380)))
    assert "more than 3 stars" in crowded.unranked_reason
    assert crowded.judge(CUT).status == "unscorable"


def test_a_record_without_a_level_is_refused():
    with pytest.raises(ValueError, match="should be an object"):
        level("rope-000.json")


def test_all_layers_are_read_and_numbers_may_be_text():
    source = {**layout(CANDY, TARGET), "layer 2": [{key: str(value) for key, value in GRAB.items()}, 7]}
    assert level(source).page.facts()["Holds"] == "1 rope"


def test_a_level_file_s_own_solution_is_used_but_never_shown():
    bare = level({**DROP, "textCommandSolution": "cut_rope 0"})
    assert bare.solution() == CUT
    assert "cut_rope" not in json.dumps([bare.page.public_fields(), bare.page.facts(), bare.page.headline])


@pytest.mark.parametrize(
    ("things", "fields", "found"),
    [
        (STARS, {"answer": CUT}, []),
        (STARS, {"reference_solution": ""}, ["no reference answer"]),
        (STARS, {"reference_solution": "cut_rope 1"}, ["reference answer fails"]),
        (STARS[:2], {"answer": CUT}, ["reference answer has fewer than 3 stars"]),
        ([*STARS, thing(999, 1, 1), thing(4, 1, 1)], {"answer": CUT}, ["unknown kind of object"]),
        ([*STARS[:2], {**STARS[2], "path": "RC30", "moveSpeed": 9}], {"answer": CUT}, ["moving star"]),
    ],
)
def test_the_audit(things, fields, found):
    assert kinds(level(layout(CANDY, GRAB, TARGET, *things), **fields).audit()) == found


@pytest.mark.parametrize(
    ("fields", "paths"),
    [
        ({}, []),
        ({"video": {"path": "data/video/test.mp4"}}, ["videos/test.mp4"]),
        ({"video_relative_to_config": {"path": "clips/a.mp4"}}, ["clips/a.mp4"]),
    ],
)
def test_the_clip_is_looked_for_where_it_is_published(fields, paths):
    assert [media.path for media in level(DROP, **fields).media()] == paths


def test_the_checklist_follows_the_verdict():
    two_stars = level(layout(CANDY, GRAB, TARGET, *STARS[:2]))
    assert [met for _, met in two_stars.page.checklist(two_stars.judge(CUT).detail)] == [
        True,
        True,
        True,
        False,
    ]
    assert two_stars.page.checklist(two_stars.judge({}).detail) == []
