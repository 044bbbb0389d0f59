#!/usr/bin/env bash
source .ci/common.sh

cargo fmt --check
rustfmt --check examples/stdio/bot.rs
rustfmt --check --edition 2024 .ci/fuzz/fuzz_targets/*.rs
cargo clippy --all-targets -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --no-deps

# A module may use only those that src/lib.rs lists before it.
later=$(sed -nE 's/^(pub )?mod (\w+);/\2/p' src/lib.rs)
for module in $later; do
  later=$(tail -n +2 <<<"$later")
  [ -n "$later" ] || break
  if grep -rnE "crate::($(paste -sd '|' <<<"$later"))\b" src/"$module"*; then
    fail "$module uses a module below it"
  fi
done

prettier --config tests/browser/prettier.json --check --log-level warn web examples tests/browser tests/mcp
eslint --config tests/browser/eslint.config.mjs --max-warnings 0 web examples tests/browser tests/mcp
tsc --project tests/browser/tsconfig.json

ruff format --line-length 100 --check .ci examples tests/mcp
ruff check --line-length 100 --select E,F,I,B,UP .ci examples tests/mcp
for file in .ci/compatible.py examples/*/*.py; do mypy --strict "$file"; done

shellcheck --external-sources .ci/run .ci/*.sh .ci/*/*.sh examples/http/bot.sh
cc -std=c11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only examples/stdio/bot.c
luacheck --quiet --globals wrk init request "done" -- benches/server/requests.lua
