// The page where a student writes a bot, tests it and hands it in.

import { makeProblemDismissible, showProblem } from "../lib/dom.js";
import { showAccount } from "./account.js";
import { contestName, followContest, listOpenContests } from "./contest/contest.js";
import "./program/files.js";
import { openDrafts } from "./program/program.js";
import { startTesting } from "./testing/testing.js";

makeProblemDismissible();
showAccount();
if (contestName) followContest();
// The list is only a shortcut, so the page works without it.
else listOpenContests().catch(() => {});
openDrafts(contestName).then(startTesting).catch(showProblem);
