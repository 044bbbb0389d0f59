// The page for spectators: live while the game runs, then a replay. A replay file is this page with the
// record inside.

import { call, isProblem } from "../lib/api.js";
import { copyOnClick, definitions, find, make, setText, showDeadEnd, showProblem } from "../lib/dom.js";
import { historyOfRecord, walk } from "../lib/game-history.js";
import { GameView } from "../lib/game-view.js";
import { adminKey, isKeyRefused, playerKey } from "../lib/keys.js";
import { Follower } from "./live.js";
import { NotesPanel } from "./notes.js";
import { patch } from "../lib/patch.js";
import { Timeline } from "../lib/timeline.js";
import { asSentence, ending, withoutEscapes } from "../lib/words.js";

/** @import { GameHistory } from "../lib/game-history.js" */
/** @import { GameRecord, Position, State } from "../lib/types.d.ts" */

const embedded = document.getElementById("record");
const path = `/v1/watch/${location.pathname.split("/")[2]}`;
const phase = find("phase", HTMLElement);
const reveal = find("reveal", HTMLInputElement);
const optimum = find("optimum", HTMLInputElement);
const view = new GameView();
const timeline = new Timeline(show);
const notes = new NotesPanel((turn) => timeline.jumpTo(turn));

/** @type {GameHistory | undefined} */
let history;
/** @type {Position[] | undefined} */
let optimalRoute;
/** @type {string | null} A replay file may name a map that its record does not. */
let mapName = null;

/** @returns {void} */
function show() {
  if (!history) return;
  const { turn } = timeline;
  const maze = reveal.checked ? history.record?.maze : null;
  view.show({ history, turn, maze, route: optimum.checked ? optimalRoute : undefined });
  notes.show(history.notes, turn);
}

/** @type {(changed: GameHistory, state: Pick<State, "contest">) => void} */
function update(changed, { contest }) {
  const isFirst = !history;
  history = changed;
  const best = history.record?.optimum;
  // The way back is the way out reversed, so half of the trip draws it all.
  optimalRoute = best ? walk(history.positions[0], best.directions.slice(0, best.moves / 2)) : undefined;
  reveal.labels?.[0].toggleAttribute("hidden", !history.record?.maze);
  optimum.labels?.[0].toggleAttribute("hidden", !best);
  find("game", HTMLElement).hidden = false;
  find("copy", HTMLElement).hidden = Boolean(embedded);
  find("unlock", HTMLElement).hidden = !(contest && history.isOver && !history.record?.maze);
  writeTitle(history);
  listFacts(history, contest);
  const cause = history.record?.cause;
  Object.assign(find("cause", HTMLElement), {
    hidden: !cause,
    textContent: cause && asSentence(withoutEscapes(cause)),
  });
  timeline.setLength(history.lastTurn, !history.isOver && !embedded);
  if (isFirst) timeline.start();
}

/** @type {(history: GameHistory) => void} */
function writeTitle({ latest: { player }, record }) {
  const maze = mapName ?? record?.map;
  const title = player ? [player, maze].filter(Boolean).join(" on ") : (maze ?? "Watch a game");
  find("title", HTMLElement).textContent = title;
  document.title = `${title} · Labyrinth`;
}

/** @type {(history: GameHistory, contest: State["contest"]) => void} */
function listFacts({ rules, latest, record, lastTurn, isOver }, contest) {
  const { player } = latest;
  const remarks = [rules.walls === "block" && "walls block", latest.assisted && "assisted"].filter(Boolean);
  const facts = {
    Player: player && (embedded || contest ? player : link("players", player)),
    Contest: contest && link("contests", contest.name),
    Round: contest && `game ${contest.number} of ${contest.games}, attempt ${contest.attempt}`,
    Game: [rules.mode, `${rules.rows}×${rules.cols}`, ...remarks].join(", "),
    Result: isOver ? ending(latest) : embedded !== null && "Recorded before the end",
    Moves: String(lastTurn),
    Optimum: record?.optimum && `${record.optimum.moves} (dashed)`,
    Map: mapName ?? record?.map,
    Generator: record?.generator,
    Seed: record?.seed,
  };
  patch(find("facts", HTMLElement), definitions(facts));
}

/** @type {(folder: string, name: string) => HTMLElement} */
function link(folder, name) {
  return make("a", { href: `/${folder}/${encodeURIComponent(name)}` }, name);
}

/** @type {(isConnected: boolean) => void} */
function showConnection(isConnected) {
  setText(phase, history?.isOver ? "Replay" : isConnected ? "● Live" : "Reconnecting…");
}

/** @returns {Promise<State>} Until a code contest is revealed, even the states of its games need the admin key. */
async function loadState() {
  try {
    return await call(`${path}?view=scan`);
  } catch (error) {
    const key = adminKey.get();
    if (!key || !isProblem(error, "forbidden")) throw error;
    return call(`${path}?view=scan`, undefined, key);
  }
}

/**
 * In a contest, the admin key uncovers the maze, and a player's key the notes of their own program.
 * @type {(state: State) => Promise<GameRecord>}
 */
async function loadRecord({ contest }) {
  /** @type {(key?: string) => Promise<GameRecord | undefined>} */
  const withKey = async (key) => {
    try {
      return contest && key ? await call(`${path}/replay`, undefined, key) : undefined;
    } catch (error) {
      if (!isKeyRefused(error)) throw error;
    }
  };
  const hosts = await withKey(adminKey.get());
  if (hosts?.maze || hosts?.status === "playing") return hosts;
  if (contest) refuseAdminKey();
  return (await withKey(playerKey.get())) ?? call(`${path}/replay`);
}

/** @returns {void} */
function refuseAdminKey() {
  if (adminKey.get()) showProblem("That is not the admin key.");
  adminKey.forget();
}

/** @type {(error: unknown) => void} */
function showFailure(error) {
  if (isProblem(error, "not_found")) {
    const advice =
      "There is no game at this link. It may be mistyped, or the game has expired or was removed.";
    return showDeadEnd("No such game", advice, { "Play a game": "/" });
  }
  if (isKeyRefused(error)) {
    phase.textContent = "Not revealed yet";
    find("secret", HTMLElement).textContent =
      "This game stays secret until the host reveals the contest's mazes.";
    find("unlock", HTMLElement).hidden = false;
    return refuseAdminKey();
  }
  phase.textContent = "Not connected";
  showProblem(`${error instanceof Error ? error.message : error} Reload the page to try again.`);
}

/** @type {(json: string) => void} */
function showFile(json) {
  /** @type {{record: GameRecord, cells_to_visit: number | null, map_name: string | null, index: string | null}} */
  const { record, cells_to_visit, map_name, index } = JSON.parse(json);
  mapName = map_name;
  if (index)
    find("heading", HTMLElement).prepend(make("a", { href: index, class: "button small" }, "← All games"));
  update(historyOfRecord(record, cells_to_visit), { contest: null });
  phase.textContent = "Replay";
}

reveal.addEventListener("change", show);
optimum.addEventListener("change", show);
find("unlock", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  adminKey.set(find("admin-key", HTMLInputElement).value);
  showProblem();
  follow();
});
copyOnClick(
  find("copy", HTMLButtonElement),
  () => `${location.origin}${location.pathname}?turn=${timeline.turn}`,
);

/** @returns {void} */
function follow() {
  new Follower(path, { onChange: update, onConnection: showConnection, loadState, loadRecord })
    .run()
    .catch(showFailure);
}

if (embedded) showFile(embedded.textContent);
else follow();
