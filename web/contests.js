// The list of contests.

import { listContests } from "./contest-parts.js";
import { keepFresh } from "./refresh.js";

keepFresh(() => listContests("/contests/"));
