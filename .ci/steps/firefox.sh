#!/usr/bin/env bash
# Not in the default run, as it installs a second browser: .ci/run container firefox
source .ci/common.sh

command -v firefox-esr >/dev/null || as_root apt-get install -y --no-install-recommends firefox-esr
npm ci --prefix tests/browser/firefox
node --test tests/browser/firefox/*.test.mjs
