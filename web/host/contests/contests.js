// The tab that lists the contests, with the form that makes one.

import { listContests } from "../../contest/parts.js";
import { find, make, showProblem } from "../../lib/dom.js";
import { onAction, readFields } from "../../lib/forms.js";
import { patch } from "../../lib/patch.js";
import { serverNow } from "../../lib/refresh.js";
import { localTime } from "../../lib/times.js";
import { confirmed } from "../dialogs.js";
import { judgesTag, Ticks } from "../parts.js";
import { read, readAll, send } from "../requests.js";
import { MazeFiles } from "./maze-files.js";

/** @import { Named } from "../../lib/types.d.ts" */
/** @import { Tab } from "../tabs.js" */
/** @import { Group, Judges } from "../types.d.ts" */

/** @type {Tab<undefined>} */
export const contestsTab = { label: "Contests", markup: "contests/contests.html", setUp };

/** @returns {() => Promise<void>} */
function setUp() {
  const form = find("create", HTMLFormElement);
  const isCode = find("code-entry", HTMLInputElement);
  const [groups, languages] = [new Ticks("group-boxes"), new Ticks("language-boxes")];
  const files = new MazeFiles((hasFiles) => {
    for (const fields of form.querySelectorAll(".generated")) enable(fields, !hasFiles);
  });
  find("zone", HTMLElement).textContent =
    `Times are in your zone, ${Intl.DateTimeFormat().resolvedOptions().timeZone}.`;
  offerGenerators().catch(showProblem);
  form.addEventListener("change", () => {
    enable(find("for-code", HTMLElement), isCode.checked);
    enable(find("for-play", HTMLElement), !isCode.checked);
  });
  // A browser cannot point at a wrong value while it is folded away.
  const more = find("more", HTMLDetailsElement);
  more.addEventListener("invalid", () => (more.open = true), { capture: true });

  onAction(form, async () => {
    const body = readFields(form);
    if (!(await isCloseMeant(body.closes_at))) return;
    if (!isCode.checked) delete body.entry;
    const lists = {
      layouts: await files.layouts(),
      groups: groups.ticked,
      languages: isCode.checked ? languages.ticked : [],
    };
    for (const [name, items] of Object.entries(lists)) if (items.length > 0) body[name] = items;
    await send("POST", "/v1/contests", body);
    location.assign(`/host?contest=${body.name}`);
  });

  return async () => {
    await listContests("/host?contest=");
    /** @type {Group[]} */
    const known = await readAll("/v1/groups", "groups");
    groups.offer(known.map(({ name }) => name));
    /** @type {{total: number}} */
    const { total } = await read("/v1/players?limit=1");
    find("first-step", HTMLElement).hidden = total > 0;
    /** @type {Judges} */
    const judges = await read("/v1/languages");
    languages.offer(judges.languages.map(({ name }) => name));
    isCode.disabled = judges.languages.length === 0;
    const advice = "To take code, start the server with --judge.";
    patch(find("judges", HTMLElement), [isCode.disabled ? new Text(advice) : judgesTag(judges)]);
  };
}

/**
 * The fields of a disabled set are neither checked nor sent.
 * @type {(fields: Element, isOn: boolean) => void}
 */
function enable(fields, isOn) {
  Object.assign(fields, { disabled: !isOn, hidden: !isOn });
}

/** @returns {Promise<void>} */
async function offerGenerators() {
  /** @type {{generators: Named[]}} */
  const { generators } = await read("/v1/maps");
  const options = generators.map(({ name, description }) =>
    make("option", { value: name }, `${name}: ${description}`),
  );
  find("generator", HTMLElement).append(...options);
}

/** @type {(close: unknown) => Promise<boolean>} */
async function isCloseMeant(close) {
  if (typeof close !== "string" || Date.parse(close) > serverNow()) return true;
  return confirmed({
    title: "This contest lies in the past",
    text: [`It closes on ${localTime(close)}, so nobody could take part. Check the date and the year.`],
    action: "Create it anyway",
  });
}
