// The parts of the API that the page reads. openapi.yaml describes them.

export type Direction = "UP" | "DOWN" | "LEFT" | "RIGHT";

export interface Position {
  row: number;
  col: number;
}

export interface Rules {
  mode: string;
  rows: number;
  cols: number;
  alarm: number | null;
  fuel: number;
  scan_radius: number;
  walls: string;
}

interface Standing {
  rules: Rules;
  status: string;
  reason: string | null;
  assisted: boolean;
  player: string | null;
  view: string[];
}

export interface State extends Standing {
  id?: string;
  watch_id: string;
  turn: number;
  position: Position;
  alarm_left: number | null;
  cells_left: number | null;
  deadline?: string;
  played?: Direction[];
  notes?: Note[];
  contest: { name: string; attempt: number; number: number; games: number } | null;
}

export interface Note {
  turn: number;
  text: string;
}

export interface GameRecord extends Standing {
  cause: string | null;
  start: Position;
  directions: Direction[];
  notes: Note[];
  alarm_started_at: number | null;
  maze: string[] | null;
  map: string | null;
  generator: string | null;
  seed: string | null;
  optimum: { moves: number; directions: Direction[] } | null;
}

export interface MapCheck {
  text: string;
  maze: string[];
  rules: Rules | null;
  optimum: GameRecord["optimum"];
  fuel_needed: number;
  unwinnable: string | null;
}

export interface MapReading {
  rows: string[];
  description: string;
  alarm: number | null;
  fuel: number | null;
  fuel_needed: number;
  assumptions: string[];
}

export interface Hint {
  directions: Direction[];
  target: Position;
  goal: string;
}

export interface Named {
  name: string;
  description: string;
}

export interface Player {
  name: string;
  games: number;
  wins: number;
  score: number | null;
  margin: number | null;
}

export interface RankedGame {
  watch_id: string;
  status: string;
  reason: string;
  moves: number;
  cost: number;
  par: number;
  finished_at: string;
}

export interface Contest {
  name: string;
  title: string;
  state: "upcoming" | "open" | "closed";
  games: number;
  attempts: number;
  opens_at: string;
  closes_at: string | null;
  game_time: string;
  mode: string;
  fuel: number | null;
  scan_radius: number;
  alarm_slack: number | null;
  walls: string;
  own_mazes: boolean;
  private: boolean;
  revealed: boolean;
  groups?: string[];
  mazes?: string[];
  entrant?: Entrant;
}

export interface Entrant {
  name: string;
  may_enter: boolean;
  attempt: number;
  played: number;
  attempts: number;
  closes_at: string | null;
  live: boolean;
}

export interface ContestStanding {
  rank: number;
  name: string;
  played: number;
  wins: number;
  efficiency: number;
  margin: number | null;
}

export interface ContestGame {
  player: string;
  attempt: number;
  number: number;
  status: string;
  reason: string | null;
  moves: number;
  watch_id: string;
  maze: string | null;
}

export interface Person {
  name: string;
  full_name: string | null;
  group: string | null;
}
