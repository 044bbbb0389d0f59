"""Training libraries on the -v1 ids, with no wrapper of ours.

These need PyTorch, so pytest runs them only by name: pytest python/tests/trainer_checks.py
"""

import gymnasium as gym
import numpy as np
import torch
from gymnasium.vector import AutoresetMode
from support import ESCAPE_V1
from tianshou.algorithm.algorithm_base import RandomActionPolicy
from tianshou.data import Collector, VectorReplayBuffer
from tianshou.env import DummyVectorEnv
from torchrl.envs import GymEnv, GymWrapper

from labyrinth_env import REASONS

# Random moves soon hit a wall, and they end the episodes of a batch on different steps.
SHORT = {"walls": "lose"}
HIT_WALL = REASONS.index("hit_wall")
STEPS = 40


def test_tianshou_collects_whole_episodes():
    envs = DummyVectorEnv([lambda: gym.make(ESCAPE_V1, **SHORT)] * 3)
    buffer = VectorReplayBuffer(1000, 3)
    collector = Collector(RandomActionPolicy(envs.action_space[0]), envs, buffer)
    stats = collector.collect(n_step=3 * STEPS, random=True, reset_before_collect=True)
    steps, _ = buffer.sample(0)
    assert stats.n_collected_episodes == steps.terminated.sum() > 10
    assert np.array_equal(steps.info.reason, steps.terminated * HIT_WALL)


def roll_out(envs):
    rollout = envs.rollout(STEPS, break_when_any_done=False)
    envs.close()
    ended = rollout["next", "terminated"].squeeze(-1)
    assert ended.shape == (3, STEPS) and ended.sum() > 10
    return rollout, ended


def test_torchrl_steps_the_native_batch_and_reads_its_info():
    batch = gym.make_vec(ESCAPE_V1, 3, autoreset_mode=AutoresetMode.DISABLED, **SHORT)
    rollout, ended = roll_out(GymWrapper(batch).auto_register_info_dict())
    assert torch.equal(rollout["next", "reason"], ended * HIT_WALL)
    # TorchRL renames "state". Its first figure is the fuel, which is full only after a reset.
    assert (rollout["next", "observation"][..., 0] < 1).all()
    assert torch.equal(rollout["observation"][:, 1:, 0] == 1, ended[:, :-1])


def test_torchrl_runs_its_own_batch_of_workers():
    # A worker process does not inherit our import, so the id names the package.
    rollout, _ = roll_out(GymEnv(f"labyrinth_env:{ESCAPE_V1}", num_envs=3, **SHORT))
    assert rollout["next", "reason"].dtype == torch.int64


def test_numpy_to_torch_converts_every_step():
    env, reasons = gym.wrappers.NumpyToTorch(gym.make(ESCAPE_V1, **SHORT)), set()
    env.reset(seed=0)
    for action in torch.arange(STEPS) // 2 % 4:
        observation, _, terminated, _, info = env.step(action)
        assert isinstance(observation["view"], torch.Tensor)
        reasons.add(int(info["reason"]))
        if terminated:
            env.reset()
    assert reasons == {0, HIT_WALL}


def test_numpy_to_torch_converts_every_step_of_a_batch():
    envs = gym.wrappers.vector.NumpyToTorch(gym.make_vec(ESCAPE_V1, 3, **SHORT))
    envs.reset(seed=0)
    ends = 0
    for actions in torch.arange(3 * STEPS).reshape(STEPS, 3) % 4:
        _, _, terminated, _, info = envs.step(actions)
        assert torch.equal(info["reason"], terminated * HIT_WALL)
        ends += terminated.sum()
    assert ends > 10
