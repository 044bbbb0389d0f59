#!/usr/bin/env bash
# Every strategy must win every game. The first lines are the tables of docs/autopilot.md.
source .ci/common.sh

generators=(corridors backtracker rooms caves)

# Prints the mean moves of each generator's games.
means() {
  for generator in "${generators[@]}"; do
    "$LABYRINTH" eval --json --timeout 1m --generator "$generator" "$@" >"$scratch/games" || fail "a loss in: $generator $*"
    jq -j '.summary | " \(.moves / .games | round)" + if .optimum > 0 then " (\(100 * .moves / .optimum | round / 100)×)" else "" end + " |"' "$scratch/games"
  done
  echo
}

for mode in escape coverage; do
  for strategy in scout junctions bfs; do
    printf '| %s | %s |' "$mode" "$strategy"
    means --strategy "$strategy" --mode "$mode" --games 1000
  done
done

for mode in escape coverage; do
  for strategy in scout junctions bfs; do
    for radius in 1 10; do
      means --strategy "$strategy" --mode "$mode" --games 100 --scan-radius "$radius" >/dev/null
    done
    "$LABYRINTH" eval --strategy "$strategy" --mode "$mode" --generator caves --rows 256 --cols 256 --games 1 >/dev/null
  done
done
