// What the host does with one contest.

import { request, requestJson } from "../lib/api.js";
import { showSummary } from "../contest/parts.js";
import { download, find, make } from "../lib/dom.js";
import { onAction, readFields } from "../lib/forms.js";
import { ResultsMatrix } from "./matrix.js";
import { patch } from "../lib/patch.js";
import { get, getAll, keepFresh } from "../lib/refresh.js";
import { Countdown, localTime } from "../lib/times.js";
import { count } from "../lib/words.js";

/** @import { Contest, Person } from "../lib/types.d.ts" */

const CLOSE_WARNING = "Close the contest now? Games under way are lost, and granted time ends too.";

/** @type {(name: string, key: string) => void} */
export function manageContest(name, key) {
  const path = `/v1/contests/${encodeURIComponent(name)}`;
  const countdown = new Countdown();
  const matrix = new ResultsMatrix(path, key, () => refresh());
  const refresh = keepFresh(async () => {
    /** @type {Contest} */
    const contest = await get(path, key);
    /** @type {Person[]} */
    const players = await getAll("/v1/players", "players", key);
    showSummary(contest);
    countdown.show(contest);
    find("public", HTMLAnchorElement).href = `/contests/${contest.name}`;
    // After the reveal the server refuses all of these.
    for (const id of ["deadline", "grant", "close", "reveal"])
      find(id, HTMLElement).hidden = contest.revealed;
    const entrants = await matrix.update(contest, players);
    offerGrantees(entrants);
    find("contest", HTMLElement).hidden = false;
  });

  /**
   * @param {string} id Of a form or a button.
   * @param {(control: HTMLFormElement) => Promise<string | undefined>} action Answers what it did.
   */
  function on(id, action) {
    const control = /** @type {HTMLFormElement} */ (find(id, HTMLElement));
    onAction(control, async () => {
      find("done", HTMLElement).textContent = "";
      find("done", HTMLElement).textContent = (await action(control)) ?? "";
      refresh();
    });
  }

  /** @type {(body: object) => Promise<Contest>} */
  const change = (body) => requestJson(path, { method: "PATCH", body, key });
  /** @type {(query: string, file: string) => Promise<undefined>} */
  const save = async (query, file) =>
    void download(file, await (await request(`${path}/results${query}`, { key })).blob());

  on("marks", () => save("", `${name}-marks.csv`));
  on("all-games", () => save("?games=true", `${name}-games.csv`));
  on("deadline", async (form) => {
    const body = readFields(form);
    const time = String(body.closes_at);
    if (Date.parse(time) <= Date.now() && !confirm(`That time has passed. ${CLOSE_WARNING}`)) return;
    await change(body);
    return `The close is now ${localTime(time)}.`;
  });
  on("close", async () => {
    if (!confirm(CLOSE_WARNING)) return;
    await change({ closes_at: "now" });
    return "The contest is closed.";
  });
  on("reveal", async () => {
    if (!confirm("Reveal the mazes? After that the contest cannot be opened again.")) return;
    await change({ revealed: true });
    return "The mazes are revealed.";
  });
  on("remove", async () => {
    if (!confirm(`Remove ${name} with all its games and marks? This cannot be undone.`)) return;
    await request(path, { method: "DELETE", key });
    location.replace("/host");
  });
  on("grant", async (form) => {
    /** @type {{player: string, attempts: number, closes_at: string | null}} */
    const granted = await requestJson(`${path}/grants`, { body: readFields(form), key });
    form.reset();
    const until = granted.closes_at ? `, until ${localTime(granted.closes_at)}` : "";
    return `${granted.player} now has ${count(granted.attempts, "attempt")}${until}.`;
  });
}

/** @type {(players: Person[]) => void} */
function offerGrantees(players) {
  const select = find("grantee", HTMLSelectElement);
  const { value } = select;
  const options = players
    .map(({ name, full_name }) =>
      make("option", { value: name }, full_name ? `${full_name} (${name})` : name),
    )
    .sort((a, b) => a.text.localeCompare(b.text));
  patch(select, [make("option", { value: "" }, "Choose…"), ...options]);
  if (select.value !== value) select.value = value;
}
