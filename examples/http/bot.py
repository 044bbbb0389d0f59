"""A starter bot over HTTP: python3 examples/http/bot.py [URL [MAP]]"""

import json
import os
import sys
from collections import deque
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

URL = sys.argv[1] if len(sys.argv) > 1 else "http://localhost:8080"
MAP = sys.argv[2] if len(sys.argv) > 2 else None
STEPS = {"UP": (-1, 0), "DOWN": (1, 0), "LEFT": (0, -1), "RIGHT": (0, 1)}
Cell = tuple[int, int]


def post(path: str, body: object) -> Any:
    key = {"Authorization": f"Bearer {os.environ.get('LABYRINTH_KEY', '')}"}
    try:
        with urlopen(Request(URL + path, json.dumps(body).encode(), key)) as reply:
            return json.load(reply)
    except HTTPError as problem:
        sys.exit(json.load(problem)["detail"])


def ways_from(view: dict[Cell, str], start: Cell) -> dict[str, list[str]]:
    """For each symbol, the shortest way to it over known floor."""
    nearest: dict[str, list[str]] = {}
    queue: deque[tuple[Cell, list[str]]] = deque([(start, [])])
    reached = {start}
    while queue:
        (row, col), way = queue.popleft()
        for name, (down, right) in STEPS.items():
            cell = (row + down, col + right)
            if cell in view and cell not in reached:
                reached.add(cell)
                nearest.setdefault(view[cell], [*way, name])
                if view[cell] in ".T":
                    queue.append((cell, [*way, name]))
    return nearest


def plan(state: Any) -> list[str]:
    view = {(r, c): it for r, line in enumerate(state["view"]) for c, it in enumerate(line)}
    ways = ways_from(view, (state["position"]["row"], state["position"]["col"]))
    if state["alarm_left"] is not None:
        return ways["T"]
    if "C" in ways:
        room = next(cell for cell, symbol in view.items() if symbol == "C")
        if len(ways_from(view, room)["T"]) <= state["rules"]["alarm"]:
            return ways["C"]
    return ways["?"][:1]


state = post("/v1/sessions", {"map": MAP})
print(f"watch at {URL}/watch/{state['watch_id']}", flush=True)
while state["status"] == "playing":
    moves = {"directions": plan(state), "turn": state["turn"]}
    state = post(f"/v1/sessions/{state['id']}/moves", moves)
print(f"{state['status']} ({state['reason']}) after {state['turn']} moves")
sys.exit(state["status"] != "won")
