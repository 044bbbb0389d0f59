"""examples/agent/exam.py against a stand-in for a model's endpoint."""

import json
import os
import re
import subprocess
import sys
import threading
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.request import Request, urlopen

URL = os.environ["SERVER_URL"]


def as_host(path, body=None):
    headers = {"Authorization": f"Bearer {os.environ['LABYRINTH_ADMIN_KEY']}"}
    with urlopen(Request(URL + path, body and json.dumps(body).encode(), headers)) as reply:
        return json.load(reply)


def tool_call(name, arguments):
    call = {"id": "call_1", "type": "function", "function": {"name": name, "arguments": arguments}}
    return {"role": "assistant", "content": None, "tool_calls": [call]}


def play_a_corridor(messages):
    """Walks right to C and left to T, from the text of the tools' results alone."""
    results = [it["content"] for it in messages if it["role"] == "tool"]
    seen = next((text for text in reversed(results) if text.startswith("Game ")), None)
    if seen is None:
        return tool_call("start_game", "")
    moves = "left" if "Alarm: running" in seen else "right"
    return tool_call(
        "move", json.dumps({"game": re.match(r"Game (\S+):", seen)[1], "moves": moves})
    )


class StandIn(BaseHTTPRequestHandler):
    """A mishap is a message, a status, or a status with its body."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["Authorization"], body))
        answer = self.server.mishaps.get(len(self.server.requests))
        if len(json.dumps(body["messages"])) > self.server.context:
            answer = (400, {"error": {"code": 400, "type": "exceed_context_size_error"}})
        answer = answer or play_a_corridor(body["messages"])
        if isinstance(answer, int):
            answer = (answer, {})
        elif isinstance(answer, dict):
            answer = (200, {"choices": [{"message": answer}]})
        self.send_response(answer[0])
        self.send_header("Retry-After", self.server.retry_after)
        self.end_headers()
        self.wfile.write(json.dumps(answer[1]).encode())

    def log_message(self, *_):
        pass


class Exam(unittest.TestCase):
    def setUp(self):
        self.name = self.id().rsplit(".test_")[-1][:32]
        layouts = [
            {"name": "two", "text": "1 3 2\nT.C"},
            {"name": "long", "text": "1 9 8\nT.......C"},
        ]
        as_host("/v1/contests", {"name": self.name, "layouts": layouts})
        self.key = as_host("/v1/players", {"name": self.name})["key"]
        self.model = HTTPServer(("127.0.0.1", 0), StandIn)
        self.model.requests, self.model.mishaps = [], {}
        self.model.context, self.model.retry_after = 10**6, "0"
        threading.Thread(target=self.model.serve_forever, args=[0.01]).start()
        self.addCleanup(self.model.server_close)
        self.addCleanup(self.model.shutdown)

    def sit(self, status, *flags):
        command = [sys.executable, "examples/agent/exam.py", f"{URL}/mcp?contest={self.name}"]
        command += ["--endpoint", f"http://127.0.0.1:{self.model.server_port}/v1"]
        keys = {"LABYRINTH_KEY": self.key, "OPENAI_API_KEY": "fake-key"}
        ran = subprocess.run(
            [*command, "--model", "stand-in", *flags],
            env=os.environ | keys,
            capture_output=True,
            text=True,
            timeout=120,
        )
        self.assertEqual(ran.returncode, status, ran.stderr)
        return ran

    def assert_won_all(self):
        (row,) = as_host(f"/v1/contests/{self.name}/standings")["standings"]
        self.assertEqual((row["name"], row["wins"], row["efficiency"]), (self.name, 2, 100))

    def test_survives_mishaps(self):
        self.model.mishaps = {
            2: 429,
            3: tool_call("move", '{"game": "cut off'),
            5: tool_call("teleport", "{}"),
            6: tool_call("move", "[]"),
            7: {"role": "assistant", "content": "Let me think."},
            8: 503,
        }
        self.assertIn("won 2", self.sit(0).stdout)
        self.assert_won_all()

        path, bearer, body = self.model.requests[3]
        self.assertEqual((path, bearer), ("/v1/chat/completions", "Bearer fake-key"))
        *_, call, error = body["messages"]
        self.assertEqual(call["tool_calls"][0]["function"]["arguments"], "{}")
        self.assertIn("JSON object", error["content"])
        self.assertNotIn(self.key, json.dumps(self.model.requests))

    def test_stops_at_the_cap_and_resumes(self):
        self.assertIn("stopped after 3 calls", self.sit(1, "--max-calls", "3").stderr)
        self.assertEqual(len(self.model.requests), 3)
        self.sit(0)
        self.assert_won_all()

    def test_a_wrong_key_costs_no_call(self):
        self.key = "wrong"
        self.assertIn("key", self.sit(2).stderr)
        self.assertEqual(self.model.requests, [])

    def test_a_refusing_endpoint_is_named(self):
        self.model.mishaps = {1: 401}
        self.assertIn("/v1/chat/completions answered 401", self.sit(2).stderr)

    def test_rules_outlast_the_history(self):
        self.sit(0, "--history", "3")
        self.assert_won_all()
        conversations = [body["messages"] for _, _, body in self.model.requests]
        self.assertEqual(max(map(len, conversations)), 2 + 2 * 3)
        for system, user, *exchanges in conversations:
            roles = [message["role"] for message in (system, user, *exchanges)]
            self.assertEqual(
                roles, ["system", "user"] + ["assistant", "tool"] * (len(roles) // 2 - 1)
            )
            self.assertEqual("Find the control room" in system["content"], bool(exchanges))

    def test_goes_on_after_an_overflow(self):
        self.model.context = 4500
        self.assertIn("exceed_context_size_error", self.sit(0).stderr)
        self.assert_won_all()

    def test_a_context_too_small_is_named(self):
        self.model.context = 500
        self.assertIn("exceed_context_size_error", self.sit(2).stderr.splitlines()[-1])
        self.assertEqual(len(self.model.requests), 3)

    def test_no_quota_is_shown_at_once(self):
        self.model.mishaps = {1: (429, {"error": {"code": "insufficient_quota"}})}
        self.assertIn("insufficient_quota", self.sit(2).stderr)
        self.assertEqual(len(self.model.requests), 1)

    def test_does_not_wait_a_day(self):
        self.model.mishaps, self.model.retry_after = {1: 429}, "86400"
        self.assertIn("a wait of 86400 s", self.sit(2).stderr)

    def test_survives_replies_with_no_choice(self):
        self.model.mishaps = {
            2: (200, {"choices": None, "error": {"message": "the provider is down"}}),
            4: (200, {"choices": [{"message": None}]}),
        }
        self.assertIn("the provider is down", self.sit(0).stderr)
        self.assert_won_all()
