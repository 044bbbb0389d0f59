"""Pictures of what the player knows."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Frame = str | NDArray[np.uint8]

METADATA: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 10}

# By the number of a tile: those of a view, then a visited cell and the player.
_SYMBOLS = "?#.TCo@"
_COLOURS = np.array(
    [
        (24, 26, 33),
        (84, 92, 112),
        (232, 230, 223),
        (46, 160, 98),
        (214, 69, 65),
        (166, 200, 240),
        (245, 176, 31),
    ],
    np.uint8,
)
_MAX_CELL_PIXELS = 16
_MAX_SIDE_PIXELS = 2048


def check_mode(mode: str | None) -> str | None:
    """Returns the `render_mode`, or raises an error if it is unknown."""
    if mode is not None and mode not in METADATA["render_modes"]:
        raise ValueError(f"render_mode must be 'ansi' or 'rgb_array', not {mode!r}")
    return mode


def draw(tiles: NDArray[np.uint8], mode: str) -> Frame:
    """The tiles as text or as an image."""
    if mode == "ansi":
        return "".join("".join(_SYMBOLS[tile] for tile in row) + "\n" for row in tiles.tolist())
    pixels = min(_MAX_CELL_PIXELS, _MAX_SIDE_PIXELS // max(tiles.shape))
    return _COLOURS[tiles].repeat(pixels, axis=0).repeat(pixels, axis=1)
