"""The official Python client wins a game over each transport, with each kind of handshake."""

import asyncio
import os
import unittest

from mcp import Client, StdioServerParameters

SERVERS = {
    "http": f"{os.environ['SERVER_URL']}/mcp",
    "stdio": StdioServerParameters(command=os.environ["LABYRINTH"], args=["mcp"]),
}
REVISIONS = {"legacy": "2025-11-25", "auto": "2026-07-28", "2026-07-28": "2026-07-28"}


class OfficialClient(unittest.TestCase):
    def test_lists_the_tools_and_wins(self):
        for transport in SERVERS:
            for mode in REVISIONS:
                with self.subTest(transport=transport, mode=mode):
                    asyncio.run(self.connect_and_play(transport, mode))

    async def connect_and_play(self, transport, mode):
        async with Client(SERVERS[transport], mode=mode) as client:
            self.assertEqual(client.protocol_version, REVISIONS[mode])
            await self.play(client, has_scorecard=transport == "stdio")

    async def play(self, client, has_scorecard):
        names = [tool.name for tool in (await client.list_tools()).tools]
        expected = ["start_game", "move", "look", "give_up"] + ["scorecard"] * has_scorecard
        self.assertEqual(names, expected)

        started = await client.call_tool("start_game", {"map": "corridor"})
        game = started.structured_content["game"]
        slip = await client.call_tool("move", {"game": game, "moves": "sideways"})
        self.assertTrue(slip.is_error)
        last = await client.call_tool("move", {"game": game, "moves": "R7 L7", "turn": 0})
        self.assertEqual(last.structured_content["status"], "won")
        self.assertIn("You won (escaped) after 14 moves", last.content[0].text)
