"""A batch's `info`, as Gymnasium has it: beside each key, `_key` marks who has a value."""

import functools

import numpy as np
from numpy.typing import NDArray

from ._native import REASONS
from .spaces import Info, Observation

Mask = NDArray[np.bool_]
# Each game that has just ended, with its index in the batch.
Endings = list[tuple[int, Info]]


def with_masks(info: Info, mask: Mask) -> Info:
    """Gives every key this mask."""
    return info | {f"_{key}": mask.copy() for key in info}


def no_endings(count: int) -> Info:
    """The keys that tell how a game ended, for games that all go on."""
    return {
        "is_success": np.zeros(count, np.bool_),
        "reason": np.zeros(count, np.int64),
        "efficiency": np.zeros(count, np.float64),
    }


def write_endings(info: Info, endings: Endings) -> Info:
    """Fills in those keys for the games that have ended, in place."""
    for index, ending in endings:
        for key, value in ending.items():
            info[key][index] = value
    return info


def named_endings(endings: Endings, terminated: Mask) -> Info:
    """The same keys for a `-v0` id, where only a game that ended has them, and `reason` is text."""
    info = write_endings(no_endings(len(terminated)), endings)
    info["reason"] = np.array([None, *REASONS[1:]], object)[info["reason"]]
    return with_masks(info, terminated)


@functools.lru_cache(maxsize=8)
def _constant_part(count: int, is_numeric: bool) -> Info:
    everyone = np.ones(count, np.bool_)
    endings = with_masks(no_endings(count), everyone) if is_numeric else {}
    return {"_level": everyone, "_action_mask": everyone} | endings


def complete(info: Info, is_numeric: bool) -> Info:
    """Adds to the native module's info the other keys that are there on every step, in place."""
    for key, values in _constant_part(len(info["level"]), is_numeric).items():
        info[key] = values.copy()
    return info


def keep_only(info: Info, mask: Mask) -> Info:
    """Blanks the values and the marks of the environments outside the mask, in place."""
    for values in info.values():
        values[~mask] = None if values.dtype == object else 0
    return info


def final(observation: Observation, info: Info, ended: Mask) -> Info:
    """The last observation and info of each ended episode, which a same-step reset replaces."""
    observations = np.full(len(ended), None, object)
    for index in np.flatnonzero(ended):
        observations[index] = {key: values[index].copy() for key, values in observation.items()}
    return {"final_obs": observations, "final_info": keep_only(info, ended)}
