"""Lets the expert play one level, and prints what it saw and how it did."""

import gymnasium as gym

from labyrinth_env import REASONS, LabyrinthEnv

env = gym.make("Labyrinth/Escape-v1", render_mode="ansi")
maze = env.unwrapped
assert isinstance(maze, LabyrinthEnv)

observation, info = env.reset(options={"level": 7})
terminated = False
while not terminated:
    observation, reward, terminated, truncated, info = env.step(maze.expert_action())

print(env.render())
print(f"{REASONS[info['reason']]}, with an efficiency of {info['efficiency']:.1f}")
