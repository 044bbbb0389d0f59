"""Plays a game through a client that openapi-python-client generated from the spec."""

import sys

from labyrinth_client import Client, models
from labyrinth_client.api.sessions import create_session, get_hint, get_replay, play_moves

client = Client(base_url=sys.argv[1], raise_on_unexpected_status=True)
state = create_session.sync(client=client, body=models.SessionRequest(map_="loops"))
while state.status == "playing":
    hint = get_hint.sync(state.id, client=client, body=models.HintRequest())
    moves = models.MoveRequest(directions=hint.directions, turn=state.turn)
    state = play_moves.sync(state.id, client=client, body=moves)

record = get_replay.sync(state.id, client=client)
assert (record.status, len(record.directions)) == ("won", state.turn), record
refusal = play_moves.sync(state.id, client=client, body=models.MoveRequest(direction="UP"))
assert refusal.code == "game_over", refusal
print(f"the generated client won in {state.turn} moves; the optimum is {record.optimum.moves}")
