// The race: the leaders of a revealed contest run through one of its mazes together.

import { find, make, showProblem } from "../../lib/dom.js";
import { adminKey } from "../../lib/keys.js";
import { get } from "../../lib/refresh.js";
import { hasRace, offerFullScreen, readContest, showTitle } from "../parts.js";
import { remarksOn, RunningOrder } from "./commentary.js";
import { Playback } from "./playback.js";
import { fillPodium } from "./podium.js";
import { loadRace, MAX_RACERS } from "./racers.js";
import { Track } from "./track.js";

/** @import { ContestStanding } from "../types.d.ts" */
/** @import { Race } from "./racers.js" */

const TOGGLE_LABELS = { ready: "Start the race", running: "Pause", paused: "Resume", over: "Race again" };

const page = `/contests/${location.pathname.split("/")[2]}`;
const canvas = find("track", HTMLCanvasElement);
const mazes = find("maze", HTMLSelectElement);
const toggle = find("toggle", HTMLButtonElement);
const skip = find("finish", HTMLButtonElement);
const speeds = [...find("speeds", HTMLElement).querySelectorAll("button")];
/** @type {{playback: Playback, draw: () => void} | undefined} */
let current;

/** @returns {Promise<void>} */
async function start() {
  const contest = await readContest(`/v1${page}`);
  showTitle(contest);
  if (contest.own_mazes) return explain("There is no race, as each player had mazes of their own.");
  if (!hasRace(contest)) return explain("The race can start once the host has revealed the mazes.");
  const key = contest.public_games ? undefined : adminKey.get();
  if (!contest.public_games && !key)
    return explain("This contest is private. Only the host can show its race, from the host's page.");
  if (key) popUpText("remark", "This contest is private, and the race shows its standings.");
  /** @type {{standings: ContestStanding[]}} */
  const { standings } = await get(`/v1${page}/standings?limit=${MAX_RACERS}`, key);
  if (standings.length === 0) return explain("There is no race, as nobody has played.");

  mazes.append(...(contest.mazes ?? []).map((name, index) => make("option", {}, `${index + 1} · ${name}`)));
  const choose = async () => {
    const index = mazes.selectedIndex;
    current?.playback.stop("paused");
    current = undefined;
    toggle.disabled = skip.disabled = true;
    const race = await loadRace(`/v1${page}`, standings, index + 1, key);
    if (index !== mazes.selectedIndex) return;
    if (race.racers.length === 0) return explain("None of the leaders played this maze. Choose another.");
    fillPodium(standings);
    prepare(race);
  };
  mazes.addEventListener("change", () => choose().catch(showProblem));
  find("controls", HTMLElement).hidden = false;
  await choose();
}

/** @param {string} text Why there is nothing to watch. */
function explain(text) {
  Object.assign(find("no-race", HTMLElement), { hidden: false, textContent: text });
  find("show", HTMLElement).hidden = find("clock", HTMLElement).hidden = true;
}

/** @param {Race} race */
function prepare(race) {
  const track = new Track(canvas, race);
  const order = new RunningOrder(find("racers", HTMLElement), race.racers);
  const remarks = remarksOn(race.racers);
  const playback = new Playback(
    race.racers.map(({ history }) => history.lastTurn),
    draw,
  );
  playback.speed = Number(speeds.find((button) => button.ariaPressed === "true")?.value);

  function draw() {
    const { state, time, countdown } = playback;
    const turn = Math.floor(time);
    const remark = remarks.findLast((remark) => remark.turn <= turn);
    find("podium", HTMLElement).hidden = state !== "over";
    find("arena", HTMLElement).hidden = find("racers", HTMLElement).hidden = state === "over";
    toggle.textContent = TOGGLE_LABELS[state];
    popUpText("turn", String(turn));
    popUpText("signal", state === "running" && countdown > 0 ? String(Math.ceil(countdown)) : "");
    popUpText("commentary", remark?.text ?? (time > 0 ? "And they are off!" : "On your marks…"));
    find("commentary", HTMLElement).style.color = remark?.colour ?? "";
    order.show(turn);
    track.draw(time);
  }

  current?.playback.stop("paused");
  current = { playback, draw };
  find("no-race", HTMLElement).hidden = true;
  find("show", HTMLElement).hidden = find("clock", HTMLElement).hidden = false;
  toggle.disabled = skip.disabled = false;
  draw();
}

/**
 * New text goes in a new element, which the style sheet lets pop up.
 * @type {(id: string, text: string) => void}
 */
function popUpText(id, text) {
  const element = find(id, HTMLElement);
  if (element.textContent !== text) element.replaceChildren(make("span", {}, text));
}

toggle.addEventListener("click", () => {
  if (current?.playback.state === "running") current.playback.stop("paused");
  else current?.playback.run();
});
skip.addEventListener("click", () => current?.playback.stop("over"));
for (const chosen of speeds) {
  chosen.addEventListener("click", () => {
    for (const button of speeds) button.ariaPressed = String(button === chosen);
    if (current) current.playback.speed = Number(chosen.value);
  });
}
addEventListener("keydown", ({ key, target }) => key === " " && target === document.body && toggle.click());
new ResizeObserver(() => requestAnimationFrame(() => current?.draw())).observe(canvas);
find("title", HTMLAnchorElement).href = page;
offerFullScreen();
start().catch(showProblem);
