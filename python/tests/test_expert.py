import numpy as np
import pytest
from support import COVERAGE, ESCAPE, GENERATORS, RIGHT, corridor, finish_with_expert, make, started

LEVELS = range(25)


@pytest.mark.parametrize("generator", GENERATORS)
@pytest.mark.parametrize("env_id", [ESCAPE, COVERAGE])
def test_it_wins_from_the_start_and_after_random_moves(env_id, generator):
    env, random = make(env_id, generator=generator, cols=15), np.random.default_rng(0)
    for level in LEVELS:
        env.reset(options={"level": level})
        assert finish_with_expert(env)["is_success"]

        # It takes over unless the random moves have started the alarm.
        env.reset(options={"level": level})
        if not any(env.step(action)[0]["state"][1] for action in random.integers(4, size=25)):
            assert finish_with_expert(env)["is_success"]


@pytest.mark.parametrize("generator", GENERATORS)
@pytest.mark.parametrize("env_id", [ESCAPE, COVERAGE])
def test_it_has_a_move_in_any_live_game_even_a_hopeless_one(env_id, generator):
    env = make(env_id, generator=generator, fuel=90, scan_radius=1)
    random, losses = np.random.default_rng(0), 0
    for level in LEVELS:
        env.reset(options={"level": level})
        terminated = False
        while not terminated:
            advice = env.expert_action()
            assert env.action_masks()[advice]
            *_, terminated, _, info = env.step(
                advice if random.random() < 0.6 else random.integers(4)
            )
        losses += not info["is_success"]
    assert losses > 0


def test_it_cannot_see_through_the_fog():
    left, right = (
        started(layout=layout) for layout in (corridor("C.....T......"), corridor("......T.....C"))
    )
    assert left.expert_action() == right.expert_action()
    assert started(layout=corridor("......T.C....")).expert_action() == RIGHT
