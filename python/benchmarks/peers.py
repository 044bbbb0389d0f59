"""The mazes written in JAX, as compiled batches. How they are called decides their speed."""

from collections.abc import Callable
from typing import Any

import jax
import jumanji
import numpy as np
import xminigrid
from jumanji.wrappers import VmapAutoResetWrapper
from xminigrid.wrappers import GymAutoResetWrapper

# A batch's next states, and what a learner is shown, from its states and actions.
Step = Callable[[Any, Any], tuple[Any, Any]]


def xminigrid_batch(size: int, *, resets: bool, steps_per_call: int) -> Callable[[], int]:
    env, params = xminigrid.make("MiniGrid-FourRooms")
    if resets:
        env = GymAutoResetWrapper(env)

    def step(last: Any, action: Any) -> tuple[Any, Any]:
        timestep = env.step(params, last, action)
        return timestep, (timestep.observation, timestep.reward, timestep.step_type)

    states = jax.jit(jax.vmap(lambda key: env.reset(params, key)))(_keys(size))
    return _runner(states, jax.vmap(step), env.num_actions(params), (steps_per_call, size))


def jumanji_batch(size: int, *, resets: bool, steps_per_call: int) -> Callable[[], int]:
    env = jumanji.make("Maze-v0")
    states, _ = jax.jit(jax.vmap(env.reset))(_keys(size))
    step = VmapAutoResetWrapper(env).step if resets else jax.vmap(env.step)
    return _runner(states, step, 4, (steps_per_call, size))


def _keys(size: int) -> Any:
    return jax.random.split(jax.random.key(0), size)


def _runner(states: Any, step: Step, choices: int, shape: tuple[int, int]) -> Callable[[], int]:
    # Unless what is shown is returned, the compiler drops the work of making it.
    play = jax.jit(lambda states, actions: jax.lax.scan(step, states, actions))
    random = np.random.default_rng(0)

    def run() -> int:
        nonlocal states
        blocks = random.integers(choices, size=(100 // shape[0], *shape), dtype=np.int32)
        for actions in blocks:
            states, _ = play(states, actions)
        jax.block_until_ready(states)
        return blocks.size

    # A step may return other number types than a reset, so the second call compiles too.
    run()
    return run
