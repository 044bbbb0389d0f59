"""Each mistake raises an error that names its cause."""

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from support import COVERAGE, ESCAPE, UP, assert_same, corridor, make, started


@pytest.mark.filterwarnings("ignore:.*render_mode")
@pytest.mark.parametrize("maker", [gym.make, gym.make_vec])
@pytest.mark.parametrize(
    ("settings", "error", "cause"),
    [
        ({"generator": "spiral"}, ValueError, "spiral.* is not a generator; use one of"),
        ({"generator": 3}, TypeError, "generator must be text"),
        ({"rows": 6}, ValueError, "rows and cols .* not 6 and 11"),
        ({"rows": -1}, ValueError, "rows must not be negative"),
        ({"cols": 10**30}, ValueError, "cols is too large"),
        ({"cols": 9.0}, TypeError, "cols must be a whole number"),
        ({"fuel": 0}, ValueError, "fuel must be from 1"),
        ({"fuel": 1}, ValueError, "none of 1000 drawn levels can be won.* the fuel is 1"),
        ({"scan_radius": 11}, ValueError, "scan_radius must be from 1 to 10"),
        ({"alarm_slack": "5"}, TypeError, "alarm_slack must be a whole number"),
        ({"walls": "soft"}, ValueError, "soft.* is not a rule for walls"),
        ({"observation": "pixels"}, ValueError, "observation must be 'scan' or 'map'"),
        ({"render_mode": "svg"}, ValueError, "render_mode must be"),
        ({"num_levels": -1}, ValueError, "num_levels must not be negative"),
        ({"start_level": 2**63 - 1, "num_levels": 2}, ValueError, r"start_level \+ num_levels"),
        ({"layout": "..C"}, ValueError, "layout: line 1"),
        ({"layout": ""}, ValueError, "layout: "),
        ({"layout": corridor("T#C")}, ValueError, "C cannot be reached"),
        ({"layout": ["T.C"]}, TypeError, "layout must be text"),
        ({"layout": corridor("T.C"), "rows": 9}, ValueError, "leave out rows"),
        ({"feul": 100}, TypeError, "feul"),
    ],
)
def test_a_bad_argument(maker, settings, error, cause):
    with pytest.raises(error, match=cause):
        maker(ESCAPE, **settings)


def test_coverage_has_no_alarm():
    with pytest.raises(ValueError, match="leave out alarm_slack"):
        make(COVERAGE, alarm_slack=3)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("num_envs", 0),
        ("num_envs", 10**12),
        ("num_threads", 0),
        ("max_episode_steps", 0),
        ("autoreset_mode", "soon"),
    ],
)
def test_a_bad_argument_of_a_batch(name, value):
    with pytest.raises(ValueError, match=name):
        gym.make_vec(ESCAPE, **{name: value})


@pytest.mark.parametrize("action", [4, -1, 2**70, 1.0, "up", None, [1], np.array([1, 2])])
def test_a_bad_action_costs_no_turn(action):
    env = started()
    with pytest.raises((TypeError, ValueError), match="action"):
        env.step(action)
    assert env.record()["directions"] == []


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ([0, 1, 4], "not 4"),
        ([0, -1, 0], "not -1"),
        ([0, 1], r"shape \(3,\), not \(2,\)"),
        ([[0], [1], [2]], "shape"),
        (1, "shape"),
        ([0.0, 1.0, 2.0], "whole numbers, not float64"),
    ],
)
def test_bad_actions_move_nobody_in_a_batch(actions, cause):
    envs, twin = gym.make_vec(ESCAPE, 3), gym.make_vec(ESCAPE, 3)
    assert_same(envs.reset(seed=0), twin.reset(seed=0))
    with pytest.raises((TypeError, ValueError), match=cause):
        envs.step(actions)
    assert_same(envs.step([1, 2, 3]), twin.step([1, 2, 3]))


@pytest.mark.parametrize("maker", [make, lambda: gym.make_vec(ESCAPE, 2)])
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"seed": -1}, "seed"),
        ({"seed": "a"}, "seed"),
        ({"seed": [1, 2, 3]}, "seed"),
        ({"options": {"level": -1}}, "level"),
        ({"options": {"level": 2**63}}, "level"),
        ({"options": {"levle": 1}}, "levle"),
        ({"options": {"reset_mask": [1, 0]}}, "reset_mask"),
        ({"options": 5}, "options"),
    ],
)
def test_a_bad_reset(maker, arguments, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        maker().reset(**arguments)


def test_nothing_works_before_a_reset():
    env, envs = make(render_mode="ansi"), gym.make_vec(ESCAPE, 2)
    for call in [
        lambda: env.step(UP),
        env.expert_action,
        env.action_masks,
        env.record,
        env.render,
        lambda: envs.step([UP, UP]),
        lambda: envs.reset(options={"reset_mask": np.array([True, False])}),
    ]:
        with pytest.raises(ResetNeeded, match="reset"):
            call()


def test_a_step_after_the_end():
    env = started(layout=corridor("T.C"), walls="lose")
    env.step(UP)
    with pytest.raises(ResetNeeded, match="over .hit_wall"):
        env.step(UP)
