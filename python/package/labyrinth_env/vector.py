"""The native vector environment."""

import json
import os
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from . import infos, rendering, spaces
from ._native import Games
from .settings import MAX_FIGURE, Settings, check_options, draw_seed, whole_number
from .spaces import Info, Observation

Step = tuple[Observation, NDArray[np.float64], NDArray[np.bool_], NDArray[np.bool_], Info]

MAX_ENVS = 2**20
# Below this, starting a thread costs about what it saves.
MIN_ENVS_PER_THREAD = 4096


class LabyrinthVectorEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """A batch that one call steps, without the GIL. It gives what `SyncVectorEnv` gives.

    The other keyword arguments are those of `Settings`.
    """

    autoreset_mode = AutoresetMode.NEXT_STEP
    metadata = {**rendering.METADATA, "autoreset_mode": autoreset_mode}

    def __init__(
        self,
        num_envs: int = 1,
        *,
        num_threads: int | None = None,
        max_episode_steps: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        **settings: Any,
    ) -> None:
        self.num_envs = whole_number("num_envs", num_envs, 1, MAX_ENVS)
        if num_threads is None:
            num_threads = max(1, min(_cores(), self.num_envs // MIN_ENVS_PER_THREAD))
        self.num_threads = min(whole_number("num_threads", num_threads, 1), self.num_envs)
        # To `gymnasium.make`, -1 is no limit.
        if max_episode_steps is None or max_episode_steps == -1:
            max_steps = None
        else:
            max_steps = min(whole_number("max_episode_steps", max_episode_steps, 1), MAX_FIGURE)
        self.autoreset_mode = _check_autoreset_mode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self.render_mode = rendering.check_mode(render_mode)
        self.settings = Settings(**settings)
        self._games = Games(self.settings, self.num_envs, self.num_threads, max_steps)
        self._everyone = np.ones(self.num_envs, np.bool_)
        self.single_action_space = spaces.action_space()
        self.single_observation_space = spaces.observation_space(
            self.settings.observation, self._games.view_shape
        )
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observation, Info]:
        """Starts new episodes, in all environments or those of `options["reset_mask"]`.

        One seed S gives them S, S + 1 and so on. `options["level"]` is one for all, or one each.
        """
        options = check_options(options, "level", "reset_mask")
        mask = np.asarray(options.get("reset_mask", self._everyone))
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise ValueError(f"reset_mask must be {self.num_envs} booleans, not {mask!r}")
        levels = self._for_each("level", options.get("level"))
        seeds = self._for_each("seed", seed)
        if seed is not None and not _is_many(seed):
            first = whole_number("seed", seed)
            super().reset(seed=first)
            seeds = range(first, first + self.num_envs)
        is_seeded = not self._games.needs_reset
        resets = [
            (index, draw_seed(seeds[index], is_seeded), self.settings.check_level(levels[index]))
            for index in np.flatnonzero(mask).tolist()
        ]
        observation, info = self._games.reset(resets, batched=True)
        return observation, infos.keep_only(infos.complete(info, self.settings.numeric_info), mask)

    def step(self, actions: ArrayLike) -> Step:
        """Plays an action in each environment. `autoreset_mode` says when an ended one is reset."""
        observation, rewards, terminated, truncated, info = self._play(actions)
        if (
            self.autoreset_mode is AutoresetMode.SAME_STEP
            and (ended := terminated | truncated).any()
        ):
            final = infos.with_masks(infos.final(observation, info, ended), ended)
            resets = [(index, None, None) for index in np.flatnonzero(ended).tolist()]
            observation, info = self._games.reset(resets, batched=True)
            info = infos.complete(info, self.settings.numeric_info) | final
        return observation, rewards, terminated, truncated, info

    def _play(self, actions: ArrayLike) -> Step:
        """A step that leaves the episodes that it ends as they are."""
        actions = np.asarray(actions)
        if actions.shape != (self.num_envs,):
            raise ValueError(f"actions must have the shape ({self.num_envs},), not {actions.shape}")
        if actions.dtype.kind not in "iu":
            raise TypeError(f"actions must be whole numbers, not {actions.dtype}")
        may_reset = self.autoreset_mode is not AutoresetMode.DISABLED
        stepped = self._games.step(actions.astype(np.int64), may_reset)
        (observation, info), rewards, terminated, truncated, endings = stepped
        infos.complete(info, self.settings.numeric_info)
        if self.settings.numeric_info:
            infos.write_endings(info, endings)
        elif endings:
            info |= infos.named_endings(endings, terminated)
        return observation, rewards, terminated, truncated, info

    def action_masks(self) -> NDArray[np.bool_]:
        """For each environment and action, whether it leads to no wall."""
        return self._games.action_masks()

    def expert_action(self) -> NDArray[np.int64]:
        """The expert's move in each environment; 0 where the game is over."""
        return self._games.expert_actions()

    def record(self, index: int) -> dict[str, Any]:
        """The game of one environment. Saved as JSON, it is a file for `labyrinth replay`."""
        text = self._games.record(whole_number("index", index, most=MAX_FIGURE))
        record: dict[str, Any] = json.loads(text)
        return record

    def render(self) -> tuple[Any, ...] | None:
        """A frame for each environment."""
        if self.render_mode is None:
            gymnasium.logger.warn("render() draws nothing without a render_mode")
            return None
        pictures = map(self._games.picture, range(self.num_envs))
        return tuple(rendering.draw(picture, self.render_mode) for picture in pictures)

    def call(self, name: str) -> tuple[Any, ...]:
        """As in `SyncVectorEnv`: what a method of the single environment gives, for each one."""
        match name:
            case "action_masks":
                return tuple(self.action_masks())
            case "expert_action":
                return tuple(self.expert_action().tolist())
            case "record":
                return tuple(map(self.record, range(self.num_envs)))
            case "render":
                return self.render() or (None,) * self.num_envs
        raise AttributeError(f"call takes action_masks, expert_action, record or render: {name!r}")

    def _for_each(self, name: str, value: Any) -> Sequence[Any]:
        if not _is_many(value):
            return [value] * self.num_envs
        if len(value) != self.num_envs:
            raise ValueError(f"{name} has {len(value)} values for {self.num_envs} environments")
        many: Sequence[Any] = value
        return many


def _check_autoreset_mode(mode: Any) -> AutoresetMode:
    try:
        return AutoresetMode(mode)
    except ValueError:
        names = ", ".join(repr(each.value) for each in AutoresetMode)
        message = f"autoreset_mode must be an AutoresetMode or one of {names}, not {mode!r}"
        raise ValueError(message) from None


def _is_many(value: Any) -> bool:
    return isinstance(value, list | tuple | range) or np.ndim(value) > 0


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
