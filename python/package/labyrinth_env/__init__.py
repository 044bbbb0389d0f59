"""Fogged mazes for Gymnasium. Importing this package registers the `Labyrinth/…` ids."""

import gymnasium

from .env import LabyrinthEnv
from .settings import DEFAULT_SIZE, Settings
from .vector import LabyrinthVectorEnv

__all__ = ["LabyrinthEnv", "LabyrinthVectorEnv", "Settings"]

for _mode in ("escape", "coverage"):
    for _suffix, _size in {"": DEFAULT_SIZE, "Small": (11, 11), "Large": (31, 31)}.items():
        gymnasium.register(
            f"Labyrinth/{_mode.title()}{_suffix}-v0",
            entry_point="labyrinth_env:LabyrinthEnv",
            vector_entry_point="labyrinth_env:LabyrinthVectorEnv",
            kwargs={"mode": _mode, "default_size": _size},
        )
