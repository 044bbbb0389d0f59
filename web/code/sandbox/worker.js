// The worker in which a student's program runs. Its content security policy allows no request at all,
// so the page hands it every file as a blob, and the modules that it loads cannot import each other.

/** @import { Order, Report, Runtime } from "../types.d.ts" */

/** @type {Record<string, Blob>} */
let files;
/** @type {Runtime} */
let runtime;
/** @type {typeof import("./game.js") & typeof import("./referee.js")} */
let modules;

/** @type {(report: Report) => void} */
const report = postMessage.bind(globalThis);

/** @type {(name: string) => Promise<any>} */
function importFile(name) {
  return import(URL.createObjectURL(new Blob([files[name]], { type: "text/javascript" })));
}

/** @type {(order: Order) => Promise<void>} */
async function obey(order) {
  if (order.type === "start") {
    files = order.files;
    modules = { ...(await importFile("game.js")), ...(await importFile("referee.js")) };
    runtime = await (await importFile(`${order.language}.js`)).start(files, importFile);
    return;
  }
  const { source, rules, maze } = order;
  const referee = new modules.Referee(() => new modules.PracticeGame(rules, maze), report);
  const variables = {
    LABYRINTH_BOT_FUEL: String(rules.fuel),
    LABYRINTH_BOT_SCAN_RADIUS: String(rules.scan_radius),
    LABYRINTH_BOT_WALLS: rules.walls,
  };
  referee.exit(await runtime(source, variables, referee));
}

addEventListener("message", ({ data }) =>
  obey(data).then(
    () => report({ type: "ready" }),
    (error) => report({ type: "broken", text: String(error) }),
  ),
);
