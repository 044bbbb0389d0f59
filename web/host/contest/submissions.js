// The tab of a code contest that shows the judges, the queue and what was handed in.

import { find, make } from "../../lib/dom.js";
import { onAction } from "../../lib/forms.js";
import { patch } from "../../lib/patch.js";
import { fillRows } from "../../lib/table.js";
import { localTime } from "../../lib/times.js";
import { Pager } from "../pager.js";
import { judgesTag, offerOptions, onRowButton, playerOptions, rowButton, twoLines } from "../parts.js";
import { query, read, readAll, save } from "../requests.js";
import { rejudge, resultOf, SubmissionReader } from "./submission.js";

/** @import { Contest } from "../../contest/types.d.ts" */
/** @import { Tab } from "../tabs.js" */
/** @import { Judges, ListedEntrant, Submission } from "../types.d.ts" */

/** @type {(path: string) => Tab<Contest>} */
export const submissionsTab = (path) => ({
  label: "Submissions",
  markup: "contest/submissions.html",
  setUp: (refresh) => setUp(path, refresh),
});

/** @type {(path: string, refresh: () => void) => () => Promise<void>} */
function setUp(path, refresh) {
  const author = find("author", HTMLSelectElement);
  const state = find("submission-state", HTMLSelectElement);
  const pager = new Pager("submission-pages", "submission", refresh);
  /** @type {Map<string, string | null>} By the public name. */
  let fullNames = new Map();
  /** @type {(player: string) => string} */
  const nameOf = (player) => fullNames.get(player) ?? player;
  const reader = new SubmissionReader(path, nameOf, refresh);

  for (const filter of [author, state]) filter.addEventListener("input", pager.rewind);
  onRowButton("submission-rows", { Read: (id) => reader.open(id) });
  onAction(find("rejudge-all", HTMLButtonElement), () => rejudge(path, "everybody").then(refresh));
  onAction(find("sources", HTMLButtonElement), () =>
    save(`${path}/sources`, `${path.split("/").at(-1)}-sources.zip`),
  );

  return async () => {
    /** @type {ListedEntrant[]} */
    const entrants = await readAll(`${path}/entrants`, "entrants");
    fullNames = new Map(entrants.map(({ name, full_name }) => [name, full_name]));
    offerOptions(author, [["", "Anybody"], ...playerOptions(entrants)]);
    await showQueue(path);
    const filters = { player: author.value || undefined, state: state.value || undefined };
    /** @type {{submissions: Submission[], total: number}} */
    const { submissions, total } = await read(
      `${path}/submissions${query({ ...filters, limit: pager.size, offset: pager.offset })}`,
    );
    const rows = submissions.map((submission) => {
      const { id, player, language, submitted_at } = submission;
      return [
        twoLines(nameOf(player), nameOf(player) !== player && player),
        twoLines(localTime(submitted_at), language),
        resultOf(submission),
        rowButton("Read", `the code of ${nameOf(player)}`, String(id)),
      ];
    });
    fillRows("submission-rows", rows);
    pager.show(total);
  };
}

/** @type {(path: string) => Promise<void>} */
async function showQueue(path) {
  /** @type {Judges} */
  const judges = await read("/v1/languages");
  /** @type {{total: number}} */
  const { total } = await read(`${path}/submissions?state=queued&limit=1`);
  const text = total === 0 ? "The queue is empty." : `${total} in the queue.`;
  const comfort = judges.judges === 0 ? " What is handed in is kept until a judge is back." : "";
  patch(find("queue", HTMLElement), [judgesTag(judges), make("span", { class: "quiet" }, text + comfort)]);
}
