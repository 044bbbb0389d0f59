// A starter bot over HTTP: node examples/http/bot.mjs [URL [MAP]]

/**
 * @typedef {object} State
 * @property {string} id
 * @property {string} watch_id
 * @property {string} status
 * @property {string | null} reason
 * @property {number} turn
 * @property {{row: number, col: number}} position
 * @property {{alarm: number}} rules
 * @property {number | null} alarm_left
 * @property {string[]} view
 */

const [url = "http://localhost:8080", map] = process.argv.slice(2);
const STEPS = Object.entries({ UP: [-1, 0], DOWN: [1, 0], LEFT: [0, -1], RIGHT: [0, 1] });

/** @type {(path: string, body: object) => Promise<State>} */
async function post(path, body) {
  const headers = { authorization: `Bearer ${process.env.LABYRINTH_KEY ?? ""}` };
  const reply = await fetch(url + path, { method: "POST", headers, body: JSON.stringify(body) });
  const json = await reply.json();
  if (!reply.ok) throw new Error(json.detail);
  return json;
}

/**
 * The shortest way to a `goal` symbol over known floor, or [] if there is none.
 * @type {(view: string[], start: {row: number, col: number}, goal: string) => string[]}
 */
function route(view, start, goal) {
  const queue = new Map([[`${start.row} ${start.col}`, { ...start, way: /** @type {string[]} */ ([]) }]]);
  for (const here of queue.values()) {
    for (const [name, [down, right]] of STEPS) {
      const [row, col, way] = [here.row + down, here.col + right, [...here.way, name]];
      const symbol = view[row]?.[col] ?? "#";
      if (symbol === goal) return way;
      if (".T".includes(symbol) && !queue.has(`${row} ${col}`)) queue.set(`${row} ${col}`, { row, col, way });
    }
  }
  return [];
}

/** @type {(state: State) => string[]} */
function plan({ view, position, rules, alarm_left }) {
  if (alarm_left !== null) return route(view, position, "T");
  const row = view.findIndex((line) => line.includes("C"));
  const wayBack = row < 0 ? [] : route(view, { row, col: view[row].indexOf("C") }, "T");
  if (wayBack.length > 0 && wayBack.length <= rules.alarm) return route(view, position, "C");
  return route(view, position, "?").slice(0, 1);
}

let state = await post("/v1/sessions", { map });
console.log(`watch at ${url}/watch/${state.watch_id}`);
while (state.status === "playing") {
  state = await post(`/v1/sessions/${state.id}/moves`, { directions: plan(state), turn: state.turn });
}
console.log(`${state.status} (${state.reason}) after ${state.turn} moves`);
process.exitCode = state.status === "won" ? 0 : 1;
