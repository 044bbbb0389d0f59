#!/usr/bin/env bash
# Each starter bot must win the bundled maps, but for the one that is tight on fuel.
source .ci/common.sh

maps=()
for file in maps/*.txt; do [ "$file" = maps/low-fuel.txt ] || maps+=("$file"); done

cc -O2 -o "$scratch/bot" examples/stdio/bot.c
"$LABYRINTH" eval "${maps[@]}" -- "$scratch/bot"
"$LABYRINTH" eval "${maps[@]}" -- python3 examples/stdio/bot.py
"$LABYRINTH" eval "${maps[@]}" -- node examples/stdio/codingame.cjs examples/stdio/bot.js

start_in_memory
for file in "${maps[@]}"; do
  map=$(basename "$file" .txt)
  python3 examples/http/bot.py "$url" "$map" | tail -n 1
  node examples/http/bot.mjs "$url" "$map" | tail -n 1
  sh examples/http/bot.sh "$url" "$map" | tail -n 1
done

key=$(curl -fsS "$url/v1/players" -d '{"name": "bfs"}' | jq -r .key)
"$LABYRINTH" run --ranked --games 100 --server "$url" --key "$key" -- "$LABYRINTH" bot --strategy bfs
curl -fsS "$url/v1/players/bfs?limit=1" | jq -e '.score + .margin < 80' >/dev/null || fail "bfs is not clearly below par"
stop
