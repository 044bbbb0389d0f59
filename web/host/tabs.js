// The sections of the host's page. The address's fragment names the one that shows.

import { request } from "../lib/api.js";
import { find, make, showProblem } from "../lib/dom.js";

/**
 * @template T
 * @typedef {object} Tab
 * @property {string} label
 * @property {string} markup The path of its HTML, below web/host.
 * @property {(refresh: () => void) => (shared: T) => Promise<void>} setUp Runs once the HTML is in the
 * page. It returns the function that brings the tab up to date.
 */

/**
 * Only the page's own files may be loaded this way, never a user's text.
 * @type {(path: string) => Promise<Node[]>}
 */
export async function loadMarkup(path) {
  const html = await (await request(`/assets/host/${path}`)).text();
  const { body } = new DOMParser().parseFromString(html, "text/html");
  for (const slot of body.querySelectorAll("[data-include]"))
    slot.append(...(await loadMarkup(slot.getAttribute("data-include") ?? "")));
  return [...body.childNodes];
}

/**
 * @template T
 * @param {Tab<T>[]} tabs
 * @param {() => void} refresh A tab calls this when it needs to be brought up to date.
 * @returns {Promise<(shared: T) => Promise<void>>} Brings the tab that shows up to date.
 */
export async function showTabs(tabs, refresh) {
  const contents = await Promise.all(tabs.map(({ markup }) => loadMarkup(markup)));
  const panels = contents.map((nodes) => make("div", { class: "stack", hidden: "" }, ...nodes));
  const links = tabs.map(({ label }) => make("a", { href: `#${label.toLowerCase()}` }, label));
  find("panels", HTMLElement).append(...panels);
  find("tabs", HTMLElement).append(...links);
  find("tabs", HTMLElement).hidden = false;
  const updates = tabs.map((tab) => tab.setUp(refresh));
  const chosen = () =>
    Math.max(
      0,
      links.findIndex((link) => link.hash === location.hash),
    );
  const show = () => {
    panels.forEach((panel, index) => (panel.hidden = index !== chosen()));
    links.forEach((link, index) => (link.ariaCurrent = index === chosen() ? "page" : null));
  };
  addEventListener("hashchange", () => {
    showProblem();
    show();
    refresh();
  });
  show();
  return (shared) => updates[chosen()](shared);
}
