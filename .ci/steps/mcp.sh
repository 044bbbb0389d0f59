#!/usr/bin/env bash
# The official MCP clients play over HTTP and stdio, and the example sits an exam.
source .ci/common.sh

export LABYRINTH_ADMIN_KEY=a-fake-key-for-the-host
start_in_memory
export SERVER_URL=$url
python3 -m unittest discover --start-directory tests/mcp
node --test tests/mcp/clients.test.mjs
stop
