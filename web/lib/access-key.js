// The server's access key. Its field shows once the server has asked for it.

import { isProblem } from "./api.js";
import { find } from "./dom.js";
import { tabStorage } from "./storage.js";

const label = find("locked", HTMLElement);
const field = find("key", HTMLInputElement);
field.value = tabStorage.get("key") ?? "";
label.hidden = !field.value;

/**
 * @template T
 * @param {(key: string) => Promise<T>} send
 * @returns {Promise<T>}
 */
export async function withAccessKey(send) {
  const key = field.value.trim();
  tabStorage.set("key", key);
  try {
    return await send(key);
  } catch (error) {
    if (!isProblem(error, "unauthorized")) throw error;
    bringIntoSight();
    throw new Error(key ? "That is not this server's access key." : "This server needs its access key.", {
      cause: error,
    });
  }
}

/**
 * Shows and focuses the field. If it is in sight already, the focus stays with what the user is doing.
 * @returns {void}
 */
function bringIntoSight() {
  const { top, bottom } = label.getBoundingClientRect();
  if (top > 0 && bottom < innerHeight) return;
  label.hidden = false;
  const panel = label.closest("[popover]:not(:popover-open)");
  if (panel instanceof HTMLElement) panel.showPopover();
  field.focus();
  label.scrollIntoView({ block: "center" });
}
