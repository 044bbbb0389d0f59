"""The Inspect task, found by its name and played by scripted models."""

import statistics

import inspect_ai
import pytest
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from support import make

SETTINGS = {"size": 9, "generator": "rooms", "start_level": 40}


def evaluate(folder, answer, limits=None, **options):
    """`answer` is given the messages, and returns a reply, or None if they do not fit."""

    def generate(messages, *_):
        reply = answer(messages)
        stop_reason = "model_length" if reply is None else "stop"
        output = ModelOutput.from_content("scripted", reply or "", stop_reason=stop_reason)
        # Without this, the mock would download a tokenizer to count.
        output.usage = ModelUsage()
        return output

    (log,) = inspect_ai.eval(
        "labyrinth_env/escape",
        model=get_model("mockllm/model", custom_outputs=generate, memoize=False),
        task_args=SETTINGS | options,
        log_dir=str(folder),
        display="none",
        max_samples=1,
        **(limits or {}),
    )
    assert log.status == "success", log.error
    return log


def figures(log):
    return {
        (score.name, name.removeprefix("labyrinth_env/")): metric.value
        for score in log.results.scores
        for name, metric in score.metrics.items()
    }


def experts_replies(level):
    env = make("Labyrinth/EscapeText-v0", rows=9, cols=9, generator="rooms")
    env.reset(options={"level": level})
    terminated = False
    while not terminated:
        reply = env.expert_action()
        terminated = env.step(reply)[2]
        yield f"Let me see. {reply}"


def test_the_score_agrees_with_the_records(tmp_path, labyrinth):
    # The second game has two slips, and the third has nothing else.
    replies = [*experts_replies(40), "Hm.", "[sideways]", *experts_replies(41), *["Hm."] * 40]
    script = iter(replies)
    log = evaluate(tmp_path, lambda _: next(script), games=3, max_replies=40)

    records = [sample.scores["outcome"].metadata["record"] for sample in log.samples]
    assert [record["status"] for record in records] == ["won", "won", "playing"]
    worths = [100 * it["optimum"]["moves"] / len(it["directions"]) for it in records[:2]] + [0]
    assert figures(log) == pytest.approx(
        {
            ("wins", "total"): 2,
            ("wins", "mean"): 2 / 3,
            ("efficiency", "mean"): statistics.mean(worths),
            ("efficiency", "stderr"): statistics.stdev(worths) / 3**0.5,
            ("invalid_replies", "total"): 42,
        }
    )
    flags = ["--generator", "rooms", "--rows", 9, "--cols", 9, "--seed", 41]
    assert "\n".join(records[1]["maze"]) in labyrinth("maps", "generate", *flags)


def test_a_short_context_keeps_the_rules_and_the_latest_replies(tmp_path):
    script, overflows = experts_replies(40), []

    def answer(messages):
        assert [message.role for message in messages[:2]] == ["system", "user"]
        assert messages[0].text.startswith("Goal: ") and "Turn " in messages[-1].text
        return overflows.append(len(messages)) if len(messages) > 6 else next(script)

    scores = figures(evaluate(tmp_path, answer, games=1))
    assert (scores["wins", "total"], scores["invalid_replies", "total"]) == (1, 0)
    assert overflows == [8]


def test_history_bounds_what_the_model_is_shown(tmp_path):
    shown = []

    def answer(messages):
        shown.append(len(messages))
        return "Hm."

    evaluate(tmp_path, answer, games=1, max_replies=4, history=1)
    assert shown == [2, 4, 4, 4]


def test_a_game_that_a_limit_stops_is_scored_as_it_stands(tmp_path):
    scores = figures(evaluate(tmp_path, lambda _: "Hm.", {"message_limit": 7}, games=1))
    assert (scores["wins", "total"], scores["invalid_replies", "total"]) == (0, 3)


@pytest.mark.parametrize(("name", "value"), [("games", 0), ("view", "all"), ("size", "big")])
def test_a_wrong_option_costs_no_call(tmp_path, name, value):
    with pytest.raises((TypeError, ValueError), match=name):
        evaluate(tmp_path, pytest.fail, **{name: value})
