"""A starter bot over stdio: labyrinth run -- python3 examples/stdio/bot.py"""

from collections import deque

STEPS = {"UP": (-1, 0), "DOWN": (1, 0), "LEFT": (0, -1), "RIGHT": (0, 1)}
Cell = tuple[int, int]


def route(view: dict[Cell, str], start: Cell, goal: str) -> list[str]:
    """The shortest way to a `goal` symbol over known floor, or [] if there is none."""
    ways: dict[Cell, list[str]] = {start: []}
    queue = deque([start])
    while queue:
        row, col = here = queue.popleft()
        for name, (down, right) in STEPS.items():
            there = (row + down, col + right)
            symbol = view.get(there, "#")
            if symbol == goal:
                return [*ways[here], name]
            if symbol in ".T" and there not in ways:
                ways[there] = [*ways[here], name]
                queue.append(there)
    return []


rows, cols, alarm = map(int, input().split())
goal = "?"
while True:
    row, col = map(int, input().split())
    view = {(r, c): symbol for r in range(rows) for c, symbol in enumerate(input())}
    room = next((cell for cell, symbol in view.items() if symbol == "C"), None)
    if room == (row, col):
        goal = "T"
    elif goal == "?" and room and 0 < len(route(view, room, "T")) <= alarm:
        goal = "C"  # Only now: entering it without a short way back would lose.
    print(route(view, (row, col), goal)[0])
