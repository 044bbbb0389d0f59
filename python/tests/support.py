import gymnasium as gym
import numpy as np

ESCAPE, COVERAGE = "Labyrinth/EscapeSmall-v0", "Labyrinth/CoverageSmall-v0"
ESCAPE_V1, COVERAGE_V1 = "Labyrinth/EscapeSmall-v1", "Labyrinth/CoverageSmall-v1"
IDS = [
    f"Labyrinth/{mode}{size}-{version}"
    for version in ("v0", "v1")
    for mode in ("Escape", "Coverage")
    for size in ("", "Small", "Large")
]
GENERATORS = ["corridors", "backtracker", "rooms", "caves"]
UP, DOWN, LEFT, RIGHT = range(4)


def corridor(row):
    """A layout of one row."""
    return f"{row}\n{'#' * len(row)}"


def make(env_id=ESCAPE, **settings):
    return gym.make(env_id, **settings).unwrapped


def started(env_id=ESCAPE, **settings):
    env = make(env_id, **settings)
    env.reset(seed=0)
    return env


def finish_with_expert(env):
    """Returns the last info."""
    while True:
        _, _, terminated, _, info = env.step(env.expert_action())
        if terminated:
            return info


def assert_same(ours, theirs):
    """Equal in values, types, shapes and keys."""
    assert type(ours) is type(theirs)
    if isinstance(ours, dict):
        assert ours.keys() == theirs.keys()
        for key in ours:
            assert_same(ours[key], theirs[key])
    elif isinstance(ours, tuple | list):
        for pair in zip(ours, theirs, strict=True):
            assert_same(*pair)
    elif isinstance(ours, np.ndarray):
        assert (ours.dtype, ours.shape) == (theirs.dtype, theirs.shape)
        if ours.dtype == object:
            assert_same(ours.tolist(), theirs.tolist())
        else:
            assert np.array_equal(ours, theirs)
    else:
        assert ours == theirs
