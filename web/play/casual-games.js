// Where games come from outside a contest: the form, the editor, or an earlier visit.

import { isProblem } from "../lib/api.js";
import { showProblem } from "../lib/dom.js";
import { siteStorage, tabStorage } from "../lib/storage.js";
import { createChosenGame, fillForm, form, pasteMap, resetForm } from "./setup.js";

/** @import { Games } from "./play.js" */
/** @import { State } from "../lib/types.d.ts" */

/** @returns {Promise<Games>} */
export async function casualGames() {
  await fillForm();
  // The editor links to #layout=…&mode=…, and adds &autopilot to have the autopilot play.
  const link = new URLSearchParams(location.hash.slice(1));
  const layout = link.get("layout");
  if (layout !== null) window.history.replaceState(null, "", location.pathname);
  const ownGame = tabStorage.get("game");
  /** @type {Games} */
  const games = {
    earlier: ownGame ?? siteStorage.get("game"),
    isEarlierWanted({ status, turn }) {
      if (layout === null) return ownGame !== null || status === "playing";
      return (
        status === "playing" &&
        turn > 0 &&
        !confirm("Leave the game that you are playing, and play this maze?")
      );
    },
    wantsAutopilot: false,
    first() {
      if (layout === null) return createChosenGame().catch(playDefaultMaze);
      pasteMap(layout, link.get("mode") === "coverage" ? "coverage" : "escape");
      games.wantsAutopilot = link.has("autopilot");
      return createChosenGame();
    },
    async next() {
      if (form.checkValidity()) return createChosenGame();
      if (!form.matches(":popover-open")) form.showPopover();
      form.reportValidity();
    },
    onBegin: (_, { path }) => [tabStorage, siteStorage].forEach((storage) => storage.set("game", path)),
    nextLabel: async () => "Play again",
  };
  return games;
}

/**
 * A visitor gets a game even if they left a bad value in the form last time.
 * @type {(error: Error) => Promise<State>}
 */
async function playDefaultMaze(error) {
  const codes = ["invalid_request", "invalid_map", "unwinnable"];
  if (![error, error.cause].some((it) => isProblem(it, ...codes))) throw error;
  resetForm();
  const state = await createChosenGame();
  showProblem(`Your last settings could not be used, so they are back to the defaults. ${error.message}`);
  return state;
}
