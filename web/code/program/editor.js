// The code editor. It starts as a plain text area, and Ace takes over if its files can be loaded.

import { find, make } from "../../lib/dom.js";
import { fetchPackage } from "../libraries.js";

const LABEL = "Your program";

export class Editor {
  #area = find("source", HTMLTextAreaElement);
  /** @type {any} */
  #ace;
  #syntax = "text";
  #isLoading = false;
  /** @type {number | undefined} Ace's id for the highlight of an error's line. */
  #marker;
  #onEdit;

  /** @param {() => void} onEdit Called after each change that the student makes. */
  constructor(onEdit) {
    this.#onEdit = onEdit;
    this.#area.addEventListener("input", onEdit);
  }

  /** @returns {string} */
  get text() {
    return this.#ace?.getValue() ?? this.#area.value;
  }

  /**
   * Shows another document, with no undo history.
   * @type {(text: string, syntax: string) => void}
   */
  load(text, syntax) {
    this.#syntax = syntax;
    this.clearError();
    if (!this.#ace) return void (this.#area.value = text);
    this.#isLoading = true;
    this.#ace.session.setValue(text);
    this.#ace.session.setOptions({ mode: `ace/mode/${syntax}`, tabSize: syntax === "javascript" ? 2 : 4 });
    this.#isLoading = false;
  }

  /** @param {string} text Ace can undo this change. */
  replace(text) {
    this.#isLoading = true;
    if (this.#ace) this.#ace.setValue(text, -1);
    else this.#area.value = text;
    this.#isLoading = false;
    this.clearError();
  }

  /** @type {(line: number, text: string) => void} */
  markError(line, text) {
    this.clearError();
    if (!this.#ace) return this.#selectLine(line);
    const { session } = this.#ace;
    const row = Math.min(line, session.getLength()) - 1;
    session.setAnnotations([{ row, text, type: "error" }]);
    this.#marker = session.highlightLines(row, row, "error-line").id;
    // The error's text has just taken room from the editor.
    this.#ace.resize(true);
    if (!this.#ace.isRowFullyVisible(row)) this.#ace.scrollToLine(row, true);
  }

  clearError() {
    if (this.#marker === undefined) return;
    this.#ace.session.clearAnnotations();
    this.#ace.session.removeMarker(this.#marker);
    this.#marker = undefined;
  }

  /** @param {number} line */
  goToLine(line) {
    (this.#ace ?? this.#area).focus();
    if (this.#ace) this.#ace.gotoLine(line);
    else this.#selectLine(line);
  }

  /** @returns {Promise<void>} It is rejected if Ace cannot be loaded, and the text area then stays. */
  async upgrade() {
    const ace = await loadAce();
    const { value, selectionStart } = this.#area;
    const hadFocus = document.activeElement === this.#area;
    const element = make("div", {});
    this.#area.replaceWith(element);
    this.#ace = ace.edit(element, {
      theme: { cssClass: "ace-labyrinth" },
      fontSize: "0.85rem",
      fontFamily: "var(--mono)",
      newLineMode: "unix",
      wrap: true,
      showPrintMargin: false,
      showFoldWidgets: false,
      useWorker: false,
      enableBasicAutocompletion: true,
      enableKeyboardAccessibility: true,
      textInputAriaLabel: LABEL,
    });
    this.#ace.session.setOption("wrapMethod", "text");
    this.load(value, this.#syntax);
    this.#ace.on("change", () => this.#isLoading || (this.clearError(), this.#onEdit()));
    // These commands would fetch files of Ace that the page does not load.
    this.#ace.commands.removeCommands({
      showSettingsMenu: "showSettingsMenu",
      gotoline: "gotoline",
      openCommandPalette: "openCommandPalette",
    });
    new ResizeObserver(() => this.#ace.resize()).observe(element);
    if (!hadFocus) return;
    this.#ace.moveCursorToPosition(this.#ace.session.doc.indexToPosition(selectionStart));
    this.#ace.focus();
  }

  /** @param {number} line */
  #selectLine(line) {
    const lines = this.#area.value.split("\n").slice(0, line);
    const end = lines.join("\n").length;
    // While the student is typing, only the caret moves, since their next key would replace a selection.
    const start = end - (document.activeElement === this.#area ? 0 : (lines.at(-1)?.length ?? 0));
    this.#area.setSelectionRange(start, end);
  }
}

/** @returns {Promise<any>} */
async function loadAce() {
  // The manifest lists ace.js first, and the others add to it.
  for (const file of Object.values(await fetchPackage("ace-builds"))) {
    const src = URL.createObjectURL(new Blob([file], { type: "text/javascript" }));
    await new Promise((onload, onerror) =>
      document.head.append(Object.assign(make("script", { src }), { onload, onerror })),
    );
    URL.revokeObjectURL(src);
  }
  return Reflect.get(window, "ace");
}
