// Finding and making elements. Text only ever goes in as text, never as HTML.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {Node[]} children
 * @returns {SVGElement}
 */
export function makeSvg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 * @returns {T}
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/**
 * Text that is already there is left alone. Setting it again would make a screen reader repeat it, and
 * would drop the reader's selection.
 * @type {(element: Element, text: string) => void}
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * @param {unknown} [problem] If it is left out, the message goes away.
 * @returns {void}
 */
export function showProblem(problem) {
  const line = find("problem", HTMLElement);
  const text = problem instanceof Error ? problem.message : String(problem ?? "");
  line.hidden = problem === undefined;
  setText(line, text);
}

/**
 * Replaces the whole page by the reason why there is nothing to show, and links that lead on.
 * @type {(title: string, advice: string, links: Record<string, string>) => void}
 */
export function showDeadEnd(title, advice, links) {
  showProblem();
  document.title = `${title} · Labyrinth`;
  const buttons = Object.entries(links).map(([text, href]) => make("a", { class: "button", href }, text));
  const parts = [make("h1", {}, title), make("p", { id: "advice", class: "lead" }, advice)];
  const main = make("main", { class: "dead-end" }, ...parts, make("div", { class: "row" }, ...buttons));
  document.querySelector("main")?.replaceWith(main);
}

/**
 * Lets a click or Esc close the message, on a page where it floats over other things.
 * @returns {void}
 */
export function makeProblemDismissible() {
  find("problem", HTMLElement).addEventListener("click", () => showProblem());
  addEventListener("keydown", ({ key }) => key === "Escape" && showProblem());
}

/**
 * @param {HTMLButtonElement} button
 * @param {() => string} text
 * @returns {void}
 */
export function copyOnClick(button, text) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(text());
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = label), 1500);
    } catch {
      // A page on plain HTTP, as in many a classroom, has no clipboard.
      prompt("Copy this:", text());
    }
  });
}

/**
 * Saves a file among the user's downloads.
 * @type {(name: string, content: Blob) => void}
 */
export function download(name, content) {
  const href = URL.createObjectURL(content);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * The rows of a description list. An entry with no value is left out.
 * @type {(entries: Record<string, Node | string | false | null | undefined>) => Node[]}
 */
export function definitions(entries) {
  return Object.entries(entries).flatMap(([name, value]) =>
    value ? [make("dt", {}, name), make("dd", {}, value)] : [],
  );
}
