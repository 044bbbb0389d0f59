#!/usr/bin/env bash
source .ci/common.sh

cargo test
cargo test --test suite -- --ignored
