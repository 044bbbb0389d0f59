"""Uses the API through a client that openapi-python-client generated from the spec.

Usage: generated_client.py URL ADMIN_KEY JUDGE_KEY
"""

import io
import re
import sys
import uuid
from datetime import UTC, datetime, timedelta
from typing import TypeVar

from labyrinth_client import AuthenticatedClient, Client, models
from labyrinth_client.api.contests import get_standings
from labyrinth_client.api.host import create_contest, edit_contest, import_players
from labyrinth_client.api.judge import send_heartbeat
from labyrinth_client.api.programs import create_submission
from labyrinth_client.api.sessions import create_session, get_hint, get_replay, play_moves
from labyrinth_client.types import File

T = TypeVar("T")

url, admin_key, judge_key = sys.argv[1:]
anyone = Client(base_url=url, raise_on_unexpected_status=True)


def bearing(key: str) -> AuthenticatedClient:
    return AuthenticatedClient(base_url=url, token=key, raise_on_unexpected_status=True)


def success(reply: T | models.Problem | None) -> T:
    assert reply is not None and not isinstance(reply, models.Problem), reply
    return reply


def play_a_game() -> None:
    request = models.SessionRequest(generator="rooms", seed=7, fuel=None)
    state = success(create_session.sync(client=anyone, body=request))
    while state.status is models.Status.PLAYING:
        hint = success(get_hint.sync(state.id, client=anyone, body=models.HintRequest()))
        moves = models.MoveRequest(directions=hint.directions, turn=state.turn)
        state = success(play_moves.sync(state.id, client=anyone, body=moves))
    record = success(get_replay.sync(state.id, client=anyone))
    assert (record.status, len(record.directions)) == ("won", state.turn), record

    late = models.MoveRequest(direction=models.Direction.UP)
    refusal = play_moves.sync(state.id, client=anyone, body=late)
    assert isinstance(refusal, models.Problem) and refusal.code == "game_over", refusal


def import_a_class(host: AuthenticatedClient) -> AuthenticatedClient:
    """Imports a class of one, and returns a client with that player's key."""
    class_list = File(payload=io.BytesIO(b"name\nAda Python\n"))
    key = re.search(r"lab_\w+", str(success(import_players.sync(client=host, body=class_list))))
    assert key
    return bearing(key[0])


def hand_in_a_program(host: AuthenticatedClient, player: AuthenticatedClient) -> None:
    # The server takes programs once a judge has called in. None needs to run for this check.
    languages = [models.Language(name="python", version="stand-in", extension="py")]
    heartbeat = models.Heartbeat(judge=uuid.uuid4(), languages=languages, leases=[])
    success(send_heartbeat.sync(client=bearing(judge_key), body=heartbeat))
    contest = models.ContestRequest(name="python-code", games=1, entry=models.Entry.CODE)
    success(create_contest.sync(client=host, body=contest))
    program = models.Program(language="python", source="print('UP')")
    submission = success(create_submission.sync(contest.name, client=player, body=program))
    assert submission.state is models.ProgramState.QUEUED, submission


def read_the_standings(host: AuthenticatedClient, player: AuthenticatedClient) -> None:
    name, layouts = "python-play", [models.Layout(name="short", text="1 2 1\nTC")]
    success(create_contest.sync(client=host, body=models.ContestRequest(name, layouts=layouts)))
    tomorrow = datetime.now(UTC).replace(microsecond=0) + timedelta(days=1)
    changes = models.ContestChanges(closes_at=tomorrow)
    assert success(edit_contest.sync(name, client=host, body=changes)).closes_at == tomorrow

    state = success(create_session.sync(client=player, body=models.SessionRequest(contest=name)))
    moves = models.MoveRequest(directions=[models.Direction.RIGHT, models.Direction.LEFT])
    success(play_moves.sync(state.id, client=anyone, body=moves, view=models.View.SCAN))
    standings = success(get_standings.sync(name, client=anyone)).standings
    assert [(row.rank, row.wins) for row in standings] == [(1, 1)], standings


play_a_game()
host = bearing(admin_key)
player = import_a_class(host)
hand_in_a_program(host, player)
read_the_standings(host, player)
print("the generated Python client played, handed in a program and read the standings")
