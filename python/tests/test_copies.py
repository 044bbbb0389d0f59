"""Pickles and deep copies, in mid-game."""

import copy
import pickle

import gymnasium as gym
import numpy as np
import pytest
from support import COVERAGE, ESCAPE, assert_same, corridor

pytestmark = pytest.mark.parametrize(
    "duplicate",
    [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))],
    ids=["deep", "pickle"],
)


def play_on(env):
    steps = []
    for _ in range(150):
        steps.append(env.step(env.unwrapped.expert_action()))
        if steps[-1][2]:
            steps += [env.unwrapped.record(), env.reset()]
    return steps


@pytest.mark.parametrize(
    "settings", [{}, {"observation": "map"}, {"layout": corridor("T.........C")}]
)
@pytest.mark.parametrize("env_id", [ESCAPE, COVERAGE])
def test_a_copy_plays_on_as_the_original_does(duplicate, env_id, settings):
    env = gym.make(env_id, **settings)
    env.reset(seed=2)
    for action in [env.unwrapped.expert_action(), 0, 1, 2, 3, 3]:
        env.step(action)
    other = duplicate(env)
    assert other.unwrapped.record() == env.unwrapped.record()
    assert_same(play_on(other), play_on(env))


def test_a_batch_is_copied_with_the_resets_that_it_owes(duplicate):
    envs = gym.make_vec(ESCAPE, 5, walls="lose", max_episode_steps=2)
    envs.reset(seed=0)
    for actions in np.random.default_rng(0).integers(4, size=(20, 5)):
        other = duplicate(envs)
        assert_same(other.step(actions), envs.step(actions))


def test_a_copy_from_before_the_reset_needs_one_too(duplicate):
    with pytest.raises(gym.error.ResetNeeded):
        duplicate(gym.make(ESCAPE).unwrapped).step(0)
