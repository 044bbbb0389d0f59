// Runs a JavaScript program with CodinGame's `readline`, `print` and `printErr`.
// A program can leave globals and timers behind, so each game gets a new worker.

/** @import { Failure, Runtime } from "../types.d.ts" */
/** @import { Referee } from "./referee.js" */

const FILE = "bot.js";
const UNCLOSED = "SyntaxError: an opening bracket or brace has no closing one, or the other way round";
const MAX_DEPTH = 3;
/** Thrown through the program to end it. */
const EXIT = Symbol("exit");

/** @type {() => Promise<Runtime>} */
export async function start() {
  return (source, variables, referee) => {
    defineGlobals(variables, referee);
    return run(source);
  };
}

/** @type {(variables: Record<string, string>, referee: Referee) => void} */
function defineGlobals(variables, referee) {
  /** @type {string[]} */
  let unread = [];
  const exit = () => {
    throw EXIT;
  };
  const readline = () => {
    if (unread.length === 0) unread = referee.read().split("\n").slice(0, -1);
    return unread.shift() ?? exit();
  };
  /** @type {(take: (text: string) => void) => (text: unknown) => void} */
  const writer = (take) => (text) => (referee.isOver ? exit() : take(String(text)));
  const stdout = { write: writer((text) => referee.write(text)) };
  const stderr = { write: writer((text) => referee.note(text)) };
  const [print, printErr] = [stdout, stderr].map(
    ({ write }) =>
      (/** @type {unknown[]} */ ...values) =>
        write(`${values.map((value) => (typeof value === "string" ? value : inspect(value))).join(" ")}\n`),
  );
  const require = () => {
    throw new Error("Node's modules are not in the browser; read with readline() and write with print()");
  };
  const process = { env: variables, stdout, stderr, exit };
  Object.assign(globalThis, { readline, print, printErr, require, process });
  Object.assign(console, { log: print, info: print, debug: print, error: printErr, warn: printErr });
}

/**
 * Errors are left uncaught, because only the `error` event tells the line of a syntax error in every browser.
 * @type {(source: string) => Promise<Failure>}
 */
function run(source) {
  const lastLine = source.split("\n").length;
  return new Promise((resolve) => {
    /** @type {"syntax" | "exception"} */
    let kind = "syntax";
    /** @type {(event: Event, error: unknown, line?: number) => void} */
    const fail = (event, error, line) => {
      event.preventDefault();
      // A syntax error after the last line is in the brackets that are put around the program below.
      if (kind === "syntax" && line && line > lastLine) resolve({ kind, text: UNCLOSED, line: lastLine });
      else resolve(error === EXIT ? { kind: "exited" } : { kind, ...describe(error, line) });
    };
    addEventListener("error", (event) => fail(event, event.error, event.lineno));
    addEventListener("unhandledrejection", (event) => fail(event, event.reason));
    setTimeout(() => {
      // As under Node, the program is the body of a function. It starts on line 1.
      const program = (0, eval)(`(function () {${source.replace(/^#!/, "//")}\n})\n//# sourceURL=${FILE}`);
      kind = "exception";
      program();
      // The wait lets an `async` program report its failure first.
      setTimeout(() => resolve({ kind: "exited" }), 50);
    });
  });
}

/** @type {(error: unknown, line?: number) => {text: string, details: string, line?: number}} */
function describe(error, line) {
  const text = error instanceof Error ? String(error) : `Uncaught ${inspect(error)}`;
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  const lines = Array.from(stack.matchAll(/bot\.js:(\d+)/g), ([, number]) => Number(number));
  const calls = lines.slice(0, 10).map((number) => `\n  at line ${number}`);
  return { text, details: lines.length > 1 ? text + calls.join("") : text, line: lines[0] ?? line };
}

/**
 * A value as debug text, much as Node prints it.
 * @type {(value: unknown, depth?: number) => string}
 */
function inspect(value, depth = 0) {
  if (typeof value === "string") return `'${value}'`;
  if (typeof value !== "object" || value === null || value instanceof Error) return String(value);
  if (depth === MAX_DEPTH) return "…";
  const inner = (/** @type {unknown} */ each) => inspect(each, depth + 1);
  if (Array.isArray(value)) return `[ ${value.map(inner).join(", ")} ]`;
  if (value instanceof Set) return `Set { ${Array.from(value, inner).join(", ")} }`;
  if (value instanceof Map)
    return `Map { ${Array.from(value, (entry) => entry.map(inner).join(" => ")).join(", ")} }`;
  const fields = Object.entries(value).map(([name, each]) => `${name}: ${inner(each)}`);
  return `{ ${fields.join(", ")} }`;
}
