#!/bin/sh
# A starter bot over HTTP, with curl and jq: sh examples/http/bot.sh [URL [MAP]]
set -eu
url=${1:-http://localhost:8080}

post() {
  curl -sS -H "Authorization: Bearer ${LABYRINTH_KEY:-}" "$url$1" -d "$2" |
    jq -c 'if .detail then .detail + "\n" | halt_error(2) else . end'
}

# Prints the next request, or nothing once the game is over.
plan() {
  jq -c '
    # The view is one array, with a wall in place of each line break.
    (.view | join("#") / "") as $cells | (.rules.cols + 1) as $width |

    # The shortest way from a cell to a $goal symbol over known floor, or null.
    def route($goal):
      {queue: [{at: ., way: []}], reached: {}} | until(.found or .queue == [];
        .queue[0] as $here | .queue |= .[1:] |
        reduce (["UP", -$width], ["DOWN", $width], ["LEFT", -1], ["RIGHT", 1]) as [$name, $step] (.;
          {at: ($here.at + $step), way: ($here.way + [$name])} as $next |
          if $next.at < 0 or .reached["\($next.at)"] then .
          elif $cells[$next.at] == $goal then .found //= $next.way
          elif $cells[$next.at] | IN(".", "T") then .queue += [$next] | .reached["\($next.at)"] = true
          else . end)
      ) | .found;

    select(.status == "playing") |
    (.position.row * $width + .position.col) as $player |
    ($cells | index("C") | if . then route("T") else null end) as $way_back |
    {turn, directions: (
      if .alarm_left then $player | route("T")
      elif $way_back and ($way_back | length) <= .rules.alarm then $player | route("C")
      else $player | route("?")[:-1] end
    )}'
}

state=$(post /v1/sessions "$(jq -n --arg map "${2:-}" '{map: ($map | select(. != "") // null)}')")
id=$(echo "$state" | jq -r .id)
echo "watch at $url/watch/$(echo "$state" | jq -r .watch_id)"
while moves=$(echo "$state" | plan) && [ -n "$moves" ]; do
  state=$(post "/v1/sessions/$id/moves" "$moves")
done
echo "$state" | jq -r '"\(.status) (\(.reason)) after \(.turn) moves"'
[ "$(echo "$state" | jq -r .status)" = won ]
