"""The environments for language models. tests/suite/chat.rs tests the reader of replies."""

import copy
import json
import os
import pickle
import subprocess

import gymnasium as gym
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from support import COVERAGE_V1, ESCAPE_V1, assert_same, corridor, make, started

from labyrinth_env import REASONS

ESCAPE_TEXT, COVERAGE_TEXT = "Labyrinth/EscapeText-v0", "Labyrinth/CoverageText-v0"
HALL = corridor("T..C")


@pytest.fixture
def mcp():
    """Starts `labyrinth mcp` with some flags, and returns a function that calls a tool."""
    processes = []

    def start(*flags):
        command = [os.environ.get("LABYRINTH", "labyrinth"), "mcp", *flags]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        process = subprocess.Popen(command, text=True, **pipes)
        processes.append(process)

        def ask(method, **params):
            message = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
            print(json.dumps(message), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())["result"]

        client = {"name": "test", "version": "1"}
        ask("initialize", protocolVersion="2025-11-25", capabilities={}, clientInfo=client)
        return lambda name, **arguments: ask("tools/call", name=name, arguments=arguments)

    yield start
    for process in processes:
        process.communicate()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("view", ["map", "scan"])
@pytest.mark.parametrize("env_id", [ESCAPE_TEXT, COVERAGE_TEXT])
def test_the_checker_has_not_even_a_warning(env_id, view):
    check_env(make(env_id, view=view))


@pytest.mark.parametrize("view", ["map", "scan"])
@pytest.mark.parametrize(("env_id", "mode"), [(ESCAPE_TEXT, "escape"), (COVERAGE_TEXT, "coverage")])
def test_the_text_is_that_of_mcp(mcp, env_id, mode, view):
    env, call = make(env_id, view=view, max_replies=1000), mcp("--view", view)
    observation, _ = env.reset(options={"level": 5})
    first = call("start_game", rows=11, cols=11, seed="5", mode=mode)["structuredContent"]
    assert observation == f"{env.instructions}\n{first['observation']}"
    assert first["goal"] in env.instructions and "<answer>" in env.instructions
    assert "call" not in env.instructions.lower()

    moves, terminated = "U2 L R3 D", False
    while not terminated:
        observation, _, terminated, _, _ = env.step(f"[{moves}]")
        result = call("move", game=first["game"], moves=moves)
        _heading, text = result["content"][0]["text"].split("\n", 1)
        assert observation == text
        assert observation in env.observation_space
        moves = env.expert_action().removeprefix("<answer>").removesuffix("</answer>")


@pytest.mark.parametrize("ids", [(ESCAPE_TEXT, ESCAPE_V1), (COVERAGE_TEXT, COVERAGE_V1)])
def test_levels_rewards_and_endings_are_those_of_the_other_ids(ids):
    text, arrays = map(started, ids)
    terminated = False
    while not terminated:
        _, *step, info = arrays.step(arrays.expert_action())
        assert_same(text.step(text.expert_action())[1:], (*step, info | {"invalid": False}))
        terminated = step[1]
    assert info["is_success"]
    assert text.record() == arrays.record()


def test_a_reply_earns_the_rewards_of_its_moves_and_stops_at_a_wall():
    env = started(COVERAGE_TEXT, layout=HALL)
    observation, reward, *_ = env.step("<answer>R2 U R</answer>")
    assert observation.startswith("Played 3 of 4 moves: UP hit a wall.")
    assert reward == pytest.approx(2 / 3)

    _, reward, terminated, _, info = started(ESCAPE_TEXT, layout=HALL).step("R L R3 L9")
    assert (reward, terminated, REASONS[info["reason"]]) == (0.5 + 0.5 * 6 / 8, True, "escaped")


@pytest.mark.parametrize("reply", ["", "Let me think…", "<answer>R3</answer>", "\ud83d", "\0"])
def test_an_invalid_reply_plays_nothing_and_is_told_how_to_answer(reply):
    env = started(ESCAPE_TEXT, layout=HALL, max_moves=2)
    assert reply in env.action_space
    observation, *step, info = env.step(reply)
    assert (step, info["invalid"], env.record()["directions"]) == ([0, False, False], True, [])
    assert "<answer>" in observation and "at most 2 moves" in observation
    assert observation in env.observation_space
    assert not env.step("R2")[4]["invalid"]


def test_max_replies_truncates_unless_the_game_ends():
    env = started(ESCAPE_TEXT, layout=HALL, max_replies=2)
    assert [env.step(reply)[2:4] for reply in ("hm", "R")] == [(False, False), (False, True)]
    with pytest.raises(ResetNeeded, match="max_replies"):
        env.step("R")
    env.reset()
    assert [env.step(reply)[2:4] for reply in ("R3", "L3")] == [(False, False), (True, False)]


def test_the_largest_picture_fits_the_space():
    env = make(COVERAGE_TEXT, layout="\n".join(["T" + "." * 1023] + ["." * 1024] * 9))
    assert env.reset()[0] in env.observation_space
    assert env.step("D9 R1023")[0] in env.observation_space


def test_a_copy_plays_on_as_the_original_does():
    env = started(ESCAPE_TEXT, view="scan", max_replies=2)
    env.step(env.expert_action())
    copies = [copy.deepcopy(env), pickle.loads(pickle.dumps(env))]
    assert_same([other.step("R") for other in copies], [env.step("R")] * 2)


@pytest.mark.parametrize(
    ("name", "value"),
    [("view", "all"), ("max_moves", 0), ("max_replies", 0), ("observation", "map"), ("rows", 3)],
)
def test_a_bad_argument_is_named(name, value):
    with pytest.raises((TypeError, ValueError), match=name):
        gym.make(ESCAPE_TEXT, **{name: value})


def test_a_reply_must_be_text_and_follow_a_reset():
    with pytest.raises(TypeError, match="reply as text"):
        started(ESCAPE_TEXT).step(3)
    with pytest.raises(ResetNeeded):
        make(ESCAPE_TEXT).step("R")
