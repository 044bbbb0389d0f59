"""The process's peak memory while a batch plays 100 million random steps."""

import resource
import sys

import gymnasium as gym
import numpy as np

import labyrinth_env  # noqa: F401 (registers the ids)

BATCH = 1000
BYTES_PER_UNIT = 1 if sys.platform == "darwin" else 1024

envs = gym.make_vec("Labyrinth/Escape-v1", BATCH)
envs.reset(seed=0)
random = np.random.default_rng(0)
for millions in range(10, 101, 10):
    for _ in range(10_000_000 // BATCH):
        envs.step(random.integers(4, size=BATCH))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * BYTES_PER_UNIT
    print(f"{millions:3} million steps: {peak / 2**20:.1f} MiB")
