"""The single environment."""

import json
from typing import Any, SupportsIndex, TypeVar

import gymnasium
import numpy as np
from numpy.typing import NDArray

from . import rendering, spaces
from ._native import Games
from .settings import MAX_FIGURE, Settings, draw_seed, whole_number
from .spaces import Info, Observation

ObsType = TypeVar("ObsType")
ActType = TypeVar("ActType")


class SingleEnv(gymnasium.Env[ObsType, ActType]):
    """What the environment of arrays and the environment of text have in common."""

    metadata = dict(rendering.METADATA)

    def __init__(self, render_mode: str | None, settings: Settings) -> None:
        self.render_mode = rendering.check_mode(render_mode)
        self.settings = settings
        self._games = Games(settings, 1, 1, None)

    def _start(self, seed: int | None, options: dict[str, Any] | None) -> tuple[Observation, Info]:
        level = self.settings.level_of(options)
        native_seed = draw_seed(seed, is_seeded=not self._games.needs_reset)
        super().reset(seed=None if seed is None else int(seed))
        return self._games.reset([(0, native_seed, level)], batched=False)

    def record(self) -> dict[str, Any]:
        """The game so far. Saved as JSON, it is a file for `labyrinth replay`."""
        record: dict[str, Any] = json.loads(self._games.record(0))
        return record

    def render(self) -> Any:
        """What the player knows: text for `ansi`, an image for `rgb_array`."""
        if self.render_mode is None:
            gymnasium.logger.warn("render() draws nothing without a render_mode")
            return None
        return rendering.draw(self._games.picture(0), self.render_mode)


class LabyrinthEnv(SingleEnv[Observation, SupportsIndex]):
    """One player in a fogged maze. The keyword arguments are those of `Settings`."""

    def __init__(self, render_mode: str | None = None, **settings: Any) -> None:
        super().__init__(render_mode, Settings(**settings))
        self.action_space = spaces.action_space()
        self.observation_space = spaces.observation_space(
            self.settings.observation, self._games.view_shape
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        """Starts the next drawn level, or `options["level"]`. `seed` seeds the draw."""
        return self._start(seed, options)

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]:
        """Moves up (0), down (1), left (2) or right (3)."""
        try:
            return self._games.step_one(action)
        except (TypeError, OverflowError):
            # Checking first would slow every step, and is only needed for the clearer message.
            whole_number("the action", action, most=MAX_FIGURE)
            raise

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action, whether it leads to no wall."""
        return self._games.action_masks().reshape(-1)

    def expert_action(self) -> int:
        """The move of an expert who knows only what was scanned; 0 once the game is over."""
        return int(self._games.expert_actions()[0])
