import json

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env

import scoring
import spatial_arena.gym  # noqa: F401
from tests.support.factories import dataset, records

pytestmark = pytest.mark.filterwarnings("error:.*WARN")  # Gymnasium's checkers mostly just warn


def make(task, **options):
    return gymnasium.make(f"SpatialArena/{task}-v0", **options)


@pytest.mark.slow
def test_gymnasiums_own_checker_passes():
    check_env(make("cube2").unwrapped)
    check_env(make("procthor", data=dataset(procthor=records("procthor", 1))).unwrapped)


def test_a_puzzle_takes_one_reply_or_answer_and_pays_once():
    env = make("lamp", difficulty=1)
    seen, info = env.reset(seed=3)
    level = env.unwrapped.episode.level

    assert (level.prompt.user in seen["text"], info["id"], level.facets()["rods"]) == (True, level.id, "5")
    assert env.step(f"FINAL_JSON: {json.dumps(level.solution())}")[1:4] == (1.0, True, False)
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(level.solution())
    env.reset(seed=3)
    assert env.step(level.solution())[1] == 1.0
    assert env.reset()[1]["id"] != level.id
    assert env.step("No idea.")[1:4] == (0.0, True, False)


def test_a_scene_pays_at_its_end_and_is_truncated_when_its_steps_run_out():
    env = make("procthor", data=dataset(procthor=records("procthor", 1)))
    env.reset(options={"id": "procthor-p001"})
    episode = env.unwrapped.episode
    *way, ending = episode.level.solution()["actions"]

    assert {env.step(f"<ACTION>{action}</ACTION>")[1:4] for action in way} == {(0.0, False, False)}
    assert env.step(ending)[1:4] == (1.0, True, False)
    env.reset()
    env.unwrapped.episode.play(["Rotate(left)"] * (episode.budget - 1))
    assert env.step("Rotate(left)")[1:4] == (0.0, False, True)
    env.reset()
    assert env.step("EndTask(FAIL)")[1:4] == (0.0, True, False)


def test_environments_run_side_by_side():
    envs = gymnasium.make_vec("SpatialArena/cube2-v0", 2)
    envs.reset(seed=0)
    right = json.dumps(envs.envs[1].unwrapped.episode.level.solution())

    assert envs.step(("No.", right))[1].tolist() == [0.0, 1.0]


def test_what_is_missing_is_named():
    with pytest.raises(scoring.InputError, match="carla has no generator"):
        make("carla")
    with pytest.raises(scoring.InputError, match="no voi level"):
        make("voi", data=dataset(lamp=records("lamp")))
    with pytest.raises(scoring.InputError, match="no level 'lamp-999'"):
        make("lamp", data=dataset(lamp=records("lamp"))).reset(options={"id": "lamp-999"})
