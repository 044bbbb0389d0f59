// The tab that shows all of a contest's settings, and changes those that can change.

import { duration } from "../../contest/words.js";
import { definitions, find } from "../../lib/dom.js";
import { onAction, readFields } from "../../lib/forms.js";
import { patch } from "../../lib/patch.js";
import { serverNow } from "../../lib/refresh.js";
import { fieldTime } from "../../lib/times.js";
import { count } from "../../lib/words.js";
import { announce, confirmed } from "../dialogs.js";
import { Ticks } from "../parts.js";
import { readAll, remove, send } from "../requests.js";
import { lossesOfClosing } from "./closing.js";

/** @import { Contest } from "../../contest/types.d.ts" */
/** @import { Tab } from "../tabs.js" */
/** @import { Group } from "../types.d.ts" */

const MAX_MAZES_NAMED = 12;

/** @type {(path: string) => Tab<Contest>} */
export const settingsTab = (path) => ({
  label: "Settings",
  markup: "contest/settings.html",
  setUp: (refresh) => setUp(path, refresh),
});

/** @type {(path: string, refresh: () => void) => (contest: Contest) => Promise<void>} */
function setUp(path, refresh) {
  const form = find("settings", HTMLFormElement);
  const groups = new Ticks("entered-groups");
  /** @type {Set<string>} Only these are sent: sending a past close again would end the extensions. */
  const edited = new Set();
  form.inert = true;
  form.addEventListener(
    "input",
    ({ target }) => target instanceof HTMLInputElement && edited.add(target.name || "groups"),
  );

  onAction(form, async () => {
    /** @type {Record<string, unknown>} */
    const values = {
      title: "",
      closes_at: null,
      private: false,
      bot_time: "",
      ...readFields(form),
      groups: groups.ticked,
    };
    const changes = Object.fromEntries([...edited].map((name) => [name, values[name]]));
    if (typeof changes.closes_at === "string" && Date.parse(changes.closes_at) <= serverNow()) {
      const text = ["That time has passed, so the contest closes at once.", ...(await lossesOfClosing(path))];
      if (!(await confirmed({ title: "Close the contest now?", text, action: "Close the contest" }))) return;
    }
    await send("PATCH", path, changes);
    edited.clear();
    announce("The settings are saved.");
    refresh();
  });
  onAction(find("remove", HTMLButtonElement), async () => {
    const title = `Remove ${find("title", HTMLElement).textContent}?`;
    const text = ["All its games, programs and marks go with it. This cannot be undone."];
    if (!(await confirmed({ title, text, action: "Remove the contest", isDangerous: true }))) return;
    await remove(path);
    location.replace("/host");
  });

  return async (contest) => {
    /** @type {Group[]} */
    const known = await readAll("/v1/groups", "groups");
    /** @type {Record<string, unknown>} */
    const values = { ...contest };
    for (const field of form.querySelectorAll("input"))
      if (field.name && !edited.has(field.name)) fill(field, values[field.name]);
    groups.offer(
      known.map(({ name }) => name),
      edited.has("groups") ? groups.ticked : (contest.groups ?? []),
    );
    find("bot-time", HTMLElement).hidden = contest.entry !== "code";
    patch(find("fixed", HTMLElement), definitions(fixedSettings(contest)));
    form.inert = false;
  };
}

/**
 * A date that is being typed has no value yet, so the field with the focus is left alone.
 * @type {(field: HTMLInputElement, value: unknown) => void}
 */
function fill(field, value) {
  if (field === document.activeElement) return;
  if (field.type === "checkbox") field.checked = Boolean(value);
  else if (field.type === "datetime-local" && value) field.value = fieldTime(new Date(String(value)));
  else field.value = String(value ?? "");
}

/** @type {(contest: Contest) => Record<string, string | false>} */
function fixedSettings(contest) {
  const isCode = contest.entry === "code";
  const mazes = [...new Set(contest.mazes)];
  const unnamed = mazes.splice(MAX_MAZES_NAMED).length;
  return {
    Address: `${location.host}/contests/${contest.name}`,
    Students: isCode ? "hand in code" : "play by hand or with their own bot",
    Languages: isCode && (contest.languages?.join(", ") || "all"),
    "Time for a game": !isCode && duration(contest.game_time),
    Games: `${contest.games}, on ${contest.own_mazes ? "each player's own mazes" : "the same mazes for everyone"}`,
    Mazes: mazes.join(", ") + (unnamed > 0 ? ` and ${unnamed} more` : ""),
    Mode: contest.mode,
    "A step into a wall": contest.walls === "block" ? "is blocked" : "loses",
    Fuel: contest.fuel === null ? "the maze's own" : count(contest.fuel, "move"),
    "Scan radius": String(contest.scan_radius),
    "Alarm slack": contest.alarm_slack === null ? "the maze's own" : count(contest.alarm_slack, "move"),
  };
}
