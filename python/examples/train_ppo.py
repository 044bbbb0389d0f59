"""Trains PPO to cover small mazes, then tests it on levels that it never saw.

pip install "./python[sb3]" && python python/examples/train_ppo.py
"""

import argparse
from collections.abc import Callable
from typing import Any

import gymnasium as gym
import numpy as np
import torch
from numpy.typing import NDArray
from stable_baselines3 import PPO
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor

from labyrinth_env import LabyrinthVectorEnv
from labyrinth_env.sb3 import LabyrinthVecEnv

ID = "Labyrinth/CoverageSmall-v1"
TRAINING_LEVELS = 10_000
TEST_LEVELS = 500
WALL = 1
REACH = 4

Policy = Callable[[LabyrinthVectorEnv, dict[str, NDArray[Any]]], NDArray[np.int64]]


class Surroundings(BaseFeaturesExtractor):
    """The walls and the unvisited cells around the player, and the state.

    With the player always in the middle, what is learnt in one place holds in all.
    """

    def __init__(self, space: gym.spaces.Dict) -> None:
        super().__init__(space, features_dim=2 * (2 * REACH + 1) ** 2 + 7)

    def forward(self, observation: dict[str, torch.Tensor]) -> torch.Tensor:
        view, visited = observation["view"], observation["visited"]
        layers = torch.stack([view == WALL, (view > WALL) & (visited == 0)], dim=-1)
        padded = torch.nn.functional.pad(layers, (0, 0) + (REACH,) * 4)
        rows, cols = (
            observation["position"].long()[..., None] + torch.arange(2 * REACH + 1)
        ).unbind(1)
        around = padded[torch.arange(len(view))[:, None, None], rows[:, :, None], cols[:, None, :]]
        return torch.cat([around.flatten(1).float(), observation["state"]], dim=1)


def train(steps: int, seed: int) -> PPO:
    envs = gym.make_vec(
        ID, num_envs=128, observation="map", num_levels=TRAINING_LEVELS, max_episode_steps=150
    )
    model = PPO(
        "MultiInputPolicy",
        LabyrinthVecEnv(envs),
        policy_kwargs={"features_extractor_class": Surroundings},
        n_steps=32,
        batch_size=512,
        n_epochs=3,
        learning_rate=lambda progress_left: 2e-3 * progress_left,
        gamma=0.9,
        ent_coef=0.01,
        seed=seed,
        device="cpu",
    )
    return model.learn(steps)


def report(name: str, policy: Policy) -> None:
    """Plays each test level once. They are the ones after the training levels."""
    envs = gym.make_vec(ID, num_envs=TEST_LEVELS, observation="map")
    assert isinstance(envs, LabyrinthVectorEnv)
    levels = range(TRAINING_LEVELS, TRAINING_LEVELS + TEST_LEVELS)
    observation, _ = envs.reset(options={"level": levels})
    efficiency = np.zeros(TEST_LEVELS)
    playing = np.ones(TEST_LEVELS, np.bool_)
    while playing.any():
        observation, _, terminated, _, info = envs.step(policy(envs, observation))
        if (ended := playing & terminated).any():
            efficiency[ended] = info["efficiency"][ended]
            playing &= ~ended
    margin = 1.96 * efficiency.std(ddof=1) / TEST_LEVELS**0.5
    print(f"{name:12}{np.mean(efficiency > 0):6.0%}{efficiency.mean():8.1f} ± {margin:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1_000_000, help="how long to train")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()

    # A network this small is slower on several threads.
    torch.set_num_threads(1)
    print(f"training for {arguments.steps:,} steps", flush=True)
    model = train(arguments.steps, arguments.seed)

    random = np.random.default_rng(arguments.seed)
    print(f"{'':12}{'wins':>6}{'efficiency':>14}")
    report("random walk", lambda envs, _: random.integers(4, size=envs.num_envs))
    report("PPO", lambda _, observation: model.predict(observation)[0])
    report("expert", lambda envs, _: envs.expert_action())


if __name__ == "__main__":
    main()
