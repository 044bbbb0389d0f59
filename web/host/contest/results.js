// The tab with the table of players by mazes, which has a row for each attempt.

import { efficiency } from "../../contest/parts.js";
import { find, make, setText } from "../../lib/dom.js";
import { patch } from "../../lib/patch.js";
import { count } from "../../lib/words.js";
import { Pager } from "../pager.js";
import { gameLink, tag, twoLines } from "../parts.js";
import { readAll } from "../requests.js";
import { GameLists } from "./game-lists.js";

/** @import { Contest, ContestGame, ContestStanding } from "../../contest/types.d.ts" */
/** @import { Tab } from "../tabs.js" */
/** @import { AttemptResult, ListedEntrant } from "../types.d.ts" */

/** A page holds as many players as fill about this many cells. */
const CELLS_PER_PAGE = 2000;
const MAX_PLAYERS_PER_PAGE = 50;

/** @type {(path: string) => Tab<Contest>} */
export const resultsTab = (path) => ({
  label: "Results",
  markup: "contest/results.html",
  setUp(refresh) {
    const filter = find("filter", HTMLInputElement);
    const pager = new Pager("result-pages", "player", refresh);
    const gameLists = new GameLists(path);
    filter.addEventListener("input", pager.rewind);
    return async (contest) => {
      /** @type {ListedEntrant[]} */
      const entrants = await readAll(`${path}/entrants`, "entrants");
      /** @type {ContestStanding[]} */
      const standings = contest.own_mazes ? await readAll(`${path}/standings`, "standings") : [];
      pager.size = Math.min(MAX_PLAYERS_PER_PAGE, Math.ceil(CELLS_PER_PAGE / contest.games));
      const shown = pager.pageOf(entrants.filter((entrant) => matches(entrant, filter.value)));
      const begun = entrants.flatMap(({ results }) => results).reduce((sum, { played }) => sum + played, 0);
      const games = await gameLists.of(shown, begun);
      const rows = shown.flatMap((entrant) => {
        const margin = standings.find(({ name }) => name === entrant.name)?.margin;
        return rowsOf(contest, entrant, games.get(entrant.name) ?? [], margin);
      });
      patch(find("matrix", HTMLElement), [make("thead", {}, headings(contest)), make("tbody", {}, ...rows)]);
      showTurnout(entrants);
    };
  },
});

/** @type {(entrant: ListedEntrant, search: string) => boolean} */
function matches({ name, full_name, email, student_id, groups }, search) {
  /** @type {(text: string) => string} */
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const known = plain([name, full_name, email, student_id, ...groups].join(" "));
  return plain(search)
    .split(/\s+/)
    .every((word) => known.includes(word));
}

/** @type {(entrants: ListedEntrant[]) => void} */
function showTurnout(entrants) {
  const begun = entrants.filter(({ results }) => results.length > 0).length;
  const verb = begun === 1 ? "has" : "have";
  const text = `${begun} of ${count(entrants.length, "entrant")} ${verb} taken part.`;
  setText(find("turnout", HTMLElement), text);
}

/** @type {(contest: Contest) => HTMLElement} */
function headings({ games, mazes }) {
  const figures = ["Rank", "Wins", "Efficiency"].map((name) =>
    make("th", { scope: "col", class: "optional" }, name),
  );
  const rounds = Array.from({ length: games }, (_, index) =>
    make("th", { scope: "col" }, twoLines(`Game ${index + 1}`, mazes?.[index] ?? "")),
  );
  return make("tr", {}, make("th", { scope: "col" }, "Player"), ...figures, ...rounds);
}

/** @type {(contest: Contest, entrant: ListedEntrant, games: ContestGame[], margin?: number | null) => Node[]} */
function rowsOf(contest, entrant, games, margin) {
  /** @type {(AttemptResult | undefined)[]} */
  const results = entrant.results.length > 0 ? entrant.results : [undefined];
  return results.map((result) => {
    const cells = Array.from({ length: contest.games }, () => make("td", {}));
    for (const game of games)
      if (game.attempt === result?.attempt) cells[game.number - 1].append(gameLink(game));
    const shownEfficiency =
      result && efficiency(contest, { ...result, margin: result.counts ? margin : null });
    const figures = [result?.counts ? entrant.rank : "", result?.wins, shownEfficiency].map((figure) =>
      make("td", { class: "optional" }, String(figure ?? "")),
    );
    const heading = make("th", { scope: "row" }, playerCell(entrant, result));
    if (result)
      heading.append(
        make("small", { class: "figures" }, `${count(result.wins, "win")} · ${shownEfficiency}`),
      );
    return make("tr", { class: result && !result.counts ? "superseded" : "" }, heading, ...figures, ...cells);
  });
}

/** @type {(entrant: ListedEntrant, result?: AttemptResult) => HTMLElement} */
function playerCell({ name, full_name, groups, results, disabled, may_enter, pending }, result) {
  const hasSeveral = results.length > 1;
  const tags = [
    hasSeveral && result?.counts && tag("counts", "good"),
    result?.late && tag("late", "warn"),
    pending && result === results.at(-1) && tag("not judged yet", "warn"),
    disabled ? tag("disabled") : !may_enter && tag("no longer entered"),
  ];
  const label = make("span", {}, full_name ?? name, ...tags.flatMap((each) => (each ? [" ", each] : [])));
  return twoLines(label, full_name && name, groups.join(", "), hasSeveral && `attempt ${result?.attempt}`);
}
