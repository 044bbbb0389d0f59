#!/usr/bin/env bash
source .ci/common.sh

cargo fmt --check
rustfmt --check examples/stdio/bot.rs
rustfmt --check --edition 2024 .ci/fuzz/fuzz_targets/*.rs
cargo clippy --all-targets -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --no-deps

bash .ci/layers.sh
python .ci/links.py

prettier --config tests/browser/prettier.json --check --log-level warn web vendor examples tests/browser tests/mcp .ci/typescript
eslint --config tests/browser/eslint.config.mjs --max-warnings 0 web vendor examples tests/browser tests/mcp
tsc --project tests/browser/tsconfig.json

ruff format --line-length 100 --check .ci examples web tests/mcp tests/suite
ruff check --line-length 100 --select E,F,I,B,UP .ci examples web tests/mcp tests/suite
for file in .ci/compatible.py .ci/links.py examples/*/*.py web/code/sandbox/run.py; do mypy --strict "$file"; done

shellcheck --external-sources .ci/run .ci/*.sh .ci/*/*.sh examples/http/bot.sh
cc -std=c11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only examples/stdio/bot.c
luacheck --quiet --globals wrk init request "done" -- benches/server/requests.lua
