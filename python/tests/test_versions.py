"""The -v1 ids differ from -v0 only in their info."""

import gymnasium as gym
import numpy as np
import pytest
from support import COVERAGE, ESCAPE, assert_same

from labyrinth_env import REASONS

ENDING = {"is_success": False, "reason": 0, "efficiency": 0.0}


def test_the_reasons_keep_their_numbers():
    assert REASONS == ("playing", "escaped", "covered", "hit_wall", "alarm_expired", "out_of_fuel")


@pytest.mark.parametrize(
    ("env_id", "settings", "reasons"),
    [
        (ESCAPE, {"walls": "lose"}, {"escaped", "hit_wall"}),
        (ESCAPE, {"alarm_slack": 0, "fuel": 40}, {"alarm_expired", "out_of_fuel"}),
        (COVERAGE, {"observation": "map"}, {"covered"}),
    ],
)
def test_v1_has_the_same_numbers_under_the_same_keys_on_every_step(env_id, settings, reasons):
    old, new = gym.make(env_id, **settings), gym.make(env_id.replace("v0", "v1"), **settings)
    random, seen = np.random.default_rng(0), set()
    for seed in range(30):
        observation, info = old.reset(seed=seed)
        assert_same(new.reset(seed=seed), (observation, info | ENDING))
        terminated = False
        while not terminated:
            assert info.keys() == {"level", "action_mask"}
            action = random.integers(4) if random.random() < 0.05 else old.unwrapped.expert_action()
            *step, info = old.step(action)
            terminated, reason = step[2], info.get("reason", "playing")
            expected = ENDING | info | {"reason": REASONS.index(reason)}
            assert_same(new.step(action), (*step, expected))
        seen.add(reason)
    assert seen >= reasons
