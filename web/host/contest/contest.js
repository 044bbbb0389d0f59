// One contest: its state, the steps that end it, and its tabs.

import { badge, hasRace, showTitle } from "../../contest/parts.js";
import { find } from "../../lib/dom.js";
import { onAction } from "../../lib/forms.js";
import { patch } from "../../lib/patch.js";
import { keepFresh } from "../../lib/refresh.js";
import { Countdown } from "../../lib/times.js";
import { announce, confirmed } from "../dialogs.js";
import { read, send } from "../requests.js";
import { loadMarkup, showTabs } from "../tabs.js";
import { lossesOfClosing } from "./closing.js";
import { grantsTab } from "./grants.js";
import { marksTab } from "./marks.js";
import { resultsTab } from "./results.js";
import { settingsTab } from "./settings.js";
import { submissionsTab } from "./submissions.js";

/** @import { Contest } from "../../contest/types.d.ts" */

/** @type {(name: string) => Promise<void>} */
export async function manageContest(name) {
  const page = `/contests/${encodeURIComponent(name)}`;
  const path = `/v1${page}`;
  find("back", HTMLElement).hidden = false;
  /** @type {Contest} */
  const { entry } = await read(path);
  find("summary", HTMLElement).append(...(await loadMarkup("contest/contest.html")));
  for (const [id, end] of Object.entries({ public: "", projector: "/projector", race: "/race" }))
    find(id, HTMLAnchorElement).href = page + end;

  const tabs = [resultsTab, ...(entry === "code" ? [submissionsTab] : []), grantsTab, marksTab, settingsTab];
  const updateTab = await showTabs(
    tabs.map((tab) => tab(path)),
    () => refresh(),
  );
  const countdown = new Countdown();
  const refresh = keepFresh(async () => {
    /** @type {Contest} */
    const contest = await read(path);
    showTitle(contest);
    countdown.show(contest);
    patch(find("state", HTMLElement), [badge(contest)]);
    find("close", HTMLElement).hidden = contest.state === "closed";
    find("reveal", HTMLElement).hidden = contest.revealed;
    find("race", HTMLElement).hidden = !hasRace(contest);
    await updateTab(contest);
  });

  onAction(find("close", HTMLButtonElement), async () => {
    const text = [
      "Nobody can take part after this, unless you give them more time.",
      ...(await lossesOfClosing(path)),
    ];
    if (!(await confirmed({ title: "Close the contest now?", text, action: "Close the contest" }))) return;
    await send("PATCH", path, { closes_at: "now" });
    announce("The contest is closed.");
    refresh();
  });
  onAction(find("reveal", HTMLButtonElement), () => reveal(path).then(refresh));
}

/** @type {(path: string) => Promise<void>} */
async function reveal(path) {
  /** @type {Contest} */
  const contest = await read(path);
  const losses = await lossesOfClosing(path);
  const mustClose = contest.state !== "closed" || losses.length > 0;
  const isAgreed = await confirmed({
    title: "Reveal the mazes?",
    text: [
      "Every replay will show its whole maze and the best route. After that the contest cannot open again.",
      contest.state !== "closed" && "The contest has not closed yet, so revealing closes it.",
      ...losses,
    ],
    action: mustClose ? "Close and reveal" : "Reveal",
    isDangerous: mustClose,
  });
  if (!isAgreed) return;
  await send("PATCH", path, { revealed: true, ...(mustClose && { closes_at: "now" }) });
  announce("The mazes are revealed.");
}
