// A starter bot in CodinGame's JavaScript:
// labyrinth run -- node examples/stdio/codingame.cjs examples/stdio/bot.js

/** @type {{readline: () => string, print: (line: string) => void}} */
const { readline, print } = /** @type {any} */ (globalThis);

const [rows, cols, alarm] = readline().split(" ").map(Number);
// The view is one string, with a wall in place of each line break.
const width = cols + 1;
const STEPS = Object.entries({ UP: -width, DOWN: width, LEFT: -1, RIGHT: 1 });

/**
 * The shortest way to a `goal` symbol over known floor, if there is one.
 * @type {(view: string, start: number, goal: string) => string[] | undefined}
 */
function route(view, start, goal) {
  const ways = new Map([[start, /** @type {string[]} */ ([])]]);
  for (const [here, way] of ways) {
    for (const [name, step] of STEPS) {
      const symbol = view[here + step] ?? "#";
      if (symbol === goal) return [...way, name];
      if (".T".includes(symbol) && !ways.has(here + step)) ways.set(here + step, [...way, name]);
    }
  }
}

for (let goal = "?"; ;) {
  const [row, col] = readline().split(" ").map(Number);
  const view = Array.from({ length: rows }, readline).join("#");
  const [player, room] = [row * width + col, view.indexOf("C")];
  if (player === room) goal = "T";
  else if (goal === "?" && room >= 0 && (route(view, room, "T")?.length ?? Infinity) <= alarm) goal = "C";
  print(route(view, player, goal)?.[0] ?? "UP");
}
