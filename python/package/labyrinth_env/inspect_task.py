"""The Inspect task `labyrinth_env/escape`, which the extra `inspect` registers."""

from typing import Any, Literal

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import (
    ChatMessage,
    ChatMessageSystem,
    ChatMessageUser,
    ModelOutput,
    get_model,
)
from inspect_ai.scorer import (
    Metric,
    SampleScore,
    Score,
    Scorer,
    Target,
    mean,
    metric,
    scorer,
    stderr,
)
from inspect_ai.solver import Generate, Solver, TaskState, solver

from .settings import whole_number
from .text import MAX_MOVES, LabyrinthTextEnv


@task
def escape(
    games: int = 10,
    size: int = 11,
    generator: str = "corridors",
    start_level: int = 0,
    view: Literal["map", "scan"] = "map",
    max_moves: int = MAX_MOVES,
    max_replies: int = 100,
    history: int | None = None,
) -> Task:
    """Finds the control room in hidden mazes and gets back out, in one conversation for each maze.

    Args:
        games: How many mazes to play. They are the levels from `start_level` on.
        size: The rows and the columns of a maze.
        generator: The style of the mazes.
        start_level: The first level.
        view: "map" shows all that was scanned, and "scan" only what the latest moves scanned.
        max_moves: The most moves in one reply.
        max_replies: The replies after which a game counts as lost.
        history: How many of its earlier replies the model is shown. By default, all that fit.
    """
    settings: dict[str, Any] = {
        "rows": whole_number("size", size),
        "cols": size,
        "generator": generator,
        "start_level": start_level,
        "num_levels": whole_number("games", games, 1),
        "view": view,
        "max_moves": max_moves,
        "max_replies": max_replies,
    }
    # A wrong option fails here, before the model costs anything.
    LabyrinthTextEnv(**settings)
    kept = max_replies if history is None else whole_number("history", history)
    samples = [
        Sample(f"Level {level}", id=f"level-{level}", metadata={"level": level})
        for level in range(start_level, start_level + games)
    ]
    return Task(dataset=samples, solver=play(settings, kept), scorer=outcome())


@solver
def play(settings: dict[str, Any], history: int) -> Solver:
    """Plays the sample's level. The rules are a system message, which no server drops."""

    async def solve(state: TaskState, generate: Generate) -> TaskState:
        env = LabyrinthTextEnv(**settings)
        observation, info = env.reset(options={"level": state.metadata["level"]})
        state.messages = [
            ChatMessageSystem(content=env.instructions),
            ChatMessageUser(content=observation.removeprefix(env.instructions).lstrip()),
        ]
        kept, invalid_replies, has_ended = history, 0, False
        state.store.set("record", env.record())
        while not has_ended:
            state.output, kept = await _ask(state.messages, kept)
            observation, _, terminated, truncated, info = env.step(state.output.completion)
            has_ended = terminated or truncated
            invalid_replies += info["invalid"]
            # One of Inspect's limits may stop the sample at any reply, and it is still scored.
            state.store.set("record", env.record())
            state.store.set("efficiency", info["efficiency"])
            state.store.set("invalid_replies", invalid_replies)
            state.messages.extend([state.output.message, ChatMessageUser(content=observation)])
        return state

    return solve


async def _ask(messages: list[ChatMessage], kept: int) -> tuple[ModelOutput, int]:
    """Shows the model its latest `kept` replies, or fewer if they overflow its context.

    Returns its output, and how many to show the next time.
    """
    rules, *conversation = messages
    while True:
        shown = conversation[-(2 * kept + 1) :]
        output = await get_model().generate([rules, *shown])
        if output.stop_reason != "model_length" or len(shown) == 1:
            return output, kept
        kept = len(shown) // 4


@metric
def total() -> Metric:
    """The sum over all games."""

    def compute(scores: list[SampleScore]) -> float:
        return sum(each.score.as_float() for each in scores)

    return compute


@scorer(
    metrics={
        "wins": [total(), mean()],
        "efficiency": [mean(), stderr()],
        "invalid_replies": [total()],
    }
)
def outcome() -> Scorer:
    """Scores a game. The score's metadata holds its record, for `labyrinth replay`."""

    async def score(state: TaskState, target: Target) -> Score:
        record = state.store.get("record")
        ending = record["reason"] or "unfinished"
        return Score(
            value={
                "wins": int(record["status"] == "won"),
                "efficiency": state.store.get("efficiency", 0.0),
                "invalid_replies": state.store.get("invalid_replies", 0),
            },
            explanation=f"{ending} after {len(record['directions'])} moves",
            metadata={"record": record},
        )

    return score
