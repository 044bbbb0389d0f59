// Opening a program from a file, and downloading it.

import { download, find, showProblem } from "../../lib/dom.js";
import { acceptDrops } from "../../lib/forms.js";
import { language, languageOfFile } from "./languages.js";
import { currentProgram, openProgram } from "./program.js";

const MAX_SOURCE_BYTES = 128 * 1024;

const file = find("file", HTMLInputElement);

/** @type {(chosen: File) => Promise<void>} */
async function openFile(chosen) {
  if (chosen.size > MAX_SOURCE_BYTES)
    throw new Error(`${chosen.name} is too large. A program may have 128 KiB.`);
  // Unlike `File.text`, this obeys the mark at the start of a file that Windows saved as UTF-16.
  const reader = new FileReader();
  await new Promise((onload, onerror) => Object.assign(reader, { onload, onerror }).readAsText(chosen));
  const source = String(reader.result);
  if (source.includes("\0")) throw new Error(`${chosen.name} is not a text file. Open the program's source.`);
  await openProgram({ language: languageOfFile(chosen.name) ?? currentProgram().language, source });
  if (source.includes("\uFFFD"))
    showProblem(`${chosen.name} is not saved as UTF-8, so some of its letters show as \uFFFD.`);
}

acceptDrops(find("program", HTMLElement), file);
find("open", HTMLElement).addEventListener("click", () => file.click());
file.addEventListener("change", async () => {
  showProblem();
  if (file.files?.length) await openFile(file.files[0]).catch(showProblem);
  file.value = "";
});
find("download", HTMLElement).addEventListener("click", () => {
  const { language: name, source } = currentProgram();
  // Java wants a public class in a file of its name.
  download(`${name === "java" ? "Bot" : "bot"}.${language(name).extensions[0]}`, new Blob([source]));
});
