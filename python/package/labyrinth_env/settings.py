"""The arguments of an environment and of `reset`. The game itself checks names and ranges."""

import operator
import secrets
from dataclasses import dataclass
from typing import Any, Literal

DEFAULT_SIZE = (15, 30)
SMALL_SIZE = (11, 11)
MAX_FIGURE = 2**32 - 1
MAX_LEVEL = 2**63 - 1


def whole_number(name: str, value: Any, least: int = 0, most: int | None = None) -> int:
    """The value as an `int`, or an error that names it."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {value!r}") from None
    if number < least:
        bound = f"be at least {least}" if least else "not be negative"
        raise ValueError(f"{name} must {bound}, but is {number}")
    if most is not None and number > most:
        raise ValueError(f"{name} is too large: {number}")
    return number


@dataclass(frozen=True, kw_only=True)
class Settings:
    """What `gymnasium.make` and `make_vec` take.

    The id sets `mode`, `default_size` and `numeric_info`, which is what makes a `-v1` id.
    """

    mode: Literal["escape", "coverage"] = "escape"
    default_size: tuple[int, int] = DEFAULT_SIZE
    numeric_info: bool = False
    generator: str | None = None
    rows: int | None = None
    cols: int | None = None
    layout: str | bytes | None = None
    fuel: int | None = None
    scan_radius: int | None = None
    alarm_slack: int | None = None
    walls: Literal["block", "lose"] = "block"
    observation: Literal["scan", "map"] = "scan"
    start_level: int = 0
    num_levels: int = 0

    def __post_init__(self) -> None:
        for name in ("rows", "cols", "fuel", "scan_radius", "alarm_slack"):
            if getattr(self, name) is not None:
                whole_number(name, getattr(self, name), most=MAX_FIGURE)
        for name in ("start_level", "num_levels"):
            whole_number(name, getattr(self, name), most=MAX_LEVEL)
        for name, kind in {
            "mode": str,
            "walls": str,
            "generator": str | None,
            "layout": str | bytes | None,
        }.items():
            if not isinstance(getattr(self, name), kind):
                raise TypeError(f"{name} must be text, not {getattr(self, name)!r}")
        if self.observation not in ("scan", "map"):
            raise ValueError(f"observation must be 'scan' or 'map', not {self.observation!r}")
        if self.layout is not None:
            for name in ("generator", "rows", "cols", "start_level", "num_levels"):
                if getattr(self, name) != getattr(Settings, name):
                    raise ValueError(f"layout fixes the maze; leave out {name}")

    @property
    def size(self) -> tuple[int, int]:
        """The rows and columns of a generated maze."""
        rows, cols = self.default_size
        return (rows if self.rows is None else self.rows, cols if self.cols is None else self.cols)

    @property
    def layout_bytes(self) -> bytes | None:
        """The layout as the map reader takes it."""
        return self.layout.encode(errors="replace") if isinstance(self.layout, str) else self.layout

    def level_of(self, options: Any) -> int | None:
        """The level that the `options` of a single environment's reset pick."""
        return self.check_level(check_options(options, "level").get("level"))

    def check_level(self, level: Any) -> int | None:
        """The `level` of a reset; `None` draws one."""
        if level is None:
            return None
        number = whole_number("level", level, most=MAX_LEVEL)
        if self.layout is not None and number != 0:
            raise ValueError(f"a layout has only level 0, not {number}")
        return number


def check_options(options: Any, *known: str) -> dict[str, Any]:
    """Returns the `options` of a reset as a dict, and refuses a name that is not `known`."""
    if options is None:
        return {}
    if not isinstance(options, dict):
        raise TypeError(f"options must be a dict, not {options!r}")
    for name in options:
        if name not in known:
            raise ValueError(f"{name!r} is not an option of reset; use: {', '.join(known)}")
    return options


def draw_seed(seed: Any, is_seeded: bool) -> int | None:
    """The seed for the draw of levels; `None` goes on with the earlier one."""
    if seed is None:
        return None if is_seeded else secrets.randbits(64)
    return whole_number("seed", seed) % 2**64
