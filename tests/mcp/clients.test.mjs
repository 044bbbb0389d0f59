// The official TypeScript client wins a game over each transport, with each kind of handshake.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const transports = {
  http: () => new StreamableHTTPClientTransport(new URL(`${process.env.SERVER_URL}/mcp`)),
  stdio: () => new StdioClientTransport({ command: process.env.LABYRINTH, args: ["mcp"] }),
};
const revisions = { legacy: "2025-11-25", auto: "2026-07-28" };

for (const [name, transport] of Object.entries(transports)) {
  for (const [mode, revision] of Object.entries(revisions)) {
    test(`${revision} over ${name}`, async (t) => {
      const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
      await client.connect(transport());
      t.after(() => client.close());
      assert.equal(client.getNegotiatedProtocolVersion(), revision);

      const { tools } = await client.listTools();
      assert.deepEqual(
        tools.map((tool) => tool.name),
        ["start_game", "move", "look", "give_up", ...(name === "stdio" ? ["scorecard"] : [])],
      );

      const call = (name, args) => client.callTool({ name, arguments: args });
      const { game } = (await call("start_game", { map: "corridor" })).structuredContent;
      assert.ok((await call("move", { game, moves: "sideways" })).isError);
      const last = await call("move", { game, moves: "R7 L7", turn: 0 });
      assert.equal(last.structuredContent.status, "won");
      assert.match(last.content[0].text, /You won \(escaped\) after 14 moves/);
    });
  }
}
