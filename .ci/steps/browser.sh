#!/usr/bin/env bash
source .ci/common.sh

node --test --test-concurrency 2 tests/browser/*.test.mjs
