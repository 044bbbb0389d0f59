// One submission: its source beside its games. The source is only ever put into the page as text.

import { find, make } from "../../lib/dom.js";
import { localTime } from "../../lib/times.js";
import { count, ending } from "../../lib/words.js";
import { announce, closeAfter, confirmed, openDialog } from "../dialogs.js";
import { gameLink, tag, twoLines } from "../parts.js";
import { read, readAll, remove, send } from "../requests.js";

/** @import { ContestGame } from "../../contest/types.d.ts" */
/** @import { Submission } from "../types.d.ts" */

export class SubmissionReader {
  #dialog = find("submission", HTMLDialogElement);
  #shown = { id: 0, player: "" };
  #path;
  #nameOf;

  /**
   * @param {string} path The contest's path in the API.
   * @param {(player: string) => string} nameOf
   * @param {() => void} onChange
   */
  constructor(path, nameOf, onChange) {
    this.#path = path;
    this.#nameOf = nameOf;
    /** @type {(id: string, action: () => Promise<boolean>) => void} */
    const on = (id, action) => closeAfter(find(id, HTMLButtonElement), action, onChange);
    on("close-submission", async () => true);
    on("rejudge-player", () => rejudge(path, nameOf(this.#shown.player), this.#shown.player));
    on("remove-submission", () => this.#remove());
  }

  /** @param {string} id */
  async open(id) {
    /** @type {Submission} */
    const submission = await read(`${this.#path}/submissions/${id}`);
    const { player, language, submitted_at, source = "", message, attempt } = submission;
    /** @type {ContestGame[]} */
    const games = attempt ? await readAll(`${this.#path}/games?player=${player}`, "games") : [];
    this.#shown = submission;
    const lines = source.replace(/\r?\n$/, "").split(/\r\n|\r|\n/);
    const texts = {
      "submission-title": this.#nameOf(player),
      "submission-facts": `${language} · ${localTime(submitted_at)}`,
      "line-numbers": lines.map((_, index) => index + 1).join("\n"),
      source: lines.join("\n"),
      "submission-message": message ?? "",
    };
    for (const [id, text] of Object.entries(texts)) find(id, HTMLElement).textContent = text;
    find("submission-message", HTMLElement).hidden = !message;
    find("submission-result", HTMLElement).replaceChildren(resultOf(submission));
    const entries = games
      .filter((game) => game.attempt === attempt)
      .map((game) =>
        make("li", {}, twoLines(`Game ${game.number}`, game.maze, ending(game)), gameLink(game)),
      );
    find("submission-games", HTMLElement).replaceChildren(...entries);
    openDialog(this.#dialog);
  }

  /** @returns {Promise<boolean>} */
  async #remove() {
    const isAgreed = await confirmed({
      title: `Remove this submission of ${this.#nameOf(this.#shown.player)}?`,
      text: ["Its source and its games go for good. If it used an attempt, they get that back."],
      action: "Remove the submission",
      isDangerous: true,
    });
    if (!isAgreed) return false;
    await remove(`${this.#path}/submissions/${this.#shown.id}`);
    announce("The submission is removed.");
    return true;
  }
}

/** @type {(submission: Submission) => HTMLElement} */
export function resultOf({ state, attempt, wins, efficiency, games, games_judged }) {
  switch (state) {
    case "judged":
      return twoLines(
        tag(`won ${wins} of ${games}`, wins ? "good" : ""),
        `attempt ${attempt}`,
        `efficiency ${efficiency?.toFixed(1)}`,
      );
    case "rejected":
      return twoLines(tag("rejected", "bad"), "It failed the first check, and used no attempt.");
    case "failed":
      return twoLines(tag("failed", "bad"), "No judge could finish it. A rejudge tries again.");
    case "judging":
      return twoLines(tag("being judged", "warn"), `${games_judged} of ${count(games, "game")} played`);
    default:
      return twoLines(tag("waiting", "warn"));
  }
}

/**
 * @param {string} path The contest's path in the API.
 * @param {string} who What the question calls them.
 * @param {string} [player] If it is left out, everybody is rejudged.
 * @returns {Promise<boolean>} Whether the host agreed.
 */
export async function rejudge(path, who, player) {
  const text = [
    "The programs play again under today's settings. An old result stays until its new one is complete.",
  ];
  if (!(await confirmed({ title: `Rejudge ${who}?`, text, action: "Rejudge" }))) return false;
  /** @type {{queued: number}} */
  const { queued } = await send("POST", `${path}/rejudge`, { player });
  announce(`${count(queued, "submission")} will be judged again.`);
  return true;
}
