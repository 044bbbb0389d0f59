#!/usr/bin/env bash
# A binary installed from the package, or from git, needs no file of the project.
source .ci/common.sh

project=$PWD
install=(cargo install --quiet --debug --locked --target-dir "$project/target")
cargo package --quiet --no-verify --allow-dirty
tar -xzf target/package/labyrinth-*.crate -C "$scratch"
"${install[@]}" --root "$scratch/from-package" --path "$scratch"/labyrinth-*
"${install[@]}" --root "$scratch/from-git" --git "file://$project"
rm -r "$scratch"/labyrinth-*

assert_judges() {
  local host=(--server "$url" --admin-key host-key) key
  key=$("$1" players add student "${host[@]}")
  "$1" contest create homework --code --games 2 "${host[@]}" >/dev/null
  "$1" submit "$project/examples/stdio/bot.py" --contest homework --server "$url" --key "$key"
  "$1" contest results homework "${host[@]}" | grep '^1,student,,,,2,2,' || fail "the program was not judged"
}

for origin in from-package from-git; do
  cd "$(mktemp -d -p "$scratch")"
  start "$scratch/$origin/bin/labyrinth" serve --listen 127.0.0.1:0 --admin-key host-key \
    --judge --languages "$project/tests/browser/python-only.toml"
  for path in / /assets/play/play.js /code /assets/code/sandbox/run.py /docs /docs/swagger-ui-bundle.js /openapi.yaml; do
    curl -fsS -o /dev/null "$url$path"
  done
  assert_autopilot_wins "$(new_game)"
  assert_contest_and_mcp "$scratch/$origin/bin/labyrinth"
  assert_judges "$scratch/$origin/bin/labyrinth"
  stop
done
