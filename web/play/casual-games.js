// Where games come from outside a contest: the form, the editor, or an earlier visit.

import { isProblem } from "../lib/api.js";
import { createChosenGame, createGame, fillForm, form, pasteMap } from "./setup.js";
import { siteStorage, tabStorage } from "../lib/storage.js";

/** @import { Games } from "./play.js" */

/** @returns {Promise<Games>} */
export async function casualGames() {
  await fillForm();
  // The editor links to #layout=…&mode=…, with &autopilot to start that too.
  const link = new URLSearchParams(location.hash.slice(1));
  const layout = link.get("layout");
  if (layout !== null) {
    pasteMap(layout, link.get("mode") === "coverage" ? "coverage" : "escape");
    window.history.replaceState(null, "", location.pathname);
  }
  const [ownGame, latestGame] = [tabStorage.get("game"), siteStorage.get("game")];
  return {
    earlier: layout === null ? (ownGame ?? latestGame) : null,
    isEarlierWanted: (state) => ownGame !== null || state.status === "playing",
    wantsAutopilot: link.has("autopilot"),
    first: () =>
      createChosenGame().catch((error) => {
        // A visitor gets a game even if the form was left with a slip in it.
        const isSlip = [error, error.cause].some((it) =>
          isProblem(it, "invalid_request", "invalid_map", "unwinnable"),
        );
        if (layout === null && isSlip) return createGame({});
        throw error;
      }),
    next: async () => (form.reportValidity() ? createChosenGame() : undefined),
    onBegin: (_, { path }) => [tabStorage, siteStorage].forEach((storage) => storage.set("game", path)),
    nextLabel: async () => "Play again",
  };
}
