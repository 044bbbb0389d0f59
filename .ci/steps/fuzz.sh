#!/usr/bin/env bash
# Not in the default list: it fuzzes each target for FUZZ_SECONDS, ten minutes unless set.
source .ci/common.sh

command -v cargo-fuzz >/dev/null || cargo install cargo-fuzz --locked

# No code of ours is unsafe, so no sanitizer is needed, and stable Rust will do.
for target in $(cargo fuzz list); do
  mkdir -p "fuzz/corpus/$target"
  cargo fuzz run --sanitizer none --debug-assertions "$target" "fuzz/corpus/$target" "fuzz/seeds/$target" \
    -- -max_total_time="${FUZZ_SECONDS:-600}" -timeout=10
done
