"""The native vector environment for Stable-Baselines3, which the extra `sb3` installs."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.vector import VectorEnv
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices, VecEnvStepReturn

from .spaces import Info, Observation
from .vector import LabyrinthVectorEnv


class LabyrinthVecEnv(VecEnv):
    """Wraps what `gymnasium.make_vec` gives, and gives what `DummyVecEnv` gives.

    An episode that ends is reset in the same step, and its info holds `terminal_observation`.
    """

    def __init__(self, envs: VectorEnv[Any, Any, Any]) -> None:
        if not isinstance(envs, LabyrinthVectorEnv):
            raise TypeError(f"expected the unwrapped result of gymnasium.make_vec, not {envs!r}")
        self.batch = envs
        self._actions: NDArray[Any] = np.empty(0)
        super().__init__(envs.num_envs, envs.single_observation_space, envs.single_action_space)

    def reset(self) -> Observation:
        levels = [self.batch.settings.level_of(options) for options in self._options]
        observation, info = self.batch.reset(seed=self._seeds, options={"level": levels})
        self.reset_infos = _split(info, self.num_envs)
        self._reset_seeds()
        self._reset_options()
        return observation

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        observation, rewards, terminated, truncated, info = self.batch._play(self._actions)
        infos = _split(info, self.num_envs)
        for each, was_cut in zip(infos, (truncated & ~terminated).tolist(), strict=True):
            each["TimeLimit.truncated"] = was_cut
        done = terminated | truncated
        if done.any():
            last = observation
            observation, info = self.batch.reset(options={"reset_mask": done})
            reset_infos = _split(info, self.num_envs)
            for index in np.flatnonzero(done):
                infos[index]["terminal_observation"] = {key: last[key][index] for key in last}
                self.reset_infos[index] = reset_infos[index]
        return observation, rewards.astype(np.float32), done, infos

    def close(self) -> None:
        self.batch.close()

    def get_images(self) -> Sequence[NDArray[np.uint8] | None]:
        return self.batch.render() or [None] * self.num_envs

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        """All environments share their attributes."""
        owner = self if attr_name.endswith("_space") else self.batch
        return [getattr(owner, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise AttributeError(f"cannot set {attr_name}: a batch keeps the settings it was made with")

    def env_method(
        self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        results = self.batch.call(method_name, *args, **kwargs)
        return [results[index] for index in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: VecEnvIndices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]


def _split(info: Info, count: int) -> list[Info]:
    """An info for each environment, from Gymnasium's arrays and their masks."""
    infos: list[Info] = [{} for _ in range(count)]
    for key, array in info.items():
        if not key.startswith("_"):
            values = array.tolist() if array.ndim == 1 else array
            for index in np.flatnonzero(info[f"_{key}"]).tolist():
                infos[index][key] = values[index]
    return infos
