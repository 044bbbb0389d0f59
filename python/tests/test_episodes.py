"""Observations, rewards and endings, on mazes small enough to work out by hand."""

import gymnasium as gym
import numpy as np
import pytest
from support import COVERAGE, DOWN, ESCAPE, LEFT, RIGHT, UP, make, started

OFFSETS = [(-1, 0), (1, 0), (0, -1), (0, 1)]
CORRIDOR = "2 5 4 10\nT.C..\n.####"


def play(env, *actions):
    return [env.step(action) for action in actions][-1]


def test_the_scan_is_the_square_around_the_player_with_wall_outside():
    observation, info = make(layout=CORRIDOR).reset()
    assert observation["view"].tolist() == [
        [1, 1, 1, 1, 1],
        [1, 1, 1, 1, 1],
        [1, 1, 3, 2, 4],
        [1, 1, 2, 1, 1],
        [1, 1, 1, 1, 1],
    ]
    assert observation["state"].tolist() == [1, 0, 0, 0, 0, 0, 0]
    assert info["action_mask"].tolist() == [0, 1, 0, 1]


def test_the_map_is_all_that_is_known():
    env = started(layout=CORRIDOR, observation="map")
    observation, *_ = env.step(RIGHT)
    assert observation["view"].tolist() == [[3, 2, 4, 2, 0], [2, 1, 1, 1, 0]]
    assert observation["visited"].tolist() == [[1, 1, 0, 0, 0], [0] * 5]
    assert observation["position"].tolist() == [0, 1]
    assert env.action_masks().tolist() == [False, False, True, True]


# The layout has no border, so the player meets every edge of the grid.
@pytest.mark.parametrize(
    "maze", [{}, {"mode": "coverage", "layout": "T.#..\n.#...\n....C\n" + "..#..\n" * 120}]
)
@pytest.mark.parametrize("radius", [1, 2, 4, 10])
def test_the_scan_shows_nothing_that_the_game_hides(radius, maze):
    scan, whole = (started(scan_radius=radius, observation=it, **maze) for it in ("scan", "map"))
    side, terminated = 2 * radius + 1, False
    while not terminated:
        action = scan.expert_action()
        (near, _, terminated, _, info), (known, *_) = scan.step(action), whole.step(action)
        row, col = known["position"]
        padded = np.pad(known["view"], radius, constant_values=1)
        assert np.array_equal(near["view"], padded[row : row + side, col : col + side])
        ahead = [padded[row + radius + down, col + radius + right] for down, right in OFFSETS]
        assert info["action_mask"].tolist() == [cell != 1 for cell in ahead]


def test_the_state_follows_the_fuel_the_alarm_and_the_action():
    observation, *_ = play(started(layout=CORRIDOR), RIGHT, RIGHT, UP)
    assert observation["state"] == pytest.approx([0.7, 1, 0.75, 1, 0, 0, 0])


@pytest.mark.parametrize(
    ("settings", "actions", "reward", "reason", "efficiency"),
    [
        ({}, [RIGHT, RIGHT, LEFT, LEFT], 1, "escaped", 100),
        ({}, [UP, RIGHT, RIGHT, LEFT, LEFT], 0.9, "escaped", 80),
        ({}, [RIGHT, RIGHT, UP, UP, UP, UP], 0, "alarm_expired", 0),
        ({"alarm_slack": 0}, [RIGHT, RIGHT, UP, UP], 0, "alarm_expired", 0),
        ({"fuel": 4}, [UP] * 4, 0, "out_of_fuel", 0),
        ({"walls": "lose"}, [UP], 0, "hit_wall", 0),
    ],
)
def test_each_end_of_an_escape_terminates(settings, actions, reward, reason, efficiency):
    env = started(layout=CORRIDOR, **settings)
    *before, last = [env.step(action) for action in actions]
    assert all(step[1:4] == (0, False, False) and "reason" not in step[4] for step in before)
    assert last[1:4] == (pytest.approx(reward), True, False)
    assert (last[4]["reason"], last[4]["is_success"]) == (reason, reward > 0)
    assert last[4]["efficiency"] == pytest.approx(efficiency)


def test_coverage_pays_for_each_new_cell():
    env = started(COVERAGE, layout=CORRIDOR)
    steps = [env.step(action) for action in [DOWN, DOWN, UP] + [RIGHT] * 4]
    assert [step[1] for step in steps] == [0.2, 0, 0, 0.2, 0.2, 0.2, 0.2]
    assert steps[-1][4]["reason"] == "covered"
    assert steps[-1][4]["efficiency"] == pytest.approx(100 * 5 / 7)


def test_only_a_step_limit_truncates():
    env = gym.make(ESCAPE, layout=CORRIDOR, max_episode_steps=2)
    env.reset()
    assert [env.step(UP)[2:4] for _ in range(2)] == [(False, False), (False, True)]


def test_both_pictures_show_the_fog_the_trail_and_the_player():
    layout = "1 8 5\nT....C.."
    text, image = (started(layout=layout, render_mode=mode) for mode in ("ansi", "rgb_array"))
    for env in (text, image):
        play(env, RIGHT, RIGHT, RIGHT)
    assert text.render() == "Too@.C??\n"
    assert (image.render().shape, image.render().dtype) == ((16, 8 * 16, 3), np.uint8)
    assert len(np.unique(image.render().reshape(-1, 3), axis=0)) == len(set("Too@.C??"))
