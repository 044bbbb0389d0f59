// The buttons of the tests, each with how its last game went.

import { find, make } from "../../lib/dom.js";

/** @import { Outcome, Program, Test } from "../types.d.ts" */

export class TestList {
  /** @type {Map<Test, {outcome: Outcome, program: Program}>} */
  results = new Map();
  /** @type {Test | undefined} */
  chosen;
  /** @type {Map<Test, HTMLButtonElement>} */
  #buttons = new Map();
  #element = find("tests", HTMLElement);
  #onChoose;

  /** @param {() => void} onChoose */
  constructor(onChoose) {
    this.#onChoose = onChoose;
  }

  /** @param {Test} test */
  add(test) {
    const button = make(
      "button",
      { type: "button", title: test.description, "aria-pressed": "false" },
      test.name,
    );
    button.addEventListener("click", () => (this.choose(test), this.#onChoose()));
    this.#buttons.set(test, button);
    this.#element.insertBefore(button, find("other-maze", HTMLElement));
    this.setState(test, "");
  }

  /** @param {Test} test */
  remove(test) {
    this.#buttons.get(test)?.remove();
    this.#buttons.delete(test);
    this.results.delete(test);
  }

  /** @param {Test} test */
  choose(test) {
    this.chosen = test;
    for (const [each, button] of this.#buttons) button.ariaPressed = String(each === test);
  }

  /** @type {(test: Test, outcome: Outcome, program: Program) => void} */
  setResult(test, outcome, program) {
    this.results.set(test, { outcome, program });
    this.setState(test, outcome.record?.status === "won" ? "passed" : "failed");
  }

  /** @param {Iterable<Test>} tests */
  clear(tests = this.#buttons.keys()) {
    for (const test of tests) {
      this.results.delete(test);
      this.setState(test, "");
    }
  }

  /** @type {(test: Test, state: "" | "running" | "passed" | "failed") => void} */
  setState(test, state) {
    const button = this.#buttons.get(test);
    if (!button) return;
    button.dataset.state = state;
    button.ariaLabel = state ? `${test.name}: ${state}` : null;
  }

  /**
   * Marks the results that an older program got.
   * @param {(program: Program) => boolean} isCurrent
   */
  markOutdated(isCurrent) {
    for (const [test, button] of this.#buttons) {
      const result = this.results.get(test);
      button.classList.toggle("outdated", result !== undefined && !isCurrent(result.program));
    }
  }
}
