#!/usr/bin/env bash
source .ci/common.sh

cargo test
# C# has a step of its own, dotnet.
cargo test --test suite -- --ignored --skip judge::languages::csharp

# The game alone stays small.
cargo test --no-default-features
cargo tree --edges normal --no-default-features --prefix none | cut -d ' ' -f 1,2 | sort -u >"$scratch/packages"
[ "$(wc -l <"$scratch/packages")" -le 30 ] || fail "the game alone needs over 30 packages"
if grep -E '^(tokio|rusqlite|clap) ' "$scratch/packages"; then fail "the game alone needs the server's packages"; fi
