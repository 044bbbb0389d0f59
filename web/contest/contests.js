// The list of contests.

import { listContests } from "./parts.js";
import { keepFresh } from "../lib/refresh.js";

keepFresh(() => listContests("/contests/"));
