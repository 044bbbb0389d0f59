"""Steps a second with random actions, beside other mazes, in one run on one core.

pip install ./python -r python/benchmarks/requirements.txt && python python/benchmarks/speed.py
"""

import argparse
import os
import statistics
import time
from collections.abc import Callable

import gymnasium as gym
import numpy as np

import labyrinth_env  # noqa: F401 (registers the ids)

BATCH = 1024
ROUNDS = 5

# Plays on, and returns how many steps it made.
Runner = Callable[[], int]


def single(env_id: str, **settings: str) -> Runner:
    env = gym.make(env_id, **settings)  # type: ignore[arg-type]
    assert isinstance(env.action_space, gym.spaces.Discrete)
    choices = int(env.action_space.n)
    random = np.random.default_rng(0)
    env.reset(seed=0)

    def run() -> int:
        for action in random.integers(choices, size=2000).tolist():
            _, _, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                env.reset()
        return 2000

    return run


def batch(env_id: str, **settings: str) -> Runner:
    envs = gym.make_vec(env_id, BATCH, num_threads=1, **settings)  # type: ignore[arg-type]
    random = np.random.default_rng(0)
    envs.reset(seed=0)

    # As long as the fuel of the usual maze, so that every run has its share of resets.
    def run() -> int:
        for _ in range(12):
            for actions in random.integers(4, size=(100, BATCH), dtype=np.int32):
                envs.step(actions)
        return 1200 * BATCH

    return run


def rate(run: Runner, seconds: float) -> float:
    """Steps for each second of CPU time, which other programs do not add to."""
    steps, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        steps += run()
    return steps / spent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--alone", action="store_true", help="leave out the other mazes")
    parser.add_argument("--seconds", type=float, default=1, help="for each maze in each round")
    arguments = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

    runners = {
        "single": single("Labyrinth/Escape-v1"),
        "batch": batch("Labyrinth/Escape-v1"),
        "batch, small": batch("Labyrinth/EscapeSmall-v1"),
        "batch, large": batch("Labyrinth/EscapeLarge-v1"),
        "batch, coverage": batch("Labyrinth/Coverage-v1"),
        "batch, map": batch("Labyrinth/Escape-v1", observation="map"),
    }
    if not arguments.alone:
        import peers

        runners |= {
            "minigrid": single("minigrid:MiniGrid-FourRooms-v0"),
            "popgym": single("popgym:popgym-LabyrinthEscapeEasy-v0"),
        }
        for name, make in [("xminigrid", peers.xminigrid_batch), ("jumanji", peers.jumanji_batch)]:
            runners |= {
                name: make(BATCH, resets=True, steps_per_call=100),
                f"{name}, no resets": make(BATCH, resets=False, steps_per_call=1),
                f"{name}, no resets, fused": make(BATCH, resets=False, steps_per_call=100),
            }

    # The first run compiles. After it they take turns, so a slow spell slows them all.
    for run in runners.values():
        run()
    rounds = [[rate(run, arguments.seconds) for run in runners.values()] for _ in range(ROUNDS)]
    rates = dict(zip(runners, map(statistics.median, zip(*rounds, strict=True)), strict=True))
    print(f"{'':28}{'steps a second':>14}{'ours ÷ theirs':>16}")
    for name, steps in rates.items():
        ours = rates["single" if name in ("minigrid", "popgym") else "batch"]
        ratio = "" if name.startswith(("single", "batch")) else f"{ours / steps:16.1f}"
        print(f"{name:28}{steps:14,.0f}{ratio}")


if __name__ == "__main__":
    main()
