#!/usr/bin/env bash
source .ci/common.sh

node --test tests/browser/page.test.mjs
