#!/usr/bin/env bash
# MCP's official conformance suite. It needs Node 22, which micromamba installs, so it runs only by name.
source .ci/common.sh

suite=$tools/conformance
[ -x "$suite/node/bin/node" ] || micromamba create -y -q -p "$suite/node" -c conda-forge 'nodejs>=22'
export PATH=$suite/node/bin:$suite/node_modules/.bin:$PATH
# The stable release does not know the protocol's revision of 2026 yet.
npm install --silent --prefix "$suite" @modelcontextprotocol/conformance@0.2.0-alpha.12

# The other scenarios need prompts, resources, logging, tasks, sessions, or the suite's own test tools.
scenarios=(server-initialize ping tools-list dns-rebinding-protection server-stateless caching http-header-validation)

start_in_memory
for scenario in "${scenarios[@]}"; do
  conformance server --url "$url/mcp" --scenario "$scenario" --expected-failures tests/mcp/conformance.yml
done
stop
