"""Lets a model behind an OpenAI-compatible endpoint sit an exam. It needs only Python 3.10.

The player's key comes from LABYRINTH_KEY, and the endpoint's from OPENAI_API_KEY.
"""

import argparse
import json
import os
import sys
import time
from collections import deque
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

Json = dict[str, Any]

REVISION = "2026-07-28"
RULES = "You are sitting a maze exam, and play it by calling tools. Nobody reads your replies."
START = "Call start_game, and win that game in as few moves as you can."
GO_ON = "Win the game {game} in as few moves as you can. look shows where you are."
NUDGE = "Nobody reads your replies. Go on by calling a tool."
TRIES = 8
MAX_PAUSE_SECONDS = 120
# The refusals of start_game that mean that no game is left.
EXAM_OVER = ("contest_done", "contest_closed")


class EndpointError(Exception):
    """The endpoint gave no message. The text has the start of what it sent instead."""

    def __init__(self, url: str, status: int, body: bytes, retry_after: str = "") -> None:
        super().__init__(f"{url} answered {status}: {body[:500].decode(errors='replace')!r}")
        try:
            error = json.loads(body)["error"]
            kinds = (error.get("code"), error.get("type"))
        except (ValueError, LookupError, TypeError, AttributeError):
            kinds = (None, None)
        # Servers share no code for a full context, so any bad request is tried again with less.
        self.may_be_overflow = status in (400, 413, 422) or "exceed_context_size_error" in kinds
        is_outage = status in (200, 408, 429) or status >= 500
        self.may_pass = is_outage and not self.may_be_overflow and "insufficient_quota" not in kinds
        self.retry_after = int(retry_after) if retry_after.isdecimal() else None


class Conversation:
    """What the model is shown of one game: the rules, and its latest exchanges."""

    def __init__(self, history: int) -> None:
        self.rules, self.task = RULES, START
        # An exchange is a message of the model's with its answers, which endpoints want together.
        self.exchanges: deque[list[Json]] = deque(maxlen=history)

    def begin_game(self, start: Json) -> None:
        """A server that drops old messages by itself, as Ollama does, keeps the system message."""
        self.task = GO_ON.format(game=start["game"])
        parts = [RULES, self.task, start["goal"], start["how_to_play"], start["legend"]]
        self.rules = "\n".join(parts)

    def messages(self) -> list[Json]:
        opening = [
            {"role": "system", "content": self.rules},
            {"role": "user", "content": self.task},
        ]
        return opening + [message for exchange in self.exchanges for message in exchange]

    def shorten(self) -> None:
        """Forgets the older half of the exchanges, and keeps no more than that from now on."""
        half = len(self.exchanges) // 2
        self.exchanges = deque(self.exchanges, maxlen=half) if half else deque(maxlen=1)


def post(url: str, key: str, body: Json, headers: dict[str, str]) -> bytes:
    request = Request(
        url, json.dumps(body).encode(), {"Content-Type": "application/json"} | headers
    )
    if key:
        request.add_unredirected_header("Authorization", f"Bearer {key}")
    with urlopen(request, timeout=600) as reply:
        return bytes(reply.read())


def mcp(url: str, method: str, **params: Any) -> Any:
    """This revision has no handshake: each request says who sends it."""
    headers = {
        "Accept": "application/json, text/event-stream",
        "MCP-Protocol-Version": REVISION,
        "Mcp-Method": method,
    }
    if "name" in params:
        headers["Mcp-Name"] = params["name"]
    params["_meta"] = {
        "io.modelcontextprotocol/protocolVersion": REVISION,
        "io.modelcontextprotocol/clientInfo": {"name": "exam.py", "version": "1"},
        "io.modelcontextprotocol/clientCapabilities": {},
    }
    body = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
    return json.loads(post(url, os.environ.get("LABYRINTH_KEY", ""), body, headers))["result"]


def call_tool(url: str, name: str, arguments: Any) -> tuple[str, Json]:
    """The text for the model, and the structured result for this script."""
    result = mcp(url, "tools/call", name=name, arguments=arguments)
    text, structured = result["content"][0]["text"], result["structuredContent"]
    error = structured.get("error")
    if error in ("unauthorized", "forbidden") or (error and name == "scorecard"):
        raise PermissionError(text)
    return text, structured


def complete(url: str, body: Json) -> Json:
    """Makes one request to the endpoint, and returns the model's message."""
    try:
        reply = post(url, os.environ.get("OPENAI_API_KEY", ""), body, {})
    except HTTPError as error:
        retry_after = error.headers.get("Retry-After", "")
        raise EndpointError(url, error.code, error.read(), retry_after) from None
    try:
        return {**json.loads(reply)["choices"][0]["message"]}
    except (ValueError, LookupError, TypeError):
        # Some gateways report an outage this way.
        raise EndpointError(url, 200, reply) from None


def ask_model(url: str, body: Json, conversation: Conversation) -> Json:
    """The model's next message. An overflow shortens the history, and an outage is waited out."""
    failures = 0
    while True:
        pause = 2**failures
        try:
            return complete(url, body | {"messages": conversation.messages()})
        except EndpointError as error:
            if error.may_be_overflow and conversation.exchanges:
                print(f"{error}; trying with fewer messages", file=sys.stderr)
                conversation.shorten()
                continue
            if not error.may_pass:
                raise
            pause, cause = pause if error.retry_after is None else error.retry_after, str(error)
        except (OSError, HTTPException) as error:
            cause = f"{url} failed with {error!r}"
        failures += 1
        if failures == TRIES:
            raise ConnectionError(f"{cause}, the last of {TRIES} failures in a row")
        if pause > MAX_PAUSE_SECONDS:
            raise ConnectionError(f"{cause}, and asks for a wait of {pause} s; run again later")
        print(f"{cause}; waiting {pause} s", file=sys.stderr)
        time.sleep(pause)


def answer_call(url: str, names: list[str], call: Json) -> tuple[str, Json]:
    """Runs a tool call of the model's, unless it is malformed."""
    function = call.get("function") or {}
    name, arguments = function.get("name"), function.get("arguments") or {}
    try:
        arguments = json.loads(arguments) if isinstance(arguments, str) else arguments
    except ValueError:
        arguments = None
    is_sound = name in names and isinstance(arguments, dict)
    # Some endpoints refuse a conversation that holds a malformed call, so it is written anew.
    call["type"] = "function"
    call["function"] = {
        "name": name or "unnamed",
        "arguments": json.dumps(arguments if is_sound else {}),
    }
    if not is_sound:
        return f"Error: call one of {', '.join(names)}, with a JSON object as its arguments.", {}
    return call_tool(url, str(name), arguments)


def sit_exam(url: str, endpoint: str, model: str, max_calls: int, history: int) -> bool:
    """Plays until no game is left, or the model has been called max_calls times."""
    listed = mcp(url, "tools/list")["tools"]
    names = [tool["name"] for tool in listed]
    functions = [
        {"name": it["name"], "description": it["description"], "parameters": it["inputSchema"]}
        for it in listed
    ]
    tools = [{"type": "function", "function": function} for function in functions]
    completions = f"{endpoint.rstrip('/')}/chat/completions"
    conversation = Conversation(history)
    for number in range(max_calls):
        reply = ask_model(completions, {"model": model, "tools": tools}, conversation)
        calls = reply.get("tool_calls") or []
        if not calls:
            said = {"role": "assistant", "content": reply.get("content") or "…"}
            conversation.exchanges.append([said, {"role": "user", "content": NUDGE}])
            continue
        exchange, has_ended = [reply], False
        for call in calls:
            call["id"] = call.get("id") or f"call_{number}_{len(exchange)}"
            text, result = answer_call(url, names, call)
            exchange.append({"role": "tool", "tool_call_id": call["id"], "content": text})
            if result.get("error") in EXAM_OVER:
                return True
            if "goal" in result:
                print(f"watch at {result['watch_url']}", flush=True)
                conversation.begin_game(result)
            has_ended |= result.get("status") in ("won", "lost")
        conversation.exchanges.append(exchange)
        if has_ended:
            conversation = Conversation(history)
    return False


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="such as 'http://localhost:8080/mcp?contest=exam'")
    parser.add_argument("--model", required=True)
    default_endpoint = os.environ.get("OPENAI_BASE_URL", "http://localhost:11434/v1")
    parser.add_argument("--endpoint", default=default_endpoint, help="default: %(default)s")
    parser.add_argument("--max-calls", type=int, default=500, help="default: %(default)s")
    history_help = "how many of its latest replies the model is shown; default: %(default)s"
    parser.add_argument("--history", type=int, default=8, help=history_help)
    args = parser.parse_args()
    if args.history < 1:
        parser.error("--history must be at least 1")
    if "contest=" not in args.url:
        parser.error("the url must name the exam, as in /mcp?contest=NAME")
    try:
        # A wrong key or contest shows here, before the model costs anything.
        call_tool(args.url, "scorecard", {})
        is_done = sit_exam(args.url, args.endpoint, args.model, args.max_calls, args.history)
        print(call_tool(args.url, "scorecard", {})[0])
    except HTTPError as error:
        print(f"{error.url} answered {error.code}: {error.read(500)!r}", file=sys.stderr)
        return 2
    except (EndpointError, OSError) as error:
        print(f"the exam could not go on: {error}", file=sys.stderr)
        return 2
    except (HTTPException, ValueError, LookupError, TypeError, AttributeError) as error:
        print(f"a reply could not be read: {error!r}", file=sys.stderr)
        return 2
    if not is_done:
        print(f"stopped after {args.max_calls} calls; run again to go on", file=sys.stderr)
    return 0 if is_done else 1


if __name__ == "__main__":
    sys.exit(main())
