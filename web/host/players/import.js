// Importing a class list: a preview first, in which the host can correct how the file is read.

import { isOutage, Problem } from "../../lib/api.js";
import { find, showProblem } from "../../lib/dom.js";
import { acceptDrops, onAction } from "../../lib/forms.js";
import { offerOptions } from "../parts.js";
import { copyOf, query, send } from "../requests.js";
import { keepKeys, makeKeys, replaceKeys } from "./new-keys.js";
import { outcomeInWords, Preview } from "./preview.js";

/** @import { ImportReport } from "../types.d.ts" */

/** @type {Record<string, string>} Which control helps with each kind of refusal. */
const ADVICE = {
  list_columns: "Choose the columns above.",
  list_encoding: "Choose the encoding above.",
  needs_update: "If the list is right, tick the box below.",
};
const CUT_OFF =
  "The connection was lost, so the import may or may not have happened. Try again: nobody is added twice, and anybody whose key was lost gets a new one.";

export class Import {
  #form = find("import", HTMLFormElement);
  #columns = [...find("columns", HTMLElement).querySelectorAll("select")];
  #encoding = find("encoding", HTMLSelectElement);
  #update = find("update", HTMLInputElement);
  #button = find("confirm-import", HTMLButtonElement);
  #preview = new Preview();
  #file = new File([], "");
  /** @type {Record<string, string>} The columns that the host chose. The server finds the others. */
  #chosen = {};
  /** @type {ImportReport | undefined} The dry run that is on the screen. */
  #report;
  /** Counts the dry runs, so that a late reply does not replace a newer one. */
  #runs = 0;
  #wasCutOff = false;

  /** @param {() => void} onImported */
  constructor(onImported) {
    const picker = find("class-list", HTMLInputElement);
    acceptDrops(find("class-drop", HTMLElement), picker);
    picker.addEventListener("change", async () => {
      const [file] = picker.files ?? [];
      if (file) await this.#open(file).catch(showProblem);
      picker.value = "";
    });
    this.#form.addEventListener("change", ({ target }) => {
      if (target instanceof HTMLSelectElement && target.name)
        this.#chosen[`${target.name}_column`] = target.value;
      if (target === this.#encoding) this.#chosen = {};
      this.#dryRun().catch(showProblem);
    });
    onAction(this.#form, () => this.#import().then(onImported));
    onAction(find("cancel-import", HTMLButtonElement), async () => (this.#form.hidden = true));
    onAction(find("rekey-list", HTMLButtonElement), () => {
      const players = [...new Set(this.#report?.people.flatMap(({ player }) => player ?? []))];
      return replaceKeys({ players }, `the players in ${this.#file.name}`);
    });
  }

  /** @param {File} file */
  async #open(file) {
    showProblem();
    this.#file = await copyOf(file);
    this.#chosen = {};
    this.#form.reset();
    this.#preview.rewind();
    find("imported", HTMLElement).hidden = true;
    find("preview-title", HTMLElement).textContent = `Preview of ${file.name}`;
    await this.#dryRun();
  }

  /** @type {(dry_run: boolean) => Promise<ImportReport>} */
  #send(dry_run) {
    const options = {
      ...this.#chosen,
      encoding: this.#encoding.value || undefined,
      update: this.#update.checked,
    };
    return send("POST", `/v1/imports${query({ format: "json", dry_run, ...options })}`, this.#file);
  }

  async #dryRun() {
    const run = ++this.#runs;
    this.#button.disabled = true;
    /** @type {(error: unknown) => Problem} */
    const asRefusal = (error) => {
      if (error instanceof Problem && !isOutage(error)) return error;
      throw error;
    };
    const path = `/v1/imports/headings${query({ encoding: this.#encoding.value || undefined })}`;
    /** @type {{headings: string[]} | Problem} */
    const found = await /** @type {Promise<{headings: string[]}>} */ (send("POST", path, this.#file)).catch(
      asRefusal,
    );
    const result = await this.#send(true).catch(asRefusal);
    if (run !== this.#runs) return;
    const [report, refusal] = result instanceof Problem ? [undefined, result] : [result, undefined];
    this.#report = report;
    this.#wasCutOff = false;
    this.#showColumns(found instanceof Problem ? [] : found.headings, report);
    this.#preview.show(report, this.#update.checked);
    this.#warn(refusal && `${refusal.message} ${ADVICE[refusal.kind ?? ""] ?? ""}`);
    const mayUpdate = this.#update.checked || Boolean(report?.different) || refusal?.kind === "needs_update";
    this.#update.labels?.[0].toggleAttribute("hidden", !mayUpdate);
    find("rekey-list", HTMLElement).hidden = !report?.people.some(({ player }) => player);
    Object.assign(this.#button, { disabled: !report, textContent: "Import" });
    this.#form.hidden = false;
  }

  /** @type {(headings: string[], report?: ImportReport) => void} */
  #showColumns(headings, report) {
    for (const select of this.#columns) {
      const used = report?.columns[select.name] ?? this.#chosen[`${select.name}_column`] ?? "";
      const names = [...new Set(["", ...headings, used])];
      offerOptions(
        select,
        names.map((heading) => [heading, heading || "—"]),
      );
      select.value = used;
    }
  }

  /** @param {string} [text] */
  #warn(text) {
    Object.assign(find("import-problem", HTMLElement), { hidden: !text, textContent: text ?? "" });
  }

  async #import() {
    try {
      const report = await this.#send(false);
      const holders = report.people.flatMap(({ player, full_name, key }) =>
        player && key ? [{ name: player, full_name, key }] : [],
      );
      if (holders.length > 0) keepKeys(this.#file.name, holders, report.csv ?? undefined);
      const lost = this.#wasCutOff ? this.#lostKeys(report) : [];
      if (lost.length > 0) await makeKeys({ players: lost }, this.#file.name);
      this.#form.hidden = true;
      Object.assign(find("imported", HTMLElement), {
        hidden: false,
        textContent: outcomeInWords(report, lost.length),
      });
    } catch (error) {
      if (!isOutage(error)) throw error;
      this.#wasCutOff = true;
      this.#warn(CUT_OFF);
      this.#button.textContent = "Try again";
    }
  }

  /**
   * The players whom an earlier try made: they were new in the preview, and are known now.
   * @type {(report: ImportReport) => string[]}
   */
  #lostKeys({ people }) {
    const wereNew = new Set(
      this.#report?.people.flatMap(({ state, line }) => (state === "new" ? [line] : [])),
    );
    return people.flatMap(({ line, player, key }) => (wereNew.has(line) && player && !key ? [player] : []));
  }
}
