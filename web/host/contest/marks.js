// The tab that gives the marks, as a file of their own or in the teacher's gradebook.

import { Problem } from "../../lib/api.js";
import { download, find, make, showProblem } from "../../lib/dom.js";
import { acceptDrops, onAction, readFields } from "../../lib/forms.js";
import { count } from "../../lib/words.js";
import { list } from "../dialogs.js";
import { FORMAT_ADVICE, ListFormat } from "../list-format.js";
import { bothNames } from "../parts.js";
import { copyOf, query, save, send } from "../requests.js";

/** @import { Contest } from "../../contest/types.d.ts" */
/** @import { Tab } from "../tabs.js" */
/** @import { FilledGradebook } from "../types.d.ts" */

/** @type {Record<string, string>} */
const REASONS = {
  no_player: "is not a player here",
  not_an_entrant: "is not entered in this contest",
  can_still_play: "can still play",
  pending: "has a submission that is not judged yet",
};

/** @type {(path: string) => Tab<Contest>} */
export const marksTab = (path) => ({
  label: "Marks",
  markup: "contest/marks.html",
  setUp: () => setUp(path),
});

/** @type {(path: string) => (contest: Contest) => Promise<void>} */
function setUp(path) {
  const name = path.split("/").at(-1);
  const grading = find("grading", HTMLFormElement);
  const picker = find("gradebook-file", HTMLInputElement);
  const heading = find("heading", HTMLInputElement);
  const report = find("filled", HTMLElement);
  const formatPanel = find("format", HTMLDetailsElement);
  const format = new ListFormat();

  async function offerHeadings() {
    const [file] = picker.files ?? [];
    showProblem();
    report.replaceChildren();
    formatPanel.hidden = !file;
    const headings = file ? await format.headingsOf(await copyOf(file)) : [];
    format.offer(headings);
    find("headings", HTMLElement).replaceChildren(...headings.map((value) => make("option", { value })));
  }

  /** @type {(error: unknown) => never} */
  function pointAtFormat(error) {
    const advice = error instanceof Problem && FORMAT_ADVICE[error.kind ?? ""];
    if (!advice) throw error;
    formatPanel.open = true;
    throw new Error(`${error.message} ${advice}`, { cause: error });
  }

  onAction(grading, () => save(`${path}/results${query(readFields(grading))}`, `${name}-marks.csv`));
  onAction(find("all-games", HTMLButtonElement), () =>
    save(`${path}/results?games=true`, `${name}-games.csv`),
  );
  acceptDrops(find("gradebook-drop", HTMLElement), picker);
  picker.addEventListener("change", () => {
    format.reset();
    offerHeadings().catch(showProblem);
  });
  find("encoding", HTMLElement).addEventListener("change", () => offerHeadings().catch(showProblem));
  onAction(find("gradebook", HTMLFormElement), async () => {
    if (!grading.reportValidity() || !picker.files) return;
    const file = await copyOf(picker.files[0]);
    const options = query({ ...readFields(grading), ...format.parameters, heading: heading.value.trim() });
    /** @type {FilledGradebook} */
    const filled = await send("POST", `${path}/gradebook${options}`, file).catch(pointAtFormat);
    const fileName = file.name.replace(/(\.\w+)?$/, filled.converted ? "-graded.csv" : "-graded$1");
    download(fileName, new Blob([Uint8Array.from(atob(filled.file), (byte) => byte.charCodeAt(0))]));
    report.replaceChildren(...inWords(filled, fileName));
  });

  let isSuggested = false;
  return async ({ title }) => {
    if (!isSuggested) heading.value ||= title;
    isSuggested = true;
  };
}

/** @type {(gradebook: FilledGradebook, fileName: string) => HTMLElement[]} */
function inWords({ column, added, filled, left, missing }, fileName) {
  const tone = left.length + missing.length > 0 ? "warn" : "good";
  const summary = `${fileName} has ${count(filled, "grade")} in the ${added ? "new " : ""}column “${column}”.`;
  const rows = left.map(({ line, who, reason }) => `Line ${line}: ${who} ${REASONS[reason] ?? "was left"}.`);
  return [
    make("p", { class: `notice ${tone}` }, summary),
    ...(rows.length > 0 ? [make("p", {}, "These rows were left as they were:"), list(rows)] : []),
    ...(missing.length > 0
      ? [make("p", {}, "These players have no row:"), list(missing.map(bothNames))]
      : []),
  ];
}
