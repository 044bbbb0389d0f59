#!/usr/bin/env bash
# Packs the command for this machine's platform.
source .ci/release/common.sh

cargo build --release --locked
[ "$(target/release/labyrinth --version)" = "labyrinth $version" ]
tar -czf "$dist/labyrinth-$version-$(rustc --print host-tuple).tar.gz" \
  README.md CHANGELOG.md docs examples -C target/release labyrinth
