#!/usr/bin/env bash
# Not in the default list: it fuzzes each target for FUZZ_SECONDS, ten minutes unless set.
source .ci/common.sh

command -v cargo-fuzz >/dev/null || cargo install cargo-fuzz --locked

folder=.ci/fuzz
cargo clippy --quiet --manifest-path "$folder/Cargo.toml" -- -D warnings
# No code of ours is unsafe, so no sanitizer is needed, and stable Rust will do.
for target in $(cargo fuzz list --fuzz-dir "$folder"); do
  mkdir -p "$folder/corpus/$target"
  cargo fuzz run --fuzz-dir "$folder" --sanitizer none --debug-assertions "$target" \
    "$folder/corpus/$target" "$folder/seeds/$target" -- -max_total_time="${FUZZ_SECONDS:-600}" -timeout=10
done
