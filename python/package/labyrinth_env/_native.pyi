from collections.abc import Sequence
from typing import Any, SupportsIndex, final

import numpy as np
from numpy.typing import NDArray

from .settings import Settings
from .spaces import Info, Observation

REASONS: list[str]

@final
class Games:
    """A batch of environments. The single environment is a batch of one."""

    def __new__(
        cls, settings: Settings, count: int, threads: int, max_steps: int | None
    ) -> Games: ...
    @property
    def needs_reset(self) -> bool: ...
    @property
    def view_shape(self) -> tuple[int, int]: ...
    def reset(
        self, resets: Sequence[tuple[int, int | None, int | None]], batched: bool
    ) -> tuple[Observation, Info]:
        """Each reset is an index, a seed and a level. The result shows every environment."""

    def step_one(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, Info]: ...
    def step(
        self, actions: NDArray[np.int64], may_reset: bool
    ) -> tuple[
        tuple[Observation, Info],
        NDArray[np.float64],
        NDArray[np.bool_],
        NDArray[np.bool_],
        list[tuple[int, Info]],
    ]:
        """Also gives the rewards, terminations, truncations, and each ended game by its index."""

    def expert_actions(self) -> NDArray[np.int64]: ...
    def action_masks(self) -> NDArray[np.bool_]: ...
    def record(self, index: int) -> str: ...
    def picture(self, index: int) -> NDArray[np.uint8]: ...
    def __deepcopy__(self, _memo: Any) -> Games: ...

@final
class Chat:
    """Words the game of a single environment, and plays the moves in a reply."""

    def __new__(cls, view: str, max_moves: int) -> Chat: ...
    def begin(self, games: Games) -> tuple[str, str]:
        """The instructions for the game that has just started, and what the player sees."""

    def play(self, games: Games, reply: str) -> tuple[str, float, bool, Info]:
        """The observation, the reward, whether the game is over, and the info."""

    @staticmethod
    def reply_with(action: int) -> str: ...
