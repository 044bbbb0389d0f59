#!/usr/bin/env bash
# The official MCP clients play over HTTP and stdio.
source .ci/common.sh

start_in_memory
export SERVER_URL=$url
python3 -m unittest discover --start-directory tests/mcp
node --test tests/mcp/clients.test.mjs
stop
