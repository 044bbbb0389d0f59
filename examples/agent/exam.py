"""Lets a model behind an OpenAI-compatible endpoint sit an exam. It needs only Python 3.10.

The player's key comes from LABYRINTH_KEY, and the endpoint's from OPENAI_API_KEY.
"""

import argparse
import json
import os
import sys
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

Json = dict[str, Any]

REVISION = "2026-07-28"
PROMPT = (
    "You are sitting a maze exam. Call start_game, and win that game in as few moves as you can."
)
NUDGE = "Nobody reads your replies. Go on by calling a tool."
TRIES = 8
# The refusals of start_game that mean that no game is left.
EXAM_OVER = ("contest_done", "contest_closed")


def post(url: str, key: str, body: Json, headers: dict[str, str]) -> Any:
    request = Request(
        url, json.dumps(body).encode(), {"Content-Type": "application/json"} | headers
    )
    if key:
        request.add_unredirected_header("Authorization", f"Bearer {key}")
    with urlopen(request, timeout=600) as reply:
        return json.load(reply)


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
    return post(url, os.environ.get("LABYRINTH_KEY", ""), body, headers)["result"]


def call_tool(url: str, name: str, arguments: Any) -> tuple[str, Json]:
    """The text for the model, and the structured result for this script."""
    result = mcp(url, "tools/call", name=name, arguments=arguments)
    text, structured = result["content"][0]["text"], result["structuredContent"]
    error = structured.get("error")
    if error in ("unauthorized", "forbidden") or (error and name == "scorecard"):
        raise PermissionError(text)
    return text, structured


def ask_model(endpoint: str, body: Json) -> Any:
    """The model's next message. Rate limits and outages are waited out."""
    url = f"{endpoint.rstrip('/')}/chat/completions"
    for failures in range(TRIES):
        pause = 2**failures
        try:
            return post(url, os.environ.get("OPENAI_API_KEY", ""), body, {})["choices"][0][
                "message"
            ]
        except HTTPError as error:
            if error.code != 429 and error.code < 500:
                raise
            asked = error.headers.get("Retry-After", "")
            pause, cause = int(asked) if asked.isdecimal() else pause, str(error)
        except (OSError, HTTPException) as error:
            cause = str(error)
        print(f"the endpoint failed with {cause!r}; waiting {pause} s", file=sys.stderr)
        time.sleep(pause)
    raise ConnectionError(f"{url} failed {TRIES} times in a row")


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


def sit_exam(url: str, endpoint: str, model: str, max_calls: int) -> bool:
    """Plays until no game is left, or the model has been called max_calls times."""
    listed = mcp(url, "tools/list")["tools"]
    names = [tool["name"] for tool in listed]
    functions = [
        {"name": it["name"], "description": it["description"], "parameters": it["inputSchema"]}
        for it in listed
    ]
    tools = [{"type": "function", "function": function} for function in functions]
    messages: list[Json] = []
    for _ in range(max_calls):
        messages = messages or [{"role": "user", "content": PROMPT}]
        reply = ask_model(endpoint, {"model": model, "messages": messages, "tools": tools})
        calls = reply.get("tool_calls") or []
        if not calls:
            said = {"role": "assistant", "content": reply.get("content") or "…"}
            messages += [said, {"role": "user", "content": NUDGE}]
            continue
        messages.append(reply)
        has_ended = False
        for call in calls:
            call["id"] = call.get("id") or f"call_{len(messages)}"
            text, result = answer_call(url, names, call)
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": text})
            if result.get("error") in EXAM_OVER:
                return True
            if result.get("watch_url"):
                print(f"watch at {result['watch_url']}", flush=True)
            has_ended |= result.get("status") in ("won", "lost")
        if has_ended:
            # Each game is a conversation of its own, so that the context stays short.
            messages = []
    return False


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("url", help="such as 'http://localhost:8080/mcp?contest=exam'")
    parser.add_argument("--model", required=True)
    default_endpoint = os.environ.get("OPENAI_BASE_URL", "http://localhost:11434/v1")
    parser.add_argument("--endpoint", default=default_endpoint, help="default: %(default)s")
    parser.add_argument("--max-calls", type=int, default=500, help="default: %(default)s")
    args = parser.parse_args()
    if "contest=" not in args.url:
        parser.error("the url must name the exam, as in /mcp?contest=NAME")
    try:
        # A wrong key or contest shows here, before the model costs anything.
        call_tool(args.url, "scorecard", {})
        is_done = sit_exam(args.url, args.endpoint, args.model, args.max_calls)
        print(call_tool(args.url, "scorecard", {})[0])
    except HTTPError as error:
        print(f"{error.url} answered {error.code}: {error.read(500)!r}", file=sys.stderr)
        return 2
    except (OSError, HTTPException, ValueError, LookupError) as error:
        print(f"the exam could not go on: {error!r}", file=sys.stderr)
        return 2
    if not is_done:
        print(f"stopped after {args.max_calls} calls; run again to go on", file=sys.stderr)
    return 0 if is_done else 1


if __name__ == "__main__":
    sys.exit(main())
