// The game that the worker steps, held to the server's, turn for turn.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { startServer } from "./harness.mjs";

// Node would take a file that ends in .js for CommonJS here.
const source = readFileSync("web/code/sandbox/game.js", "utf8");
const { PracticeGame } = await import(`data:text/javascript,${encodeURIComponent(source)}`);

const DIRECTIONS = ["UP", "DOWN", "LEFT", "RIGHT"];

let server;
before(async () => (server = await startServer("--create-rate", "0")));
after(() => server.stop());

/** Lehmer's generator, so that every run plays the same games. */
function seeded(state) {
  return (choices) => choices[(state = (state * 48271) % 2147483647) % choices.length];
}

/** Plays the autopilot's moves, with a random one now and then, and gives the reason of the ending. */
async function compare(body, slipsPerHundred, pick) {
  const { rules, maze } = await server.post("/v1/maps/check", body);
  if (!rules) return "unwinnable";
  const game = new PracticeGame(rules, maze);
  let state = await server.post("/v1/sessions", body);
  const path = `/v1/sessions/${state.id}`;
  for (let plan = []; ;) {
    const { turn, position, view } = state;
    const header = turn === 0 ? [`${rules.rows} ${rules.cols} ${rules.alarm ?? 0}`] : [];
    const where = `turn ${turn} of ${JSON.stringify(body)}`;
    assert.equal(game.input(), [...header, `${position.row} ${position.col}`, ...view, ""].join("\n"), where);
    assert.equal(game.isOver, state.status !== "playing", where);
    if (game.isOver) return state.reason;
    if (pick([...Array(100).keys()]) < slipsPerHundred) plan = [pick(DIRECTIONS)];
    if (plan.length === 0) plan = (await server.post(`${path}/hint`, { strategy: "bfs" })).directions;
    const direction = plan.shift();
    game.play(direction);
    state = await server.post(`${path}/moves`, { direction });
  }
}

for (const [mode, endings] of Object.entries({
  escape: ["alarm_expired", "escaped", "hit_wall", "out_of_fuel"],
  coverage: ["covered", "hit_wall", "out_of_fuel"],
})) {
  test(`the worker's views are the server's, in ${mode}`, async () => {
    const pick = seeded(25);
    const { generators } = await server.get("/v1/maps");
    const seen = new Set();
    for (let seed = 0; seed < 16; seed++) {
      const generated = {
        generator: pick(generators).name,
        rows: pick([7, 8, 9]),
        cols: pick([7, 10, 11]),
        seed,
      };
      const options = {
        mode,
        scan_radius: pick([1, 2, 3, 10]),
        walls: pick(["lose", "block"]),
        fuel: pick([40, 150]),
      };
      const maze = seed < 2 ? { map: "borderless", fuel: 150 } : generated;
      seen.add(await compare({ ...options, ...maze }, pick([0, 10, 40]), pick));
    }
    seen.delete("unwinnable");
    assert.deepEqual([...seen].sort(), endings);
  });
}
