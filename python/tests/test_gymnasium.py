"""Gymnasium's checker and wrappers."""

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from support import COVERAGE, ESCAPE, IDS, assert_same, make


# Gymnasium says this of any id that has a later version.
@pytest.mark.filterwarnings("error", "ignore:.*is out of date")
@pytest.mark.parametrize("observation", ["scan", "map"])
@pytest.mark.parametrize("env_id", IDS)
def test_the_checker_has_not_even_a_warning(env_id, observation):
    check_env(make(env_id, observation=observation))


def test_the_ids_set_the_size():
    shapes = [make(env_id, observation="map").observation_space["view"].shape for env_id in IDS]
    assert shapes == [(15, 30), (11, 11), (31, 31)] * 4
    assert make(observation="map", cols=9).observation_space["view"].shape == (11, 9)


def test_flattening_and_episode_statistics():
    env = gym.wrappers.RecordEpisodeStatistics(gym.wrappers.FlattenObservation(gym.make(COVERAGE)))
    env.reset(seed=0)
    terminated = False
    while not terminated:
        observation, _, terminated, _, info = env.step(env.unwrapped.expert_action())
        assert observation.shape == (7 + 25,)
    assert info["episode"]["r"] == pytest.approx(1)
    assert info["episode"]["l"] == len(env.unwrapped.record()["directions"])


def test_episode_statistics_of_a_batch():
    envs = gym.wrappers.vector.RecordEpisodeStatistics(gym.make_vec(COVERAGE, 4))
    envs.reset(seed=0)
    for _ in range(200):
        envs.step(envs.unwrapped.expert_action())
    assert len(envs.return_queue) >= 4
    assert np.allclose(envs.return_queue, 1)


def test_worker_processes_give_what_the_native_batch_gives():
    native = gym.make_vec(ESCAPE, 2, walls="lose")
    workers = gym.make_vec(ESCAPE, 2, "async", walls="lose")
    assert_same(native.reset(seed=1), workers.reset(seed=1))
    for actions in np.random.default_rng(0).integers(4, size=(30, 2)):
        assert_same(native.step(actions), workers.step(actions))
    workers.close()
