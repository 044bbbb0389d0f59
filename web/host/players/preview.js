// What an import will do, or has done, in a table and in words.

import { find, make } from "../../lib/dom.js";
import { fillRows } from "../../lib/table.js";
import { count } from "../../lib/words.js";
import { Pager } from "../pager.js";
import { tag, twoLines } from "../parts.js";

/** @import { ImportedPerson, ImportReport } from "../types.d.ts" */

/** @type {Record<string, string>} */
const FIELDS = { full_name: "name", email: "e-mail", groups: "groups", student_id: "student id" };
/** The rows that need a look come first. */
const ORDER = ["different", "new", "unchanged"];
const TONES = { different: "warn", new: "good", unchanged: "" };
const MAX_SKIPPED_SHOWN = 10;

export class Preview {
  #pager = new Pager("preview-pages", "row", () => this.#showPage());
  /** @type {ImportedPerson[]} */
  #people = [];
  #willUpdate = false;
  rewind = this.#pager.rewind;

  /** @type {(report: ImportReport | undefined, willUpdate: boolean) => void} */
  show(report, willUpdate) {
    find("preview", HTMLElement).hidden = !report;
    find("encoding-line", HTMLElement).hidden = report?.encoding === null;
    find("encoding-sample", HTMLElement).textContent = report?.accented_name
      ? `It was read as ${report.encoding}. If “${report.accented_name}” looks wrong, choose another.`
      : "";
    if (!report) return;
    const counts = { New: report.new, Unchanged: report.unchanged, Different: report.different };
    find("import-counts", HTMLElement).replaceChildren(
      ...Object.entries(counts).map(([name, number]) =>
        make("div", {}, make("dt", {}, name), make("dd", {}, String(number))),
      ),
    );
    const skipped = report.skipped
      .slice(0, MAX_SKIPPED_SHOWN)
      .map(({ line, text }) => `line ${line} (${text})`);
    if (report.skipped.length > skipped.length)
      skipped.push(`${report.skipped.length - skipped.length} more`);
    find("skipped", HTMLElement).textContent =
      skipped.length > 0 ? `Skipped, as they name no student: ${skipped.join(", ")}.` : "";
    /** @type {(person: ImportedPerson) => number} */
    const place = ({ state, namesake }) => (namesake ? 0 : ORDER.indexOf(state));
    this.#people = report.people.toSorted((a, b) => place(a) - place(b));
    this.#willUpdate = willUpdate;
    this.#showPage();
  }

  #showPage() {
    const rows = this.#pager
      .pageOf(this.#people)
      .map((person) => [
        person.line,
        twoLines(person.full_name ?? person.player ?? "", person.email, person.student_id),
        person.groups.join(", "),
        twoLines(tag(person.state, TONES[person.state]), ...changesInWords(person, this.#willUpdate)),
      ]);
    fillRows("preview-rows", rows);
  }
}

/** @type {(person: ImportedPerson, willUpdate: boolean) => string[]} */
function changesInWords({ differences, filled_in, namesake }, willUpdate) {
  return [
    ...differences.map(({ field, stored, listed }) =>
      willUpdate
        ? `${FIELDS[field]}: “${stored ?? ""}” becomes “${listed}”`
        : `${FIELDS[field]}: “${stored ?? ""}” stays, though the list has “${listed}”`,
    ),
    ...filled_in.map((field) => `their ${FIELDS[field]} is filled in`),
    ...(namesake ? [`has the same name as the player ${namesake}`] : []),
  ];
}

/** @type {(report: ImportReport, recoveredKeys: number) => string} */
export function outcomeInWords(report, recoveredKeys) {
  const added = report.new + recoveredKeys;
  const completed = report.people.filter(({ filled_in }) => filled_in.length > 0).length;
  const sentences = [
    added > 0
      ? `Added ${count(added, "player")}. Their keys are above.`
      : "Nobody was added, so no key was made.",
    report.different > 0 &&
      (report.updated
        ? `Updated ${count(report.different, "player")}.`
        : `Did not update ${count(report.different, "player")} whose details differ from the list.`),
    completed > 0 && `Filled in an id or e-mail for ${count(completed, "player")}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}
