"""The native batch, held to Gymnasium's own."""

import copy

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.vector import AutoresetMode
from support import COVERAGE, COVERAGE_V1, ESCAPE, ESCAPE_V1, assert_same

from labyrinth_env import LabyrinthVectorEnv

COUNT = 7


def pair(env_id=ESCAPE, threads=None, autoreset=AutoresetMode.NEXT_STEP, **settings):
    mode = {"autoreset_mode": autoreset}
    native = gym.make_vec(env_id, COUNT, num_threads=threads, **mode, **settings)
    assert isinstance(native, LabyrinthVectorEnv)
    return native, gym.make_vec(env_id, COUNT, "sync", vector_kwargs=mode, **settings)


@pytest.mark.parametrize("autoreset", AutoresetMode)
@pytest.mark.parametrize("threads", [1, 2, 3, 100])
@pytest.mark.parametrize(
    ("env_id", "settings"),
    [
        (ESCAPE, {}),
        (ESCAPE, {"observation": "map", "walls": "lose"}),
        (ESCAPE, {"max_episode_steps": 30, "fuel": 30, "scan_radius": 3, "generator": "rooms"}),
        (COVERAGE, {"max_episode_steps": 9, "num_levels": 5}),
        (COVERAGE, {"observation": "map", "layout": "T..\n.#."}),
        (ESCAPE_V1, {"walls": "lose", "max_episode_steps": 8}),
        (COVERAGE_V1, {"observation": "map", "layout": "T..\n.#."}),
    ],
)
def test_it_gives_what_the_sync_vector_gives(env_id, settings, threads, autoreset):
    native, sync = pair(env_id, threads, autoreset, **settings)
    assert native.metadata["autoreset_mode"] is autoreset
    assert native.observation_space == sync.observation_space
    assert native.action_space == sync.action_space
    assert_same(native.reset(seed=3), sync.reset(seed=3))
    random, ends = np.random.default_rng(0), 0
    for _ in range(120):
        assert_same(native.call("expert_action"), sync.call("expert_action"))
        wild = random.random(COUNT) < 0.2
        actions = np.where(wild, random.integers(4, size=COUNT), native.expert_action())
        step = native.step(actions)
        assert_same(step, sync.step(actions))
        ended = step[2] | step[3]
        ends += np.sum(ended)
        if autoreset is AutoresetMode.DISABLED and ended.any():
            with pytest.raises(gym.error.ResetNeeded, match="reset_mask"):
                native.step(actions)
            assert_same(*(envs.reset(options={"reset_mask": ended}) for envs in (native, sync)))
    assert ends >= COUNT
    assert_same(native.reset(), sync.reset())


@pytest.mark.parametrize("env_id", [ESCAPE, ESCAPE_V1])
def test_every_kind_of_reset_is_the_sync_vectors(env_id):
    native, sync = pair(env_id, render_mode="ansi")
    mask = np.arange(COUNT) % 2 == 0
    for arguments in [
        {"seed": [9, 8, 7, 6, 5, 4, 2**70]},
        {"seed": [None, 1] * 3 + [None]},
        {"options": {"level": 12}},
        {"options": {"reset_mask": mask}},
        {"seed": 4, "options": {"reset_mask": ~mask}},
    ]:
        assert_same(native.reset(**arguments), sync.reset(**copy.deepcopy(arguments)))
        assert_same(native.step([3] * COUNT), sync.step(np.full(COUNT, 3)))
        for name in ("render", "record", "action_masks"):
            assert_same(native.call(name), sync.call(name))


def test_each_environment_can_be_given_its_level():
    _, info = gym.make_vec(ESCAPE, 3).reset(options={"level": np.array([5, 0, 9])})
    assert info["level"].tolist() == [5, 0, 9]


@pytest.mark.parametrize("observation", ["scan", "map"])
def test_a_later_step_never_changes_what_was_returned(observation):
    envs = gym.make_vec(ESCAPE, COUNT, observation=observation, walls="lose")
    returned = [envs.reset(seed=0)]
    copies = copy.deepcopy(returned)
    for actions in np.random.default_rng(0).integers(4, size=(20, COUNT)):
        returned.append(envs.step(actions))
        copies.append(copy.deepcopy(returned[-1]))
    assert_same(returned, copies)


def test_actions_may_be_any_array_of_whole_numbers():
    actions = np.arange(2 * COUNT) % 4
    steps = []
    for each in (actions[::2], actions[::2].astype(np.uint8), actions[::2].tolist()):
        envs = gym.make_vec(ESCAPE, COUNT)
        envs.reset(seed=0)
        steps.append(envs.step(each))
    assert_same(steps[1:], steps[:-1])


def test_the_autoreset_mode_belongs_to_one_batch_and_may_be_text():
    same, usual = gym.make_vec(ESCAPE, autoreset_mode="SameStep"), gym.make_vec(ESCAPE)
    assert same.metadata["autoreset_mode"] is AutoresetMode.SAME_STEP
    assert usual.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
