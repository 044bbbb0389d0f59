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

for origin in from-package from-git; do
  cd "$(mktemp -d -p "$scratch")"
  start "$scratch/$origin/bin/labyrinth" serve --listen 127.0.0.1:0 --admin-key host-key
  for path in / /assets/play/play.js /docs /docs/swagger-ui-bundle.js /openapi.yaml; do
    curl -fsS -o /dev/null "$url$path"
  done
  assert_autopilot_wins "$(new_game)"
  assert_contest_and_mcp "$scratch/$origin/bin/labyrinth"
  stop
done
