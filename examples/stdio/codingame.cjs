// Runs a solution that uses CodinGame's readline, print and printErr:
// labyrinth run -- node examples/stdio/codingame.cjs solution.js

const fs = require("node:fs");
const { format } = require("node:util");
const vm = require("node:vm");

const chunk = Buffer.alloc(65536);
let unread = "";

/** @returns {string} */
function readline() {
  while (!unread.includes("\n")) {
    const length = fs.readSync(0, chunk);
    if (length === 0) process.exit();
    unread += chunk.toString("latin1", 0, length);
  }
  const line = unread.slice(0, unread.indexOf("\n"));
  unread = unread.slice(line.length + 1);
  return line;
}

/**
 * A solution never returns to the event loop, so nothing may wait in a stream's buffer.
 * @type {(descriptor: number) => (...values: unknown[]) => void}
 */
const printTo =
  (descriptor) =>
  (...values) =>
    fs.writeFileSync(descriptor, `${format(...values)}\n`);

const [print, printErr] = [printTo(1), printTo(2)];
Object.assign(globalThis, { readline, print, printErr, require });
Object.assign(console, { log: print, error: printErr, warn: printErr });

if (require.main === module) {
  const filename = process.argv[2];
  // In a function, so that its own names cannot clash with the globals.
  vm.compileFunction(fs.readFileSync(filename, "utf8"), [], { filename })();
}
