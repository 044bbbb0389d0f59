// Runs Python programs with Pyodide. Starting it takes seconds, so one interpreter plays many games.

/** @import { Runtime } from "../types.d.ts" */
/** @import { Referee } from "./referee.js" */

/** @type {(files: Record<string, Blob>, importFile: (name: string) => Promise<any>) => Promise<Runtime>} */
export async function start(files, importFile) {
  const pyodide = await loadFromBlobs(files, importFile);
  const scope = pyodide.toPy({});
  pyodide.runPython(await files["run.py"].text(), { globals: scope });
  const run = scope.get("run");
  return async (source, variables, referee) => {
    connect(pyodide, referee);
    return JSON.parse(run(source, JSON.stringify(variables)));
  };
}

/** @type {(files: Record<string, Blob>, importFile: (name: string) => Promise<any>) => Promise<any>} */
async function loadFromBlobs(files, importFile) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map(importFile),
  );
  // Pyodide asks for its other files with `fetch`, which has no network here.
  const realFetch = fetch;
  globalThis.fetch = async (url) =>
    new Response(files[String(url).split("/").at(-1) ?? ""], {
      headers: { "content-type": "application/wasm" },
    });
  try {
    return await loadPyodide({ indexURL: "/", createPyodideModule });
  } finally {
    globalThis.fetch = realFetch;
  }
}

/**
 * Makes the referee the other end of file descriptors 0, 1 and 2.
 * @type {(pyodide: any, referee: Referee) => void}
 */
function connect(pyodide, referee) {
  let unread = new Uint8Array();
  pyodide.setStdin({
    read(/** @type {Uint8Array} */ buffer) {
      if (unread.length === 0) unread = new TextEncoder().encode(referee.read());
      const part = unread.subarray(0, buffer.length);
      buffer.set(part);
      unread = unread.subarray(part.length);
      return part.length;
    },
  });
  /** @type {(take: (text: string) => void) => object} */
  const writer = (take) => {
    const decoder = new TextDecoder();
    return {
      write(/** @type {Uint8Array} */ bytes) {
        // This ends a program that writes moves without ever reading.
        if (referee.isOver) throw Object.assign(new Error("the game is over"), { code: "EPIPE" });
        take(decoder.decode(bytes, { stream: true }));
        return bytes.length;
      },
    };
  };
  pyodide.setStdout(writer((text) => referee.write(text)));
  pyodide.setStderr(writer((text) => referee.note(text)));
}
