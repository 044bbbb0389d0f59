#!/usr/bin/env bash
# Installs what the checks need beyond Rust and Node.
source .ci/common.sh

packages=(bubblewrap buildah chromium curl fonts-dejavu-core g++ gcc jq lua-check nginx openssl perl pgbouncer postgresql python3-venv rustc-web shellcheck)
if [ "$(dpkg-query -W -f '${db:Status-Status}\n' "${packages[@]}" 2>&1 | sort -u)" != installed ]; then
  as_root apt-get update
  as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends "${packages[@]}"
fi

# The judge's sandbox sees only the system's own folders, so a tool elsewhere on the PATH will not do.
[ -x /usr/bin/javac ] || as_root apt-get install -y --no-install-recommends default-jdk-headless
[ -x /usr/bin/node ] || [ -x /usr/local/bin/node ] || as_root apt-get install -y --no-install-recommends nodejs

python3 -m venv "$tools/venv"
"$tools/venv/bin/pip" install --quiet -r .ci/requirements.txt
npm ci --prefix tests/browser
npm ci --prefix tests/mcp
npm ci --prefix .ci/typescript
node vendor/fetch.mjs
