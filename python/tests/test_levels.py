"""Which maze an episode has, and its record."""

import json

import pytest
from support import GENERATORS, finish_with_expert, make, started


def draws(env, seed, count=40):
    return [env.reset(seed=seed)[1]["level"]] + [env.reset()[1]["level"] for _ in range(count - 1)]


@pytest.mark.parametrize("level", [0, 17, 2**63 - 1])
@pytest.mark.parametrize("generator", GENERATORS)
def test_a_level_is_the_maze_of_the_command_line(labyrinth, generator, level):
    env = make("Labyrinth/Escape-v0", generator=generator)
    assert env.reset(options={"level": level})[1]["level"] == level
    finish_with_expert(env)
    record = env.record()
    text = labyrinth("maps", "generate", "--generator", generator, "--seed", level)
    header, *rows = [line for line in text.splitlines() if not line.startswith(";")]
    assert (record["maze"], record["rules"]["alarm"]) == (rows, int(header.split()[2]))
    assert (record["generator"], record["seed"]) == (generator, str(level))


def test_a_live_games_record_keeps_the_maze_hidden():
    env = started()
    env.step(1)
    record = env.record()
    assert (record["status"], record["directions"]) == ("playing", ["DOWN"])
    assert (record["maze"], record["seed"], record["assisted"]) == (None, None, False)
    env.expert_action()
    assert env.record()["assisted"]


@pytest.mark.parametrize("is_over", [False, True])
def test_a_record_replays(labyrinth, tmp_path, is_over):
    env = started()
    for action in [0, 1, 2, 3] * 3:
        env.step(action)
    if is_over:
        finish_with_expert(env)
    (tmp_path / "game.json").write_text(json.dumps(env.record()))
    labyrinth("replay", tmp_path / "game.json", "--output", tmp_path / "game.html")
    assert env.record()["view"][5] in (tmp_path / "game.html").read_text()


def test_the_seed_decides_the_draws():
    assert draws(make(), 5) == draws(make(), 5)
    assert len(set(draws(make(), 5) + draws(make(), 6))) == 80
    assert draws(make(), None) != draws(make(), None)


def test_the_draws_of_a_seed_never_change():
    assert draws(make(num_levels=1000), 0, count=4) == [709, 755, 332, 39]


def test_training_and_test_levels_stay_apart():
    assert set(draws(make(start_level=10, num_levels=3), 0)) == {10, 11, 12}
    assert min(draws(make(start_level=2**63 - 5), 0)) == 2**63 - 5


def test_a_draw_passes_over_levels_that_the_fuel_is_too_little_for():
    env = make(fuel=20, num_levels=30)
    drawn = set(draws(env, 0, count=300))
    assert 0 < len(drawn) < 30
    for level in set(range(30)) - drawn:
        with pytest.raises(ValueError, match=f"level {level}, .* the fuel is 20"):
            env.reset(options={"level": level})
