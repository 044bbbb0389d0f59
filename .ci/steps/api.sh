#!/usr/bin/env bash
# The spec: no breaking change, no reply outside it, and good enough to generate a client from.
source .ci/common.sh

python -m unittest discover --start-directory .ci
for released in tests/fixtures/*/openapi.yaml; do python .ci/compatible.py "$released" openapi.yaml; done

export LABYRINTH_ADMIN_KEY=host-key LABYRINTH_JUDGE_KEY=judge-key
start_in_memory
spec=$PWD/openapi.yaml
cp -R .ci/generated_client.py .ci/typescript "$scratch"
cd "$scratch"

(
  cd typescript
  npx openapi-typescript "$spec" --output schema.d.ts
  npx tsc
  node client.js "$url" host-key judge-key
)

# The generator cannot send CSV, and warns that it leaves that form out. Any other warning is a fault.
openapi-python-client generate --path "$spec" --meta none --output-path labyrinth_client 2>&1 | tee report
[ "$(grep -c WARNING report)" = "$(grep -c 'Unsupported content type text/csv' report)" ] || fail "the generator warned"
# This one module is the generator's own code, in which the spec has no part.
printf '[mypy]\n[mypy-labyrinth_client.client]\nignore_errors = True\n' >mypy.ini
mypy --strict labyrinth_client generated_client.py
python generated_client.py "$url" host-key judge-key

# Each pass ends with a new server, as the fuzzer's wrong keys may get this address blocked.
fuzz() {
  schemathesis run "$spec" --url "$url" --seed 1 --max-examples 60 --checks \
    not_a_server_error,status_code_conformance,content_type_conformance,response_headers_conformance,response_schema_conformance \
    "$@"
  stop
  start_in_memory
}

fuzz --exclude-operation-id watch_events

# A live game's stream never ends, so the fuzzer gets the stream of a finished one.
finished=$(curl -fsS -X POST "$url$(new_game)/resign" | jq -r .watch_id)
printf '[parameters]\n"path.watch_id" = "%s"\n' "$finished" >schemathesis.toml
fuzz --include-operation-id watch_events --phases fuzzing

# Once more on a game and a player that exist, to get past the 404s.
live=$(curl -fsS "$url/v1/sessions" -d '{"rows": 99, "cols": 99, "mode": "coverage"}')
curl -fsS -o /dev/null "$url/v1/players" -d '{"name": "somebody-real"}'
jq -r '"[parameters]", "\"path.id\" = \"\(.id)\"", "\"path.watch_id\" = \"\(.watch_id)\"",
  "\"path.name\" = \"somebody-real\""' <<<"$live" >schemathesis.toml
fuzz --exclude-operation-id-regex 'watch_events|delete_session|resign' --phases coverage,fuzzing

# And as the host, on a contest and a player that exist.
curl -fsS -o /dev/null "$url/v1/players" -d '{"name": "somebody-real"}'
curl -fsS -o /dev/null "$url/v1/contests" -H "Authorization: Bearer host-key" -d '{"name": "somebody-real", "games": 2}'
fuzz --header "Authorization: Bearer host-key" --include-tag host --include-tag contests \
  --exclude-method DELETE --phases coverage,fuzzing --max-examples 25
stop
