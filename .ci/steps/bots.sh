#!/usr/bin/env bash
# The starter bots. That in C# has a step of its own, dotnet.
source .ci/common.sh

assert_starter_wins python3 examples/stdio/bot.py
assert_starter_wins node examples/stdio/codingame.cjs examples/stdio/bot.js
cc -O2 -o "$scratch/c" examples/stdio/bot.c
c++ -Wall -Wextra -Wpedantic -Werror -o "$scratch/cpp" examples/stdio/bot.cpp
clippy-driver -D warnings -o "$scratch/rust" examples/stdio/bot.rs
for bot in c cpp rust; do assert_starter_wins "$scratch/$bot"; done
javac -Xlint:all -Werror -d "$scratch" examples/stdio/Bot.java
assert_starter_wins java -cp "$scratch" Bot

start_in_memory
for file in maps/*.txt; do
  map=$(basename "$file" .txt)
  python3 examples/http/bot.py "$url" "$map" | tail -n 1
  node examples/http/bot.mjs "$url" "$map" | tail -n 1
  sh examples/http/bot.sh "$url" "$map" | tail -n 1
done

key=$(curl -fsS "$url/v1/players" -d '{"name": "bfs"}' | jq -r .key)
"$LABYRINTH" run --ranked --games 100 --server "$url" --key "$key" -- "$LABYRINTH" bot --strategy bfs
curl -fsS "$url/v1/players/bfs?limit=1" | jq -e '.score + .margin < 80' >/dev/null || fail "bfs is not clearly below par"
stop
