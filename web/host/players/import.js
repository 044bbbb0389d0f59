// Importing a class list: a preview first, in which the host can correct how the file is read.

import { isOutage, Problem } from "../../lib/api.js";
import { find, showProblem } from "../../lib/dom.js";
import { acceptDrops, onAction } from "../../lib/forms.js";
import { FORMAT_ADVICE, ListFormat } from "../list-format.js";
import { copyOf, query, send } from "../requests.js";
import { keepKeys, makeKeys, replaceKeys } from "./new-keys.js";
import { outcomeInWords, Preview } from "./preview.js";

/** @import { ImportReport } from "../types.d.ts" */

/** @type {Record<string, string | undefined>} */
const ADVICE = { ...FORMAT_ADVICE, needs_update: "If the list is right, tick the box below." };
const CUT_OFF =
  "The connection was lost, so the import may or may not have happened. Try again: nobody is added twice, and anybody whose key was lost gets a new one.";

export class Import {
  #form = find("import", HTMLFormElement);
  #format = new ListFormat();
  #update = find("update", HTMLInputElement);
  #button = find("confirm-import", HTMLButtonElement);
  #preview = new Preview();
  #file = new File([], "");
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
    this.#form.addEventListener("change", () => this.#dryRun().catch(showProblem));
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
    this.#format.reset();
    this.#update.checked = false;
    this.#preview.rewind();
    find("imported", HTMLElement).hidden = true;
    find("preview-title", HTMLElement).textContent = `Preview of ${file.name}`;
    await this.#dryRun();
  }

  /** @type {(dry_run: boolean) => Promise<ImportReport>} */
  #send(dry_run) {
    const options = { ...this.#format.parameters, update: this.#update.checked };
    return send("POST", `/v1/imports${query({ format: "json", dry_run, ...options })}`, this.#file);
  }

  async #dryRun() {
    const run = ++this.#runs;
    this.#button.disabled = true;
    const headings = await this.#format.headingsOf(this.#file);
    const result = await this.#send(true).catch((error) => {
      if (error instanceof Problem && !isOutage(error)) return error;
      throw error;
    });
    if (run !== this.#runs) return;
    const [report, refusal] = result instanceof Problem ? [undefined, result] : [result, undefined];
    this.#report = report;
    this.#wasCutOff = false;
    this.#format.offer(headings, report?.columns);
    this.#preview.show(report, this.#update.checked);
    this.#warn(refusal && `${refusal.message} ${ADVICE[refusal.kind ?? ""] ?? ""}`);
    const mayUpdate = this.#update.checked || Boolean(report?.different) || refusal?.kind === "needs_update";
    this.#update.labels?.[0].toggleAttribute("hidden", !mayUpdate);
    find("rekey-list", HTMLElement).hidden = !report?.people.some(({ player }) => player);
    Object.assign(this.#button, { disabled: !report, textContent: "Import" });
    this.#form.hidden = false;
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
