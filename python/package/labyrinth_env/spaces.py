"""The spaces of one environment."""

from typing import Any

import numpy as np
from gymnasium import Space, spaces
from numpy.typing import NDArray

Observation = dict[str, NDArray[Any]]
Info = dict[str, Any]


def action_space() -> Space[Any]:
    """Up, down, left, right."""
    return spaces.Discrete(4)


def observation_space(observation: str, shape: tuple[int, int]) -> Space[Any]:
    """`shape` is that of the view."""
    parts: dict[str, Space[Any]] = {
        "state": spaces.Box(0, 1, (7,), np.float32),
        "view": spaces.Box(0, 4, shape, np.uint8),
    }
    if observation == "map":
        parts["position"] = spaces.Box(0, max(shape) - 1, (2,), np.int64)
        parts["visited"] = spaces.Box(0, 1, shape, np.uint8)
    return spaces.Dict(dict(sorted(parts.items())))
