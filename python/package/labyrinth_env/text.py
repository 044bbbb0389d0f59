"""The environment for language models."""

import string
from typing import Any, Literal

from gymnasium.error import ResetNeeded
from gymnasium.spaces import Text

from ._native import Chat
from .env import SingleEnv
from .settings import SMALL_SIZE, Settings, whole_number
from .spaces import Info

# The same limit as over MCP.
MAX_MOVES = 10_000
CHARACTERS = string.ascii_letters + string.digits + string.punctuation + " \n"
# An observation has fewer characters than this outside its picture.
MAX_PROSE = 2500


class AnyText(Text):
    """Holds every string, since a model may write anything. Its samples are short and ASCII."""

    def __init__(self) -> None:
        super().__init__(100, min_length=0, charset=CHARACTERS)

    def contains(self, x: Any) -> bool:
        return isinstance(x, str)


class LabyrinthTextEnv(SingleEnv[str, str]):
    """A maze that is told in words, and played by a model's whole replies.

    The other keyword arguments are those of `Settings`, without `observation`.
    """

    instructions = ""
    """The part of the first observation that has the goal, the rules and how to answer."""

    def __init__(
        self,
        render_mode: str | None = None,
        *,
        view: Literal["map", "scan"] = "map",
        max_moves: int = MAX_MOVES,
        max_replies: int = 100,
        **settings: Any,
    ) -> None:
        if "observation" in settings:
            raise TypeError("a text environment takes view, and not observation")
        # With "map", the native view has the size of the maze, which bounds the text.
        settings = {"default_size": SMALL_SIZE, "numeric_info": True, **settings}
        super().__init__(render_mode, Settings(observation="map", **settings))
        self.max_replies = whole_number("max_replies", max_replies, 1)
        self._chat = Chat(str(view), whole_number("max_moves", max_moves, 1, MAX_MOVES))
        self._replies = 0
        rows, cols = self._games.view_shape
        # A cell takes two characters, and the rulers up to four lines and four columns.
        picture = (rows + 4) * (2 * cols + 5)
        self.observation_space = Text(MAX_PROSE + picture, charset=CHARACTERS)
        self.action_space = AnyText()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[str, Info]:
        """Starts the next drawn level, or `options["level"]`. `seed` seeds the draw."""
        _, info = self._start(seed, options)
        self._replies = 0
        self.instructions, seen = self._chat.begin(self._games)
        return f"{self.instructions}\n{seen}", info | {"invalid": False}

    def step(self, action: str) -> tuple[str, float, bool, bool, Info]:
        """Plays the moves in a reply. If it has none that can be read, `info["invalid"]` is set."""
        if not isinstance(action, str):
            raise TypeError(f"the action must be the model's reply as text, not {action!r}")
        if self._replies == self.max_replies:
            raise ResetNeeded("the episode has had its max_replies; call reset()")
        observation, reward, terminated, info = self._chat.play(self._games, action)
        self._replies += 1
        truncated = self._replies == self.max_replies and not terminated
        return observation, reward, terminated, truncated, info

    def expert_action(self) -> str:
        """A reply with the next move of an expert who knows only what was scanned."""
        return Chat.reply_with(int(self._games.expert_actions()[0]))
