"""Fogged mazes for Gymnasium. Importing this package registers the `Labyrinth/…` ids."""

import gymnasium

from . import _native
from .env import LabyrinthEnv
from .settings import DEFAULT_SIZE, SMALL_SIZE, Settings
from .text import LabyrinthTextEnv
from .vector import LabyrinthVectorEnv

__all__ = ["REASONS", "LabyrinthEnv", "LabyrinthTextEnv", "LabyrinthVectorEnv", "Settings"]

REASONS = tuple(_native.REASONS)
"""The name of each `info["reason"]`. The first, "playing", is for a game that goes on."""

for _mode in ("escape", "coverage"):
    for _suffix, _size in {"": DEFAULT_SIZE, "Small": SMALL_SIZE, "Large": (31, 31)}.items():
        for _version in (0, 1):
            gymnasium.register(
                f"Labyrinth/{_mode.title()}{_suffix}-v{_version}",
                entry_point="labyrinth_env:LabyrinthEnv",
                vector_entry_point="labyrinth_env:LabyrinthVectorEnv",
                kwargs={"mode": _mode, "default_size": _size}
                | ({"numeric_info": True} if _version == 1 else {}),
                # The environment makes the checks of these two wrappers itself, in less time.
                order_enforce=_version == 0,
                disable_env_checker=_version == 1,
            )
    gymnasium.register(
        f"Labyrinth/{_mode.title()}Text-v0",
        entry_point="labyrinth_env:LabyrinthTextEnv",
        kwargs={"mode": _mode},
    )
