"""A batch's `info`, as Gymnasium has it: beside each key, `_key` marks who has a value."""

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


def numeric_endings(endings: Endings, count: int) -> Info:
    """The keys that tell how each game ended, with 0 for one that goes on."""
    info: Info = {
        "is_success": np.zeros(count, np.bool_),
        "reason": np.zeros(count, np.int64),
        "efficiency": np.zeros(count, np.float64),
    }
    for index, ending in endings:
        for key, value in ending.items():
            info[key][index] = value
    return info


def named_endings(endings: Endings, terminated: Mask) -> Info:
    """The same keys for a `-v0` id, where only a game that ended has them, and `reason` is text."""
    info = numeric_endings(endings, len(terminated))
    info["reason"] = np.array([None, *REASONS[1:]], object)[info["reason"]]
    return with_masks(info, terminated)


def keep_only(info: Info, mask: Mask) -> Info:
    """Blanks the values and the marks of the environments outside the mask, in place."""
    for values in info.values():
        values[~mask] = None if values.dtype == object else 0
    return info


def final(observation: Observation, info: Info, ended: Mask) -> Info:
    """What a reset in the same step would otherwise hide of the episodes that ended."""
    observations = np.full(len(ended), None, object)
    for index in np.flatnonzero(ended):
        observations[index] = {key: values[index].copy() for key, values in observation.items()}
    return {"final_obs": observations, "final_info": keep_only(info, ended)}
