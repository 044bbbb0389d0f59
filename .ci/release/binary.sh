#!/usr/bin/env bash
# Packs the command for this machine's platform, with the libraries of /code beside it.
source .ci/release/common.sh

cargo build --release --locked
[ "$(target/release/labyrinth --version)" = "labyrinth $version" ]
rm -rf target/release/code-libraries
node vendor/fetch.mjs target/release/code-libraries
tar -czf "$dist/labyrinth-$version-$(rustc --print host-tuple).tar.gz" \
  README.md CHANGELOG.md docs examples -C target/release labyrinth code-libraries
