"""These need PyTorch, so pytest runs them only by name: pytest python/tests/sb3_checks.py"""

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.vec_env import DummyVecEnv, VecMonitor
from support import COVERAGE, ESCAPE, ESCAPE_V1, IDS, assert_same

from labyrinth_env.sb3 import LabyrinthVecEnv


@pytest.mark.filterwarnings("ignore:.*unconventional shape")
@pytest.mark.parametrize("observation", ["scan", "map"])
@pytest.mark.parametrize("env_id", IDS)
def test_the_checker_passes(env_id, observation):
    check_env(gym.make(env_id, observation=observation))


@pytest.mark.parametrize("autoreset", AutoresetMode)
@pytest.mark.parametrize("env_id", [ESCAPE, ESCAPE_V1])
@pytest.mark.parametrize("observation", ["scan", "map"])
def test_the_adapter_gives_what_the_dummy_gives(observation, env_id, autoreset):
    settings = {"observation": observation, "max_episode_steps": 30, "render_mode": "rgb_array"}
    ours = LabyrinthVecEnv(gym.make_vec(env_id, 4, autoreset_mode=autoreset, **settings))
    theirs = DummyVecEnv([lambda: gym.make(env_id, **settings)] * 4)
    for envs in (ours, theirs):
        envs.seed(5)
        envs.set_options([{"level": 3}, {}, {}, {}])
    assert_same(ours.reset(), dict(theirs.reset()))
    ends = set()
    for _ in range(200):
        actions = np.array(ours.env_method("expert_action"))
        step, expected = ours.step(actions), theirs.step(actions)
        assert_same(step, (dict(expected[0]), *expected[1:]))
        assert_same(ours.reset_infos, theirs.reset_infos)
        ends |= {info["TimeLimit.truncated"] for info in step[3] if "terminal_observation" in info}
    assert ends == {False, True}
    assert_same(ours.render(), theirs.render())


def test_maskable_ppo_never_hits_a_wall():
    envs = LabyrinthVecEnv(gym.make_vec(COVERAGE, 4, walls="lose", max_episode_steps=20))
    model = MaskablePPO("MultiInputPolicy", VecMonitor(envs), n_steps=64, seed=0).learn(256)
    assert {episode["l"] for episode in model.ep_info_buffer} == {20}


def test_the_adapter_refuses_another_batch():
    with pytest.raises(TypeError, match="make_vec"):
        LabyrinthVecEnv(gym.make_vec(ESCAPE, 2, "sync"))
