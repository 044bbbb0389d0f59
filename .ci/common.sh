# shellcheck shell=bash
# What the steps share. They run from the project's root.
set -euo pipefail

tools=$PWD/target/ci
# The container step leaves the image's optimised binary here. LABYRINTH names another.
export LABYRINTH=${LABYRINTH:-$tools/labyrinth}
export PATH=$tools/venv/bin:$PWD/tests/browser/node_modules/.bin:$PATH

scratch=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT

fail() {
  echo "failed: $*" >&2
  exit 1
}

as_root() {
  if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

# Runs a command that starts a server, and sets $url and $server.
start() {
  : >"$scratch/out"
  "$@" >"$scratch/out" 2>"$scratch/log" &
  server=$!
  for _ in $(seq 600); do
    url=$(sed -n 's/^listening on //p' "$scratch/out")
    [ -z "$url" ] || return 0
    kill -0 "$server" || break
    sleep 0.1
  done
  fail "the server did not start: $(cat "$scratch/log")"
}

start_in_memory() {
  start "$LABYRINTH" serve --listen 127.0.0.1:0 --database :memory: --create-rate 0
}

stop() {
  kill "$server"
  wait "$server"
  server=
}

# Creates a game on the map `corridor`, and prints its path.
new_game() {
  echo "/v1/sessions/$(curl -fsS "$url/v1/sessions" -d '{"map": "corridor"}' | jq -r .id)"
}

# A starter bot over stdio must win every bundled map.
assert_starter_wins() {
  "$LABYRINTH" eval maps --worst 0 -- "$@" || fail "$* lost a game"
}

assert_autopilot_wins() {
  [ "$(curl -fsS -X POST "$url$1/autopilot" | jq -r .status)" = won ] || fail "the game was not won"
}

# The server at $url must have its own copy of Python for the page /code.
assert_serves_code_libraries() {
  local version
  version=$(curl -fsS "$url/assets/code/libraries.json" | jq -r .packages.pyodide.version)
  curl -fsS -o /dev/null "$url/code/libraries/pyodide@$version/pyodide.asm.wasm" || fail "/code has no Python"
}

# Runs a contest on the server at $url, whose admin key is host-key, and starts a game over MCP.
# The arguments are the command line of `labyrinth`.
assert_contest_and_mcp() {
  local host=(--server "$url" --admin-key host-key) key
  key=$("$@" players add entrant "${host[@]}")
  "$@" contest create cup --games 2 --closes 1h "${host[@]}" >/dev/null
  "$@" run --contest cup --server "$url" --key "$key" -- "${!#}" bot >/dev/null
  "$@" contest results cup "${host[@]}" | grep '^1,entrant,,,,2,2,' || fail "the contest was not won"
  curl -fsS "$url/mcp" -H 'Content-Type: application/json' -H 'Accept: application/json, text/event-stream' \
    -d '{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "start_game"}}' |
    jq -e '.result.structuredContent.status == "playing"' >/dev/null || fail "MCP started no game"
}
