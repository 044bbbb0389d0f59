#!/usr/bin/env bash
# The workflow, and its scripts for the binary and the wheel. It needs actionlint, and builds for
# minutes, so it runs only by name. The container step runs the script for the image.
source .ci/common.sh

actionlint
bash .ci/release/binary.sh
bash .ci/release/wheel.sh

tar -xzf target/dist/labyrinth-*-"$(rustc --print host-tuple)".tar.gz -C "$scratch"
cd "$(mktemp -d -p "$scratch")"
start "$scratch/labyrinth" serve --listen 127.0.0.1:0 --admin-key host-key
assert_serves_code_libraries
assert_contest_and_mcp "$scratch/labyrinth"
stop
